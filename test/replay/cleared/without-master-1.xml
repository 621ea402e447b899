<pacemaker-result api-version="2.25" request="crm_simulate --xml-pipe --run --output-as=xml">
  <cluster_status>
    <nodes>
      <node name="master-0" id="1" online="true" standby="false" standby_onfail="false" maintenance="false" pending="false" unclean="false" health="green" feature_set="3.16.1" shutdown="false" expected_up="true" is_dc="false" resources_running="5" type="member"/>
      <node name="master-1" id="2" online="false" standby="false" standby_onfail="false" maintenance="false" pending="false" unclean="false" health="green" shutdown="false" expected_up="false" is_dc="true" resources_running="0" type="member"/>
    </nodes>
    <resources>
      <clone id="kubelet-clone" multi_state="false" unique="false" managed="true" disabled="false" failed="false" failure_ignored="false">
        <resource id="kubelet" resource_agent="ocf:heartbeat:kubelet" role="Started" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
          <node name="master-0" id="1" cached="true"/>
        </resource>
        <resource id="kubelet" resource_agent="ocf:heartbeat:kubelet" role="Stopped" active="false" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="0"/>
      </clone>
      <clone id="etcd-clone" multi_state="false" unique="false" managed="true" disabled="false" failed="false" failure_ignored="false">
        <resource id="etcd" resource_agent="ocf:heartbeat:podman-etcd" role="Started" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
          <node name="master-0" id="1" cached="true"/>
        </resource>
        <resource id="etcd" resource_agent="ocf:heartbeat:podman-etcd" role="Stopped" active="false" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="0"/>
      </clone>
      <resource id="master-0_redfish" resource_agent="stonith:fence_lab" role="Started" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
        <node name="master-0" id="1" cached="true"/>
      </resource>
      <resource id="master-1_redfish" resource_agent="stonith:fence_lab" role="Started" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
        <node name="master-0" id="1" cached="true"/>
      </resource>
      <resource id="web" resource_agent="ocf:heartbeat:service" role="Started" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
        <node name="master-0" id="1" cached="true"/>
      </resource>
    </resources>
  </cluster_status>
  <actions/>
  <status code="0" message="OK"/>
</pacemaker-result>
