#!/bin/bash
# Writes the image for $ARCHES to $DIST as an OCI archive, and pushes it if $IMAGE names a place.
set -euo pipefail
cd "$(dirname "$0")/.."

VERSION=$(scripts/version.sh)
export VERSION
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for arch in ${ARCHES:-amd64 arm64}; do
	echo "Building $VERSION for $arch"
	GOARCH=$arch scripts/build-static.sh "$scratch/$arch" ./deploy/image/nsenter
done
dist=${DIST:-dist}
mkdir -p "$dist"
archive=$dist/outrigger-$VERSION.oci.tar
digest=$(go run ./tools/image --image.version="$VERSION" --image.revision="$(git rev-parse HEAD)" \
	--image.created="$(git log -1 --format=%ct)" --archive="$archive" --push="${IMAGE:-}" ${PLAIN_HTTP:+--plain-http} "$scratch"/*)
echo "$digest" >"$dist/outrigger-$VERSION.oci.digest"
echo "Wrote $archive${IMAGE:+, and pushed it to $IMAGE}. Its digest is $digest"
