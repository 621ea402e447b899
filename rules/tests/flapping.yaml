# Faults that come and go alert once.
rule_files: [../*.yaml]
evaluation_interval: 1m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: down four minutes in five, from 1m to 40m
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="node", instance="a", collector="nodes"}', values: 1x55}
      - {series: 'outrigger_control_plane_node_ready{cluster="node", instance="a", node="m1"}', values: 1 0x3 1 0x3 1 0x3 1 0x3 1 0x3 1 0x3 1 0x3 1 0x3 1 1x14}
      # Kubernetes, the node's etcd and the routers all follow Pacemaker's node, under another spelling.
      - {series: 'outrigger_collector_success{cluster="member", instance="a", collector="pacemaker"}', values: 1x55}
      - {series: 'outrigger_pacemaker_problems{cluster="member", instance="a"}', values: 0x55}
      - {series: 'outrigger_collector_success{cluster="member", instance="a", collector="nodes"}', values: 1x55}
      - {series: 'outrigger_collector_success{cluster="member", instance="a", collector="routers"}', values: 1x55}
      - {series: 'outrigger_pacemaker_node_status{cluster="member", instance="a", node="M1", status="online"}', values: 1 0x3 1 0x3 1 0x3 1 0x3 1 0x3 1 0x3 1 0x3 1 0x3 1 1x14}
      - {series: 'outrigger_node_alias{cluster="member", instance="a", collector="pacemaker", node="M1", host="m1"}', values: 1x55}
      - {series: 'outrigger_control_plane_node_ready{cluster="member", instance="a", node="m1"}', values: 1 0x3 1 0x3 1 0x3 1 0x3 1 0x3 1 0x3 1 0x3 1 0x3 1 1x14}
      - {series: 'outrigger_pacemaker_resource_problem{cluster="member", instance="a", resource="etcd", node="M1", problem="missing"}', values: _x5 1 stale _x3 1 stale _x3 1 stale _x3 1 stale _x3 1 stale _x3 1 stale _x3 1 stale _x3 1 stale _x3}
      - {series: 'outrigger_router_pods_relapsed{cluster="member", instance="a", ingresscontroller="default"}', values: _ 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale}
      - {series: 'outrigger_collector_success{cluster="resource", instance="a", collector="pacemaker"}', values: 1x55}
      - {series: 'outrigger_pacemaker_problems{cluster="resource", instance="a"}', values: 0x55}
      - {series: 'outrigger_pacemaker_resource_problem{cluster="resource", instance="a", resource="db", problem="not_running"}', values: _ 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale}
      - {series: 'outrigger_collector_success{cluster="quorum", instance="a", collector="pacemaker"}', values: 1x55}
      - {series: 'outrigger_pacemaker_problems{cluster="quorum", instance="a"}', values: 0x55}
      - {series: 'outrigger_pacemaker_quorate{cluster="quorum", instance="a"}', values: 1 1x2 0 1 1x2 0 1 1x2 0 1 1x2 0 1 1x2 0 1 1x2 0 1 1x2 0 1 1x2 0 1 1x14}
      - {series: 'outrigger_collector_success{cluster="routers", instance="a", collector="routers"}', values: 1x55}
      - {series: 'outrigger_router_pods_wanted{cluster="routers", instance="a", ingresscontroller="default"}', values: 2x55}
      - {series: 'outrigger_router_pods_ready{cluster="routers", instance="a", ingresscontroller="default"}', values: 1 0x3 1 0x3 1 0x3 1 0x3 1 0x3 1 0x3 1 0x3 1 0x3 1 1x14}
      - {series: 'outrigger_collector_success{cluster="router", instance="a", collector="routers"}', values: 1x55}
      - {series: 'outrigger_router_pods_relapsed{cluster="router", instance="a", ingresscontroller="default"}', values: _ 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale}
      # Twice is not yet a habit, and an update may take a node down more often.
      - {series: 'outrigger_collector_success{cluster="twice", instance="a", collector="nodes"}', values: 1x55}
      - {series: 'outrigger_control_plane_node_ready{cluster="twice", instance="a", node="m1"}', values: 1 0x3 1 0x3 1x45}
      - {series: 'outrigger_collector_success{cluster="update", instance="a", collector="nodes"}', values: 1x55}
      - {series: 'outrigger_collector_success{cluster="update", instance="a", collector="pools"}', values: 1x55}
      - {series: 'outrigger_control_plane_node_ready{cluster="update", instance="a", node="m1"}', values: 1 0x3 1 0x3 1 0x3 1x40}
      - {series: 'outrigger_pool_node_state{cluster="update", instance="a", pool="master", node="m1", state="updating"}', values: 1x15 stale}
    promql_expr_test:
      - {eval_time: 11m, expr: 'group without (alertstate, severity) (ALERTS{alertstate="firing"})', exp_samples: []}
      - eval_time: 40m
        expr: group without (alertstate, severity) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="OutriggerControlPlaneNodeNotReady", cluster="node", node="m1"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerNodeOffline", cluster="member", node="M1"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerResourceUnhealthy", cluster="resource", resource="db"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerNoQuorum", cluster="quorum"}', value: 1}
          - {labels: '{alertname="OutriggerRoutersUnavailable", cluster="routers", ingresscontroller="default"}', value: 1}
          - {labels: '{alertname="OutriggerRoutersPending", cluster="router", ingresscontroller="default"}', value: 1}
      # Each fired without a break, through the gaps and after the last episode.
      - eval_time: 52m
        expr: count by (cluster) (count_over_time(ALERTS{alertstate="firing"}[30m30s]) == 31)
        exp_samples:
          - {labels: '{cluster="node"}', value: 1}
          - {labels: '{cluster="member"}', value: 1}
          - {labels: '{cluster="resource"}', value: 1}
          - {labels: '{cluster="quorum"}', value: 1}
          - {labels: '{cluster="routers"}', value: 1}
          - {labels: '{cluster="router"}', value: 1}
      - {eval_time: 55m, expr: 'group without (alertstate, severity) (ALERTS{alertstate="firing"})', exp_samples: []}
    alert_rule_test:
      - {eval_time: 15m, alertname: OutriggerControlPlaneNodeNotReady}
      - eval_time: 16m
        alertname: OutriggerControlPlaneNodeNotReady
        exp_alerts:
          - exp_labels: {cluster: node, node: m1, severity: critical}
            exp_annotations:
              summary: A control-plane node is not Ready.
              description: Control-plane node m1 is not Ready, and no planned reboot explains it. This has come and gone 4 times in 30 minutes.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerControlPlaneNodeNotReady.md
      - {eval_time: 55m, alertname: OutriggerControlPlaneNodeNotReady}

  - name: three fencings in 12 minutes
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="loop", instance="a", collector="pacemaker"}', values: 1x95}
      - {series: 'outrigger_pacemaker_problems{cluster="loop", instance="a"}', values: 0x95}
      - {series: 'outrigger_pacemaker_last_fence_timestamp_seconds{cluster="loop", instance="a", target="m1", status="success"}', values: _ 60x5 420x5 780x82}
      # Two fencings, and for a moment only an exporter that has not heard of the second.
      - {series: 'outrigger_collector_success{cluster="lagging", instance="a", collector="pacemaker"}', values: 1x95}
      - {series: 'outrigger_pacemaker_problems{cluster="lagging", instance="a"}', values: 0x95}
      - {series: 'outrigger_pacemaker_last_fence_timestamp_seconds{cluster="lagging", instance="a", target="m1", status="success"}', values: _ 60x5 420x1 60 420x85}
    promql_expr_test:
      - eval_time: 13m
        expr: group without (alertstate, severity) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="OutriggerPacemakerNodeFenced", cluster="loop", node="m1"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerNodeFenced", cluster="lagging", node="m1"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerNodeFencedRepeatedly", cluster="loop", node="m1"}', value: 1}
    alert_rule_test:
      - {eval_time: 12m, alertname: OutriggerPacemakerNodeFencedRepeatedly}
      - eval_time: 13m
        alertname: OutriggerPacemakerNodeFencedRepeatedly
        exp_alerts:
          - exp_labels: {cluster: loop, node: m1, severity: critical}
            exp_annotations:
              summary: Pacemaker keeps fencing a node.
              description: Node m1 was fenced 3 times in an hour. Whatever gets it fenced returns each time that it rejoins.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeFencedRepeatedly.md
      - {eval_time: 95m, alertname: OutriggerPacemakerNodeFencedRepeatedly}
