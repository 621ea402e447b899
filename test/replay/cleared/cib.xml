<cib validate-with="pacemaker-3.0" admin_epoch="0" epoch="8" num_updates="0" crm_feature_set="3.16.1" cib-last-written="Sat Dec 26 23:47:14 2026" update-origin="master-0" update-client="crm_resource" update-user="root" have-quorum="1" dc-uuid="2">
  <configuration>
    <crm_config>
      <cluster_property_set id="cib-bootstrap-options">
        <nvpair id="cib-bootstrap-options-start-failure-is-fatal" name="start-failure-is-fatal" value="false"/>
        <nvpair id="cib-bootstrap-options-fence-reaction" name="fence-reaction" value="stop"/>
        <nvpair id="cib-bootstrap-options-dc-deadtime" name="dc-deadtime" value="3s"/>
        <nvpair id="cib-bootstrap-options-have-watchdog" name="have-watchdog" value="false"/>
        <nvpair id="cib-bootstrap-options-dc-version" name="dc-version" value="2.1.5-a3f44794f94"/>
        <nvpair id="cib-bootstrap-options-cluster-infrastructure" name="cluster-infrastructure" value="corosync"/>
        <nvpair id="cib-bootstrap-options-cluster-name" name="cluster-name" value="TNF"/>
      </cluster_property_set>
    </crm_config>
    <nodes>
      <node id="1" uname="master-0">
        <instance_attributes id="nodes-1">
          <nvpair id="nodes-1-node_ip" name="node_ip" value="192.0.2.10"/>
        </instance_attributes>
      </node>
      <node id="2" uname="master-1">
        <instance_attributes id="nodes-2">
          <nvpair id="nodes-2-node_ip" name="node_ip" value="192.0.2.11"/>
        </instance_attributes>
      </node>
    </nodes>
    <resources>
      <clone id="kubelet-clone">
        <meta_attributes id="kubelet-clone-meta"/>
        <primitive id="kubelet" class="ocf" provider="heartbeat" type="kubelet">
          <instance_attributes id="kubelet-parameters"/>
          <meta_attributes id="kubelet-meta">
            <nvpair id="kubelet-meta-interleave" name="interleave" value="true"/>
            <nvpair id="kubelet-meta-migration-threshold" name="migration-threshold" value="60"/>
          </meta_attributes>
          <operations>
            <op id="kubelet-monitor" name="monitor" interval="2s" timeout="25s"/>
          </operations>
        </primitive>
      </clone>
      <clone id="etcd-clone">
        <meta_attributes id="etcd-clone-meta">
          <nvpair id="etcd-clone-meta-interleave" name="interleave" value="true"/>
          <nvpair id="etcd-clone-meta-notify" name="notify" value="true"/>
        </meta_attributes>
        <primitive id="etcd" class="ocf" provider="heartbeat" type="podman-etcd">
          <instance_attributes id="etcd-parameters">
            <nvpair id="etcd-parameters-node_ip_map" name="node_ip_map" value="master-0:192.0.2.10;master-1:192.0.2.11"/>
            <nvpair id="etcd-parameters-drop_in_dependency" name="drop_in_dependency" value="true"/>
          </instance_attributes>
          <meta_attributes id="etcd-meta">
            <nvpair id="etcd-meta-interleave" name="interleave" value="true"/>
            <nvpair id="etcd-meta-migration-threshold" name="migration-threshold" value="60"/>
          </meta_attributes>
          <operations>
            <op id="etcd-monitor" name="monitor" interval="2s" timeout="25s"/>
          </operations>
        </primitive>
      </clone>
      <primitive id="master-0_redfish" class="stonith" type="fence_lab">
        <instance_attributes id="master-0-fence">
          <nvpair id="master-0-fence-username" name="username" value="admin"/>
          <nvpair id="master-0-fence-password" name="password" value="lab-bmc-password"/>
          <nvpair id="master-0-fence-ip" name="ip" value="192.0.2.200"/>
          <nvpair id="master-0-fence-ipport" name="ipport" value="443"/>
          <nvpair id="master-0-fence-systems_uri" name="systems_uri" value="/redfish/v1/Systems/master-0"/>
          <nvpair id="master-0-fence-ssl_insecure" name="ssl_insecure" value="1"/>
          <nvpair id="master-0-fence-pcmk_host_list" name="pcmk_host_list" value="master-0"/>
          <nvpair id="master-0-fence-pcmk_delay_base" name="pcmk_delay_base" value="2s"/>
        </instance_attributes>
        <operations>
          <op id="master-0-fence-monitor" name="monitor" interval="10s" timeout="20s"/>
        </operations>
      </primitive>
      <primitive id="master-1_redfish" class="stonith" type="fence_lab">
        <instance_attributes id="master-1-fence">
          <nvpair id="master-1-fence-username" name="username" value="admin"/>
          <nvpair id="master-1-fence-password" name="password" value="lab-bmc-password"/>
          <nvpair id="master-1-fence-ip" name="ip" value="192.0.2.200"/>
          <nvpair id="master-1-fence-ipport" name="ipport" value="443"/>
          <nvpair id="master-1-fence-systems_uri" name="systems_uri" value="/redfish/v1/Systems/master-1"/>
          <nvpair id="master-1-fence-ssl_insecure" name="ssl_insecure" value="1"/>
          <nvpair id="master-1-fence-pcmk_host_list" name="pcmk_host_list" value="master-1"/>
          <nvpair id="master-1-fence-pcmk_delay_base" name="pcmk_delay_base" value="1s"/>
        </instance_attributes>
        <operations>
          <op id="master-1-fence-monitor" name="monitor" interval="10s" timeout="20s"/>
        </operations>
      </primitive>
      <primitive id="web" class="ocf" provider="heartbeat" type="service"/>
    </resources>
    <constraints>
      <rsc_order id="kubelet-then-etcd" first="kubelet-clone" then="etcd-clone"/>
      <rsc_colocation id="etcd-with-kubelet" rsc="etcd-clone" with-rsc="kubelet-clone" score="INFINITY"/>
    </constraints>
  </configuration>
  <status>
    <node_state id="1" uname="master-0" in_ccm="true" crmd="online" crm-debug-origin="do_update_resource" join="member" expected="member">
      <transient_attributes id="1">
        <instance_attributes id="status-1">
          <nvpair id="status-1-.feature-set" name="#feature-set" value="3.16.1"/>
        </instance_attributes>
      </transient_attributes>
      <lrm id="1">
        <lrm_resources>
          <lrm_resource id="kubelet" type="kubelet" class="ocf" provider="heartbeat">
            <lrm_rsc_op id="kubelet_last_0" operation_key="kubelet_start_0" operation="start" crm-debug-origin="do_update_resource" crm_feature_set="3.16.1" transition-key="9:0:0:e596782d-17ec-450e-9f32-a77cc32ea017" transition-magic="0:0;9:0:0:e596782d-17ec-450e-9f32-a77cc32ea017" exit-reason="" on_node="master-0" call-id="20" rc-code="0" op-status="0" interval="0" last-rc-change="1798328823" exec-time="39" queue-time="0" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
            <lrm_rsc_op id="kubelet_monitor_2000" operation_key="kubelet_monitor_2000" operation="monitor" crm-debug-origin="do_update_resource" crm_feature_set="3.16.1" transition-key="10:0:0:e596782d-17ec-450e-9f32-a77cc32ea017" transition-magic="0:0;10:0:0:e596782d-17ec-450e-9f32-a77cc32ea017" exit-reason="" on_node="master-0" call-id="22" rc-code="0" op-status="0" interval="2000" last-rc-change="1798328823" exec-time="30" queue-time="0" op-digest="0ad0b2a2266d4bea9b5308241154336d"/>
          </lrm_resource>
          <lrm_resource id="etcd" type="podman-etcd" class="ocf" provider="heartbeat">
            <lrm_rsc_op id="etcd_last_0" operation_key="etcd_start_0" operation="start" crm-debug-origin="do_update_resource" crm_feature_set="3.16.1" transition-key="17:0:0:e596782d-17ec-450e-9f32-a77cc32ea017" transition-magic="0:0;17:0:0:e596782d-17ec-450e-9f32-a77cc32ea017" exit-reason="" on_node="master-0" call-id="24" rc-code="0" op-status="0" interval="0" last-rc-change="1798328824" exec-time="12" queue-time="0" op-digest="a87dae7f829f58ac2c78e299347aadd4"/>
            <lrm_rsc_op id="etcd_monitor_2000" operation_key="etcd_monitor_2000" operation="monitor" crm-debug-origin="do_update_resource" crm_feature_set="3.16.1" transition-key="18:0:0:e596782d-17ec-450e-9f32-a77cc32ea017" transition-magic="0:0;18:0:0:e596782d-17ec-450e-9f32-a77cc32ea017" exit-reason="" on_node="master-0" call-id="26" rc-code="0" op-status="0" interval="2000" last-rc-change="1798328824" exec-time="86" queue-time="0" op-digest="d704bb9ad820762d5446905e8ab9f830"/>
          </lrm_resource>
          <lrm_resource id="master-0_redfish" type="fence_lab" class="stonith">
            <lrm_rsc_op id="master-0_redfish_last_0" operation_key="master-0_redfish_start_0" operation="start" crm-debug-origin="do_update_resource" crm_feature_set="3.16.1" transition-key="33:0:0:e596782d-17ec-450e-9f32-a77cc32ea017" transition-magic="0:0;33:0:0:e596782d-17ec-450e-9f32-a77cc32ea017" exit-reason="" on_node="master-0" call-id="21" rc-code="0" op-status="0" interval="0" last-rc-change="1798328823" exec-time="52" queue-time="0" op-digest="062f9608ff2e6b6068ae033d5287820e" op-secure-params="  password  " op-secure-digest="03a4b38b23804753a06efef1f6d5f7c4"/>
            <lrm_rsc_op id="master-0_redfish_monitor_10000" operation_key="master-0_redfish_monitor_10000" operation="monitor" crm-debug-origin="do_update_resource" crm_feature_set="3.16.1" transition-key="34:0:0:e596782d-17ec-450e-9f32-a77cc32ea017" transition-magic="0:0;34:0:0:e596782d-17ec-450e-9f32-a77cc32ea017" exit-reason="" on_node="master-0" call-id="23" rc-code="0" op-status="0" interval="10000" last-rc-change="1798328824" exec-time="66" queue-time="0" op-digest="bf9d5627767b2f5ec1cfa71f877063f7" op-secure-params="  password  " op-secure-digest="4f2592b37ffe3ff57ee041656f29318f"/>
          </lrm_resource>
          <lrm_resource id="master-1_redfish" type="fence_lab" class="stonith">
            <lrm_rsc_op id="master-1_redfish_last_0" operation_key="master-1_redfish_monitor_0" operation="monitor" crm-debug-origin="do_update_resource" crm_feature_set="3.16.1" transition-key="4:0:7:e596782d-17ec-450e-9f32-a77cc32ea017" transition-magic="0:7;4:0:7:e596782d-17ec-450e-9f32-a77cc32ea017" exit-reason="" on_node="master-0" call-id="19" rc-code="7" op-status="0" interval="0" last-rc-change="1798328823" exec-time="0" queue-time="0" op-digest="d197aed8555c5d7c6b248e33b5c902b1" op-secure-params="  password  " op-secure-digest="5c657274784e45a8ea9982bca83edfcb"/>
          </lrm_resource>
          <lrm_resource id="web" type="service" class="ocf" provider="heartbeat">
            <lrm_rsc_op id="web_last_0" operation_key="web_start_0" operation="start" crm-debug-origin="do_update_resource" crm_feature_set="3.16.1" transition-key="37:1:0:e596782d-17ec-450e-9f32-a77cc32ea017" transition-magic="0:0;37:1:0:e596782d-17ec-450e-9f32-a77cc32ea017" exit-reason="" on_node="master-0" call-id="31" rc-code="0" op-status="0" interval="0" last-rc-change="1798328826" exec-time="21" queue-time="0" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
    </node_state>
    <node_state id="2" uname="master-1" in_ccm="true" crmd="online" crm-debug-origin="do_update_resource" join="member" expected="member">
      <lrm id="2">
        <lrm_resources>
          <lrm_resource id="kubelet" type="kubelet" class="ocf" provider="heartbeat">
            <lrm_rsc_op id="kubelet_last_0" operation_key="kubelet_start_0" operation="start" crm-debug-origin="do_update_resource" crm_feature_set="3.16.1" transition-key="11:0:0:e596782d-17ec-450e-9f32-a77cc32ea017" transition-magic="0:0;11:0:0:e596782d-17ec-450e-9f32-a77cc32ea017" exit-reason="" on_node="master-1" call-id="16" rc-code="0" op-status="0" interval="0" last-rc-change="1798328823" exec-time="23" queue-time="0" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
            <lrm_rsc_op id="kubelet_monitor_2000" operation_key="kubelet_monitor_2000" operation="monitor" crm-debug-origin="do_update_resource" crm_feature_set="3.16.1" transition-key="12:0:0:e596782d-17ec-450e-9f32-a77cc32ea017" transition-magic="0:0;12:0:0:e596782d-17ec-450e-9f32-a77cc32ea017" exit-reason="" on_node="master-1" call-id="21" rc-code="0" op-status="0" interval="2000" last-rc-change="1798328823" exec-time="55" queue-time="0" op-digest="0ad0b2a2266d4bea9b5308241154336d"/>
          </lrm_resource>
          <lrm_resource id="etcd" type="podman-etcd" class="ocf" provider="heartbeat">
            <lrm_rsc_op id="etcd_last_0" operation_key="etcd_start_0" operation="start" crm-debug-origin="do_update_resource" crm_feature_set="3.16.1" transition-key="19:0:0:e596782d-17ec-450e-9f32-a77cc32ea017" transition-magic="0:0;19:0:0:e596782d-17ec-450e-9f32-a77cc32ea017" exit-reason="" on_node="master-1" call-id="22" rc-code="0" op-status="0" interval="0" last-rc-change="1798328823" exec-time="54" queue-time="0" op-digest="a87dae7f829f58ac2c78e299347aadd4"/>
            <lrm_rsc_op id="etcd_monitor_2000" operation_key="etcd_monitor_2000" operation="monitor" crm-debug-origin="do_update_resource" crm_feature_set="3.16.1" transition-key="20:0:0:e596782d-17ec-450e-9f32-a77cc32ea017" transition-magic="0:0;20:0:0:e596782d-17ec-450e-9f32-a77cc32ea017" exit-reason="" on_node="master-1" call-id="26" rc-code="0" op-status="0" interval="2000" last-rc-change="1798328824" exec-time="84" queue-time="3" op-digest="d704bb9ad820762d5446905e8ab9f830"/>
          </lrm_resource>
          <lrm_resource id="master-0_redfish" type="fence_lab" class="stonith">
            <lrm_rsc_op id="master-0_redfish_last_0" operation_key="master-0_redfish_monitor_0" operation="monitor" crm-debug-origin="do_update_resource" crm_feature_set="3.16.1" transition-key="7:0:7:e596782d-17ec-450e-9f32-a77cc32ea017" transition-magic="0:7;7:0:7:e596782d-17ec-450e-9f32-a77cc32ea017" exit-reason="" on_node="master-1" call-id="15" rc-code="7" op-status="0" interval="0" last-rc-change="1798328823" exec-time="32" queue-time="0" op-digest="062f9608ff2e6b6068ae033d5287820e" op-secure-params="  password  " op-secure-digest="03a4b38b23804753a06efef1f6d5f7c4"/>
          </lrm_resource>
          <lrm_resource id="master-1_redfish" type="fence_lab" class="stonith">
            <lrm_rsc_op id="master-1_redfish_last_0" operation_key="master-1_redfish_start_0" operation="start" crm-debug-origin="do_update_resource" crm_feature_set="3.16.1" transition-key="35:0:0:e596782d-17ec-450e-9f32-a77cc32ea017" transition-magic="0:0;35:0:0:e596782d-17ec-450e-9f32-a77cc32ea017" exit-reason="" on_node="master-1" call-id="23" rc-code="0" op-status="0" interval="0" last-rc-change="1798328823" exec-time="91" queue-time="0" op-digest="d197aed8555c5d7c6b248e33b5c902b1" op-secure-params="  password  " op-secure-digest="5c657274784e45a8ea9982bca83edfcb"/>
            <lrm_rsc_op id="master-1_redfish_monitor_10000" operation_key="master-1_redfish_monitor_10000" operation="monitor" crm-debug-origin="do_update_resource" crm_feature_set="3.16.1" transition-key="36:0:0:e596782d-17ec-450e-9f32-a77cc32ea017" transition-magic="0:0;36:0:0:e596782d-17ec-450e-9f32-a77cc32ea017" exit-reason="" on_node="master-1" call-id="24" rc-code="0" op-status="0" interval="10000" last-rc-change="1798328824" exec-time="70" queue-time="0" op-digest="d6848f5b36b401df742e1de0c38fa3ec" op-secure-params="  password  " op-secure-digest="af650685b585c14e4452728acd33ddf6"/>
          </lrm_resource>
          <lrm_resource id="web" type="service" class="ocf" provider="heartbeat">
            <lrm_rsc_op id="web_last_0" operation_key="web_monitor_0" operation="monitor" crm-debug-origin="do_update_resource" crm_feature_set="3.16.1" transition-key="8:1:7:e596782d-17ec-450e-9f32-a77cc32ea017" transition-magic="0:7;8:1:7:e596782d-17ec-450e-9f32-a77cc32ea017" exit-reason="" on_node="master-1" call-id="30" rc-code="7" op-status="0" interval="0" last-rc-change="1798328826" exec-time="23" queue-time="0" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
      <transient_attributes id="2">
        <instance_attributes id="status-2">
          <nvpair id="status-2-.feature-set" name="#feature-set" value="3.16.1"/>
        </instance_attributes>
      </transient_attributes>
    </node_state>
  </status>
</cib>
