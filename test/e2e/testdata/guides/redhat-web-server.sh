# An active/passive web server on a shared disk, with power fencing and a head start for one node.
pcs stonith create fence-0 fence_ipmilan ip=192.0.2.20 username=admin password=hunter2 lanplus=1 pcmk_host_list=node-0 pcmk_delay_base=5s --force
pcs stonith create fence-1 fence_ipmilan ip=192.0.2.21 username=admin password=hunter2 lanplus=1 pcmk_host_list=node-1 --force
pcs resource create volume ocf:heartbeat:LVM-activate vgname=site vg_access_mode=system_id --group site
pcs resource create files Filesystem device=/dev/site/www directory=/var/www fstype=xfs --group site
pcs resource create address IPaddr2 ip=198.51.100.3 cidr_netmask=24 --group site
pcs resource create web apache configfile=/etc/httpd/conf/httpd.conf --group site
