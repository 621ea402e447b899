#!/bin/sh
# build-static.sh DIR [PACKAGE]...: builds the three programs, and any more, for Linux and $GOARCH, stamped with $VERSION.
set -eu

out=$1
shift
stamp=github.com/prometheus/common/version
# The commit's time, not the clock's, so that a build can be repeated. A source archive has none.
date=$(TZ=UTC git log -1 --format=%cd --date=format-local:%Y%m%d-%H:%M:%S 2>/dev/null || true)

# Go stamps the revision itself. The image has no time zones, which TZ needs, so the programs carry them.
CGO_ENABLED=0 GOOS=linux go build -trimpath -tags timetzdata -o "$out/" \
	-ldflags "-s -w -X $stamp.Version=$VERSION -X $stamp.BuildDate=$date" ./cmd/... "$@"
