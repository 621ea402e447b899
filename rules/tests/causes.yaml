rule_files: [../*.yaml]
evaluation_interval: 1m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: a cause mutes only what it explains, and no graver alert
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="fencing-off", instance="a", collector="pacemaker"}', values: 1x16}
      - {series: 'outrigger_pacemaker_problems{cluster="fencing-off", instance="a"}', values: 0x16}
      - {series: 'outrigger_pacemaker_quorate{cluster="fencing-off", instance="a"}', values: 0x16}
      - {series: 'outrigger_pacemaker_fencing_problem{cluster="fencing-off", instance="a", problem="switched_off"}', values: 1x16}
      - {series: 'outrigger_collector_success{cluster="device-stopped", instance="a", collector="pacemaker"}', values: 1x16}
      - {series: 'outrigger_pacemaker_problems{cluster="device-stopped", instance="a"}', values: 0x16}
      - {series: 'outrigger_pacemaker_quorate{cluster="device-stopped", instance="a"}', values: 0x16}
      - {series: 'outrigger_pacemaker_fencing_problem{cluster="device-stopped", instance="a", node="m1", problem="no_device"}', values: 1x16}
      - {series: 'outrigger_collector_success{cluster="web", instance="a", collector="pacemaker"}', values: 1x16}
      - {series: 'outrigger_pacemaker_problems{cluster="web", instance="a"}', values: 0x16}
      - {series: 'outrigger_collector_success{cluster="web", instance="a", collector="nodes"}', values: 1x16}
      - {series: 'outrigger_control_plane_node_ready{cluster="web", instance="a", node="m1"}', values: 0x16}
      - {series: 'outrigger_pacemaker_resource_problem{cluster="web", instance="a", node="m1", resource="web", problem="failed"}', values: 1x16}
      - {series: 'outrigger_pacemaker_etcd_mark{cluster="web", instance="a", node="m1", mark="learner"}', values: 1x16}
      - {series: 'outrigger_collector_success{cluster="kubelet", instance="a", collector="pacemaker"}', values: 1x16}
      - {series: 'outrigger_pacemaker_problems{cluster="kubelet", instance="a"}', values: 0x16}
      - {series: 'outrigger_collector_success{cluster="kubelet", instance="a", collector="nodes"}', values: 1x16}
      - {series: 'outrigger_control_plane_node_ready{cluster="kubelet", instance="a", node="m1"}', values: 0x16}
      - {series: 'outrigger_pacemaker_resource_problem{cluster="kubelet", instance="a", node="m1", resource="kubelet", problem="failed"}', values: 1x16}
      - {series: 'outrigger_pacemaker_etcd_mark{cluster="kubelet", instance="a", node="m1", mark="learner"}', values: 1x16}
      - {series: 'outrigger_collector_success{cluster="standby", instance="a", collector="pacemaker"}', values: 1x16}
      - {series: 'outrigger_pacemaker_problems{cluster="standby", instance="a"}', values: 0x16}
      - {series: 'outrigger_collector_success{cluster="standby", instance="a", collector="nodes"}', values: 1x16}
      - {series: 'outrigger_control_plane_node_ready{cluster="standby", instance="a", node="m1"}', values: 0x16}
      - {series: 'outrigger_pacemaker_node_out_of_service{cluster="standby", instance="a", node="m1", status="standby"}', values: 1x16}
    promql_expr_test:
      - eval_time: 16m
        expr: group by (cluster, alertname) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{cluster="fencing-off", alertname="OutriggerPacemakerNoQuorum"}', value: 1}
          - {labels: '{cluster="fencing-off", alertname="OutriggerPacemakerFencingUnavailable"}', value: 1}
          - {labels: '{cluster="device-stopped", alertname="OutriggerPacemakerNoQuorum"}', value: 1}
          - {labels: '{cluster="web", alertname="OutriggerPacemakerResourceUnhealthy"}', value: 1}
          - {labels: '{cluster="web", alertname="OutriggerPacemakerEtcdRecovering"}', value: 1}
          - {labels: '{cluster="web", alertname="OutriggerControlPlaneNodeNotReady"}', value: 1}
          - {labels: '{cluster="kubelet", alertname="OutriggerPacemakerResourceUnhealthy"}', value: 1}
          - {labels: '{cluster="standby", alertname="OutriggerPacemakerNodeOutOfService"}', value: 1}
