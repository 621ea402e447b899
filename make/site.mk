.PHONY: site

# docs/site.md describes it. KEEP=1 leaves the two-node site up, or that of the test which TESTFLAGS names.
site:
	@$(TOOLS) kubernetes prometheus helm nfpm site
	@test/site/build-root.sh .tools/site
	cd test/site && go test -count=1 -v -timeout=0 $(if $(filter-out 0,$(KEEP)),-keep -run=TestTwoNodes) $(TESTFLAGS)
