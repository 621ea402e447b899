# What cannot be seen is neither healthy nor mended.
rule_files: [../*.yaml]
evaluation_interval: 1m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: every exporter is lost at 20m, and is back at 60m with the faults mended
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="offline", instance="a", collector="pacemaker"}', values: 1x19 stale _x39 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="offline", instance="a"}', values: 0x19 stale _x39 0x1}
      - {series: 'outrigger_pacemaker_node_status{cluster="offline", instance="a", node="m1", status="online"}', values: 0x19 stale _x39 1x1}
      # A fault that was excused stays so.
      - {series: 'outrigger_pacemaker_fencing_problem{cluster="offline", instance="a", node="m0", problem="no_device"}', values: 1x19 stale}
      - {series: 'outrigger_pacemaker_fencing_problem{cluster="offline", instance="a", node="m0", problem="stranded"}', values: 1x19 stale}
      - {series: 'outrigger_collector_success{cluster="warnings", instance="a", collector="pacemaker"}', values: 1x19 stale _x39 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="warnings", instance="a"}', values: 0x19 stale _x39 0x1}
      - {series: 'outrigger_pacemaker_fencing_problem{cluster="warnings", instance="a", node="m0", problem="device_down"}', values: 1x19 stale}
      - {series: 'outrigger_pacemaker_resource_barred{cluster="warnings", instance="a", resource="web", node="m0"}', values: 1x19 stale}
      - {series: 'outrigger_pacemaker_config_success{cluster="warnings", instance="a"}', values: 0x19 stale _x39 1x1}
      - {series: 'outrigger_pacemaker_last_fence_timestamp_seconds{cluster="warnings", instance="a", target="m1", status="success"}', values: 0x19 stale}
      - {series: 'outrigger_collector_success{cluster="stopped", instance="a", collector="pacemaker"}', values: 0x19 stale _x39 1x1}
      - {series: 'outrigger_collector_success{cluster="gone", instance="a", collector="pacemaker"}', values: 1x19 stale _x39 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="gone", instance="a"}', values: 0x19 stale _x39 0x1}
      - {series: 'outrigger_pacemaker_members{cluster="gone", instance="a"}', values: 2x19 stale _x39 2x1}
      - {series: 'outrigger_collector_success{cluster="gone", instance="b", collector="pacemaker"}', values: 1 stale _x58 1x1}
      - {series: 'outrigger_collector_success{cluster="kubernetes", instance="a", collector="nodes"}', values: 1x19 stale _x39 1x1}
      - {series: 'outrigger_collector_success{cluster="kubernetes", instance="a", collector="routers"}', values: 1x19 stale _x39 1x1}
      - {series: 'outrigger_control_plane_node_ready{cluster="kubernetes", instance="a", node="m1"}', values: 0x19 stale _x39 1x1}
      - {series: 'outrigger_router_duplicate_movable{cluster="kubernetes", instance="a", ingresscontroller="default", node="w0"}', values: 1x19 stale}
      - {series: 'outrigger_collector_success{cluster="failing", instance="a", collector="nodes"}', values: 0x19 stale _x39 1x1}
      # Only the configuration is lost, and with it etcd's marks.
      - {series: 'outrigger_collector_success{cluster="marks", instance="a", collector="pacemaker"}', values: 1x61}
      - {series: 'outrigger_pacemaker_problems{cluster="marks", instance="a"}', values: 0x61}
      - {series: 'outrigger_pacemaker_etcd_mark{cluster="marks", instance="a", node="m1", mark="learner"}', values: 1x19 stale}
      - {series: 'outrigger_pacemaker_config_success{cluster="marks", instance="a"}', values: 1x19 0x39 1x1}
    promql_expr_test:
      - eval_time: 19m
        expr: count(ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{}', value: 11}
      - eval_time: 59m
        expr: count(ALERTS{alertstate="firing"} and ALERTS offset 40m)
        exp_samples:
          - {labels: '{}', value: 11}
      - eval_time: 59m
        expr: count(count_over_time(ALERTS{alertstate="firing"}[40m30s]) == 41)
        exp_samples:
          - {labels: '{}', value: 11}
      - {eval_time: 59m, expr: 'ALERTS{alertname="OutriggerPacemakerFencingUnavailable"}', exp_samples: []}
      - {eval_time: 59m, expr: 'max by (cluster, reason) (outrigger:condition{name="control-plane", condition="Degraded"})', exp_samples: []}
      - {eval_time: 61m, expr: 'ALERTS{alertstate="firing", alertname!="OutriggerPacemakerNodeFenced"}', exp_samples: []}

  - name: an exporter that lacks the facts proves nothing good, alerts, and still shows a lost node
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="bare", instance="a", collector="pacemaker"}', values: 1x62}
      - {series: 'outrigger_collector_success{cluster="bare", instance="a", collector="routers"}', values: 1x62}
      - {series: 'outrigger_collector_success{cluster="bare", instance="a", collector="nodes"}', values: 1x62}
      - {series: 'outrigger_pacemaker_quorate{cluster="bare", instance="a"}', values: 1x62}
      - {series: 'outrigger_pacemaker_option_enabled{cluster="bare", instance="a", option="fencing"}', values: 1x62}
      - {series: 'outrigger_pacemaker_problems{cluster="bare", instance="a"}', values: _x61 0x1}
      - {series: 'outrigger_collector_success{cluster="lost", instance="a", collector="pacemaker"}', values: 1x62}
      - {series: 'outrigger_pacemaker_node_status{cluster="lost", instance="a", node="m1", status="online"}', values: 0x6 1x55}
      - {series: 'outrigger_pacemaker_problems{cluster="lost", instance="a"}', values: _x7 0x55}
    promql_expr_test:
      - {eval_time: 5m, expr: 'outrigger:condition{name=~"pacemaker|ingress|nodes", reason="AsExpected"}', exp_samples: []}
      - eval_time: 5m
        expr: group without (alertstate, severity) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="OutriggerPacemakerNodeOffline", cluster="lost", node="m1"}', value: 1}
      - eval_time: 60m
        expr: group by (alertname, name) (ALERTS{alertstate="firing", cluster="bare", condition="Degraded"})
        exp_samples:
          - {labels: '{alertname="OutriggerEvidenceMissing", name="pacemaker"}', value: 1}
          - {labels: '{alertname="OutriggerEvidenceMissing", name="control-plane"}', value: 1}
          - {labels: '{alertname="OutriggerEvidenceMissing", name="ingress"}', value: 1}
      - {eval_time: 61m, expr: 'ALERTS{cluster="bare", name="pacemaker", condition="Degraded"}', exp_samples: []}

  - name: an old exporter is upgraded at 31m
    interval: 1m
    input_series:
      - {series: 'outrigger_exporter_build_info{cluster="old", instance="a", version="0.1.0"}', values: 1x30 stale}
      - {series: 'outrigger_exporter_build_info{cluster="old", instance="a", version="0.2.0"}', values: _x31 1}
      - {series: 'outrigger_exporter_build_info{cluster="rolling", instance="a", version="0.2.0"}', values: 1x31}
      - {series: 'outrigger_exporter_build_info{cluster="rolling", instance="b", version="0.1.0"}', values: 1x20 stale}
      - {series: 'outrigger_exporter_build_info{cluster="newer", instance="a", version="0.10.0"}', values: 1x31}
      - {series: 'outrigger_exporter_build_info{cluster="dev", instance="a", version="(devel)"}', values: 1x31}
      - {series: 'outrigger_exporter_build_info{cluster="dev", instance="b", version="0.1.0-12-g0a1b2c3"}', values: 1x31}
      - {series: 'outrigger_exporter_build_info{cluster="dev", instance="c", version="v0.0.0-20260301000000-0a1b2c3d4e5f"}', values: 1x31}
    alert_rule_test:
      - {eval_time: 29m, alertname: OutriggerExporterOutdated}
      - eval_time: 30m
        alertname: OutriggerExporterOutdated
        exp_alerts:
          - exp_labels: {cluster: old, instance: a, severity: warning}
            exp_annotations:
              summary: An Outrigger exporter is older than the rules.
              description: Exporter a is of an earlier minor release than these rules, and may lack facts that they read. Conditions that need those are Unknown.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerExporterOutdated.md
      - {eval_time: 31m, alertname: OutriggerExporterOutdated}

  - name: a right is missing until 16m
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="refused", instance="a", collector="routers"}', values: 0x15 1}
      - {series: 'outrigger_collector_failure{cluster="refused", instance="a", collector="routers", reason="no_permission"}', values: 1x15 stale}
      - {series: 'outrigger_collector_permission_missing{cluster="refused", instance="a", collector="routers", resource="deployments"}', values: 1x15 stale}
      - {series: 'outrigger_collector_success{cluster="allowed", instance="a", collector="routers"}', values: 1x16}
      - {series: 'outrigger_router_controllers{cluster="allowed", instance="a"}', values: 1x16}
    promql_expr_test:
      - {eval_time: 14m, expr: 'group without (alertstate, severity) (ALERTS{alertstate="firing"})', exp_samples: []}
      - {eval_time: 15m, expr: 'group by (cluster) (outrigger:condition)', exp_samples: [{labels: '{cluster="allowed"}', value: 1}]}
    alert_rule_test:
      - {eval_time: 14m, alertname: OutriggerPermissionMissing}
      - eval_time: 15m
        alertname: OutriggerPermissionMissing
        exp_alerts:
          - exp_labels: {cluster: refused, collector: routers, resource: deployments, severity: warning}
            exp_annotations:
              summary: The Outrigger exporter lacks a right that it needs.
              description: The routers collector may not list and watch deployments, so the conditions that need them are Unknown.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPermissionMissing.md
      - {eval_time: 16m, alertname: OutriggerPermissionMissing}

  - name: each refusal has one alert
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="shared", instance="a", collector="nodes"}', values: 0x30}
      - {series: 'outrigger_collector_failure{cluster="shared", instance="a", collector="nodes", reason="no_permission"}', values: 1x30}
      - {series: 'outrigger_collector_permission_missing{cluster="shared", instance="a", collector="nodes", resource="nodes"}', values: 1x30}
      - {series: 'outrigger_collector_success{cluster="shared", instance="a", collector="pools"}', values: 0x30}
      - {series: 'outrigger_collector_failure{cluster="shared", instance="a", collector="pools", reason="no_permission"}', values: 1x30}
      - {series: 'outrigger_collector_permission_missing{cluster="shared", instance="a", collector="pools", resource="nodes"}', values: 1x30}
      # One of two rights is given at 20m.
      - {series: 'outrigger_collector_success{cluster="half", instance="a", collector="routers"}', values: 0x30}
      - {series: 'outrigger_collector_failure{cluster="half", instance="a", collector="routers", reason="no_permission"}', values: 1x30}
      - {series: 'outrigger_collector_permission_missing{cluster="half", instance="a", collector="routers", resource="pods"}', values: 1x19 stale}
      - {series: 'outrigger_collector_permission_missing{cluster="half", instance="a", collector="routers", resource="deployments"}', values: 1x30}
      # The API server is back at 10m, and refuses.
      - {series: 'outrigger_collector_success{cluster="back", instance="a", collector="pools"}', values: 0x30}
      - {series: 'outrigger_collector_failure{cluster="back", instance="a", collector="pools", reason="no_permission"}', values: _x10 1x20}
      - {series: 'outrigger_collector_permission_missing{cluster="back", instance="a", collector="pools", resource="machineconfigpools"}', values: _x10 1x20}
      # A refusal that names no resource is a failure like any other.
      - {series: 'outrigger_collector_success{cluster="unnamed", instance="a", collector="pools"}', values: 0x30}
      - {series: 'outrigger_collector_failure{cluster="unnamed", instance="a", collector="pools", reason="no_permission"}', values: 1x30}
    promql_expr_test:
      - eval_time: 30m
        expr: group without (alertstate, severity) (ALERTS)
        exp_samples:
          - {labels: '{cluster="shared", alertname="OutriggerPermissionMissing", collector="nodes", resource="nodes"}', value: 1}
          - {labels: '{cluster="half", alertname="OutriggerPermissionMissing", collector="routers", resource="deployments"}', value: 1}
          - {labels: '{cluster="back", alertname="OutriggerPermissionMissing", collector="pools", resource="machineconfigpools"}', value: 1}
          - {labels: '{cluster="unnamed", alertname="OutriggerCollectorFailing", collector="pools"}', value: 1}

  - name: only m1 sees its faults, and its exporter is lost at 20m and back at 40m with the faults mended
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="a", instance="m0", collector="pacemaker"}', values: 1x41}
      - {series: 'outrigger_pacemaker_problems{cluster="a", instance="m0"}', values: 0x41}
      - {series: 'outrigger_pacemaker_members{cluster="a", instance="m0"}', values: 2x41}
      - {series: 'outrigger_pacemaker_fence_watchdog_timeout_seconds{cluster="a", instance="m0"}', values: 10x41}
      - {series: 'outrigger_collector_success{cluster="a", instance="m0", collector="corosync"}', values: 1x41}
      - {series: 'outrigger_collector_success{cluster="a", instance="m0", collector="sbd"}', values: 1x41}
      - {series: 'outrigger_collector_success{cluster="a", instance="m1", collector="corosync"}', values: 1x19 stale _x19 1x1}
      - {series: 'outrigger_collector_success{cluster="a", instance="m1", collector="sbd"}', values: 1x19 stale _x19 1x1}
      - {series: 'outrigger_corosync_quorum_device_status{cluster="a", instance="m1", status="voting"}', values: 0x19 stale}
      - {series: 'outrigger_corosync_link_connected{cluster="a", instance="m1", node="m0", link="0"}', values: 1x19 stale}
      - {series: 'outrigger_corosync_link_connected{cluster="a", instance="m1", node="m0", link="1"}', values: 0x19 stale}
      - {series: 'outrigger_sbd_device_readable{cluster="a", instance="m1", device="/dev/sdb"}', values: 0x19 stale}
      - {series: 'outrigger_sbd_watchdog_timeout_seconds{cluster="a", instance="m1"}', values: 15x19 stale}
      # A dying node's links go one after the other. That must not be kept until it alerts.
      - {series: 'outrigger_collector_success{cluster="a-dying", instance="m0", collector="corosync"}', values: 1x41}
      - {series: 'outrigger_collector_success{cluster="a-dying", instance="m1", collector="corosync"}', values: 1x19 stale}
      - {series: 'outrigger_pacemaker_members{cluster="a-dying", instance="m0"}', values: 2x41}
      - {series: 'outrigger_corosync_link_connected{cluster="a-dying", instance="m0", node="m1", link="0"}', values: 1x19 0x21}
      - {series: 'outrigger_corosync_link_connected{cluster="a-dying", instance="m0", node="m1", link="1"}', values: 1x18 0x22}
    promql_expr_test:
      - eval_time: 39m
        expr: sum by (cluster, alertname) (count_over_time(ALERTS{alertstate="firing"}[20m30s]))
        exp_samples:
          - {labels: '{cluster="a", alertname="OutriggerCorosyncQuorumDeviceLost"}', value: 21}
          - {labels: '{cluster="a", alertname="OutriggerCorosyncLinkDown"}', value: 21}
          - {labels: '{cluster="a", alertname="OutriggerSBDDeviceUnreadable"}', value: 21}
          - {labels: '{cluster="a", alertname="OutriggerSBDTimeoutTooShort"}', value: 21}
      - {eval_time: 40m, expr: 'ALERTS{severity!="info"}', exp_samples: []}
