#!/bin/bash
# package.sh VERSION ARCH PROGRAMS OUT: packs the programs in one folder into an archive, a .deb and an .rpm in another.
# Needs git, GNU tar and nfpm.
set -euo pipefail

version=$1 programs=$(realpath "$3") out=$(realpath "$4")
export ARCH=$2
cd "$(dirname "$0")/.."
nfpm=$PWD/.tools/bin/nfpm
# The commit's time, not the clock's, so that a build can be repeated.
SOURCE_DATE_EPOCH=$(git log -1 --format=%ct)
export SOURCE_DATE_EPOCH

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
name=outrigger-$version.linux-$ARCH
mkdir "$scratch/$name"
cp "$programs"/{exporter,remediator,outrigger} deploy/chart/files/{rules,heartbeat}.yaml "$scratch/$name"
git ls-files -z README.md 'LICENSE*' docs examples deploy dashboards rules ':!*.go' ':!rules/tests' |
	xargs -0 cp --parents --target-directory="$scratch/$name"
cd "$scratch/$name"
chmod -R u=rwX,go=rX .
tar --directory=.. --create --sort=name --owner=0 --group=0 --numeric-owner --mtime="@$SOURCE_DATE_EPOCH" "$name" |
	gzip --no-name >"$out/$name.tar.gz"

# A package's version must start with a number, which that of an untagged commit need not.
export PACKAGE_VERSION=$version
[[ $version =~ ^[0-9]+\.[0-9] ]] || PACKAGE_VERSION=0.0.0+${version//[-+_]/.}
sed 's|/usr/local/bin/|/usr/bin/|' deploy/host/outrigger-exporter.service >packaged.service
for format in deb rpm; do
	"$nfpm" package --config deploy/package/nfpm.yaml --packager "$format" --target "$out/" >/dev/null
done
