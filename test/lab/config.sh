# The lab's corosync.conf and first CIB. lab.sh sources this.

corosync_node() { # ID NODE
	cat <<EOF
    node {
        name: $2
        nodeid: $1
        ring0_addr: ${ADDR[$2]}
        $( ((LAB_LINKS == 1)) || echo "ring1_addr: ${ADDR6[$2]}")
        $([[ $LAB_QUORUM != uneven || $1 != 1 ]] || echo "quorum_votes: 2")
    }
EOF
}

corosync_quorum() {
	case $LAB_QUORUM in
	two_node) echo "two_node: 1" ;;
	tie_breaker) echo "auto_tie_breaker: 1" ;;
	majority | uneven) ;;
	device) cat <<EOF ;;
device {
        model: net
        votes: 1
        timeout: 3000
        sync_timeout: 9000
        net {
            host: $QNETD
            algorithm: ffsplit
            tls: off
        }
    }
EOF
	*) die "no such LAB_QUORUM: $LAB_QUORUM" ;;
	esac
}

corosync_conf() {
	local quorum
	quorum=$(corosync_quorum)
	cat <<EOF
totem {
    version: 2
    cluster_name: TNF
    transport: knet
    crypto_cipher: none
    crypto_hash: none
}
nodelist {
$(corosync_node 1 master-0; corosync_node 2 master-1)
}
quorum {
    provider: corosync_votequorum
    $quorum
}
system {
    sched_rr: no
    move_to_root_cgroup: no
}
logging {
    to_syslog: no
    to_logfile: yes
    logfile: /var/log/corosync/corosync.log
    timestamp: on
}
EOF
}

pairs() { # TAG ID NAME=VALUE...
	local pair
	echo "<$1 id=\"$2\">"
	for pair in "${@:3}"; do echo "<nvpair id=\"$2-${pair%%=*}\" name=\"${pair%%=*}\" value=\"${pair#*=}\"/>"; done
	echo "</$1>"
}

# As pcs 0.11 leaves it, the migration threshold is the primitive's and not the clone's. kubelet is really a systemd unit.
clone_xml() { # NAME AGENT "PARAMETERS" "META"
	cat <<EOF
<clone id="$1-clone">
  $(pairs meta_attributes "$1-clone-meta" $4)
  <primitive id="$1" class="ocf" provider="heartbeat" type="$2">
    $(pairs instance_attributes "$1-parameters" $3)
    $(pairs meta_attributes "$1-meta" interleave=true migration-threshold=60)
    <operations><op id="$1-monitor" name="monitor" interval="2s" timeout="25s"/></operations>
  </primitive>
</clone>
EOF
}

stonith_xml() { # NODE DELAY
	cat <<EOF
<primitive id="$1_redfish" class="stonith" type="fence_lab">
  $(pairs instance_attributes "$1-fence" username=admin password=lab-bmc-password ip=192.0.2.200 ipport=443 \
	"systems_uri=/redfish/v1/Systems/$1" ssl_insecure=1 "pcmk_host_list=$1" "pcmk_delay_base=$2")
  <operations><op id="$1-fence-monitor" name="monitor" interval="10s" timeout="20s"/></operations>
</primitive>
EOF
}

node_xml() { # ID NODE
	echo "<node id=\"$1\" uname=\"$2\">$(pairs instance_attributes "nodes-$1" "node_ip=${ADDR[$2]}")</node>"
}

# Both nodes boot with this configuration already on disk. It is two-node OpenShift's, but for times: there
# monitors run every 30 s and the fence delays are 10 s and 1 s. The short dc-deadtime saves 20 s of waiting for a
# coordinator that does not exist yet, and fence-reaction keeps a fenced node from trying to reboot the host.
cib_xml() {
	cat <<EOF
<cib validate-with="pacemaker-3.0" admin_epoch="0" epoch="1" num_updates="0">
<configuration>
<crm_config>
$(pairs cluster_property_set cib-bootstrap-options start-failure-is-fatal=false fence-reaction=stop dc-deadtime=3s)
</crm_config>
<nodes>$(node_xml 1 master-0; node_xml 2 master-1)</nodes>
<resources>
$(clone_xml kubelet kubelet "" "")
$(clone_xml etcd podman-etcd "node_ip_map=master-0:${ADDR[master-0]};master-1:${ADDR[master-1]} drop_in_dependency=true" "interleave=true notify=true")
$(stonith_xml master-0 2s; stonith_xml master-1 1s)
</resources>
<constraints>
  <rsc_order id="kubelet-then-etcd" first="kubelet-clone" then="etcd-clone"/>
  <rsc_colocation id="etcd-with-kubelet" rsc="etcd-clone" with-rsc="kubelet-clone" score="INFINITY"/>
</constraints>
</configuration>
<status/>
</cib>
EOF
}
