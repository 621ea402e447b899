#!/bin/bash
# Writes one archive for each of $ARCHES, and their checksums, to dist/. Needs git and GNU tar.
set -euo pipefail
cd "$(dirname "$0")/.."

VERSION=${VERSION:-$(git describe --tags --always --dirty)}
export VERSION=${VERSION#v}
[[ $VERSION =~ ^[-+._A-Za-z0-9]+$ ]] || { echo "dist: VERSION may hold only letters, digits and -+._" >&2; exit 2; }

rm -rf dist
for arch in ${ARCHES:-amd64 arm64}; do
	name=outrigger-$VERSION.linux-$arch
	echo "Building $name"
	mkdir -p "dist/$name"
	GOARCH=$arch scripts/build-static.sh "dist/$name"
	git ls-files -z README.md 'LICENSE*' docs examples deploy dashboards rules ':!*.go' ':!rules/tests' |
		xargs -0 cp --parents --target-directory="dist/$name"
	tar --directory=dist --create --sort=name --owner=0 --group=0 --numeric-owner --mode=u=rwX,go=rX \
		--mtime="@$(git log -1 --format=%ct)" "$name" | gzip --no-name >"dist/$name.tar.gz"
	rm -r "dist/$name"
done
cd dist
sha256sum -- *.tar.gz | tee sha256sums.txt
