rule_files: [../*.yaml]
evaluation_interval: 1m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: a node on plain hosts is away from 5m to 60m
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="patched", instance="a", collector="pacemaker"}', values: 1x62}
      - {series: 'outrigger_pacemaker_node_status{cluster="patched", instance="a", node="m2", status="online"}', values: 1x4 0x54 1x2}
      - {series: 'outrigger_pacemaker_node_status{cluster="patched", instance="a", node="m2", status="expected_up"}', values: 1x4 0x54 1x2}
      - {series: 'outrigger_pacemaker_node_out_of_service{cluster="patched", instance="a", node="m2", status="standby"}', values: _x1 1x59 stale}
      - {series: 'outrigger_collector_success{cluster="stopped", instance="a", collector="pacemaker"}', values: 1x62}
      - {series: 'outrigger_pacemaker_node_status{cluster="stopped", instance="a", node="m2", status="online"}', values: 1x4 0x54 1x2}
      - {series: 'outrigger_pacemaker_node_status{cluster="stopped", instance="a", node="m2", status="expected_up"}', values: 1x4 0x54 1x2}
      # Fencing is off.
      - {series: 'outrigger_collector_success{cluster="crashed", instance="a", collector="pacemaker"}', values: 1x62}
      - {series: 'outrigger_pacemaker_node_status{cluster="crashed", instance="a", node="m2", status="online"}', values: 1x4 0x54 1x2}
      - {series: 'outrigger_pacemaker_node_status{cluster="crashed", instance="a", node="m2", status="expected_up"}', values: 1x62}
      - {series: 'outrigger_collector_success{cluster="fenced", instance="a", collector="pacemaker"}', values: 1x62}
      - {series: 'outrigger_pacemaker_node_status{cluster="fenced", instance="a", node="m2", status="online"}', values: 1x4 0x54 1x2}
      - {series: 'outrigger_pacemaker_node_status{cluster="fenced", instance="a", node="m2", status="expected_up"}', values: 1x4 0x54 1x2}
      - {series: 'outrigger_pacemaker_last_fence_timestamp_seconds{cluster="fenced", instance="a", target="m2", status="success"}', values: _x5 300x57}
      - {series: 'outrigger_pacemaker_service_up{cluster="fenced", instance="a", resource="db"}', values: 1x62}
      - {series: 'outrigger_pacemaker_service_serving{cluster="fenced", instance="a", resource="db", node="m2", role="promoted"}', values: 1x4 stale}
      - {series: 'outrigger_pacemaker_service_serving{cluster="fenced", instance="a", resource="db", node="m1", role="promoted"}', values: _x5 1x57 stale}
      - {series: 'outrigger_pacemaker_service_serving{cluster="fenced", instance="a", resource="vip", node="m2", role="started"}', values: 1x4 stale}
      - {series: 'outrigger_pacemaker_service_serving{cluster="fenced", instance="a", resource="vip", node="m1", role="started"}', values: _x5 1x57 stale}
      - {series: 'outrigger_pacemaker_service_serving{cluster="fenced", instance="a", resource="web", node="m1", role="started"}', values: 1x62}
      - {series: 'outrigger_collector_success{cluster="fenced-in-standby", instance="a", collector="pacemaker"}', values: 1x62}
      - {series: 'outrigger_pacemaker_node_status{cluster="fenced-in-standby", instance="a", node="m2", status="online"}', values: 1x4 0x54 1x2}
      - {series: 'outrigger_pacemaker_node_status{cluster="fenced-in-standby", instance="a", node="m2", status="expected_up"}', values: 1x4 0x54 1x2}
      - {series: 'outrigger_pacemaker_node_out_of_service{cluster="fenced-in-standby", instance="a", node="m2", status="standby"}', values: _x1 1x59 stale}
      - {series: 'outrigger_pacemaker_last_fence_timestamp_seconds{cluster="fenced-in-standby", instance="a", target="m2", status="success"}', values: _x5 300x57}
      # Somebody clears the fence history at 7m.
      - {series: 'outrigger_collector_success{cluster="history-cleared", instance="a", collector="pacemaker"}', values: 1x62}
      - {series: 'outrigger_pacemaker_node_status{cluster="history-cleared", instance="a", node="m2", status="online"}', values: 1x4 0x54 1x2}
      - {series: 'outrigger_pacemaker_node_status{cluster="history-cleared", instance="a", node="m2", status="expected_up"}', values: 1x4 0x54 1x2}
      - {series: 'outrigger_pacemaker_last_fence_timestamp_seconds{cluster="history-cleared", instance="a", target="m2", status="success"}', values: _x5 300x1 stale}
      - {series: 'outrigger_collector_success{cluster="history-lost", instance="a", collector="pacemaker"}', values: 1x62}
      - {series: 'outrigger_pacemaker_node_status{cluster="history-lost", instance="a", node="m2", status="online"}', values: 1x4 0x54 1x2}
      - {series: 'outrigger_pacemaker_node_status{cluster="history-lost", instance="a", node="m2", status="expected_up"}', values: 1x4 0x54 1x2}
      - {series: 'outrigger_pacemaker_fence_history_success{cluster="history-lost", instance="a"}', values: 0x62}
      - {series: 'outrigger_collector_success{cluster="service-down", instance="a", collector="pacemaker"}', values: 1x62}
      - {series: 'outrigger_pacemaker_node_status{cluster="service-down", instance="a", node="m2", status="online"}', values: 1x4 0x54 1x2}
      - {series: 'outrigger_pacemaker_node_status{cluster="service-down", instance="a", node="m2", status="expected_up"}', values: 1x4 0x54 1x2}
      - {series: 'outrigger_pacemaker_node_out_of_service{cluster="service-down", instance="a", node="m2", status="standby"}', values: _x1 1x59 stale}
      - {series: 'outrigger_pacemaker_service_up{cluster="service-down", instance="a", resource="db"}', values: 1x19 0x39 1x2}
      - {series: 'outrigger_collector_success{cluster="peer-fenced", instance="a", collector="pacemaker"}', values: 1x62}
      - {series: 'outrigger_pacemaker_node_status{cluster="peer-fenced", instance="a", node="m2", status="online"}', values: 1x4 0x54 1x2}
      - {series: 'outrigger_pacemaker_node_status{cluster="peer-fenced", instance="a", node="m2", status="expected_up"}', values: 1x4 0x54 1x2}
      - {series: 'outrigger_pacemaker_node_out_of_service{cluster="peer-fenced", instance="a", node="m2", status="standby"}', values: _x1 1x59 stale}
      - {series: 'outrigger_pacemaker_last_fence_timestamp_seconds{cluster="peer-fenced", instance="a", target="m3", status="success"}', values: _x20 1200x42}
    alert_rule_test:
      - {eval_time: 9m, alertname: OutriggerPacemakerNodeOffline}
      - eval_time: 10m
        alertname: OutriggerPacemakerNodeOffline
        exp_alerts:
          - exp_labels: {cluster: crashed, node: m2, severity: critical}
            exp_annotations:
              summary: A Pacemaker node is offline.
              description: 'Node m2 is offline. Pacemaker shows no fencing of it. A two-node cluster cannot survive another failure until the node is back.'
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeOffline.md
          - exp_labels: {cluster: fenced, node: m2, severity: critical}
            exp_annotations:
              summary: A Pacemaker node is offline.
              description: 'Node m2 is offline. It was fenced at 1970-01-01 00:05:00 +0000 UTC. No service is down. Service db is now promoted on m1. Service vip has moved to m1. Service web runs on m1. A two-node cluster cannot survive another failure until the node is back.'
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeOffline.md
          - exp_labels: {cluster: fenced-in-standby, node: m2, severity: critical}
            exp_annotations:
              summary: A Pacemaker node is offline.
              description: 'Node m2 is offline. It was fenced at 1970-01-01 00:05:00 +0000 UTC. A two-node cluster cannot survive another failure until the node is back.'
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeOffline.md
          - exp_labels: {cluster: history-cleared, node: m2, severity: critical}
            exp_annotations:
              summary: A Pacemaker node is offline.
              description: 'Node m2 is offline. Pacemaker shows no fencing of it. A two-node cluster cannot survive another failure until the node is back.'
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeOffline.md
          - exp_labels: {cluster: history-lost, node: m2, severity: critical}
            exp_annotations:
              summary: A Pacemaker node is offline.
              description: 'Node m2 is offline. Pacemaker shows no fencing of it. A two-node cluster cannot survive another failure until the node is back.'
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeOffline.md
    promql_expr_test:
      - eval_time: 24m
        expr: group by (cluster) (ALERTS{alertname="OutriggerPacemakerNodeOffline", alertstate="firing", cluster=~"patched|stopped|service-down|peer-fenced"})
      - eval_time: 26m
        expr: group by (cluster) (ALERTS{alertname="OutriggerPacemakerNodeOffline", alertstate="firing", cluster=~"patched|stopped|service-down|peer-fenced"})
        exp_samples:
          - {labels: '{cluster="service-down"}', value: 1}
          - {labels: '{cluster="peer-fenced"}', value: 1}
      - eval_time: 34m
        expr: group by (cluster) (ALERTS{alertname="OutriggerPacemakerNodeOffline", alertstate="firing", cluster=~"patched|stopped|service-down|peer-fenced"})
        exp_samples:
          - {labels: '{cluster="service-down"}', value: 1}
          - {labels: '{cluster="peer-fenced"}', value: 1}
      - eval_time: 35m
        expr: group by (cluster) (ALERTS{alertname="OutriggerPacemakerNodeOffline", alertstate="firing", cluster=~"patched|stopped|service-down|peer-fenced"})
        exp_samples:
          - {labels: '{cluster="service-down"}', value: 1}
          - {labels: '{cluster="peer-fenced"}', value: 1}
          - {labels: '{cluster="stopped"}', value: 1}
      - eval_time: 60m
        expr: group by (cluster) (ALERTS{alertname="OutriggerPacemakerNodeOffline", alertstate="firing", cluster=~"patched|stopped|service-down|peer-fenced"})
      # One ticket, unbroken from 6m until the node is back in service.
      - eval_time: 62m
        expr: sum by (alertname) (count_over_time(ALERTS{cluster="patched", alertstate="firing", severity!="info"}[1h]))
        exp_samples:
          - {labels: '{alertname="OutriggerPacemakerNodeOutOfService"}', value: 55}
      - eval_time: 50m
        expr: group by (cluster) (outrigger:planned_work)
        exp_samples:
          - {labels: '{cluster="patched"}', value: 1}
          - {labels: '{cluster="stopped"}', value: 1}
          - {labels: '{cluster="service-down"}', value: 1}
          - {labels: '{cluster="peer-fenced"}', value: 1}

  - name: a node that is stuck joining is nobody's work, unlike one whose Pacemaker was stopped in standby
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{instance="a", collector="pacemaker"}', values: 1x2}
      - {series: 'outrigger_pacemaker_node_out_of_service{instance="a", node="joins", status="standby"}', values: 1x2}
      - {series: 'outrigger_pacemaker_node_out_of_service{instance="a", node="joins", status="pending"}', values: 1x2}
      - {series: 'outrigger_pacemaker_node_out_of_service{instance="a", node="rests", status="standby"}', values: 1x2}
      - {series: 'outrigger_pacemaker_node_out_of_service{instance="a", node="rests", status="pending"}', values: _ 1x1}
    promql_expr_test:
      - eval_time: 2m
        expr: outrigger:planned_work
        exp_samples:
          - {labels: 'outrigger:planned_work{node="rests"}', value: 1}

  - name: patience is for one stop of one node
    interval: 1m
    input_series:
      # It is up for 2 minutes in every 10.
      - {series: 'outrigger_collector_success{cluster="reboot-loop", instance="a", collector="pacemaker"}', values: 1x45}
      - {series: 'outrigger_pacemaker_node_status{cluster="reboot-loop", instance="a", node="m2", status="online"}', values: 1x1 0x7 1x1 0x7 1x1 0x7 1x1 0x7 1x1 0x7}
      - {series: 'outrigger_pacemaker_node_status{cluster="reboot-loop", instance="a", node="m2", status="expected_up"}', values: 1x1 0x7 1x1 0x7 1x1 0x7 1x1 0x7 1x1 0x7}
      - {series: 'outrigger_collector_success{cluster="one-by-one", instance="a", collector="pacemaker"}', values: 1x45}
      - {series: 'outrigger_pacemaker_node_status{cluster="one-by-one", instance="a", node="m1", status="online"}', values: 1x1 0x17 1x25}
      - {series: 'outrigger_pacemaker_node_status{cluster="one-by-one", instance="a", node="m1", status="expected_up"}', values: 1x1 0x17 1x25}
      - {series: 'outrigger_pacemaker_node_status{cluster="one-by-one", instance="a", node="m2", status="online"}', values: 1x21 0x17 1x5}
      - {series: 'outrigger_pacemaker_node_status{cluster="one-by-one", instance="a", node="m2", status="expected_up"}', values: 1x21 0x17 1x5}
      # It is fenced at 2m and back at 4m, and is then stopped in standby for its repair.
      - {series: 'outrigger_collector_success{cluster="repaired", instance="a", collector="pacemaker"}', values: 1x45}
      - {series: 'outrigger_pacemaker_node_status{cluster="repaired", instance="a", node="m2", status="online"}', values: 1x1 0x1 1x7 0x33}
      - {series: 'outrigger_pacemaker_node_status{cluster="repaired", instance="a", node="m2", status="expected_up"}', values: 1x1 0x1 1x7 0x33}
      - {series: 'outrigger_pacemaker_node_out_of_service{cluster="repaired", instance="a", node="m2", status="standby"}', values: _x10 1x35 stale}
      - {series: 'outrigger_pacemaker_last_fence_timestamp_seconds{cluster="repaired", instance="a", target="m2", status="success"}', values: _x2 120x43}
      # Each standby and each return moves the service.
      - {series: 'outrigger_collector_success{cluster="moves", instance="a", collector="pacemaker"}', values: 1x45}
      - {series: 'outrigger_pacemaker_node_out_of_service{cluster="moves", instance="a", node="m1", status="standby"}', values: _x2 1x3 stale}
      - {series: 'outrigger_pacemaker_node_out_of_service{cluster="moves", instance="a", node="m2", status="standby"}', values: _x10 1x3 stale}
      - {series: 'outrigger_pacemaker_resource_problem{cluster="moves", instance="a", resource="db", problem="not_running"}', values: _x2 1 stale _ _ 1 stale _ _ 1 stale _ _ 1 stale _ _}
    promql_expr_test:
      - eval_time: 45m
        expr: group by (cluster, alertname) (count_over_time(ALERTS{alertstate="firing", severity="critical"}[1h]))
        exp_samples:
          - {labels: '{cluster="reboot-loop", alertname="OutriggerPacemakerNodeOffline"}', value: 1}
