# Pacemaker and Kubernetes may spell a node differently.
rule_files: [../*.yaml]
evaluation_interval: 1m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: m1 is mid-update and down from 1m to 21m
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="long", instance="a", collector="pacemaker"}', values: 1x22}
      - {series: 'outrigger_pacemaker_problems{cluster="long", instance="a"}', values: 0x22}
      - {series: 'outrigger_collector_success{cluster="long", instance="a", collector="nodes"}', values: 1x22}
      - {series: 'outrigger_collector_success{cluster="long", instance="a", collector="pools"}', values: 1x22}
      - {series: 'outrigger_pacemaker_node_status{cluster="long", instance="a", node="m1.example.com", status="online"}', values: 1 0x19 1x1}
      - {series: 'outrigger_control_plane_node_ready{cluster="long", instance="a", node="m1"}', values: 1 0x19 1x1}
      - {series: 'outrigger_pool_node_state{cluster="long", instance="a", pool="master", node="m1", state="updating"}', values: 1x22}
      - {series: 'outrigger_node_alias{cluster="long", instance="a", collector="pacemaker", node="m1.example.com", host="m1"}', values: 1x22}
      - {series: 'outrigger_collector_success{cluster="short", instance="a", collector="pacemaker"}', values: 1x22}
      - {series: 'outrigger_pacemaker_problems{cluster="short", instance="a"}', values: 0x22}
      - {series: 'outrigger_collector_success{cluster="short", instance="a", collector="nodes"}', values: 1x22}
      - {series: 'outrigger_collector_success{cluster="short", instance="a", collector="pools"}', values: 1x22}
      - {series: 'outrigger_pacemaker_node_status{cluster="short", instance="a", node="m1", status="online"}', values: 1 0x19 1x1}
      - {series: 'outrigger_control_plane_node_ready{cluster="short", instance="a", node="m1.example.com"}', values: 1 0x19 1x1}
      - {series: 'outrigger_pool_node_state{cluster="short", instance="a", pool="master", node="m1.example.com", state="updating"}', values: 1x22}
      - {series: 'outrigger_node_alias{cluster="short", instance="a", collector="nodes", node="m1.example.com", host="m1"}', values: 1x22}
      - {series: 'outrigger_collector_success{cluster="upper", instance="a", collector="pacemaker"}', values: 1x22}
      - {series: 'outrigger_pacemaker_problems{cluster="upper", instance="a"}', values: 0x22}
      - {series: 'outrigger_collector_success{cluster="upper", instance="a", collector="nodes"}', values: 1x22}
      - {series: 'outrigger_collector_success{cluster="upper", instance="a", collector="pools"}', values: 1x22}
      - {series: 'outrigger_pacemaker_node_status{cluster="upper", instance="a", node="M1.ring0", status="online"}', values: 1 0x19 1x1}
      - {series: 'outrigger_control_plane_node_ready{cluster="upper", instance="a", node="m1.example.com"}', values: 1 0x19 1x1}
      - {series: 'outrigger_pool_node_state{cluster="upper", instance="a", pool="master", node="m1.example.com", state="updating"}', values: 1x22}
      - {series: 'outrigger_node_alias{cluster="upper", instance="a", collector="pacemaker", node="M1.ring0", host="m1"}', values: 1x22}
      - {series: 'outrigger_node_alias{cluster="upper", instance="a", collector="nodes", node="m1.example.com", host="m1"}', values: 1x22}
      # With no update it pages, but once.
      - {series: 'outrigger_collector_success{cluster="unplanned", instance="a", collector="pacemaker"}', values: 1x22}
      - {series: 'outrigger_pacemaker_problems{cluster="unplanned", instance="a"}', values: 0x22}
      - {series: 'outrigger_collector_success{cluster="unplanned", instance="a", collector="nodes"}', values: 1x22}
      - {series: 'outrigger_collector_success{cluster="unplanned", instance="a", collector="pools"}', values: 1x22}
      - {series: 'outrigger_pacemaker_node_status{cluster="unplanned", instance="a", node="M1", status="online"}', values: 1 0x19 1x1}
      - {series: 'outrigger_control_plane_node_ready{cluster="unplanned", instance="a", node="m1.example.com"}', values: 1 0x19 1x1}
      - {series: 'outrigger_node_alias{cluster="unplanned", instance="a", collector="pacemaker", node="M1", host="m1"}', values: 1x22}
      - {series: 'outrigger_node_alias{cluster="unplanned", instance="a", collector="nodes", node="m1.example.com", host="m1"}', values: 1x22}
      # m1 could be either of two.
      - {series: 'outrigger_collector_success{cluster="ambiguous", instance="a", collector="pacemaker"}', values: 1x22}
      - {series: 'outrigger_pacemaker_problems{cluster="ambiguous", instance="a"}', values: 0x22}
      - {series: 'outrigger_collector_success{cluster="ambiguous", instance="a", collector="nodes"}', values: 1x22}
      - {series: 'outrigger_collector_success{cluster="ambiguous", instance="a", collector="pools"}', values: 1x22}
      - {series: 'outrigger_pacemaker_node_status{cluster="ambiguous", instance="a", node="m1", status="online"}', values: 1 0x19 1x1}
      - {series: 'outrigger_control_plane_node_ready{cluster="ambiguous", instance="a", node="m1.a"}', values: 1 0x19 1x1}
      - {series: 'outrigger_pool_node_state{cluster="ambiguous", instance="a", pool="master", node="m1.a", state="updating"}', values: 1x22}
      - {series: 'outrigger_node_alias{cluster="ambiguous", instance="a", collector="nodes", node="m1.a", host="m1"}', values: 2x20 stale}
      - {series: 'outrigger_node_alias{cluster="ambiguous", instance="a", collector="nodes", node="m1.b", host="m1"}', values: 2x20 stale}
      # Two share a host, but both sides spell them alike.
      - {series: 'outrigger_collector_success{cluster="exact", instance="a", collector="pacemaker"}', values: 1x22}
      - {series: 'outrigger_pacemaker_problems{cluster="exact", instance="a"}', values: 0x22}
      - {series: 'outrigger_collector_success{cluster="exact", instance="a", collector="nodes"}', values: 1x22}
      - {series: 'outrigger_node_alias{cluster="exact", instance="a", collector="pacemaker", node="m1.a", host="m1"}', values: 2x22}
      - {series: 'outrigger_node_alias{cluster="exact", instance="a", collector="pacemaker", node="m1.b", host="m1"}', values: 2x22}
      - {series: 'outrigger_node_alias{cluster="exact", instance="a", collector="nodes", node="m1.a", host="m1"}', values: 2x22}
      - {series: 'outrigger_node_alias{cluster="exact", instance="a", collector="nodes", node="m1.b", host="m1"}', values: 2x22}
    promql_expr_test:
      - eval_time: 20m
        expr: group without (alertstate, severity) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="OutriggerPacemakerNodeOffline", cluster="unplanned", node="M1"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerNodeOffline", cluster="ambiguous", node="m1"}', value: 1}
          - {labels: '{alertname="OutriggerControlPlaneNodeNotReady", cluster="ambiguous", node="m1.a"}', value: 1}
          - {labels: '{alertname="OutriggerNodeNameAmbiguous", cluster="ambiguous", host="m1"}', value: 1}
    alert_rule_test:
      - {eval_time: 14m, alertname: OutriggerNodeNameAmbiguous}
      - eval_time: 15m
        alertname: OutriggerNodeNameAmbiguous
        exp_alerts:
          - exp_labels: {cluster: ambiguous, host: m1, severity: warning}
            exp_annotations:
              summary: Pacemaker's nodes cannot be matched with Kubernetes'.
              description: Several nodes share the host name m1, and Pacemaker and Kubernetes spell them differently. A planned reboot of one will page.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerNodeNameAmbiguous.md
      - {eval_time: 21m, alertname: OutriggerNodeNameAmbiguous}
