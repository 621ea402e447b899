.PHONY: dist

dist:
	@scripts/dist.sh

# After `go generate`, which refreshes the chart's rules and dashboards.
generate::
	@$(TOOLS) helm
	scripts/render-manifests.sh
