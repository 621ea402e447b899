#!/bin/bash
# Sets up and runs test/demo, passing on its arguments. `make demo` calls it.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ $(uname -s) != Linux ]]; then
	echo "demo: the live stories need Linux, so here is only the command line, on the saved state of a broken site."
	CGO_ENABLED=0 go build -buildvcs=false -o .tools/build/ ./cmd/outrigger
	# Exit code 1 is the verdict that the site is degraded.
	.tools/build/outrigger check examples/dumps || (($? == 1))
	exit
fi

# Downloading and compiling overlap.
scripts/install-tools.sh kubernetes alertmanager prometheus3 &
installer=$!

echo "demo: building Outrigger, which takes a few minutes the first time"
CGO_ENABLED=0 go build -v -buildvcs=false -o .tools/build/ ./cmd/... ./test/demo 2>&1 | {
	compiled=0
	while read -r line; do
		case $line in
		"go: downloading "*) ;;
		*[\ :]*) echo "$line" >&2 ;;
		*) ((++compiled % 50)) || echo "demo: compiled $compiled packages in $SECONDS s" ;;
		esac
	done
}
wait "$installer"

exec .tools/build/demo "$@"
