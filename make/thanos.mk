.PHONY: thanos

# The fleet's end-to-end test, with the hub of deploy/fleet/hub-thanos.compose.yaml.
thanos:
	@$(TOOLS) prometheus thanos
	go test -count=1 -run='^TestFleetHub$$' $(TESTFLAGS) ./test/e2e -thanos
