.PHONY: site site-root pacemaker-3

# test/site/README.md describes it. KEEP=1 leaves the two-node site up, or that of the test which TESTFLAGS names.
site: site-root
	@$(TOOLS) kubernetes prometheus helm nfpm
	go mod download
	cd test/site && go test -count=1 -v -timeout=0 $(if $(filter-out 0,$(KEEP)),-keep -run=TestTwoNodes) $(TESTFLAGS)

# The tests of the forecast that need no daemon, with the guests' Pacemaker.
pacemaker-3: site-root
	@$(TOOLS) lab
	PATH="$(abspath .tools/site/bin):$$PATH" go test -count=1 -run='^Test(Forecast|SavedFailover|CheckIsNotReady)' $(TESTFLAGS) ./test/e2e

site-root:
	@$(TOOLS) site
	@test/site/build-root.sh .tools/site
