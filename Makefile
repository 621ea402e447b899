# CONTRIBUTING.md describes the targets.

export CGO_ENABLED ?= 0

TOOLS := scripts/install-tools.sh
UNIT_PACKAGES = $(shell go list ./... | grep -vE '/test/(e2e|chaos|differential|bench|site)(/|$$)')
# Added to `go test`, as in `make e2e TESTFLAGS='-v -run Pool'`.
TESTFLAGS ?=
# End-to-end tests mostly wait, so more of them run at once than there are cores.
E2E_PARALLEL ?= 4
# These would take .ci/run over 25 minutes.
SLOW_TESTS := ^Test(Promtool|EachFaultHolds|WhatHappens|ExporterNeverServes|NoHarm|SupportArchives|AnUnmonitored|SetupExampleScripts|CorosyncLoses)

.PHONY: build test compile-race e2e e2e-slow demo screenshots lint lint-dashboards generate check-generated

build:
	go build -o bin/ ./cmd/...

test:
	@go test $(TESTFLAGS) $(UNIT_PACKAGES)

# Fills the build cache for `make test TESTFLAGS=-race`, and runs nothing.
compile-race:
	@CGO_ENABLED=1 go list -race -test -export $(UNIT_PACKAGES) >/dev/null

e2e:
	@$(TOOLS) kubernetes prometheus operator helm lab
	go test -count=1 -p=1 -parallel=$(E2E_PARALLEL) -timeout=40m -skip='$(SLOW_TESTS)' $(TESTFLAGS) ./test/e2e ./test/chaos ./test/differential

e2e-slow:
	@$(TOOLS) kubernetes prometheus helm lab
	go test -count=1 -parallel=$(E2E_PARALLEL) -timeout=20m -run='$(SLOW_TESTS)' $(TESTFLAGS) ./test/e2e

demo:
	@scripts/demo.sh $(if $(filter-out 0,$(KEEP)),-keep)

screenshots:
	@$(TOOLS) viewer
	@scripts/demo.sh -screenshots

lint:
	@$(TOOLS) lint
	go vet ./...
	.tools/bin/golangci-lint run

# The linter takes minutes to build, which .ci/run cannot spare.
lint-dashboards:
	@$(TOOLS) boardlint
	for board in dashboards/*.json; do .tools/bin/dashboard-linter lint --strict $$board || exit; done

generate::
	go generate ./...

check-generated:
	@scripts/check-generated.sh

include $(wildcard make/*.mk)
