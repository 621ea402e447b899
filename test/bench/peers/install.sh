#!/bin/bash
# install.sh NAME: puts a program that only the benchmarks run at .tools/peers/NAME.
# Each Go program has a module of its own, which keeps its dependencies out of Outrigger's.
set -euo pipefail
cd "$(dirname "$0")"
peers=$(realpath -m ../../../.tools/peers)
mkdir -p "$peers"

build() { CGO_ENABLED=0 go build -C "$1" -buildvcs=false -o "$peers/$1" "${@:2}" tool; }

# Installing the package would also start its service.
unpack_ha_cluster_exporter() {
	scratch=$(mktemp -d)
	trap 'rm -rf "$scratch"' EXIT
	cd "$scratch"
	apt-get -qq update
	apt-get -qq -o APT::Sandbox::User=root download prometheus-hacluster-exporter
	dpkg-deb --extract ./*.deb .
	mv usr/bin/ha_cluster_exporter "$peers/"
}

case ${1:-} in
etcd | kube-state-metrics) build "$1" ;;
prometheus) build "$1" -tags=remove_all_sd ;;
ha_cluster_exporter) [[ -x $peers/$1 ]] || unpack_ha_cluster_exporter ;;
*) echo "usage: ${0##*/} etcd|kube-state-metrics|prometheus|ha_cluster_exporter" >&2; exit 2 ;;
esac
