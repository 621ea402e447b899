rule_files: [../*.yaml]
evaluation_interval: 1m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: FailoverReady needs a forecast
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="forecast", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="forecast", instance="a"}', values: 0x1}
      - {series: 'outrigger_pacemaker_config_success{cluster="forecast", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="forecast", instance="a", collector="corosync"}', values: 1x1}
      - {series: 'outrigger_corosync_quorate_without{cluster="forecast", instance="a", node="m0"}', values: 1x1}
      - {series: 'outrigger_pacemaker_quorate{cluster="forecast", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="forecast", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="forecast", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="no-forecast", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="no-forecast", instance="a"}', values: 0x1}
      - {series: 'outrigger_pacemaker_config_success{cluster="no-forecast", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="no-forecast", instance="a", collector="corosync"}', values: 1x1}
      - {series: 'outrigger_corosync_quorate_without{cluster="no-forecast", instance="a", node="m0"}', values: 1x1}
      - {series: 'outrigger_pacemaker_quorate{cluster="no-forecast", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="no-forecast", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="stale", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="stale", instance="a"}', values: 0x1}
      - {series: 'outrigger_pacemaker_config_success{cluster="stale", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="stale", instance="a", collector="corosync"}', values: 1x1}
      - {series: 'outrigger_corosync_quorate_without{cluster="stale", instance="a", node="m0"}', values: 1x1}
      - {series: 'outrigger_pacemaker_quorate{cluster="stale", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="stale", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="stale", instance="a"}', values: 0x1}
      - {series: 'outrigger_collector_success{cluster="loss", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="loss", instance="a"}', values: 0x1}
      - {series: 'outrigger_pacemaker_config_success{cluster="loss", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="loss", instance="a", collector="corosync"}', values: 1x1}
      - {series: 'outrigger_corosync_quorate_without{cluster="loss", instance="a", node="m0"}', values: 1x1}
      - {series: 'outrigger_pacemaker_quorate{cluster="loss", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="loss", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="loss", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_resource_stops{cluster="loss", instance="a", node="m0", resource="web", role="started"}', values: 1x1}
      # One exporter that sees a loss is enough.
      - {series: 'outrigger_collector_success{cluster="one-sees", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="one-sees", instance="a"}', values: 0x1}
      - {series: 'outrigger_pacemaker_config_success{cluster="one-sees", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="one-sees", instance="a", collector="corosync"}', values: 1x1}
      - {series: 'outrigger_corosync_quorate_without{cluster="one-sees", instance="a", node="m0"}', values: 1x1}
      - {series: 'outrigger_pacemaker_quorate{cluster="one-sees", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="one-sees", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="one-sees", instance="b", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="one-sees", instance="b"}', values: 0x1}
      - {series: 'outrigger_pacemaker_forecast_resource_stops{cluster="one-sees", instance="b", node="m0", resource="web", role="started"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="failed-service", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="failed-service", instance="a"}', values: 0x1}
      - {series: 'outrigger_pacemaker_config_success{cluster="failed-service", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="failed-service", instance="a", collector="corosync"}', values: 1x1}
      - {series: 'outrigger_corosync_quorate_without{cluster="failed-service", instance="a", node="m0"}', values: 1x1}
      - {series: 'outrigger_pacemaker_quorate{cluster="failed-service", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="failed-service", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="failed-service", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_resource_problem{cluster="failed-service", instance="a", resource="web", node="m0", problem="failed"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="dead-etcd", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="dead-etcd", instance="a"}', values: 0x1}
      - {series: 'outrigger_pacemaker_config_success{cluster="dead-etcd", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="dead-etcd", instance="a", collector="corosync"}', values: 1x1}
      - {series: 'outrigger_corosync_quorate_without{cluster="dead-etcd", instance="a", node="m0"}', values: 1x1}
      - {series: 'outrigger_pacemaker_quorate{cluster="dead-etcd", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="dead-etcd", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="dead-etcd", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_etcd_heartbeat_age_seconds{cluster="dead-etcd", instance="a", resource="etcd", node="m0"}', values: 121x1}
      - {series: 'outrigger_collector_success{cluster="live-etcd", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="live-etcd", instance="a"}', values: 0x1}
      - {series: 'outrigger_pacemaker_config_success{cluster="live-etcd", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="live-etcd", instance="a", collector="corosync"}', values: 1x1}
      - {series: 'outrigger_corosync_quorate_without{cluster="live-etcd", instance="a", node="m0"}', values: 1x1}
      - {series: 'outrigger_pacemaker_quorate{cluster="live-etcd", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="live-etcd", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="live-etcd", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_etcd_heartbeat_age_seconds{cluster="live-etcd", instance="a", resource="etcd", node="m0"}', values: 60x1}
    promql_expr_test:
      - eval_time: 1m
        expr: max by (cluster, reason) (outrigger:condition{name="pacemaker", condition="FailoverReady"})
        exp_samples:
          - {labels: '{cluster="forecast", reason="AsExpected"}', value: 1}
          - {labels: '{cluster="live-etcd", reason="AsExpected"}', value: 1}
          - {labels: '{cluster="loss", reason="ResourceWouldStop"}', value: 0}
          - {labels: '{cluster="one-sees", reason="ResourceWouldStop"}', value: 0}
          - {labels: '{cluster="failed-service", reason="ResourceUnhealthy"}', value: 0}
          - {labels: '{cluster="dead-etcd", reason="ResourceUnhealthy"}', value: 0}

  - name: FailoverReady needs the votes and the disks
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="votes", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="votes", instance="a"}', values: 0x1}
      - {series: 'outrigger_pacemaker_config_success{cluster="votes", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_quorate{cluster="votes", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="votes", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="votes", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="votes", instance="a", collector="corosync"}', values: 1x1}
      - {series: 'outrigger_corosync_quorate_without{cluster="votes", instance="a", node="m0"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="few-votes", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="few-votes", instance="a"}', values: 0x1}
      - {series: 'outrigger_pacemaker_config_success{cluster="few-votes", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_quorate{cluster="few-votes", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="few-votes", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="few-votes", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="few-votes", instance="a", collector="corosync"}', values: 1x1}
      - {series: 'outrigger_corosync_quorate_without{cluster="few-votes", instance="a", node="m0"}', values: 0x1}
      - {series: 'outrigger_collector_success{cluster="ignores-quorum", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="ignores-quorum", instance="a"}', values: 0x1}
      - {series: 'outrigger_pacemaker_config_success{cluster="ignores-quorum", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_quorate{cluster="ignores-quorum", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="ignores-quorum", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="ignores-quorum", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="ignores-quorum", instance="a", collector="corosync"}', values: 1x1}
      - {series: 'outrigger_corosync_quorate_without{cluster="ignores-quorum", instance="a", node="m0"}', values: 0x1}
      - {series: 'outrigger_pacemaker_info{cluster="ignores-quorum", instance="a", no_quorum_policy="ignore"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="votes-unknown", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="votes-unknown", instance="a"}', values: 0x1}
      - {series: 'outrigger_pacemaker_config_success{cluster="votes-unknown", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_quorate{cluster="votes-unknown", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="votes-unknown", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="votes-unknown", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="votes-unknown", instance="a", collector="corosync"}', values: 0x1}
      - {series: 'outrigger_collector_success{cluster="watchdog-unknown", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="watchdog-unknown", instance="a"}', values: 0x1}
      - {series: 'outrigger_pacemaker_config_success{cluster="watchdog-unknown", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="watchdog-unknown", instance="a", collector="corosync"}', values: 1x1}
      - {series: 'outrigger_corosync_quorate_without{cluster="watchdog-unknown", instance="a", node="m0"}', values: 1x1}
      - {series: 'outrigger_pacemaker_quorate{cluster="watchdog-unknown", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="watchdog-unknown", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="watchdog-unknown", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_needs{cluster="watchdog-unknown", instance="a", node="m0", means="third_vote"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="watchdog-device", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="watchdog-device", instance="a"}', values: 0x1}
      - {series: 'outrigger_pacemaker_config_success{cluster="watchdog-device", instance="a"}', values: 1x1}
      - {series: 'outrigger_corosync_quorate_without{cluster="watchdog-device", instance="a", node="m0"}', values: 1x1}
      - {series: 'outrigger_pacemaker_quorate{cluster="watchdog-device", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="watchdog-device", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="watchdog-device", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_needs{cluster="watchdog-device", instance="a", node="m0", means="third_vote"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="watchdog-device", instance="a", collector="corosync"}', values: 1x1}
      - {series: 'outrigger_corosync_quorum_device_votes{cluster="watchdog-device", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="watchdog-two-node", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="watchdog-two-node", instance="a"}', values: 0x1}
      - {series: 'outrigger_pacemaker_config_success{cluster="watchdog-two-node", instance="a"}', values: 1x1}
      - {series: 'outrigger_corosync_quorate_without{cluster="watchdog-two-node", instance="a", node="m0"}', values: 1x1}
      - {series: 'outrigger_pacemaker_quorate{cluster="watchdog-two-node", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="watchdog-two-node", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="watchdog-two-node", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_needs{cluster="watchdog-two-node", instance="a", node="m0", means="third_vote"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="watchdog-two-node", instance="a", collector="corosync"}', values: 1x1}
      - {series: 'outrigger_corosync_option_enabled{cluster="watchdog-two-node", instance="a", option="two_node"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="disks", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="disks", instance="a"}', values: 0x1}
      - {series: 'outrigger_pacemaker_config_success{cluster="disks", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="disks", instance="a", collector="corosync"}', values: 1x1}
      - {series: 'outrigger_corosync_quorate_without{cluster="disks", instance="a", node="m0"}', values: 1x1}
      - {series: 'outrigger_pacemaker_quorate{cluster="disks", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="disks", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="disks", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_needs{cluster="disks", instance="a", node="m0", means="sbd_disks"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="disks", instance="a", collector="sbd"}', values: 1x1}
      - {series: 'outrigger_sbd_majority_readable{cluster="disks", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="disks-lost", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="disks-lost", instance="a"}', values: 0x1}
      - {series: 'outrigger_pacemaker_config_success{cluster="disks-lost", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="disks-lost", instance="a", collector="corosync"}', values: 1x1}
      - {series: 'outrigger_corosync_quorate_without{cluster="disks-lost", instance="a", node="m0"}', values: 1x1}
      - {series: 'outrigger_pacemaker_quorate{cluster="disks-lost", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="disks-lost", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="disks-lost", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_needs{cluster="disks-lost", instance="a", node="m0", means="sbd_disks"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="disks-lost", instance="a", collector="sbd"}', values: 1x1}
      - {series: 'outrigger_sbd_majority_readable{cluster="disks-lost", instance="a"}', values: 0x1}
      - {series: 'outrigger_collector_success{cluster="disks-unknown", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="disks-unknown", instance="a"}', values: 0x1}
      - {series: 'outrigger_pacemaker_config_success{cluster="disks-unknown", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="disks-unknown", instance="a", collector="corosync"}', values: 1x1}
      - {series: 'outrigger_corosync_quorate_without{cluster="disks-unknown", instance="a", node="m0"}', values: 1x1}
      - {series: 'outrigger_pacemaker_quorate{cluster="disks-unknown", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="disks-unknown", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="disks-unknown", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_needs{cluster="disks-unknown", instance="a", node="m0", means="sbd_disks"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="disks-unknown", instance="a", collector="sbd"}', values: 0x1}
      # A BMC fences this one, so the disks do not matter.
      - {series: 'outrigger_collector_success{cluster="disks-spare", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="disks-spare", instance="a"}', values: 0x1}
      - {series: 'outrigger_pacemaker_config_success{cluster="disks-spare", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="disks-spare", instance="a", collector="corosync"}', values: 1x1}
      - {series: 'outrigger_corosync_quorate_without{cluster="disks-spare", instance="a", node="m0"}', values: 1x1}
      - {series: 'outrigger_pacemaker_quorate{cluster="disks-spare", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="disks-spare", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="disks-spare", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="disks-spare", instance="a", collector="sbd"}', values: 1x1}
      - {series: 'outrigger_sbd_majority_readable{cluster="disks-spare", instance="a"}', values: 0x1}
    promql_expr_test:
      - eval_time: 1m
        expr: max by (cluster, reason) (outrigger:condition{name="pacemaker", condition="FailoverReady"})
        exp_samples:
          - {labels: '{cluster="votes", reason="AsExpected"}', value: 1}
          - {labels: '{cluster="ignores-quorum", reason="AsExpected"}', value: 1}
          - {labels: '{cluster="watchdog-device", reason="AsExpected"}', value: 1}
          - {labels: '{cluster="disks", reason="AsExpected"}', value: 1}
          - {labels: '{cluster="disks-spare", reason="AsExpected"}', value: 1}
          - {labels: '{cluster="few-votes", reason="QuorumWouldBeLost"}', value: 0}
          - {labels: '{cluster="watchdog-two-node", reason="FencingUnavailable"}', value: 0}
          - {labels: '{cluster="disks-lost", reason="FencingUnavailable"}', value: 0}

  - name: a margin is gone until 17m
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="ban", instance="a", collector="pacemaker"}', values: 1x20}
      - {series: 'outrigger_pacemaker_problems{cluster="ban", instance="a"}', values: 0x20}
      # The forecast is being made again at 8m, which does not restart the wait.
      - {series: 'outrigger_pacemaker_forecast_resource_stops{cluster="ban", instance="a", node="m0", resource="web", role="started"}', values: 1x7 stale 1x8 stale}
      - {series: 'outrigger_pacemaker_forecast_failure{cluster="ban", instance="a", reason="stale"}', values: _x8 1 stale}
      - {series: 'outrigger_collector_success{cluster="peer-down", instance="a", collector="pacemaker"}', values: 1x20}
      - {series: 'outrigger_pacemaker_problems{cluster="peer-down", instance="a"}', values: 0x20}
      - {series: 'outrigger_pacemaker_node_status{cluster="peer-down", instance="a", node="m1", status="online"}', values: 0x20}
      - {series: 'outrigger_pacemaker_forecast_resource_stops{cluster="peer-down", instance="a", node="m0", resource="web", role="started"}', values: 1x20}
      - {series: 'outrigger_collector_success{cluster="peer-down", instance="a", collector="corosync"}', values: 1x20}
      - {series: 'outrigger_corosync_quorate_without{cluster="peer-down", instance="a", node="m0"}', values: 0x20}
      - {series: 'outrigger_corosync_link_connected{cluster="peer-down", instance="a", node="m1", link="0"}', values: 0x20}
      - {series: 'outrigger_corosync_link_connected{cluster="peer-down", instance="a", node="m1", link="1"}', values: 0x20}
      - {series: 'outrigger_collector_success{cluster="peer-down", instance="a", collector="sbd"}', values: 1x20}
      - {series: 'outrigger_sbd_slot_message{cluster="peer-down", instance="a", device="/dev/a", node="m1", message="reset"}', values: 1x20}
      - {series: 'outrigger_collector_success{cluster="votes", instance="a", collector="corosync"}', values: 1x20}
      - {series: 'outrigger_corosync_quorate_without{cluster="votes", instance="a", node="m0"}', values: 0x17 1x2}
      # The lost device is the cause, and the only alert.
      - {series: 'outrigger_collector_success{cluster="device", instance="a", collector="corosync"}', values: 1x20}
      - {series: 'outrigger_corosync_quorate_without{cluster="device", instance="a", node="m0"}', values: 0x17 1x2}
      - {series: 'outrigger_corosync_quorum_device_status{cluster="device", instance="a", status="voting"}', values: 0x17 1x2}
      - {series: 'outrigger_collector_success{cluster="link", instance="a", collector="corosync"}', values: 1x20}
      - {series: 'outrigger_corosync_link_connected{cluster="link", instance="a", node="m1", link="0"}', values: 1x20}
      - {series: 'outrigger_corosync_link_connected{cluster="link", instance="a", node="m1", link="1"}', values: 0x17 1x2}
      - {series: 'outrigger_collector_success{cluster="link", instance="b", collector="corosync"}', values: 1x20}
      - {series: 'outrigger_corosync_link_connected{cluster="link", instance="b", node="m0", link="0"}', values: 1x20}
      - {series: 'outrigger_corosync_link_connected{cluster="link", instance="b", node="m0", link="1"}', values: 0x17 1x2}
      - {series: 'outrigger_collector_success{cluster="sbd", instance="a", collector="sbd"}', values: 1x20}
      - {series: 'outrigger_sbd_device_readable{cluster="sbd", instance="a", device="/dev/a"}', values: 0x17 1x2}
      - {series: 'outrigger_sbd_device_readable{cluster="sbd", instance="a", device="/dev/b"}', values: 1x20}
      - {series: 'outrigger_sbd_slot_message{cluster="sbd", instance="a", device="/dev/b", node="m1", message="reset"}', values: 1x17 stale}
      - {series: 'outrigger_sbd_slot_message{cluster="sbd", instance="a", device="/dev/b", node="m0", message="test"}', values: 1x20}
    alert_rule_test:
      - {eval_time: 14m, alertname: OutriggerPacemakerResourceWouldStop}
      - eval_time: 15m
        alertname: OutriggerPacemakerResourceWouldStop
        exp_alerts:
          - exp_labels: {cluster: ban, node: m0, resource: web, severity: warning}
            exp_annotations:
              summary: A Pacemaker resource would not survive the loss of a node.
              description: If m0 fails, Pacemaker will leave web stopped, or with no promoted instance.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerResourceWouldStop.md
      - {eval_time: 18m, alertname: OutriggerPacemakerResourceWouldStop}
      - {eval_time: 14m, alertname: OutriggerCorosyncQuorumWouldBeLost}
      - eval_time: 15m
        alertname: OutriggerCorosyncQuorumWouldBeLost
        exp_alerts:
          - exp_labels: {cluster: votes, severity: warning}
            exp_annotations:
              summary: The cluster would lose quorum with a single node.
              description: Every node is up, yet the loss of one would leave the rest too few votes to run or recover resources.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerCorosyncQuorumWouldBeLost.md
      - {eval_time: 18m, alertname: OutriggerCorosyncQuorumWouldBeLost}
      - {eval_time: 4m, alertname: OutriggerCorosyncQuorumDeviceLost}
      - eval_time: 5m
        alertname: OutriggerCorosyncQuorumDeviceLost
        exp_alerts:
          - exp_labels: {cluster: device, severity: warning}
            exp_annotations:
              summary: The quorum device is not voting.
              description: At least one node gets no vote from the quorum device. On two nodes, the loss of either may now stop the other.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerCorosyncQuorumDeviceLost.md
      - {eval_time: 18m, alertname: OutriggerCorosyncQuorumDeviceLost}
      - {eval_time: 4m, alertname: OutriggerCorosyncLinkDown}
      - eval_time: 5m
        alertname: OutriggerCorosyncLinkDown
        exp_alerts:
          - exp_labels: {cluster: link, link: "1", severity: warning}
            exp_annotations:
              summary: A Corosync link is down.
              description: Link 1 is down between two nodes, and another carries on. If the last one fails too, a node will be fenced.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerCorosyncLinkDown.md
      - {eval_time: 18m, alertname: OutriggerCorosyncLinkDown}
      - {eval_time: 4m, alertname: OutriggerSBDDeviceUnreadable}
      - eval_time: 5m
        alertname: OutriggerSBDDeviceUnreadable
        exp_alerts:
          - exp_labels: {cluster: sbd, device: /dev/a, severity: warning}
            exp_annotations:
              summary: An SBD device cannot be read.
              description: At least one node cannot read /dev/a. Fencing through SBD needs more than half of its devices.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerSBDDeviceUnreadable.md
      - {eval_time: 18m, alertname: OutriggerSBDDeviceUnreadable}
      - {eval_time: 4m, alertname: OutriggerSBDMessageWaiting}
      - eval_time: 5m
        alertname: OutriggerSBDMessageWaiting
        exp_alerts:
          - exp_labels: {cluster: sbd, node: m1, severity: warning}
            exp_annotations:
              summary: A running node has not obeyed its SBD slot.
              description: The slot of m1 holds an order to go down, and the node is online. Its sbd may not be reading that device.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerSBDMessageWaiting.md
      - {eval_time: 18m, alertname: OutriggerSBDMessageWaiting}

  - name: SBD's timeouts
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="enough", instance="a", collector="sbd"}', values: 1x18}
      - {series: 'outrigger_sbd_device_timeout_seconds{cluster="enough", instance="a", device="/dev/a", type="msgwait"}', values: 10x18}
      - {series: 'outrigger_sbd_watchdog_timeout_seconds{cluster="enough", instance="a"}', values: 5x18}
      - {series: 'outrigger_pacemaker_fence_sbd_timeout_seconds{cluster="enough", instance="a"}', values: 20x18}
      - {series: 'outrigger_pacemaker_fence_watchdog_timeout_seconds{cluster="enough", instance="a"}', values: 6x18}
      # What the vendors prescribe on Azure is just enough.
      - {series: 'outrigger_collector_success{cluster="azure", instance="a", collector="sbd"}', values: 1x18}
      - {series: 'outrigger_sbd_device_timeout_seconds{cluster="azure", instance="a", device="/dev/a", type="msgwait"}', values: 120x18}
      - {series: 'outrigger_sbd_watchdog_timeout_seconds{cluster="azure", instance="a"}', values: 60x18}
      - {series: 'outrigger_pacemaker_fence_sbd_timeout_seconds{cluster="azure", instance="a"}', values: 144x18}
      - {series: 'outrigger_collector_success{cluster="short", instance="a", collector="sbd"}', values: 1x18}
      - {series: 'outrigger_sbd_device_timeout_seconds{cluster="short", instance="a", device="/dev/a", type="msgwait"}', values: 119x16 120x1}
      - {series: 'outrigger_sbd_watchdog_timeout_seconds{cluster="short", instance="a"}', values: 60x18}
      - {series: 'outrigger_pacemaker_fence_sbd_timeout_seconds{cluster="short", instance="a"}', values: 142x16 144x1}
      - {series: 'outrigger_pacemaker_fence_watchdog_timeout_seconds{cluster="short", instance="a"}', values: 60x16 120x1}
    alert_rule_test:
      - {eval_time: 14m, alertname: OutriggerSBDTimeoutTooShort}
      - eval_time: 15m
        alertname: OutriggerSBDTimeoutTooShort
        exp_alerts:
          - exp_labels: {cluster: short, cause: msgwait, severity: warning}
            exp_annotations:
              summary: A timeout is too short for SBD.
              description: The setting msgwait leaves SBD too little time. A fencing may fail, or count as done while the node still runs.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerSBDTimeoutTooShort.md
          - exp_labels: {cluster: short, cause: stonith-timeout, severity: warning}
            exp_annotations:
              summary: A timeout is too short for SBD.
              description: The setting stonith-timeout leaves SBD too little time. A fencing may fail, or count as done while the node still runs.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerSBDTimeoutTooShort.md
          - exp_labels: {cluster: short, cause: stonith-watchdog-timeout, severity: warning}
            exp_annotations:
              summary: A timeout is too short for SBD.
              description: The setting stonith-watchdog-timeout leaves SBD too little time. A fencing may fail, or count as done while the node still runs.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerSBDTimeoutTooShort.md
      - {eval_time: 17m, alertname: OutriggerSBDTimeoutTooShort}

  - name: a link flaps, and a peer reboots as often
    interval: 1m
    input_series:
      - {series: 'outrigger_corosync_link_downs_total{cluster="flaps", instance="a", node="m1", link="0"}', values: 0x30 1 2 3x35}
      - {series: 'outrigger_corosync_member_joins_total{cluster="flaps", instance="a", node="m1"}', values: 1x68}
      - {series: 'outrigger_corosync_link_downs_total{cluster="reboots", instance="a", node="m1", link="0"}', values: 0x30 1 2 3x35}
      - {series: 'outrigger_corosync_member_joins_total{cluster="reboots", instance="a", node="m1"}', values: 1x31 2 3 4x34}
    alert_rule_test:
      - {eval_time: 37m, alertname: OutriggerCorosyncLinkFlapping}
      - eval_time: 38m
        alertname: OutriggerCorosyncLinkFlapping
        exp_alerts:
          - exp_labels: {cluster: flaps, link: "0", severity: warning}
            exp_annotations:
              summary: A Corosync link keeps going down.
              description: Link 0 went down 3 times in 30 minutes while the node at its other end stayed a member.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerCorosyncLinkFlapping.md
      - {eval_time: 64m, alertname: OutriggerCorosyncLinkFlapping}

  - name: no forecast for an hour
    interval: 1m
    input_series:
      - {series: 'outrigger_pacemaker_forecast_failure{cluster="refused", instance="a", reason="no_permission"}', values: 1x60 stale}
      - {series: 'outrigger_pacemaker_forecast_failure{cluster="one-works", instance="a", reason="no_permission"}', values: 1x61}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="one-works", instance="b"}', values: 1x61}
    alert_rule_test:
      - {eval_time: 59m, alertname: OutriggerPacemakerForecastUnavailable}
      - eval_time: 60m
        alertname: OutriggerPacemakerForecastUnavailable
        exp_alerts:
          - exp_labels: {cluster: refused, severity: info}
            exp_annotations:
              summary: No exporter can forecast a failover.
              description: FailoverReady cannot be True without a forecast, and a resource that would not survive the loss of a node goes unreported.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerForecastUnavailable.md
      - {eval_time: 61m, alertname: OutriggerPacemakerForecastUnavailable}
