#!/bin/bash
# Prints the version to build: $VERSION, or else what git calls this commit.
set -euo pipefail

version=${VERSION:-$(git describe --tags --always --dirty)}
[[ $version =~ ^[-+._A-Za-z0-9]+$ ]] || { echo "VERSION may hold only letters, digits and -+._" >&2; exit 2; }
echo "${version#v}"
