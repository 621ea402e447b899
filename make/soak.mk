.PHONY: soak

# A failure prints its seed: `make soak SEED=N` plays the same episodes again.
SEED ?= $(shell date +%s)
# For each of the five storms.
DELIVERIES ?= 4000
CYCLES ?= 600
CLUSTERS ?= 1000
FUZZTIME ?= 1m
# By default, shrinking the first new status document would take the whole time.
FUZZ = go test -run='^$$' -fuzztime=$(FUZZTIME) -fuzzminimizetime=10x

soak:
	@$(TOOLS) kubernetes
	go test -count=1 -v -parallel=5 -timeout=0 ./test/chaos -seed=$(SEED) -deliveries=$(DELIVERIES) -cycles=$(CYCLES)
	go test -count=1 -v -timeout=0 ./test/differential -seed=$(SEED) -clusters=$(CLUSTERS)
	$(FUZZ) -fuzz=FuzzStatus ./collectors
	$(FUZZ) -fuzz=FuzzDecodeNotification ./remediator
