.PHONY: site site-root pacemaker-3

# test/site/README.md describes it. KEEP=1 leaves the two-node site up, or that of the test which TESTFLAGS names.
site: site-root .tools/released
	@$(TOOLS) kubernetes prometheus operator helm nfpm
	go mod download
	cd test/site && go test -count=1 -v -timeout=0 $(if $(filter-out 0,$(KEEP)),-keep -run=TestTwoNodes) $(TESTFLAGS)

# The tests of the forecast that need no daemon, with the guests' Pacemaker.
pacemaker-3: site-root
	@$(TOOLS) lab
	PATH="$(abspath .tools/site/bin):$$PATH" go test -count=1 -run='^Test(Forecast|SavedFailover|CheckIsNotReady)' $(TESTFLAGS) ./test/e2e

# The release from which the site upgrades. Its image is built once here, since the tests have no network.
RELEASED := 52be51f
.tools/released:
	rm -rf $@.new && git clone --quiet --no-checkout . $@.new && git -C $@.new checkout --quiet $(RELEASED)
	$(MAKE) --directory=$@.new image ARCHES=amd64
	mv $@.new $@

site-root:
	@$(TOOLS) site
	@test/site/build-root.sh .tools/site
