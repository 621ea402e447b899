#!/bin/sh
# replay.sh DIR PROGRAM ARGS...: answers as the lab's programs did when record.sh filled DIR. It needs no Pacemaker.
dir=$1
shift
case "$*" in
"crm_mon --one-shot"*) cat "$dir/status.xml" ;;
cibadmin*) cat "$dir/cib.xml" ;;
crm_simulate*)
	# The answer is the state in which the cluster comes to rest, so its graph is empty.
	lost=$(grep -o '<node_state [^>]*in_ccm="false"[^>]*' | sed 's/.* uname="\([^"]*\)".*/\1/;q')
	echo '<transition_graph/>' >/proc/self/fd/0
	cat "$dir/without-$lost.xml" 2>/dev/null || cat "$dir/as-it-is.xml"
	;;
corosync-cmapctl*) ;;
corosync-quorumtool*) cat "$dir/corosync.txt" ;;
sbd*dump) cat "$dir/${4##*/}.txt" ;;
sbd*list) ;;
*) exit 1 ;;
esac
