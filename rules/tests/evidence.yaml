# A good verdict needs all of its evidence, also that which is only expected.
rule_files: [../*.yaml]
evaluation_interval: 1m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: exporters that are expected come up only at 10m
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="targets", instance="k", collector="nodes"}', values: 1x11}
      - {series: 'outrigger_control_plane_node_ready{cluster="targets", instance="k", node="m0"}', values: 1x11}
      - {series: 'outrigger_kubelet_next_release_max_skew_minors{cluster="targets", instance="k"}', values: 1x11}
      - {series: 'up{cluster="targets", instance="k", job="outrigger-exporter"}', values: 1x11}
      - {series: 'up{cluster="targets", instance="m0", job="outrigger-pacemaker"}', values: 0x9 1x1}
      - {series: 'outrigger_collector_success{cluster="targets", instance="m0", collector="pacemaker"}', values: _x10 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="targets", instance="m0"}', values: _x10 1x1}
      - {series: 'outrigger_collector_success{cluster="dual", instance="k", collector="nodes"}', values: 1x11}
      - {series: 'outrigger_control_plane_node_ready{cluster="dual", instance="k", node="m0"}', values: 1x11}
      - {series: 'outrigger_kubelet_next_release_max_skew_minors{cluster="dual", instance="k"}', values: 1x11}
      - {series: 'outrigger_control_plane_topology_info{cluster="dual", instance="k", topology="DualReplica"}', values: 1x11}
      - {series: 'outrigger_collector_success{cluster="dual", instance="m0", collector="pacemaker"}', values: _x10 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="dual", instance="m0"}', values: _x10 1x1}
      - {series: 'outrigger_collector_success{cluster="no-kubernetes", instance="m0", collector="pacemaker"}', values: 1x11}
      - {series: 'outrigger_pacemaker_problems{cluster="no-kubernetes", instance="m0"}', values: 0x11}
      - {series: 'up{cluster="no-kubernetes", instance="m0", job="outrigger-pacemaker"}', values: 1x11}
      - {series: 'up{cluster="no-kubernetes", instance="k", job="outrigger-exporter"}', values: 0x9 1x1}
      - {series: 'outrigger_collector_success{cluster="no-kubernetes", instance="k", collector="nodes"}', values: _x10 1x1}
      - {series: 'outrigger_control_plane_node_ready{cluster="no-kubernetes", instance="k", node="m0"}', values: _x10 1x1}
      - {series: 'outrigger_kubelet_next_release_max_skew_minors{cluster="no-kubernetes", instance="k"}', values: _x10 1x1}
      - {series: 'outrigger_collector_success{cluster="one-of-two", instance="m0", collector="pacemaker"}', values: 1x11}
      - {series: 'outrigger_pacemaker_problems{cluster="one-of-two", instance="m0"}', values: 0x11}
      - {series: 'up{cluster="one-of-two", instance="m0", job="outrigger-pacemaker"}', values: 1x11}
      - {series: 'up{cluster="one-of-two", instance="m1", job="outrigger-pacemaker"}', values: 0x9 1x1}
      - {series: 'up{cluster="dark", instance="m0", job="outrigger-pacemaker"}', values: 0x9 1x1}
      - {series: 'outrigger_collector_success{cluster="dark", instance="m0", collector="pacemaker"}', values: _x10 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="dark", instance="m0"}', values: _x10 1x1}
      # One replica is enough, and a job of that name may hold only Pacemaker's exporters.
      - {series: 'outrigger_collector_success{cluster="replicas", instance="k", collector="nodes"}', values: 1x11}
      - {series: 'outrigger_control_plane_node_ready{cluster="replicas", instance="k", node="m0"}', values: 1x11}
      - {series: 'outrigger_kubelet_next_release_max_skew_minors{cluster="replicas", instance="k"}', values: 1x11}
      - {series: 'up{cluster="replicas", instance="k", job="outrigger-exporter"}', values: 1x11}
      - {series: 'up{cluster="replicas", instance="l", job="outrigger-exporter"}', values: 0x11}
      - {series: 'outrigger_collector_success{cluster="other-name", instance="m0", collector="pacemaker"}', values: 1x7}
      - {series: 'outrigger_pacemaker_problems{cluster="other-name", instance="m0"}', values: 0x7}
      - {series: 'up{cluster="other-name", instance="m0", job="outrigger-exporter"}', values: 1x7 0x3}
    promql_expr_test:
      - eval_time: 9m
        expr: outrigger:collector_exporters == 0
        exp_samples:
          - {labels: 'outrigger:collector_exporters{cluster="targets", collector="pacemaker"}', value: 0}
          - {labels: 'outrigger:collector_exporters{cluster="dual", collector="pacemaker"}', value: 0}
          - {labels: 'outrigger:collector_exporters{cluster="no-kubernetes", collector="nodes"}', value: 0}
          - {labels: 'outrigger:collector_exporters{cluster="dark", collector="pacemaker"}', value: 0}
          - {labels: 'outrigger:collector_exporters{cluster="other-name", collector="pacemaker"}', value: 0}
      - eval_time: 9m
        expr: group by (cluster, name) (outrigger:condition{cluster=~"targets|dual|dark|no-kubernetes", name!="nodes"})
        exp_samples:
          - {labels: '{cluster="targets", name="control-plane"}', value: 1}
          - {labels: '{cluster="dual", name="control-plane"}', value: 1}
          - {labels: '{cluster="no-kubernetes", name="pacemaker"}', value: 1}
      - eval_time: 9m
        expr: group by (cluster, alertname) (ALERTS{alertstate="firing", alertname!="OutriggerExporterMissing"})
        exp_samples: [{labels: '{cluster="dark", alertname="OutriggerSiteSilent"}', value: 1}]
    alert_rule_test:
      - {eval_time: 4m, alertname: OutriggerExporterMissing}
      - eval_time: 9m
        alertname: OutriggerExporterMissing
        exp_alerts:
          - exp_labels: {cluster: targets, collector: pacemaker, severity: warning}
            exp_annotations:
              summary: An Outrigger exporter that is expected has not reported.
              description: This cluster should have the pacemaker collector, and no exporter has reported it. Its conditions are Unknown.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerExporterMissing.md
          - exp_labels: {cluster: dual, collector: pacemaker, severity: warning}
            exp_annotations:
              summary: An Outrigger exporter that is expected has not reported.
              description: This cluster should have the pacemaker collector, and no exporter has reported it. Its conditions are Unknown.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerExporterMissing.md
          - exp_labels: {cluster: no-kubernetes, collector: nodes, severity: warning}
            exp_annotations:
              summary: An Outrigger exporter that is expected has not reported.
              description: This cluster should have the nodes collector, and no exporter has reported it. Its conditions are Unknown.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerExporterMissing.md
          - exp_labels: {cluster: one-of-two, collector: pacemaker, instance: m1, severity: warning}
            exp_annotations:
              summary: An Outrigger exporter that is expected has not reported.
              description: Exporter m1 should run the pacemaker collector, and cannot be scraped.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerExporterMissing.md
      - {eval_time: 11m, alertname: OutriggerExporterMissing}

  - name: with no cluster label, a site that never came up still alerts
    interval: 1m
    input_series:
      - {series: 'up{instance="m0", job="outrigger-pacemaker"}', values: 0x5}
      - {series: 'up{instance="m1", job="outrigger-pacemaker"}', values: 0x5}
    promql_expr_test:
      - eval_time: 5m
        expr: group by (alertname, collector) (ALERTS{alertstate="firing"})
        exp_samples: [{labels: '{alertname="OutriggerExporterMissing", collector="pacemaker"}', value: 1}]

  - name: nobody reads the votes until 61m, and the disks are barred until 20m
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="no-votes", instance="a", collector="pacemaker"}', values: 1x61}
      - {series: 'outrigger_pacemaker_problems{cluster="no-votes", instance="a"}', values: 0x61}
      - {series: 'outrigger_pacemaker_quorate{cluster="no-votes", instance="a"}', values: 1x61}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="no-votes", instance="a"}', values: 1x61}
      - {series: 'outrigger_pacemaker_config_success{cluster="no-votes", instance="a"}', values: 1x61}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="no-votes", instance="a"}', values: 1x61}
      - {series: 'outrigger_collector_success{cluster="no-votes", instance="a", collector="corosync"}', values: _x61 1}
      - {series: 'outrigger_corosync_quorate_without{cluster="no-votes", instance="a", node="m0"}', values: _x61 1}
      - {series: 'outrigger_collector_success{cluster="barred", instance="a", collector="pacemaker"}', values: 1x61}
      - {series: 'outrigger_pacemaker_problems{cluster="barred", instance="a"}', values: 0x61}
      - {series: 'outrigger_pacemaker_quorate{cluster="barred", instance="a"}', values: 1x61}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="barred", instance="a"}', values: 1x61}
      - {series: 'outrigger_pacemaker_config_success{cluster="barred", instance="a"}', values: 1x61}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="barred", instance="a"}', values: 1x61}
      - {series: 'outrigger_collector_success{cluster="barred", instance="a", collector="corosync"}', values: 1x61}
      - {series: 'outrigger_corosync_quorate_without{cluster="barred", instance="a", node="m0"}', values: 1x61}
      - {series: 'outrigger_pacemaker_fencing_needs{cluster="barred", instance="a", node="m0", means="sbd_disks"}', values: 1x61}
      - {series: 'outrigger_collector_success{cluster="barred", instance="a", collector="sbd"}', values: 1x61}
      - {series: 'outrigger_sbd_majority_readable{cluster="barred", instance="a"}', values: 1x61}
      - {series: 'outrigger_collector_success{cluster="barred", instance="b", collector="sbd"}', values: 0x19 1x41}
      - {series: 'outrigger_sbd_majority_readable{cluster="barred", instance="b"}', values: _x20 1x41}
      - {series: 'outrigger_collector_failure{cluster="barred", instance="b", collector="sbd", reason="no_permission"}', values: 1x19 stale}
      # These are the votes of some other cluster.
      - {series: 'outrigger_collector_success{cluster="other-votes", instance="a", collector="pacemaker"}', values: 1x19}
      - {series: 'outrigger_pacemaker_problems{cluster="other-votes", instance="a"}', values: 0x19}
      - {series: 'outrigger_pacemaker_quorate{cluster="other-votes", instance="a"}', values: 1x19}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="other-votes", instance="a"}', values: 1x19}
      - {series: 'outrigger_pacemaker_config_success{cluster="other-votes", instance="a"}', values: 1x19}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="other-votes", instance="a"}', values: 1x19}
      - {series: 'outrigger_collector_success{cluster="other-votes", instance="a", collector="corosync"}', values: 1x19}
      - {series: 'outrigger_corosync_quorate_without{cluster="other-votes", instance="a", node="m0"}', values: 1x19}
      - {series: 'outrigger_pacemaker_members{cluster="other-votes", instance="a"}', values: 2x19}
    promql_expr_test:
      - eval_time: 19m
        expr: group by (cluster, condition, evidence) (outrigger:condition_evidence == 0)
        exp_samples:
          - {labels: '{cluster="no-votes", condition="FailoverReady", evidence="corosync"}', value: 1}
          - {labels: '{cluster="other-votes", condition="FailoverReady", evidence="corosync"}', value: 1}
          - {labels: '{cluster="barred", condition="FailoverReady", evidence="sbd"}', value: 1}
      - {eval_time: 19m, expr: 'outrigger:condition{condition="FailoverReady"}', exp_samples: []}
      - {eval_time: 19m, expr: 'count(ALERTS{alertstate="firing"})', exp_samples: [{labels: '{}', value: 1}]}
      - {eval_time: 61m, expr: 'count(outrigger:condition{condition="FailoverReady"} == 1)', exp_samples: [{labels: '{}', value: 2}]}
    alert_rule_test:
      - {eval_time: 59m, alertname: OutriggerEvidenceMissing}
      - eval_time: 60m
        alertname: OutriggerEvidenceMissing
        exp_alerts:
          - exp_labels: {cluster: no-votes, name: pacemaker, condition: FailoverReady, severity: info}
            exp_annotations:
              summary: A condition is Unknown for lack of evidence.
              description: No fault shows, but pacemaker FailoverReady lacks 1 part(s) of its evidence, so a gate on it cannot pass.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerEvidenceMissing.md
      - {eval_time: 61m, alertname: OutriggerEvidenceMissing}
      - eval_time: 15m
        alertname: OutriggerPermissionMissing
        exp_alerts:
          - exp_labels: {cluster: barred, collector: sbd, severity: warning}
            exp_annotations:
              summary: The Outrigger exporter lacks a right that it needs.
              description: >-
                The exporter may not open SBD's disks, so FailoverReady is Unknown where fencing rests on them.
                On each node, give each disk a udev rule: SUBSYSTEM=="block", ENV{ID_SERIAL}=="SERIAL", GROUP="haclient", MODE="0660"
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPermissionMissing.md
      - {eval_time: 20m, alertname: OutriggerPermissionMissing}

  - name: a good verdict is as old as the oldest of its evidence
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="a", instance="a", collector="pacemaker"}', values: 1x5}
      - {series: 'outrigger_pacemaker_problems{cluster="a", instance="a"}', values: 0x5}
      - {series: 'outrigger_pacemaker_quorate{cluster="a", instance="a"}', values: 1x5}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="a", instance="a"}', values: 1x5}
      - {series: 'outrigger_pacemaker_config_success{cluster="a", instance="a"}', values: 1x5}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="a", instance="a"}', values: 1x5}
      - {series: 'outrigger_collector_success{cluster="a", instance="a", collector="corosync"}', values: 1x5}
      - {series: 'outrigger_corosync_quorate_without{cluster="a", instance="a", node="m0"}', values: 1x5}
      - {series: 'outrigger_collector_success{cluster="a", instance="b", collector="pacemaker"}', values: 1x5}
      - {series: 'outrigger_pacemaker_problems{cluster="a", instance="b"}', values: 0x5}
      - {series: 'outrigger_collector_age_seconds{cluster="a", instance="a", collector="pacemaker"}', values: 2x5}
      - {series: 'outrigger_collector_age_seconds{cluster="a", instance="b", collector="pacemaker"}', values: 9x5}
      - {series: 'outrigger_collector_age_seconds{cluster="a", instance="a", collector="corosync"}', values: 14x5}
      - {series: 'outrigger_pacemaker_forecast_age_seconds{cluster="a", instance="a"}', values: 40x5}
      # The last scrape was a minute ago.
      - {series: 'outrigger_collector_success{cluster="late", instance="a", collector="pacemaker"}', values: 1x4}
      - {series: 'outrigger_pacemaker_problems{cluster="late", instance="a"}', values: 0x4}
      - {series: 'outrigger_collector_age_seconds{cluster="late", instance="a", collector="pacemaker"}', values: 2x4}
      # A two-node cluster is not Upgradeable by its status alone.
      - {series: 'outrigger_collector_success{cluster="two-node", instance="a", collector="pacemaker"}', values: 1x5}
      - {series: 'outrigger_pacemaker_problems{cluster="two-node", instance="a"}', values: 0x5}
      - {series: 'outrigger_pacemaker_info{cluster="two-node", instance="a", profile="two-node"}', values: 1x5}
    promql_expr_test:
      - eval_time: 5m
        expr: max by (cluster, condition) (outrigger:condition_confirmed_timestamp_seconds)
        exp_samples:
          - {labels: '{cluster="a", condition="Degraded"}', value: 291}
          - {labels: '{cluster="a", condition="Upgradeable"}', value: 291}
          - {labels: '{cluster="a", condition="FailoverReady"}', value: 260}
          - {labels: '{cluster="late", condition="Degraded"}', value: 238}
          - {labels: '{cluster="late", condition="Upgradeable"}', value: 238}
          - {labels: '{cluster="two-node", condition="Degraded"}', value: 1}
