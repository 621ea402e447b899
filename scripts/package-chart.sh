#!/bin/bash
# package-chart.sh VERSION REPOSITORY OUT: packs the chart so that it installs REPOSITORY:VERSION with no value set.
set -euo pipefail

version=$1 repository=$2 out=$(realpath "$3")
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cp -r deploy/chart "$scratch/outrigger"
sed -i "/^image:/,/^[a-z]/ { s|^  repository: .*|  repository: \"$repository\"|; s|^  tag: .*|  tag: \"$version\"| }" "$scratch/outrigger/values.yaml"
.tools/bin/helm package "$scratch/outrigger" --version "$version" --app-version "$version" --destination "$out"
