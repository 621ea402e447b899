.PHONY: soak

# A failure prints its seed: `make soak SEED=N` plays the same episodes again.
SEED ?= $(shell date +%s)
ROUNDS ?= 8
CYCLES ?= 600
FUZZTIME ?= 1m

soak:
	@$(TOOLS) kubernetes
	go test -count=1 -v -parallel=$(E2E_PARALLEL) -timeout=0 ./test/chaos -seed=$(SEED) -rounds=$(ROUNDS) -cycles=$(CYCLES)
	go test -run='^$$' -fuzz=FuzzStatus -fuzztime=$(FUZZTIME) ./collectors
	go test -run='^$$' -fuzz=FuzzDecodeNotification -fuzztime=$(FUZZTIME) ./remediator
