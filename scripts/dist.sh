#!/bin/bash
# Writes an archive, a .deb and an .rpm for each of $ARCHES, and their checksums, to dist/.
set -euo pipefail
cd "$(dirname "$0")/.."

VERSION=$(scripts/version.sh)
export VERSION

rm -rf dist
for arch in ${ARCHES:-amd64 arm64}; do
	echo "Building $VERSION for $arch"
	GOARCH=$arch scripts/build-static.sh dist/programs
	scripts/package.sh "$VERSION" "$arch" dist/programs dist
	rm -r dist/programs
done
cd dist
sha256sum -- *.tar.gz *.deb *.rpm | tee sha256sums.txt
