rule_files: [../*.yaml]
evaluation_interval: 1m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: a fault gives way to a graver one at 20m, and all is well from 40m
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="standby", instance="a", collector="pacemaker"}', values: 1x46}
      - {series: 'outrigger_pacemaker_node_out_of_service{cluster="standby", instance="a", node="m1", status="standby"}', values: 1x19 stale}
      - {series: 'outrigger_pacemaker_node_status{cluster="standby", instance="a", node="m1", status="online"}', values: 1x19 0x19 1x6}
      - {series: 'outrigger_collector_success{cluster="etcd", instance="a", collector="pacemaker"}', values: 1x46}
      - {series: 'outrigger_pacemaker_resource_problem{cluster="etcd", instance="a", resource="etcd", node="m1", problem="missing"}', values: 1x19 stale}
      - {series: 'outrigger_pacemaker_node_status{cluster="etcd", instance="a", node="m1", status="online"}', values: 1x19 0x19 1x6}
      - {series: 'outrigger_collector_success{cluster="barred", instance="a", collector="pacemaker"}', values: 1x46}
      - {series: 'outrigger_pacemaker_resource_barred{cluster="barred", instance="a", resource="db", node="m1"}', values: 1x19 stale}
      - {series: 'outrigger_pacemaker_node_status{cluster="barred", instance="a", node="m1", status="online"}', values: 1x19 0x19 1x6}
      - {series: 'outrigger_collector_success{cluster="pinned", instance="a", collector="pacemaker"}', values: 1x46}
      - {series: 'outrigger_pacemaker_forecast_resource_stops{cluster="pinned", instance="a", resource="db", node="m1"}', values: 1x19 stale}
      - {series: 'outrigger_pacemaker_service_outage{cluster="pinned", instance="a", resource="db", root="disk"}', values: _x20 1x19 stale}
      - {series: 'outrigger_collector_success{cluster="link", instance="a", collector="pacemaker"}', values: 1x46}
      - {series: 'outrigger_corosync_link_connected{cluster="link", instance="a", node="m1", link="1"}', values: 0x39 1x6}
      - {series: 'outrigger_corosync_link_connected{cluster="link", instance="a", node="m1", link="0"}', values: 1x19 0x19 1x6}
      - {series: 'outrigger_pacemaker_node_status{cluster="link", instance="a", node="m1", status="online"}', values: 1x19 0x19 1x6}
      - {series: 'outrigger_collector_success{cluster="device", instance="a", collector="pacemaker"}', values: 1x46}
      - {series: 'outrigger_pacemaker_fencing_problem{cluster="device", instance="a", node="m1", problem="device_down"}', values: 1x19 stale}
      - {series: 'outrigger_pacemaker_fencing_problem{cluster="device", instance="a", node="m1", problem="no_device"}', values: _x20 1x19 stale}
      # The root of the outage is another service from 20m.
      - {series: 'outrigger_collector_success{cluster="root", instance="a", collector="pacemaker"}', values: 1x46}
      - {series: 'outrigger_pacemaker_problems{cluster="root", instance="a"}', values: 0x46}
      - {series: 'outrigger_pacemaker_service_outage{cluster="root", instance="a", resource="web"}', values: 1x19 stale}
      - {series: 'outrigger_pacemaker_service_outage{cluster="root", instance="a", resource="web", root="db"}', values: _x20 1x19 stale}
      - {series: 'outrigger_collector_success{cluster="exporter", instance="a", collector="pacemaker"}', values: 1x46}
      - {series: 'outrigger_collector_success{cluster="exporter", instance="b", collector="pacemaker"}', values: 0x39 1x6}
      - {series: 'outrigger_pacemaker_node_status{cluster="exporter", instance="a", node="m1", status="online"}', values: 1x19 0x19 1x6}
      - {series: 'outrigger_collector_success{cluster="unscraped", instance="a", collector="pacemaker"}', values: 1x46}
      - {series: 'up{cluster="unscraped", instance="b", job="outrigger-pacemaker"}', values: 0x39 1x6}
      - {series: 'outrigger_pacemaker_node_status{cluster="unscraped", instance="a", node="m1", status="online"}', values: 1x19 0x19 1x6}
    promql_expr_test:
      - eval_time: 39m
        expr: group by (cluster, alertname) (count_over_time(ALERTS{alertstate="firing"}[1h]) > 21)
        exp_samples:
          - {labels: '{cluster="standby", alertname="OutriggerPacemakerNodeOutOfService"}', value: 1}
          - {labels: '{cluster="etcd", alertname="OutriggerPacemakerResourceUnhealthy"}', value: 1}
          - {labels: '{cluster="barred", alertname="OutriggerPacemakerFailureLimitReached"}', value: 1}
          - {labels: '{cluster="pinned", alertname="OutriggerPacemakerResourceWouldStop"}', value: 1}
          - {labels: '{cluster="link", alertname="OutriggerCorosyncLinkDown"}', value: 1}
          - {labels: '{cluster="device", alertname="OutriggerPacemakerFencingRedundancyLost"}', value: 1}
          - {labels: '{cluster="root", alertname="OutriggerPacemakerServiceDown"}', value: 1}
          - {labels: '{cluster="exporter", alertname="OutriggerCollectorFailing"}', value: 1}
          - {labels: '{cluster="unscraped", alertname="OutriggerExporterMissing"}', value: 1}
      - eval_time: 40m
        expr: ALERTS{alertstate="firing"}

  - name: a fencing grows old while its node is still off
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="off", instance="a", collector="pacemaker"}', values: 1x220}
      - {series: 'outrigger_pacemaker_node_status{cluster="off", instance="a", node="m1", status="online"}', values: 1x0 0x198 1x20}
      - {series: 'outrigger_pacemaker_last_fence_timestamp_seconds{cluster="off", instance="a", target="m1", status="success"}', values: _ 60x219}
      - {series: 'outrigger_collector_success{cluster="back", instance="a", collector="pacemaker"}', values: 1x220}
      - {series: 'outrigger_pacemaker_node_status{cluster="back", instance="a", node="m1", status="online"}', values: 1x0 0x8 1x210}
      - {series: 'outrigger_pacemaker_last_fence_timestamp_seconds{cluster="back", instance="a", target="m1", status="success"}', values: _ 60x219}
    promql_expr_test:
      - eval_time: 199m
        expr: group by (cluster) (ALERTS{alertname="OutriggerPacemakerNodeFenced", alertstate="firing"})
        exp_samples:
          - {labels: '{cluster="off"}', value: 1}
      - eval_time: 200m
        expr: group by (cluster) (ALERTS{alertname="OutriggerPacemakerNodeFenced", alertstate="firing"})
