#!/bin/bash
# Records the folders beside this script from a lab of its own. Needs root.
set -euo pipefail
cd "$(dirname "$0")"
scratch=$(mktemp -d)
chmod 755 "$scratch"
export LAB_DIR=$scratch/lab
trap '../lab/lab.sh down; rm -rf "$scratch"' EXIT

on() { ../lab/lab.sh exec master-0 "$@"; }
trim() { sed '/<actions>/,/<\/actions>/d; /<transition>/,/<\/transition>/d'; }
simulate() { on crm_simulate --live-check --simulate --output-as=xml "$@" | trim; }

record() {
	mkdir -p "$1"
	on crm_resource --wait
	on crm_mon --one-shot --inactive --output-as=xml >"$1/status.xml"
	on cibadmin --query >"$1/cib.xml"
	simulate >"$1/as-it-is.xml"
	for node in master-0 master-1; do simulate --node-fail=$node >"$1/without-$node.xml"; done
	on sh -c 'corosync-cmapctl nodelist. quorum.; corosync-cmapctl -m stats stats.knet.node | grep -E "connected|down_count|latency_ave"; corosync-quorumtool -s' >"$1/corosync.txt"
}

# The scheduler's answers for the healthy cluster of test/captures.
mkdir -p pair
for node in "" master-0 master-1; do
	name=${node:+without-$node}
	crm_simulate --xml-pipe --simulate --output-as=xml ${node:+"--node-fail=$node"} <../captures/healthy.cib | trim >"pair/${name:-as-it-is}.xml"
done

LAB_QUORUM=device LAB_LINKS=2 ../lab/lab.sh up
on cibadmin --create --scope=resources --xml-text='<primitive id="web" class="ocf" provider="heartbeat" type="service"/>'
on crm_resource --wait
on crm_resource --ban --resource=web --node=master-1
record ban
on crm_resource --clear --resource=web
record cleared
