# GFS2 on both nodes, with kdump before a shared PDU, and priority fencing.
pcs stonith create kdump fence_kdump pcmk_reboot_action=off "pcmk_host_list=node-0 node-1" --force
pcs stonith create pdu fence_apc_snmp ip=192.0.2.30 "pcmk_host_map=node-0:1;node-1:2" --force
pcs stonith level add 1 regexp%node- kdump
pcs stonith level add 2 regexp%node- pdu
pcs property set no-quorum-policy=freeze priority-fencing-delay=15s --force
pcs resource defaults update priority=1
pcs resource create dlm ocf:pacemaker:controld op monitor interval=30s on-fail=fence clone interleave=true
pcs resource create files Filesystem device=/dev/shared/data directory=/mnt fstype=gfs2 op monitor interval=10s on-fail=fence clone interleave=true
pcs constraint order start dlm-clone then files-clone
