.PHONY: dist e2e-install

# The slower tests of installing: packages, upgrades, uninstalling, and doctor on Kubernetes.
e2e-install:
	@$(TOOLS) kubernetes prometheus operator helm nfpm rpm
	go test -count=1 -parallel=$(E2E_PARALLEL) -timeout=20m $(TESTFLAGS) ./test/e2e/install

dist:
	@$(TOOLS) nfpm
	@scripts/dist.sh

# After `go generate`, which refreshes the chart's rules and dashboards.
generate::
	@$(TOOLS) helm
	scripts/render-manifests.sh
