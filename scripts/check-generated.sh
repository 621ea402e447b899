#!/bin/bash
# Fails if `make generate` changes, adds or removes a file. Uncommitted work does not matter.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Prints the id of a tree that holds the working files, and leaves the real index alone.
snapshot() {
	GIT_INDEX_FILE=$scratch/index git add --all
	GIT_INDEX_FILE=$scratch/index git write-tree
}

before=$(snapshot)
make --no-print-directory generate
git --no-pager diff --stat --exit-code "$before" "$(snapshot)" || {
	echo "These generated files were out of date. Commit what 'make generate' has just written." >&2
	exit 1
}
