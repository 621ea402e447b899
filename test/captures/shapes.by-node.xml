<pacemaker-result api-version="2.25" request="crm_mon --one-shot --inactive --group-by-node --output-as=xml">
  <summary>
    <stack type="unknown"/>
    <current_dc present="true" version="" name="a" id="1" with_quorum="true" mixed_version="false"/>
    <last_update time="Fri Dec 25 18:58:33 2026"/>
    <last_change time="Fri Dec 25 16:35:18 2026" user="" client="" origin=""/>
    <nodes_configured number="6"/>
    <resources_configured number="30" disabled="11" blocked="0"/>
    <cluster_options stonith-enabled="true" symmetric-cluster="true" no-quorum-policy="stop" maintenance-mode="false" stop-all-resources="false" stonith-timeout-ms="60000" priority-fencing-delay-ms="0"/>
  </summary>
  <nodes>
    <node name="a" id="1" online="true" standby="false" standby_onfail="false" maintenance="false" pending="false" unclean="false" health="green" feature_set="&lt;3.15.1" shutdown="false" expected_up="true" is_dc="true" resources_running="8" type="member">
      <resource id="fence" resource_agent="stonith:fence_ipmilan" role="Started" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
        <node name="a" id="1" cached="true"/>
      </resource>
      <resource id="twice" resource_agent="ocf:pacemaker:Dummy" role="Started" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="2">
        <node name="a" id="1" cached="true"/>
        <node name="b" id="2" cached="true"/>
      </resource>
      <resource id="ip" resource_agent="ocf:pacemaker:Dummy" role="Started" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
        <node name="a" id="1" cached="true"/>
      </resource>
      <resource id="dlm" resource_agent="ocf:pacemaker:Dummy" role="Started" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
        <node name="a" id="1" cached="true"/>
      </resource>
      <resource id="lvm" resource_agent="ocf:pacemaker:Dummy" role="Started" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
        <node name="a" id="1" cached="true"/>
      </resource>
      <resource id="db" resource_agent="ocf:pacemaker:Stateful" role="Promoted" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
        <node name="a" id="1" cached="true"/>
      </resource>
      <resource id="unique:0" resource_agent="ocf:pacemaker:Dummy" role="Started" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
        <node name="a" id="1" cached="true"/>
      </resource>
      <resource id="unique:1" resource_agent="ocf:pacemaker:Dummy" role="Started" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
        <node name="a" id="1" cached="true"/>
      </resource>
    </node>
    <node name="app-bundle-0" id="app-bundle-0" online="false" standby="false" standby_onfail="false" maintenance="false" pending="false" unclean="false" health="green" shutdown="false" expected_up="false" is_dc="false" resources_running="0" type="remote" id_as_resource="app-bundle-podman-0"/>
    <node name="app-bundle-1" id="app-bundle-1" online="false" standby="false" standby_onfail="false" maintenance="false" pending="false" unclean="false" health="green" shutdown="false" expected_up="false" is_dc="false" resources_running="0" type="remote" id_as_resource="app-bundle-podman-1"/>
    <node name="b" id="2" online="true" standby="false" standby_onfail="false" maintenance="false" pending="false" unclean="false" health="green" feature_set="&lt;3.15.1" shutdown="false" expected_up="true" is_dc="false" resources_running="4" type="member">
      <resource id="twice" resource_agent="ocf:pacemaker:Dummy" role="Started" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="2">
        <node name="a" id="1" cached="true"/>
        <node name="b" id="2" cached="true"/>
      </resource>
      <resource id="dlm" resource_agent="ocf:pacemaker:Dummy" role="Started" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
        <node name="b" id="2" cached="true"/>
      </resource>
      <resource id="lvm" resource_agent="ocf:pacemaker:Dummy" role="Started" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
        <node name="b" id="2" cached="true"/>
      </resource>
      <resource id="db" resource_agent="ocf:pacemaker:Stateful" role="Unpromoted" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
        <node name="b" id="2" cached="true"/>
      </resource>
    </node>
    <node name="far" id="far" online="false" standby="false" standby_onfail="false" maintenance="false" pending="false" unclean="true" health="green" shutdown="false" expected_up="false" is_dc="false" resources_running="0" type="remote"/>
    <node name="guest" id="guest" online="false" standby="false" standby_onfail="false" maintenance="false" pending="false" unclean="false" health="green" shutdown="false" expected_up="false" is_dc="false" resources_running="0" type="remote" id_as_resource="vm"/>
  </nodes>
  <resources>
    <resource id="far" resource_agent="ocf:pacemaker:remote" role="Stopped" target_role="stopped" active="false" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="0"/>
    <resource id="vm" resource_agent="ocf:heartbeat:VirtualDomain" role="Stopped" target_role="Stopped" active="false" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="0"/>
    <group id="web" number_resources="3" managed="true" disabled="false">
      <resource id="ip" resource_agent="ocf:pacemaker:Dummy" role="Started" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
        <node name="a" id="1" cached="true"/>
      </resource>
      <resource id="fs" resource_agent="ocf:pacemaker:Dummy" role="Stopped" target_role="Stopped" active="false" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="0"/>
      <resource id="httpd" resource_agent="ocf:pacemaker:Dummy" role="Stopped" active="false" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="0"/>
    </group>
    <clone id="locks-clone" multi_state="false" unique="false" managed="true" disabled="false" failed="false" failure_ignored="false">
      <group id="locks:0" number_resources="2" managed="true" disabled="false">
        <resource id="dlm" resource_agent="ocf:pacemaker:Dummy" role="Started" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
          <node name="a" id="1" cached="true"/>
        </resource>
        <resource id="lvm" resource_agent="ocf:pacemaker:Dummy" role="Started" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
          <node name="a" id="1" cached="true"/>
        </resource>
      </group>
      <group id="locks:1" number_resources="2" managed="true" disabled="false">
        <resource id="dlm" resource_agent="ocf:pacemaker:Dummy" role="Started" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
          <node name="b" id="2" cached="true"/>
        </resource>
        <resource id="lvm" resource_agent="ocf:pacemaker:Dummy" role="Started" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
          <node name="b" id="2" cached="true"/>
        </resource>
      </group>
      <group id="locks:2" number_resources="2" managed="true" disabled="false">
        <resource id="dlm" resource_agent="ocf:pacemaker:Dummy" role="Stopped" active="false" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="0"/>
        <resource id="lvm" resource_agent="ocf:pacemaker:Dummy" role="Stopped" active="false" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="0"/>
      </group>
      <group id="locks:3" number_resources="2" managed="true" disabled="false">
        <resource id="dlm" resource_agent="ocf:pacemaker:Dummy" role="Stopped" active="false" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="0"/>
        <resource id="lvm" resource_agent="ocf:pacemaker:Dummy" role="Stopped" active="false" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="0"/>
      </group>
    </clone>
    <clone id="db-clone" multi_state="true" unique="false" managed="true" disabled="false" failed="false" failure_ignored="false">
      <resource id="db" resource_agent="ocf:pacemaker:Stateful" role="Promoted" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
        <node name="a" id="1" cached="true"/>
      </resource>
      <resource id="db" resource_agent="ocf:pacemaker:Stateful" role="Unpromoted" active="true" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
        <node name="b" id="2" cached="true"/>
      </resource>
      <resource id="db" resource_agent="ocf:pacemaker:Stateful" role="Stopped" active="false" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="0"/>
      <resource id="db" resource_agent="ocf:pacemaker:Stateful" role="Stopped" active="false" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="0"/>
    </clone>
    <bundle id="app-bundle" type="podman" image="app" unique="false" managed="true" failed="false">
      <replica id="0">
        <resource id="app-bundle-ip-192.0.2.50" resource_agent="ocf:heartbeat:IPaddr2" role="Stopped" target_role="Stopped" active="false" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="0"/>
        <resource id="app" resource_agent="ocf:pacemaker:Dummy" role="Stopped" target_role="Stopped" active="false" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="0"/>
        <resource id="app-bundle-podman-0" resource_agent="ocf:heartbeat:podman" role="Stopped" target_role="Stopped" active="false" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="0"/>
        <resource id="app-bundle-0" resource_agent="ocf:pacemaker:remote" role="Stopped" target_role="Stopped" active="false" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="0"/>
      </replica>
      <replica id="1">
        <resource id="app-bundle-ip-192.0.2.51" resource_agent="ocf:heartbeat:IPaddr2" role="Stopped" target_role="Stopped" active="false" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="0"/>
        <resource id="app" resource_agent="ocf:pacemaker:Dummy" role="Stopped" target_role="Stopped" active="false" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="0"/>
        <resource id="app-bundle-podman-1" resource_agent="ocf:heartbeat:podman" role="Stopped" target_role="Stopped" active="false" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="0"/>
        <resource id="app-bundle-1" resource_agent="ocf:pacemaker:remote" role="Stopped" target_role="Stopped" active="false" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="0"/>
      </replica>
    </bundle>
    <resource id="guest" resource_agent="ocf:pacemaker:remote" role="Stopped" active="false" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="0"/>
  </resources>
  <node_history>
    <node name="a">
      <resource_history id="fence" orphan="false" migration-threshold="1000000">
        <operation_history call="5" task="start" rc="0" rc_text="ok" last-rc-change="Fri Dec 25 16:35:19 2026"/>
      </resource_history>
      <resource_history id="twice" orphan="false" migration-threshold="1000000">
        <operation_history call="5" task="start" rc="0" rc_text="ok" last-rc-change="Fri Dec 25 16:35:19 2026"/>
      </resource_history>
      <resource_history id="ip" orphan="false" migration-threshold="1000000">
        <operation_history call="5" task="start" rc="0" rc_text="ok" last-rc-change="Fri Dec 25 16:35:19 2026"/>
      </resource_history>
      <resource_history id="dlm" orphan="false" migration-threshold="1000000">
        <operation_history call="5" task="start" rc="0" rc_text="ok" last-rc-change="Fri Dec 25 16:35:19 2026"/>
      </resource_history>
      <resource_history id="lvm" orphan="false" migration-threshold="1000000">
        <operation_history call="5" task="start" rc="0" rc_text="ok" last-rc-change="Fri Dec 25 16:35:19 2026"/>
      </resource_history>
      <resource_history id="db" orphan="false" migration-threshold="1000000">
        <operation_history call="5" task="promote" rc="0" rc_text="ok" last-rc-change="Fri Dec 25 16:35:19 2026"/>
      </resource_history>
      <resource_history id="unique:0" orphan="false" migration-threshold="1000000">
        <operation_history call="5" task="start" rc="0" rc_text="ok" last-rc-change="Fri Dec 25 16:35:19 2026"/>
      </resource_history>
      <resource_history id="unique:1" orphan="false" migration-threshold="1000000">
        <operation_history call="5" task="start" rc="0" rc_text="ok" last-rc-change="Fri Dec 25 16:35:19 2026"/>
      </resource_history>
    </node>
    <node name="b">
      <resource_history id="twice" orphan="false" migration-threshold="1000000">
        <operation_history call="5" task="start" rc="0" rc_text="ok" last-rc-change="Fri Dec 25 16:35:19 2026"/>
      </resource_history>
      <resource_history id="dlm" orphan="false" migration-threshold="1000000">
        <operation_history call="5" task="start" rc="0" rc_text="ok" last-rc-change="Fri Dec 25 16:35:19 2026"/>
      </resource_history>
      <resource_history id="lvm" orphan="false" migration-threshold="1000000">
        <operation_history call="5" task="start" rc="0" rc_text="ok" last-rc-change="Fri Dec 25 16:35:19 2026"/>
      </resource_history>
      <resource_history id="db" orphan="false" migration-threshold="1000000">
        <operation_history call="5" task="start" rc="0" rc_text="ok" last-rc-change="Fri Dec 25 16:35:19 2026"/>
      </resource_history>
    </node>
  </node_history>
  <tickets>
    <ticket id="site" status="granted" standby="false" last-granted="Fri Dec 25 16:35:19 2026"/>
  </tickets>
  <bans>
    <ban id="ban-ip" resource="web" node="b" weight="-1000000" promoted-only="false" master_only="false"/>
  </bans>
  <status code="0" message="OK"/>
</pacemaker-result>
