#!/bin/sh
# replay.sh DIR PROGRAM ARGS...: answers as the lab's programs did when record.sh filled DIR. It needs no Pacemaker.
dir=$1
shift
case "$*" in
"crm_mon --one-shot"*) cat "$dir/status.xml" ;;
cibadmin*) cat "$dir/cib.xml" ;;
crm_simulate*--node-fail=*)
	# The next round reads what this one leaves in its input.
	line="$*"
	echo "${line##*=}" >/proc/self/fd/0
	cat "$dir/without-${line##*=}.xml"
	;;
crm_simulate*)
	read -r failed
	echo "${failed%% *}" >/proc/self/fd/0
	cat "$dir/without-$failed.xml" 2>/dev/null || cat "$dir/as-it-is.xml"
	;;
corosync-cmapctl*) ;;
corosync-quorumtool*) cat "$dir/corosync.txt" ;;
sbd*dump) cat "$dir/${4##*/}.txt" ;;
sbd*list) ;;
*) exit 1 ;;
esac
