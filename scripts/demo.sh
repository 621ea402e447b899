#!/bin/bash
# Sets up and runs test/demo, passing on its arguments. `make demo` calls it.
set -euo pipefail
cd "$(dirname "$0")/.."

# Downloading and compiling overlap.
scripts/install-tools.sh kubernetes prometheus &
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
