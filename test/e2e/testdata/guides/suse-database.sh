# A replicated database with its address, from a template, and fenced through each node's BMC.
crm --force configure <<END
property stonith-enabled=true stonith-timeout=150
op_defaults timeout=600
rsc_defaults resource-stickiness=1000 migration-threshold=5000
rsc_template bmc stonith:external/ipmi params userid=admin passwd=hunter2 interface=lanplus op monitor interval=1800 timeout=30
primitive fence-0 @bmc params hostname=node-0 ipaddr=192.0.2.20 pcmk_delay_max=15
primitive fence-1 @bmc params hostname=node-1 ipaddr=192.0.2.21
location fence-0-elsewhere fence-0 -inf: node-0
location fence-1-elsewhere fence-1 -inf: node-1
primitive db pgsql op monitor interval=30 role=Promoted op monitor interval=31 role=Unpromoted
clone db-clone db meta promotable=true notify=true interleave=true
primitive address IPaddr2 params ip=198.51.100.3 op monitor interval=10
colocation address-with-db 2000: address:Started db-clone:Promoted
order db-then-address Optional: db-clone:promote address:start
commit
END
