# What a site records for `outrigger status` and the Fleet board.
rule_files: [../*.yaml]
evaluation_interval: 1m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: a fault's time is exact only if it was seen to begin
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="seen", instance="a", collector="pacemaker"}', values: 1x12}
      - {series: 'outrigger_pacemaker_problems{cluster="seen", instance="a"}', values: 0x12}
      - {series: 'outrigger_pacemaker_node_status{cluster="seen", instance="a", node="m1", status="online"}', values: 1x2 0x9}
      - {series: 'outrigger_pacemaker_node_status{cluster="seen", instance="a", node="m2", status="online"}', values: 1x2 0x2 1x1 0x4}
      - {series: 'outrigger_collector_success{cluster="found", instance="a", collector="pacemaker"}', values: _x2 1x10}
      - {series: 'outrigger_pacemaker_problems{cluster="found", instance="a"}', values: _x2 0x10}
      - {series: 'outrigger_pacemaker_node_status{cluster="found", instance="a", node="m1", status="online"}', values: _x2 0x10}
      # The node may have been back while nobody looked.
      - {series: 'outrigger_collector_success{cluster="blind", instance="a", collector="pacemaker"}', values: 1x4 0x1 1x5}
      - {series: 'outrigger_pacemaker_problems{cluster="blind", instance="a"}', values: 0x4 stale _ 0x5}
      - {series: 'outrigger_pacemaker_node_status{cluster="blind", instance="a", node="m1", status="online"}', values: 1x2 0x1 stale _ 0x5}
      - {series: 'outrigger_collector_success{cluster="well", instance="a", collector="pacemaker"}', values: 1x12}
      - {series: 'outrigger_pacemaker_problems{cluster="well", instance="a"}', values: 0x12}
    promql_expr_test:
      - eval_time: 12m
        expr: max by (cluster, node, precision) (outrigger:fault_since_timestamp_seconds{condition="Degraded"}) / 60
        exp_samples:
          - {labels: '{cluster="seen", node="m1", precision="exact"}', value: 3}
          - {labels: '{cluster="seen", node="m2", precision="exact"}', value: 8}
          - {labels: '{cluster="found", node="m1", precision="at_least"}', value: 2}
          - {labels: '{cluster="blind", node="m1", precision="at_least"}', value: 7}
      - eval_time: 12m
        expr: 0 + outrigger:site_alerts{cluster=~"seen|well", alertname="OutriggerPacemakerNodeOffline"}
        exp_samples: [{labels: '{cluster="seen", alertname="OutriggerPacemakerNodeOffline", severity="critical"}', value: 1}]

  - name: time is good only while the whole site is known to be
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="well", instance="a", collector="pacemaker"}', values: 1x10}
      - {series: 'outrigger_pacemaker_problems{cluster="well", instance="a"}', values: 0x10}
      - {series: 'outrigger_pacemaker_service_up{cluster="well", instance="a", resource="web"}', values: 1x10}
      - {series: 'outrigger_collector_success{cluster="outage", instance="a", collector="pacemaker"}', values: 1x10}
      - {series: 'outrigger_pacemaker_problems{cluster="outage", instance="a"}', values: 0x10}
      - {series: 'outrigger_pacemaker_service_up{cluster="outage", instance="a", resource="web"}', values: 1x10}
      - {series: 'outrigger_pacemaker_service_up{cluster="outage", instance="a", resource="db"}', values: 1x3 0x2 1x3}
      - {series: 'outrigger_pacemaker_service_outage{cluster="outage", instance="a", resource="db"}', values: _x4 1x2 stale}
      - {series: 'outrigger_collector_success{cluster="partly", instance="a", collector="pacemaker"}', values: 1x10}
      - {series: 'outrigger_pacemaker_problems{cluster="partly", instance="a"}', values: 0x10}
      - {series: 'outrigger_collector_success{cluster="partly", instance="b", collector="routers"}', values: 1x4 stale}
      - {series: 'outrigger_router_controllers{cluster="partly", instance="b"}', values: 1x4 stale}
    promql_expr_test:
      - eval_time: 10m
        expr: sum_over_time(outrigger:site_good_seconds[1h]) / 60
        exp_samples:
          - {labels: '{cluster="well", condition="Degraded"}', value: 10}
          - {labels: '{cluster="well", condition="ServicesUp"}', value: 10}
          - {labels: '{cluster="outage", condition="Degraded"}', value: 7}
          - {labels: '{cluster="outage", condition="ServicesUp"}', value: 7}
          - {labels: '{cluster="partly", condition="Degraded"}', value: 4}
          # None of them has a forecast.
          - {labels: '{cluster="well", condition="FailoverReady"}', value: 0}
          - {labels: '{cluster="outage", condition="FailoverReady"}', value: 0}
          - {labels: '{cluster="partly", condition="FailoverReady"}', value: 0}
