# Makes two control-plane nodes a Pacemaker cluster that runs kubelet and etcd. Adapt it before use.
# Use with: remediator --config=two-node-setup.yaml --act=two-node-setup
#
# It needs, on both hosts: pcs, pacemaker, the podman-etcd and fence_redfish agents, and an executable
# /etc/outrigger/bmc-password that prints the BMC's password. It takes a node's BMC to be NODE-bmc.
# podman-etcd runs only OpenShift's etcd. examples/remediator/README.md lists the programs and files that you must give it.
# It needs one Secret in the remediator's namespace:
#   kubectl -n outrigger create secret generic outrigger-pcsd --from-literal=token="$(openssl rand -hex 32)"
#
# Each script looks at the host first. A first setup refuses a host with any trace of a cluster, running or not.
# examples/remediator/README.md says which of these commands have been run.
twoNodeSetup:
  image: localhost/outrigger:latest
  templates:
    auth:
      spec:
        backoffLimit: 3
        template:
          metadata: &metadata
            annotations:
              openshift.io/required-scc: privileged
          spec:
            <<: &pod
              serviceAccountName: outrigger-jobs
              priorityClassName: system-node-critical
              hostPID: true
              tolerations:
                - operator: Exists
            containers:
              - <<: &container
                  name: pcs
                  # Any image with nsenter will do.
                  image: docker.io/library/debian:12-slim
                  securityContext:
                    privileged: true
                    runAsUser: 0
                  command: [nsenter, --target, "1", --mount, --uts, --ipc, --net, --pid, --, sh, -c]
                env:
                  - name: PCSD_TOKEN
                    valueFrom:
                      secretKeyRef: {name: outrigger-pcsd, key: token}
                args:
                  - |
                    set -eu
                    if crm_node --list 2>/dev/null | grep -Fq " $OUTRIGGER_PEER member"; then
                      echo "Nothing done: $OUTRIGGER_PEER is a member already."; exit 0
                    fi
                    if [ "${OUTRIGGER_SEQUENCE:-}" != update-setup ] && { [ -e /etc/corosync/corosync.conf ] || [ -e /var/lib/pacemaker/cib/cib.xml ]; }; then
                      echo "Refused: this host has a cluster's configuration, and Pacemaker does not list $OUTRIGGER_PEER as a member." >&2; exit 1
                    fi
                    token=$(mktemp)
                    trap 'rm -f "$token"' EXIT
                    printf %s "$PCSD_TOKEN" >"$token"
                    pcs pcsd accept_token "$token"
                    pcs host auth "$OUTRIGGER_NODE" "addr=$OUTRIGGER_NODE_ADDRESS" \
                      "$OUTRIGGER_PEER" "addr=$OUTRIGGER_PEER_ADDRESS" --token "$token"
                    systemctl enable --now pcsd

    setup:
      spec:
        backoffLimit: 3
        template:
          metadata: *metadata
          spec:
            <<: *pod
            containers:
              - <<: *container
                args:
                  - |
                    set -eu
                    # This file tells a half-made cluster of ours, which a retry finishes, from someone else's.
                    unfinished=/var/lib/pacemaker/outrigger-setup-unfinished
                    if [ ! -e /etc/corosync/corosync.conf ] && [ ! -e /var/lib/pacemaker/cib/cib.xml ]; then
                      touch "$unfinished"
                      # Without --force, pcs refuses if the peer belongs to a cluster.
                      pcs cluster setup TNF "$OUTRIGGER_NODE" "addr=$OUTRIGGER_NODE_ADDRESS" \
                        "$OUTRIGGER_PEER" "addr=$OUTRIGGER_PEER_ADDRESS" ||
                        { [ -e /etc/corosync/corosync.conf ] || rm "$unfinished"; exit 1; }
                    elif [ ! -e "$unfinished" ]; then
                      if crm_node --list | grep -Fq " $OUTRIGGER_PEER "; then
                        echo "Nothing done: Pacemaker lists both nodes already."; exit 0
                      fi
                      echo "Refused: this host has a cluster's configuration, and Pacemaker does not list $OUTRIGGER_PEER." >&2; exit 1
                    fi
                    crm_mon --one-shot >/dev/null 2>&1 || pcs cluster start --all --wait=300

                    lacks() { ! cibadmin --query --xpath "//*[@id='$1']" >/dev/null 2>&1; }
                    for node in "$OUTRIGGER_NODE" "$OUTRIGGER_PEER"; do
                      if lacks "${node}_redfish"; then
                        pcs stonith create "${node}_redfish" fence_redfish "pcmk_host_list=$node" "ip=$node-bmc" \
                          username=outrigger password_script=/etc/outrigger/bmc-password
                      fi
                    done
                    # In a partition each node would fence the other. The delay picks the winner.
                    pcs stonith update "${OUTRIGGER_NODE}_redfish" pcmk_delay_base=10s
                    # podman-etcd fails a start while it waits for its peer, and counts on being tried again.
                    pcs property set start-failure-is-fatal=false
                    if lacks kubelet; then
                      pcs resource create kubelet systemd:kubelet meta migration-threshold=60 clone interleave=true
                    fi
                    if lacks etcd; then
                      # Without the drop-in, a shutdown stops etcd's container before Pacemaker can take it out of etcd's cluster.
                      pcs resource create etcd ocf:heartbeat:podman-etcd \
                        "node_ip_map=$OUTRIGGER_NODE:$OUTRIGGER_NODE_ADDRESS;$OUTRIGGER_PEER:$OUTRIGGER_PEER_ADDRESS" \
                        drop_in_dependency=true meta migration-threshold=60 clone interleave=true notify=true
                    fi
                    if lacks kubelet-then-etcd; then
                      pcs constraint order kubelet-clone then etcd-clone id=kubelet-then-etcd
                    fi
                    if lacks etcd-with-kubelet; then
                      pcs constraint colocation add etcd-clone with kubelet-clone id=etcd-with-kubelet
                    fi
                    rm "$unfinished"

    # Runs on the survivor, and makes its copy of etcd the only one. A person decides whether to try again.
    updateSetup:
      spec:
        backoffLimit: 0
        template:
          metadata: *metadata
          spec:
            <<: *pod
            containers:
              - <<: *container
                args:
                  - |
                    set -eu
                    members=$(crm_node --list)
                    if echo "$members" | grep -Fq " $OUTRIGGER_PEER member"; then
                      echo "Nothing done: $OUTRIGGER_PEER is a member already."; exit 0
                    fi
                    for gone in $(pcs cluster config show --output-format=cmd | awk '$2 ~ /^addr=/ { print $1 }'); do
                      [ "$gone" = "$OUTRIGGER_NODE" ] || pcs cluster node remove "$gone" --force --skip-offline
                    done
                    pcs cluster node add "$OUTRIGGER_PEER" "addr=$OUTRIGGER_PEER_ADDRESS"
                    if ! pcs stonith config "${OUTRIGGER_PEER}_redfish" >/dev/null 2>&1; then
                      pcs stonith create "${OUTRIGGER_PEER}_redfish" fence_redfish "pcmk_host_list=$OUTRIGGER_PEER" "ip=$OUTRIGGER_PEER-bmc" \
                        username=outrigger password_script=/etc/outrigger/bmc-password
                    fi
                    crm_attribute --node "$OUTRIGGER_NODE" --lifetime reboot --name force_new_cluster --update "$OUTRIGGER_NODE"
                    pcs resource update etcd \
                      "node_ip_map=$OUTRIGGER_NODE:$OUTRIGGER_NODE_ADDRESS;$OUTRIGGER_PEER:$OUTRIGGER_PEER_ADDRESS" --wait=300
                    # The agent takes the attribute up as it starts. An unchanged map has restarted nothing.
                    if crm_attribute --node "$OUTRIGGER_NODE" --lifetime reboot --name force_new_cluster --query >/dev/null 2>&1; then
                      pcs resource restart etcd-clone --wait=300
                    fi
                    pcs cluster start "$OUTRIGGER_PEER" --wait=300

    afterSetup:
      spec:
        backoffLimit: 3
        template:
          metadata: *metadata
          spec:
            <<: *pod
            containers:
              - <<: *container
                args:
                  - |
                    set -eu
                    if ! systemctl is-enabled --quiet kubelet 2>/dev/null; then
                      echo "Nothing done: systemd does not start kubelet."; exit 0
                    fi
                    # Only hand kubelet over to a Pacemaker that runs it here and will start at boot.
                    crm_resource --wait --timeout=300s
                    if ! crm_resource --locate --quiet --resource kubelet-clone | grep -Fxq "$OUTRIGGER_NODE"; then
                      echo "Refused: Pacemaker does not run kubelet on $OUTRIGGER_NODE." >&2; exit 1
                    fi
                    pcs cluster enable
                    systemctl disable kubelet
