rule_files: [../*.yaml]
evaluation_interval: 1m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: exporters fail or vanish from 2m to 12m
    interval: 1m
    input_series:
      # The API server is unreachable: one alert, not one for each collector and replica.
      - {series: 'outrigger_collector_success{cluster="api", instance="a", collector="nodes"}', values: 1x1 0x9 1}
      - {series: 'outrigger_collector_success{cluster="api", instance="a", collector="pools"}', values: 1x1 0x9 1}
      - {series: 'outrigger_collector_success{cluster="api", instance="b", collector="nodes"}', values: 1x1 0x9 1}
      - {series: 'outrigger_collector_success{cluster="api", instance="b", collector="pools"}', values: 1x1 0x9 1}
      - {series: 'outrigger_collector_success{cluster="denied", instance="m0", collector="pacemaker"}', values: 1x12}
      - {series: 'outrigger_collector_success{cluster="denied", instance="m0", collector="nodes"}', values: 1x12}
      - {series: 'outrigger_collector_success{cluster="denied", instance="m0", collector="pools"}', values: 1x1 0x9 1}
      - {series: 'outrigger_collector_success{cluster="denied", instance="m1", collector="pacemaker"}', values: 1x1 0x9 1}
      - {series: 'outrigger_collector_success{cluster="gone", instance="m0", collector="pacemaker"}', values: 1x12}
      - {series: 'outrigger_pacemaker_members{cluster="gone", instance="m0"}', values: 2x12}
      - {series: 'outrigger_collector_success{cluster="gone", instance="m1", collector="pacemaker"}', values: 1x1 stale _x9 1}
      - {series: 'outrigger_collector_success{cluster="gone", instance="m1", collector="nodes"}', values: 1x1 stale _x9 1}
      - {series: 'outrigger_collector_success{cluster="gone", instance="m1", collector="pools"}', values: 1x1 stale _x9 1}
      # A rolling update briefly adds an exporter, and one Kubernetes replica is enough.
      - {series: 'outrigger_collector_success{cluster="rolled", instance="m0", collector="pacemaker"}', values: 1x12}
      - {series: 'outrigger_collector_success{cluster="rolled", instance="m0", collector="nodes"}', values: 1x12}
      - {series: 'outrigger_pacemaker_members{cluster="rolled", instance="m0"}', values: 2x12}
      - {series: 'outrigger_collector_success{cluster="rolled", instance="m1", collector="pacemaker"}', values: 1x1 stale}
      - {series: 'outrigger_collector_success{cluster="rolled", instance="m1", collector="nodes"}', values: 1x1 stale}
      - {series: 'outrigger_collector_success{cluster="rolled", instance="m1-new", collector="pacemaker"}', values: _ 1x11}
      # Pacemaker is stopped on m1, which NodeOffline says.
      - {series: 'outrigger_collector_success{cluster="stopped", instance="m0", collector="pacemaker"}', values: 1x12}
      - {series: 'outrigger_pacemaker_node_status{cluster="stopped", instance="m0", node="m1", status="online"}', values: 1x1 0x9 1}
      - {series: 'outrigger_collector_success{cluster="stopped", instance="m1", collector="pacemaker"}', values: 1x1 0x9 1}
      - {series: 'outrigger_collector_success{cluster="silent", instance="a", collector="pacemaker"}', values: 1x1 _x10 1}
      - {series: 'outrigger_collector_success{cluster="silent", instance="a", collector="nodes"}', values: 1x1 _x10 1}
    promql_expr_test:
      - {eval_time: 6m, expr: &firing 'group without (alertstate, severity) (ALERTS{alertstate="firing"})', exp_samples: []}
      - eval_time: 11m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerCollectorFailing", cluster="api", collector="nodes"}', value: 1}
          - {labels: '{alertname="OutriggerCollectorFailing", cluster="denied", collector="pools"}', value: 1}
          - {labels: '{alertname="OutriggerCollectorFailing", cluster="denied", collector="pacemaker"}', value: 1}
          - {labels: '{alertname="OutriggerExporterGone", cluster="gone", collector="pacemaker", instance="m1"}', value: 1}
          - {labels: '{alertname="OutriggerExporterGone", cluster="gone", collector="nodes"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerNodeOffline", cluster="stopped", node="m1"}', value: 1}
          - {labels: '{alertname="OutriggerSiteSilent", cluster="silent"}', value: 1}
      - eval_time: 11m
        expr: max by (cluster, reason) (outrigger:condition{cluster="silent"})
        exp_samples:
          - {labels: '{cluster="silent", reason="StatusStale"}', value: 1}
          - {labels: '{cluster="silent", reason="PacemakerDegraded"}', value: 0}
      - {eval_time: 12m, expr: *firing, exp_samples: []}
    alert_rule_test:
      - {eval_time: 6m, alertname: OutriggerCollectorFailing}
      - eval_time: 11m
        alertname: OutriggerCollectorFailing
        exp_alerts:
          - exp_labels: {cluster: api, collector: nodes, severity: warning}
            exp_annotations:
              summary: An Outrigger collector cannot read its source.
              description: The nodes collector is failing on 2 exporter(s). Faults that only it can see go unreported.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerCollectorFailing.md
          - exp_labels: {cluster: denied, collector: pools, severity: warning}
            exp_annotations:
              summary: An Outrigger collector cannot read its source.
              description: The pools collector is failing on 1 exporter(s). Faults that only it can see go unreported.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerCollectorFailing.md
          - exp_labels: {cluster: denied, collector: pacemaker, severity: warning}
            exp_annotations:
              summary: An Outrigger collector cannot read its source.
              description: The pacemaker collector is failing on 1 exporter(s). Faults that only it can see go unreported.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerCollectorFailing.md
      - {eval_time: 12m, alertname: OutriggerCollectorFailing}
      - {eval_time: 6m, alertname: OutriggerExporterGone}
      - eval_time: 11m
        alertname: OutriggerExporterGone
        exp_alerts:
          - exp_labels: {cluster: gone, collector: pacemaker, instance: m1, severity: warning}
            exp_annotations:
              summary: An Outrigger exporter has stopped reporting.
              description: Exporter m1, which ran the pacemaker collector in the last day, is no longer scraped.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerExporterGone.md
          - exp_labels: {cluster: gone, collector: nodes, severity: warning}
            exp_annotations:
              summary: An Outrigger exporter has stopped reporting.
              description: An exporter that ran the nodes collector in the last day is no longer scraped.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerExporterGone.md
      - {eval_time: 12m, alertname: OutriggerExporterGone}
      - {eval_time: 6m, alertname: OutriggerPacemakerNodeOffline}
      - eval_time: 11m
        alertname: OutriggerPacemakerNodeOffline
        exp_alerts:
          - exp_labels: {cluster: stopped, node: m1, severity: critical}
            exp_annotations:
              summary: A Pacemaker node is offline.
              description: Node m1 is offline. Pacemaker shows no fencing of it. A two-node cluster cannot survive another failure until the node is back.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeOffline.md
      - {eval_time: 12m, alertname: OutriggerPacemakerNodeOffline}
      - {eval_time: 6m, alertname: OutriggerSiteSilent}
      - eval_time: 11m
        alertname: OutriggerSiteSilent
        exp_alerts:
          - exp_labels: {cluster: silent, severity: critical}
            exp_annotations:
              summary: A site has stopped reporting.
              description: Nothing has arrived from silent for over 5 minutes. The site or its link is down, and its conditions are Unknown.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerSiteSilent.md
      - {eval_time: 12m, alertname: OutriggerSiteSilent}

  - name: with no cluster label, a vanished exporter is no silent site
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{instance="a", collector="nodes"}', values: 1 stale}
    promql_expr_test:
      - eval_time: 6m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerExporterGone", collector="nodes"}', value: 1}

  - name: a collector that states no facts gives no good verdict
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="bare", instance="a", collector="nodes"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="bare", instance="a", collector="pools"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="bare", instance="a", collector="operators"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="bare", instance="a", collector="routers"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="bare", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="no-setup-facts", instance="a", collector="nodes"}', values: 1x1}
      - {series: 'outrigger_control_plane_node_ready{cluster="no-setup-facts", instance="a", node="m0"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="no-setup-facts", instance="a", collector="setup"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="hosted", instance="a", collector="nodes"}', values: 1x1}
      - {series: 'outrigger_nodes{cluster="hosted", instance="a", role="control-plane"}', values: 0x1}
      - {series: 'outrigger_collector_success{cluster="hosted", instance="a", collector="pools"}', values: 1x1}
      - {series: 'outrigger_pools{cluster="hosted", instance="a"}', values: 0x1}
    promql_expr_test:
      - eval_time: 1m
        expr: count by (cluster, name, reason) (outrigger:condition)
        exp_samples:
          - {labels: '{cluster="hosted", name="control-plane", reason="AsExpected"}', value: 2}
          - {labels: '{cluster="hosted", name="machine-config", reason="AsExpected"}', value: 3}
