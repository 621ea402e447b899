# What `crm cluster init` with an SBD disk and a virtual address, and then `crm cluster join`, tell crmsh.
crm --force configure <<END
property stonith-enabled=true have-watchdog=true stonith-timeout=71 priority-fencing-delay=60
op_defaults op-options: timeout=600 record-pending=true
rsc_defaults rsc-options: resource-stickiness=1 migration-threshold=3 priority=1
primitive stonith-sbd stonith:external/sbd params pcmk_delay_max=30s
primitive admin-ip IPaddr2 ip=198.51.100.3 op monitor interval=10 timeout=20
commit
END
