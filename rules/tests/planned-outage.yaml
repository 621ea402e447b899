rule_files: [../*.yaml]
evaluation_interval: 1m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: a whole two-node upgrade raises nothing
    interval: 1m
    input_series:
      # m0 is drained at 1m, stops at 3m, is back at 13m and done at 17m. m1 follows 17 minutes behind.
      - {series: 'outrigger_collector_success{instance="m0", collector="pacemaker"}', values: 1x3 0 stale _x6 0 1x27}
      - {series: 'outrigger_pacemaker_problems{instance="m0"}', values: 0x3 stale _x8 0x27}
      - {series: 'outrigger_pacemaker_members{instance="m0"}', values: 2x3 stale _x8 2x27}
      - {series: 'outrigger_pacemaker_quorate{instance="m0"}', values: 1x3 stale _x8 0 1x26}
      - {series: 'outrigger_pacemaker_coordinator{instance="m0", node="m0"}', values: 1x3 stale _x16 1x19}
      - {series: 'outrigger_pacemaker_coordinator{instance="m0", node="m1"}', values: _x14 1x6 stale}
      - {series: 'outrigger_pacemaker_node_status{instance="m0", node="m1", status="unclean"}', values: 0x3 stale _x8 1 0x26}
      - {series: 'outrigger_pacemaker_node_out_of_service{instance="m0", node="m1", status="shutdown"}', values: _x20 1 stale}
      - {series: 'outrigger_pacemaker_node_status{instance="m0", node="m1", status="online"}', values: 1x3 stale _x8 0 1x6 0x9 1x9}
      - {series: 'outrigger_pacemaker_resource_problem{instance="m0", resource="etcd", node="m1", problem="missing"}', values: _x31 1x1 stale}
      - {series: 'outrigger_pacemaker_etcd_mark{instance="m0", node="m0", mark="standalone"}', values: _x21 1x13 stale}
      - {series: 'outrigger_collector_success{instance="m1", collector="pacemaker"}', values: 1x20 0 stale _x6 0x1 1x9}
      - {series: 'outrigger_pacemaker_problems{instance="m1"}', values: 0x20 stale _x9 0x9}
      - {series: 'outrigger_pacemaker_members{instance="m1"}', values: 2x20 stale _x9 2x9}
      - {series: 'outrigger_pacemaker_quorate{instance="m1"}', values: 1x20 stale _x9 1x9}
      - {series: 'outrigger_pacemaker_coordinator{instance="m1", node="m0"}', values: 1x3 stale _x26 1x9}
      - {series: 'outrigger_pacemaker_coordinator{instance="m1", node="m1"}', values: _x4 1x16 stale}
      - {series: 'outrigger_pacemaker_node_out_of_service{instance="m1", node="m0", status="shutdown"}', values: _x3 1 stale}
      - {series: 'outrigger_pacemaker_node_status{instance="m1", node="m0", status="online"}', values: 1x3 0x9 1x6 stale _x9 1x9}
      - {series: 'outrigger_pacemaker_node_out_of_service{instance="m1", node="m0", status="pending"}', values: _x14 1 stale}
      - {series: 'outrigger_pacemaker_resource_problem{instance="m1", resource="etcd", node="m0", problem="missing"}', values: _x14 1x1 stale}
      - {series: 'outrigger_pacemaker_etcd_mark{instance="m1", node="m1", mark="standalone"}', values: _x4 1x13 stale}
      # The Kubernetes exporter is evicted with each drain, and the API server is away for a while.
      - {series: 'outrigger_collector_success{instance="pod-1", collector="nodes"}', values: 1x1 stale}
      - {series: 'outrigger_collector_success{instance="pod-1", collector="pools"}', values: 1x1 stale}
      - {series: 'outrigger_pool_node_state{instance="pod-1", pool="master", node="m0", state="updating"}', values: _ 1 stale}
      - {series: 'outrigger_collector_success{instance="pod-2", collector="nodes"}', values: _x3 0x2 1x12 stale}
      - {series: 'outrigger_collector_success{instance="pod-2", collector="pools"}', values: _x3 0x2 1x12 stale}
      - {series: 'outrigger_pool_activity{instance="pod-2", pool="master", activity="rollout"}', values: _x6 1x12 stale}
      - {series: 'outrigger_pool_status_machines{instance="pod-2", pool="master", status="updated"}', values: _x6 0x10 1x1 stale}
      - {series: 'outrigger_pool_node_state{instance="pod-2", pool="master", node="m0", state="updating"}', values: _x6 1x10 stale}
      - {series: 'outrigger_pool_node_state{instance="pod-2", pool="master", node="m1", state="updating"}', values: _x18 1 stale}
      - {series: 'outrigger_control_plane_node_ready{instance="pod-2", node="m0"}', values: _x6 0x9 1x2 stale}
      - {series: 'outrigger_collector_success{instance="pod-3", collector="nodes"}', values: _x20 1 0x1 1x17}
      - {series: 'outrigger_collector_success{instance="pod-3", collector="pools"}', values: _x20 1 0x1 1x17}
      - {series: 'outrigger_pools{instance="pod-3"}', values: _x20 2 stale _ 2x17}
      - {series: 'outrigger_pool_activity{instance="pod-3", pool="master", activity="rollout"}', values: _x20 1 stale _ 1x10 0x6}
      - {series: 'outrigger_pool_status_machines{instance="pod-3", pool="master", status="updated"}', values: _x20 1 stale _ 1x10 2x6}
      - {series: 'outrigger_pool_node_state{instance="pod-3", pool="master", node="m1", state="updating"}', values: _x20 1 stale _ 1x10 stale}
      - {series: 'outrigger_control_plane_node_ready{instance="pod-3", node="m1"}', values: _x20 1 stale _ 0x9 1x7}
    promql_expr_test:
      - eval_time: 13m
        expr: max by (cluster, reason) (outrigger:condition{name="pacemaker", condition="Degraded"})
        exp_samples:
          - {labels: '{reason="NodeOffline"}', value: 1}
      - eval_time: 25m
        expr: max by (cluster, reason) (outrigger:condition{name="pacemaker", condition="Upgradeable"})
        exp_samples:
          - {labels: '{reason="PacemakerDegraded"}', value: 0}
          - {labels: '{reason="EtcdRecovering"}', value: 0}
      - eval_time: 25m
        expr: max by (cluster, reason) (outrigger:condition{name="machine-config", condition="Upgradeable"})
        exp_samples:
          - {labels: '{reason="AsExpected"}', value: 1}
      - eval_time: 40m
        expr: max by (cluster, reason) (outrigger:condition{name="pacemaker", condition="Upgradeable"})
        exp_samples:
          - {labels: '{reason="AsExpected"}', value: 1}
      - eval_time: 40m
        expr: count by (alertname) (last_over_time(ALERTS{alertstate="firing"}[1h]))
        exp_samples: []

  - name: a whole single-node upgrade raises only the remediator's alert
    interval: 1m
    input_series:
      # The node reboots at 3m. Its exporter is back at 15m, before the API server.
      - {series: 'outrigger_collector_success{cluster="sno", instance="a", collector="nodes"}', values: 1x2 _x12 0x5 1x12}
      - {series: 'outrigger_collector_success{cluster="sno", instance="a", collector="pools"}', values: 1x2 _x12 0x5 1x12}
      - {series: 'outrigger_single_node_updating{cluster="sno", instance="a", node="sno"}', values: 0 1x1 _x18 1x6 0x5}
      - {series: 'outrigger_pool_node_state{cluster="sno", instance="a", pool="master", node="sno", state="updating"}', values: _ 1x1 _x18 1x6 stale}
      - {series: 'outrigger_pool_activity{cluster="sno", instance="a", pool="master", activity="rollout"}', values: 0 1x1 _x18 1x6 0x5}
      - {series: 'outrigger_pool_status_machines{cluster="sno", instance="a", pool="master", status="updated"}', values: 1 0x1 _x18 0x6 1x5}
      - {series: 'outrigger_control_plane_node_ready{cluster="sno", instance="a", node="sno"}', values: 1x2 _x18 0x5 1x6}
      # The same with no cluster label, and then with a node that never returns.
      - {series: 'outrigger_collector_success{instance="a", collector="nodes"}', values: 1x2 stale _x17 1x12}
      - {series: 'outrigger_collector_success{instance="a", collector="pools"}', values: 1x2 stale _x17 1x12}
      - {series: 'outrigger_single_node_updating{instance="a", node="sno"}', values: 0 1x1 stale _x17 0x12}
      - {series: 'outrigger_collector_success{cluster="lost", instance="a", collector="pools"}', values: 1x2 stale}
      - {series: 'outrigger_single_node_updating{cluster="lost", instance="a", node="sno"}', values: 0 1x1 stale}
    promql_expr_test:
      - eval_time: 31m
        expr: group by (cluster, alertname) (last_over_time(ALERTS{alertstate="firing"}[1h]))
        exp_samples:
          - {labels: '{cluster="sno", alertname="OutriggerSingleNodeRebootPending"}', value: 1}
          - {labels: '{alertname="OutriggerSingleNodeRebootPending"}', value: 1}
          - {labels: '{cluster="lost", alertname="OutriggerSingleNodeRebootPending"}', value: 1}
      - eval_time: 33m
        expr: &firing 'group without (alertstate, severity) (ALERTS{alertstate="firing"})'
        exp_samples:
          - {labels: '{alertname="OutriggerSiteSilent", cluster="lost"}', value: 1}

  - name: what an update does not excuse
    interval: 1m
    input_series:
      # In each cluster m1 is mid-update and stops at 1m. Here it comes back once, which earns it no more time.
      - {series: 'outrigger_collector_success{cluster="slow", instance="a", collector="pacemaker"}', values: 1x31}
      - {series: 'outrigger_pacemaker_problems{cluster="slow", instance="a"}', values: 0x31}
      - {series: 'outrigger_pool_node_state{cluster="slow", instance="a", pool="master", node="m1", state="updating"}', values: 1x31}
      - {series: 'outrigger_pacemaker_node_status{cluster="slow", instance="a", node="m1", status="online"}', values: 1 0x8 1x1 0x19}
      # The pools exporter went down with the node.
      - {series: 'outrigger_collector_success{cluster="blind", instance="a", collector="pacemaker"}', values: 1x31}
      - {series: 'outrigger_pacemaker_problems{cluster="blind", instance="a"}', values: 0x31}
      - {series: 'outrigger_pool_node_state{cluster="blind", instance="a", pool="master", node="m1", state="updating"}', values: 1 stale}
      - {series: 'outrigger_pacemaker_node_status{cluster="blind", instance="a", node="m1", status="online"}', values: 1 0x30}
      - {series: 'outrigger_collector_success{cluster="unclean", instance="a", collector="pacemaker"}', values: 1x31}
      - {series: 'outrigger_pacemaker_problems{cluster="unclean", instance="a"}', values: 0x31}
      - {series: 'outrigger_pool_node_state{cluster="unclean", instance="a", pool="master", node="m1", state="updating"}', values: 1x31}
      - {series: 'outrigger_pacemaker_node_status{cluster="unclean", instance="a", node="m1", status="online"}', values: 1 0x6 1x23}
      - {series: 'outrigger_pacemaker_node_status{cluster="unclean", instance="a", node="m1", status="unclean"}', values: 0 1x6 0x23}
      - {series: 'outrigger_collector_success{cluster="fenced", instance="a", collector="pacemaker"}', values: 1x31}
      - {series: 'outrigger_pacemaker_problems{cluster="fenced", instance="a"}', values: 0x31}
      - {series: 'outrigger_pool_node_state{cluster="fenced", instance="a", pool="master", node="m1", state="updating"}', values: 1x31}
      - {series: 'outrigger_pacemaker_node_status{cluster="fenced", instance="a", node="m1", status="online"}', values: 1 0x6 1x23}
      - {series: 'outrigger_pacemaker_last_fence_timestamp_seconds{cluster="fenced", instance="a", target="m1", status="success"}', values: _ 50x6 stale}
      - {series: 'outrigger_collector_success{cluster="survivor", instance="a", collector="pacemaker"}', values: 1x31}
      - {series: 'outrigger_pacemaker_problems{cluster="survivor", instance="a"}', values: 0x31}
      - {series: 'outrigger_pool_node_state{cluster="survivor", instance="a", pool="master", node="m1", state="updating"}', values: 1x31}
      - {series: 'outrigger_pacemaker_node_status{cluster="survivor", instance="a", node="m1", status="online"}', values: 1 0x6 1x23}
      - {series: 'outrigger_pacemaker_resource_problem{cluster="survivor", instance="a", resource="etcd", node="m0", problem="missing"}', values: _ 1x6 stale}
      - {series: 'outrigger_pacemaker_fencing_problem{cluster="survivor", instance="a", node="m0", problem="no_device"}', values: _ 1x6 stale}
      - {series: 'outrigger_collector_success{cluster="both", instance="a", collector="pacemaker"}', values: 1x31}
      - {series: 'outrigger_pacemaker_problems{cluster="both", instance="a"}', values: 0x31}
      - {series: 'outrigger_pool_node_state{cluster="both", instance="a", pool="master", node="m1", state="updating"}', values: 1x31}
      - {series: 'outrigger_pacemaker_node_status{cluster="both", instance="a", node="m1", status="online"}', values: 1 0x6 1x23}
      - {series: 'outrigger_pacemaker_node_status{cluster="both", instance="a", node="m2", status="online"}', values: 1 0x6 1x23}
      # The update ended before the node stopped.
      - {series: 'outrigger_collector_success{cluster="finished", instance="a", collector="pacemaker"}', values: 1x31}
      - {series: 'outrigger_pacemaker_problems{cluster="finished", instance="a"}', values: 0x31}
      - {series: 'outrigger_collector_success{cluster="finished", instance="a", collector="pools"}', values: 1x31}
      - {series: 'outrigger_pool_node_state{cluster="finished", instance="a", pool="master", node="m1", state="updating"}', values: 1 stale}
      - {series: 'outrigger_pacemaker_node_status{cluster="finished", instance="a", node="m1", status="online"}', values: 1 0x6 1x23}
    promql_expr_test:
      - eval_time: 6m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerPacemakerNodeUnclean", cluster="unclean", node="m1"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerNodeFenced", cluster="fenced", node="m1"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerNodeOffline", cluster="fenced", node="m1"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerResourceUnhealthy", cluster="survivor", resource="etcd", node="m0"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerFencingUnavailable", cluster="survivor", node="m0"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerNodeOffline", cluster="both", node="m1"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerNodeOffline", cluster="both", node="m2"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerNodeOffline", cluster="finished", node="m1"}', value: 1}
      - {eval_time: 30m, expr: *firing, exp_samples: []}
      - eval_time: 31m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerPacemakerNodeOffline", cluster="slow", node="m1"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerNodeOffline", cluster="blind", node="m1"}', value: 1}
