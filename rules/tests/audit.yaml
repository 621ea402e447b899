rule_files: [../*.yaml]
evaluation_interval: 1m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: the warnings of one check are one ticket, which outlasts a configuration that cannot be read
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="risky", instance="a", collector="pacemaker"}', values: 1x70}
      - {series: 'outrigger_collector_success{cluster="risky", instance="b", collector="pacemaker"}', values: 1x70}
      - {series: 'outrigger_pacemaker_config_success{cluster="risky", instance="a"}', values: 1x61 0x3 1x4}
      - {series: 'outrigger_pacemaker_risk{cluster="risky", instance="a", check="NotMonitored", level="warning", object="web"}', values: 1x61 stale}
      - {series: 'outrigger_pacemaker_risk{cluster="risky", instance="b", check="NotMonitored", level="warning", object="db"}', values: 1x61 stale}
      - {series: 'outrigger_collector_success{cluster="meant", instance="a", collector="pacemaker"}', values: 1x70}
      - {series: 'outrigger_pacemaker_risk{cluster="meant", instance="a", check="SingleLink", level="advice", object="cluster"}', values: 1x70}
      - {series: 'outrigger_pacemaker_risk_accepted{cluster="meant", instance="a", check="FenceRace", level="warning", object="cluster"}', values: 1x70}
    promql_expr_test:
      - {eval_time: 60m, expr: 'outrigger:fault'}
    alert_rule_test:
      - {eval_time: 59m, alertname: OutriggerPacemakerConfigurationRisk}
      - eval_time: 65m
        alertname: OutriggerPacemakerConfigurationRisk
        exp_alerts:
          - exp_labels: {cluster: risky, check: NotMonitored, severity: warning}
            exp_annotations:
              summary: Pacemaker's configuration has a risk.
              description: The check NotMonitored has found a setting that works today, and will fail the cluster when it is needed. `outrigger check` names the object and the remedy.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerConfigurationRisk.md
      - {eval_time: 67m, alertname: OutriggerPacemakerConfigurationRisk}

  - name: what is set up to fail makes FailoverReady False, and nothing Degraded
    interval: 1m
    input_series:
      - {series: 'outrigger_pacemaker_fencing_flaw{cluster="kdump", instance="a", node="m0", cause="needs_crash", device="kdump"}', values: 1x6}
      - {series: 'outrigger_pacemaker_fencing_needs{cluster="dev-null", instance="a", node="m0", means="sbd_disks"}', values: 1x6}
      - {series: 'outrigger_sbd_watchdog_enabled{cluster="dev-null", instance="a"}', values: 0x6}
      # Power fencing serves too, so SBD is only a spare.
      - {series: 'outrigger_sbd_watchdog_enabled{cluster="spare", instance="a"}', values: 0x6}
      - {series: 'outrigger_sbd_device_timeout_seconds{cluster="spare", instance="a", device="/dev/a", type="msgwait"}', values: 120x6}
      - {series: 'outrigger_pacemaker_fence_sbd_timeout_seconds{cluster="spare", instance="a"}', values: 60x6}
      - {series: 'outrigger_pacemaker_fencing_needs{cluster="times-out", instance="a", node="m0", means="sbd_disks"}', values: 1x6}
      - {series: 'outrigger_sbd_device_timeout_seconds{cluster="times-out", instance="a", device="/dev/a", type="msgwait"}', values: 60x6}
      - {series: 'outrigger_pacemaker_fence_sbd_timeout_seconds{cluster="times-out", instance="a"}', values: 60x6}
      - {series: 'outrigger_pacemaker_fencing_needs{cluster="no-margin", instance="a", node="m0", means="sbd_disks"}', values: 1x6}
      - {series: 'outrigger_sbd_device_timeout_seconds{cluster="no-margin", instance="a", device="/dev/a", type="msgwait"}', values: 60x6}
      - {series: 'outrigger_pacemaker_fence_sbd_timeout_seconds{cluster="no-margin", instance="a"}', values: 61x6}
      - {series: 'outrigger_sbd_watchdog_timeout_seconds{cluster="no-margin", instance="a"}', values: 59x6}
      - {series: 'outrigger_pacemaker_fencing_needs{cluster="too-soon", instance="a", node="m0", means="sbd_disks"}', values: 1x6}
      - {series: 'outrigger_sbd_device_timeout_seconds{cluster="too-soon", instance="a", device="/dev/a", type="msgwait"}', values: 10x6}
      - {series: 'outrigger_sbd_watchdog_timeout_seconds{cluster="too-soon", instance="a"}', values: 10x6}
      - {series: 'outrigger_sbd_watchdog_timeout_seconds{cluster="short-wait", instance="a"}', values: 10x6}
      - {series: 'outrigger_pacemaker_fence_watchdog_timeout_seconds{cluster="short-wait", instance="a"}', values: 10x6}
      - {series: 'outrigger_sbd_watchdog_timeout_seconds{cluster="slow-device", instance="a"}', values: 5x6}
      - {series: 'outrigger_corosync_quorum_device_sync_timeout_seconds{cluster="slow-device", instance="a"}', values: 30x6}
      - {series: 'outrigger_pacemaker_sbd_running{cluster="slow-device", instance="a"}', values: 1x6}
      - {series: 'outrigger_sbd_watchdog_timeout_seconds{cluster="patient", instance="a"}', values: 35x6}
      - {series: 'outrigger_corosync_quorum_device_sync_timeout_seconds{cluster="patient", instance="a"}', values: 30x6}
      - {series: 'outrigger_pacemaker_sbd_running{cluster="patient", instance="a"}', values: 1x6}
      - {series: 'outrigger_sbd_watchdog_timeout_seconds{cluster="has-disk", instance="a"}', values: 5x6}
      - {series: 'outrigger_corosync_quorum_device_sync_timeout_seconds{cluster="has-disk", instance="a"}', values: 30x6}
      - {series: 'outrigger_pacemaker_sbd_running{cluster="has-disk", instance="a"}', values: 1x6}
      - {series: 'outrigger_sbd_watchdog_timeout_seconds{cluster="sbd-unused", instance="a"}', values: 5x6}
      - {series: 'outrigger_corosync_quorum_device_sync_timeout_seconds{cluster="sbd-unused", instance="a"}', values: 30x6}
      - {series: 'outrigger_pacemaker_sbd_running{cluster="sbd-unused", instance="a"}', values: 0x6}
      - {series: 'outrigger_sbd_device_readable{cluster="has-disk", instance="a", device="/dev/a"}', values: 1x6}
    promql_expr_test:
      - eval_time: 1m
        expr: group by (cluster, condition, reason, cause) (outrigger:fault)
        exp_samples:
          - {labels: '{cluster="kdump", condition="FailoverReady", reason="FencingUnavailable", cause="needs_crash"}', value: 1}
          - {labels: '{cluster="dev-null", condition="FailoverReady", reason="FencingUnavailable", cause="no_watchdog"}', value: 1}
          - {labels: '{cluster="times-out", condition="FailoverReady", reason="SBDTimeoutTooShort", cause="stonith-timeout"}', value: 1}
          - {labels: '{cluster="too-soon", condition="FailoverReady", reason="SBDTimeoutTooShort", cause="msgwait"}', value: 1}
          - {labels: '{cluster="short-wait", condition="FailoverReady", reason="SBDTimeoutTooShort", cause="stonith-watchdog-timeout"}', value: 1}
          - {labels: '{cluster="slow-device", condition="FailoverReady", reason="SBDTimeoutTooShort", cause="SBD_WATCHDOG_TIMEOUT"}', value: 1}
    alert_rule_test:
      - eval_time: 6m
        alertname: OutriggerPacemakerFencingUnavailable
        exp_alerts:
          - exp_labels: {cluster: kdump, cause: needs_crash, device: kdump, node: m0, severity: critical}
            exp_annotations:
              summary: Pacemaker cannot fence a node.
              description: kdump is set up in a way that would not fence m0 (needs_crash), so the cluster cannot recover safely from the loss of a node.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFencingUnavailable.md
          - exp_labels: {cluster: dev-null, cause: no_watchdog, node: m0, severity: critical}
            exp_annotations:
              summary: Pacemaker cannot fence a node.
              description: SBD is set up in a way that would not fence m0 (no_watchdog), so the cluster cannot recover safely from the loss of a node.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFencingUnavailable.md

  - name: fencing by a watchdog needs its settings, and the quorum device's
    interval: 1m
    input_series:
      - {series: 'outrigger_pacemaker_fencing_needs{cluster="both", instance="a", node="m0", means="watchdog"}', values: 1x1}
      - {series: 'outrigger_corosync_quorum_device_votes{cluster="both", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="both", instance="a", collector="sbd"}', values: 1x1}
      - {series: 'outrigger_sbd_watchdog_enabled{cluster="both", instance="a"}', values: 1x1}
      - {series: 'outrigger_corosync_quorum_device_sync_timeout_seconds{cluster="both", instance="a"}', values: 30x1}
      - {series: 'outrigger_pacemaker_fencing_needs{cluster="no-sbd", instance="a", node="m0", means="watchdog"}', values: 1x1}
      - {series: 'outrigger_corosync_quorum_device_votes{cluster="no-sbd", instance="a"}', values: 1x1}
      - {series: 'outrigger_corosync_quorum_device_sync_timeout_seconds{cluster="no-sbd", instance="a"}', values: 30x1}
      - {series: 'outrigger_pacemaker_fencing_needs{cluster="no-device-settings", instance="a", node="m0", means="watchdog"}', values: 1x1}
      - {series: 'outrigger_corosync_quorum_device_votes{cluster="no-device-settings", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="no-device-settings", instance="a", collector="sbd"}', values: 1x1}
      - {series: 'outrigger_sbd_watchdog_enabled{cluster="no-device-settings", instance="a"}', values: 1x1}
    promql_expr_test:
      - eval_time: 1m
        expr: outrigger:evidence{evidence="watchdog"} > bool 0
        exp_samples:
          - {labels: '{cluster="both", evidence="watchdog"}', value: 1}
          - {labels: '{cluster="no-sbd", evidence="watchdog"}', value: 0}
          - {labels: '{cluster="no-device-settings", evidence="watchdog"}', value: 0}

  - name: a member in standby is no obstacle to a failover only if all else is shown to be sound
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="spare", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_out_of_service{cluster="spare", instance="a", node="m2", status="standby"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_info{cluster="spare", instance="a", node="m0", type="member"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_info{cluster="spare", instance="a", node="m1", type="member"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_info{cluster="spare", instance="a", node="m2", type="member"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="spare", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="spare", instance="a", collector="corosync"}', values: 1x1}
      - {series: 'outrigger_corosync_quorate_without{cluster="spare", instance="a", node="m0"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="no-forecast", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_out_of_service{cluster="no-forecast", instance="a", node="m2", status="standby"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_info{cluster="no-forecast", instance="a", node="m0", type="member"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_info{cluster="no-forecast", instance="a", node="m1", type="member"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_info{cluster="no-forecast", instance="a", node="m2", type="member"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="no-forecast", instance="a", collector="corosync"}', values: 1x1}
      - {series: 'outrigger_corosync_quorate_without{cluster="no-forecast", instance="a", node="m0"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="no-votes", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_out_of_service{cluster="no-votes", instance="a", node="m2", status="standby"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_info{cluster="no-votes", instance="a", node="m0", type="member"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_info{cluster="no-votes", instance="a", node="m1", type="member"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_info{cluster="no-votes", instance="a", node="m2", type="member"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="no-votes", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="loses-web", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_out_of_service{cluster="loses-web", instance="a", node="m2", status="standby"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_info{cluster="loses-web", instance="a", node="m0", type="member"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_info{cluster="loses-web", instance="a", node="m1", type="member"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_info{cluster="loses-web", instance="a", node="m2", type="member"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="loses-web", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="loses-web", instance="a", collector="corosync"}', values: 1x1}
      - {series: 'outrigger_corosync_quorate_without{cluster="loses-web", instance="a", node="m0"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="loses-quorum", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_out_of_service{cluster="loses-quorum", instance="a", node="m2", status="standby"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_info{cluster="loses-quorum", instance="a", node="m0", type="member"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_info{cluster="loses-quorum", instance="a", node="m1", type="member"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_info{cluster="loses-quorum", instance="a", node="m2", type="member"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="loses-quorum", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="loses-quorum", instance="a", collector="corosync"}', values: 1x1}
      - {series: 'outrigger_corosync_quorate_without{cluster="loses-quorum", instance="a", node="m0"}', values: 0x1}
      - {series: 'outrigger_collector_success{cluster="pair", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_out_of_service{cluster="pair", instance="a", node="m2", status="standby"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_info{cluster="pair", instance="a", node="m0", type="member"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_info{cluster="pair", instance="a", node="m2", type="member"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="pair", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="pair", instance="a", collector="corosync"}', values: 1x1}
      - {series: 'outrigger_corosync_quorate_without{cluster="pair", instance="a", node="m0"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="maintained", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_out_of_service{cluster="maintained", instance="a", node="m2", status="standby"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_info{cluster="maintained", instance="a", node="m0", type="member"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_info{cluster="maintained", instance="a", node="m1", type="member"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_info{cluster="maintained", instance="a", node="m2", type="member"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="maintained", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="maintained", instance="a", collector="corosync"}', values: 1x1}
      - {series: 'outrigger_corosync_quorate_without{cluster="maintained", instance="a", node="m0"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_resource_stops{cluster="loses-web", instance="a", node="m0", resource="web"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_out_of_service{cluster="maintained", instance="a", node="m2", status="maintenance"}', values: 1x1}
    promql_expr_test:
      - eval_time: 1m
        expr: count by (cluster) (outrigger:fault{reason="NodeOutOfService"})
        exp_samples:
          # It is Degraded all the same.
          - {labels: '{cluster="spare"}', value: 1}
          - {labels: '{cluster="no-forecast"}', value: 2}
          - {labels: '{cluster="no-votes"}', value: 2}
          - {labels: '{cluster="loses-web"}', value: 2}
          - {labels: '{cluster="loses-quorum"}', value: 2}
          - {labels: '{cluster="pair"}', value: 2}
          - {labels: '{cluster="maintained"}', value: 2}
