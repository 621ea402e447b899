#!/bin/bash
# Records the folders beside this script from a lab of its own. Needs root.
set -euo pipefail
cd "$(dirname "$0")"
scratch=$(mktemp -d)
chmod 755 "$scratch"
export LAB_DIR=$scratch/lab
trap '../lab/lab.sh down; rm -rf "$scratch"' EXIT

on() { ../lab/lab.sh exec master-0 "$@"; }

# simulate CIB DIR saves where the scheduler comes to rest, with every node and without each.
simulate() {
	for node in "" master-0 master-1; do
		name=${node:+without-$node}
		crm_simulate --xml-pipe --simulate --quiet --save-output="$scratch/after.xml" ${node:+"--node-fail=$node"} <"$1"
		crm_simulate --xml-pipe --run --output-as=xml <"$scratch/after.xml" >"$2/${name:-as-it-is}.xml"
	done
}

record() {
	mkdir -p "$1"
	on crm_resource --wait
	on crm_mon --one-shot --inactive --output-as=xml >"$1/status.xml"
	on cibadmin --query >"$1/cib.xml"
	simulate "$1/cib.xml" "$1"
	on sh -c 'corosync-cmapctl nodelist. quorum.; corosync-cmapctl -m stats stats.knet.node | grep -E "connected|down_count|latency_ave"; corosync-quorumtool -s' >"$1/corosync.txt"
}

mkdir -p pair
simulate ../captures/healthy.cib pair

LAB_QUORUM=device LAB_LINKS=2 ../lab/lab.sh up
on cibadmin --create --scope=resources --xml-text='<primitive id="web" class="ocf" provider="heartbeat" type="service"/>'
on crm_resource --wait
on crm_resource --ban --resource=web --node=master-1
record ban
on crm_resource --clear --resource=web
record cleared
