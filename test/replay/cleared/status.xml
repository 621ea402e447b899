<pacemaker-result api-version="2.25" request="crm_mon --one-shot --inactive --output-as=xml">
  <pacemakerd sys_from="pacemakerd" state="running" last_updated="2026-12-26 23:47:16Z"/>
  <summary>
    <stack type="corosync"/>
    <current_dc present="true" version="2.1.5-a3f44794f94" name="master-1" id="2" with_quorum="true" mixed_version="false"/>
    <last_update time="Sat Dec 26 23:47:17 2026"/>
    <last_change time="Sat Dec 26 23:47:14 2026" user="root" client="crm_resource" origin="master-0"/>
    <nodes_configured number="2"/>
    <resources_configured number="7" disabled="0" blocked="0"/>
    <cluster_options stonith-enabled="true" symmetric-cluster="true" no-quorum-policy="stop" maintenance-mode="false" stop-all-resources="false" stonith-timeout-ms="60000" priority-fencing-delay-ms="0"/>
  </summary>
  <nodes>
    <node name="master-0" id="1" online="true" standby="false" standby_onfail="false" maintenance="false" pending="false" unclean="false" health="green" feature_set="3.16.1" shutdown="false" expected_up="true" is_dc="false" resources_running="4" type="member"/>
    <node name="master-1" id="2" online="true" standby="false" standby_onfail="false" maintenance="false" pending="false" unclean="false" health="green" feature_set="3.16.1" shutdown="false" expected_up="true" is_dc="true" resources_running="3" type="member"/>
  </nodes>
  <resources>
    <clone id="kubelet-clone" multi_state="false" unique="false" managed="true" disabled="false" failed="false" failure_ignored="false">
      <resource id="kubelet" resource_agent="ocf:heartbeat:kubelet" role="Started" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
        <node name="master-0" id="1" cached="true"/>
      </resource>
      <resource id="kubelet" resource_agent="ocf:heartbeat:kubelet" role="Started" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
        <node name="master-1" id="2" cached="true"/>
      </resource>
    </clone>
    <clone id="etcd-clone" multi_state="false" unique="false" managed="true" disabled="false" failed="false" failure_ignored="false">
      <resource id="etcd" resource_agent="ocf:heartbeat:podman-etcd" role="Started" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
        <node name="master-0" id="1" cached="true"/>
      </resource>
      <resource id="etcd" resource_agent="ocf:heartbeat:podman-etcd" role="Started" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
        <node name="master-1" id="2" cached="true"/>
      </resource>
    </clone>
    <resource id="master-0_redfish" resource_agent="stonith:fence_lab" role="Started" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
      <node name="master-0" id="1" cached="true"/>
    </resource>
    <resource id="master-1_redfish" resource_agent="stonith:fence_lab" role="Started" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
      <node name="master-1" id="2" cached="true"/>
    </resource>
    <resource id="web" resource_agent="ocf:heartbeat:service" role="Started" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
      <node name="master-0" id="1" cached="true"/>
    </resource>
  </resources>
  <node_attributes>
    <node name="master-0">
      <attribute name="node_ip" value="192.0.2.10"/>
    </node>
    <node name="master-1">
      <attribute name="node_ip" value="192.0.2.11"/>
    </node>
  </node_attributes>
  <node_history>
    <node name="master-0">
      <resource_history id="kubelet" orphan="false" migration-threshold="60">
        <operation_history call="20" task="start" rc="0" rc_text="ok" last-rc-change="Sat Dec 26 23:47:03 2026" exec-time="39ms" queue-time="0ms"/>
        <operation_history call="22" task="monitor" rc="0" rc_text="ok" interval="2000ms" last-rc-change="Sat Dec 26 23:47:03 2026" exec-time="30ms" queue-time="0ms"/>
      </resource_history>
      <resource_history id="etcd" orphan="false" migration-threshold="60">
        <operation_history call="24" task="start" rc="0" rc_text="ok" last-rc-change="Sat Dec 26 23:47:04 2026" exec-time="12ms" queue-time="0ms"/>
        <operation_history call="26" task="monitor" rc="0" rc_text="ok" interval="2000ms" last-rc-change="Sat Dec 26 23:47:04 2026" exec-time="86ms" queue-time="0ms"/>
      </resource_history>
      <resource_history id="master-0_redfish" orphan="false" migration-threshold="1000000">
        <operation_history call="21" task="start" rc="0" rc_text="ok" last-rc-change="Sat Dec 26 23:47:03 2026" exec-time="52ms" queue-time="0ms"/>
        <operation_history call="23" task="monitor" rc="0" rc_text="ok" interval="10000ms" last-rc-change="Sat Dec 26 23:47:04 2026" exec-time="66ms" queue-time="0ms"/>
      </resource_history>
      <resource_history id="web" orphan="false" migration-threshold="1000000">
        <operation_history call="31" task="start" rc="0" rc_text="ok" last-rc-change="Sat Dec 26 23:47:06 2026" exec-time="21ms" queue-time="0ms"/>
      </resource_history>
    </node>
    <node name="master-1">
      <resource_history id="kubelet" orphan="false" migration-threshold="60">
        <operation_history call="16" task="start" rc="0" rc_text="ok" last-rc-change="Sat Dec 26 23:47:03 2026" exec-time="23ms" queue-time="0ms"/>
        <operation_history call="21" task="monitor" rc="0" rc_text="ok" interval="2000ms" last-rc-change="Sat Dec 26 23:47:03 2026" exec-time="55ms" queue-time="0ms"/>
      </resource_history>
      <resource_history id="etcd" orphan="false" migration-threshold="60">
        <operation_history call="22" task="start" rc="0" rc_text="ok" last-rc-change="Sat Dec 26 23:47:03 2026" exec-time="54ms" queue-time="0ms"/>
        <operation_history call="26" task="monitor" rc="0" rc_text="ok" interval="2000ms" last-rc-change="Sat Dec 26 23:47:04 2026" exec-time="84ms" queue-time="3ms"/>
      </resource_history>
      <resource_history id="master-1_redfish" orphan="false" migration-threshold="1000000">
        <operation_history call="23" task="start" rc="0" rc_text="ok" last-rc-change="Sat Dec 26 23:47:03 2026" exec-time="91ms" queue-time="0ms"/>
        <operation_history call="24" task="monitor" rc="0" rc_text="ok" interval="10000ms" last-rc-change="Sat Dec 26 23:47:04 2026" exec-time="70ms" queue-time="0ms"/>
      </resource_history>
    </node>
  </node_history>
  <status code="0" message="OK"/>
</pacemaker-result>
