# Two-node OpenShift, as its etcd operator sets it up.
pcs property set start-failure-is-fatal=false --force
pcs stonith create node-0_redfish fence_redfish username=admin password=hunter2 ip=192.0.2.40 ipport=8000 systems_uri=/redfish/v1/Systems/0 pcmk_host_list=node-0 pcmk_delay_base=10s --force
pcs stonith create node-1_redfish fence_redfish username=admin password=hunter2 ip=192.0.2.40 ipport=8000 systems_uri=/redfish/v1/Systems/1 pcmk_host_list=node-1 pcmk_delay_base=1s --force
pcs resource create kubelet systemd:kubelet clone meta interleave=true --force
pcs resource create etcd ocf:heartbeat:podman-etcd "node_ip_map=node-0:192.0.2.10;node-1:192.0.2.11" drop_in_dependency=true clone interleave=true notify=true --force
pcs constraint order kubelet-clone then etcd-clone
pcs constraint colocation add etcd-clone with kubelet-clone
