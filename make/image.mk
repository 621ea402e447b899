.PHONY: image lint-workflows

# `make image IMAGE=registry.example.com/outrigger` also pushes it.
image:
	@scripts/image.sh

lint: lint-workflows

lint-workflows:
	@$(TOOLS) actionlint
	.tools/bin/actionlint -shellcheck .tools/bin/shellcheck .github/workflows/*.yaml
