rule_files: [../*.yaml]
evaluation_interval: 5m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: whether the control plane can lose a node
    interval: 5m
    input_series:
      - {series: 'outrigger_collector_success{cluster="three", instance="a", collector="nodes"}', values: 1x14}
      - {series: 'outrigger_control_plane_node_ready{cluster="three", instance="a", node="m0"}', values: 1x14}
      - {series: 'outrigger_control_plane_failover_nodes{cluster="three", instance="a"}', values: 3x14}
      - {series: 'outrigger_control_plane_quorate_without{cluster="three", instance="a", node="m0"}', values: 1x14}
      - {series: 'outrigger_control_plane_quorate_without{cluster="three", instance="a", node="m1"}', values: 1x14}
      - {series: 'outrigger_control_plane_quorate_without{cluster="three", instance="a", node="m2"}', values: 1x14}
      - {series: 'outrigger_collector_success{cluster="one-down", instance="a", collector="nodes"}', values: 1x14}
      - {series: 'outrigger_control_plane_node_ready{cluster="one-down", instance="a", node="m0"}', values: 0x14}
      - {series: 'outrigger_control_plane_failover_nodes{cluster="one-down", instance="a"}', values: 3x14}
      - {series: 'outrigger_control_plane_quorate_without{cluster="one-down", instance="a", node="m0"}', values: 1x14}
      - {series: 'outrigger_control_plane_quorate_without{cluster="one-down", instance="a", node="m1"}', values: 0x14}
      - {series: 'outrigger_control_plane_quorate_without{cluster="one-down", instance="a", node="m2"}', values: 0x14}
      - {series: 'outrigger_collector_success{cluster="two", instance="a", collector="nodes"}', values: 1x14}
      - {series: 'outrigger_control_plane_node_ready{cluster="two", instance="a", node="m0"}', values: 1x14}
      - {series: 'outrigger_control_plane_failover_nodes{cluster="two", instance="a"}', values: 2x14}
      - {series: 'outrigger_control_plane_quorate_without{cluster="two", instance="a", node="m0"}', values: 0x13 1}
      - {series: 'outrigger_control_plane_quorate_without{cluster="two", instance="a", node="m1"}', values: 0x13 1}
      - {series: 'outrigger_collector_success{cluster="unclear", instance="a", collector="nodes"}', values: 1x14}
      - {series: 'outrigger_control_plane_node_ready{cluster="unclear", instance="a", node="m0"}', values: 1x14}
      - {series: 'outrigger_control_plane_failover_nodes{cluster="unclear", instance="a"}', values: 2x14}
      - {series: 'outrigger_collector_success{cluster="single-down", instance="a", collector="nodes"}', values: 1x14}
      - {series: 'outrigger_control_plane_node_ready{cluster="single-down", instance="a", node="m0"}', values: 0x14}
      - {series: 'outrigger_control_plane_failover_nodes{cluster="single-down", instance="a"}', values: 0x14}
      - {series: 'outrigger_collector_success{cluster="dual", instance="a", collector="nodes"}', values: 1x14}
      - {series: 'outrigger_control_plane_node_ready{cluster="dual", instance="a", node="m0"}', values: 1x14}
      - {series: 'outrigger_control_plane_failover_nodes{cluster="dual", instance="a"}', values: 2x14}
      - {series: 'outrigger_control_plane_quorate_without{cluster="dual", instance="a", node="m0"}', values: 0x14}
      - {series: 'outrigger_control_plane_quorate_without{cluster="dual", instance="a", node="m1"}', values: 0x14}
      - {series: 'outrigger_control_plane_topology_info{cluster="dual", instance="a", topology="DualReplica"}', values: 1x14}
      - {series: 'outrigger_collector_success{cluster="dual", instance="p", collector="pacemaker"}', values: 1x14}
      - {series: 'outrigger_pacemaker_problems{cluster="dual", instance="p"}', values: 0x14}
      - {series: 'outrigger_pacemaker_resource_info{cluster="dual", instance="p", agent="ocf:heartbeat:podman-etcd"}', values: 1x14}
      - {series: 'outrigger_collector_success{cluster="dual-no-etcd", instance="a", collector="nodes"}', values: 1x14}
      - {series: 'outrigger_control_plane_node_ready{cluster="dual-no-etcd", instance="a", node="m0"}', values: 1x14}
      - {series: 'outrigger_control_plane_failover_nodes{cluster="dual-no-etcd", instance="a"}', values: 2x14}
      - {series: 'outrigger_control_plane_quorate_without{cluster="dual-no-etcd", instance="a", node="m0"}', values: 0x14}
      - {series: 'outrigger_control_plane_quorate_without{cluster="dual-no-etcd", instance="a", node="m1"}', values: 0x14}
      - {series: 'outrigger_control_plane_topology_info{cluster="dual-no-etcd", instance="a", topology="DualReplica"}', values: 1x14}
      - {series: 'outrigger_collector_success{cluster="dual-no-etcd", instance="p", collector="pacemaker"}', values: 1x14}
      - {series: 'outrigger_pacemaker_problems{cluster="dual-no-etcd", instance="p"}', values: 0x14}
      - {series: 'outrigger_collector_success{cluster="dual-unseen", instance="a", collector="nodes"}', values: 1x14}
      - {series: 'outrigger_control_plane_node_ready{cluster="dual-unseen", instance="a", node="m0"}', values: 1x14}
      - {series: 'outrigger_control_plane_failover_nodes{cluster="dual-unseen", instance="a"}', values: 2x14}
      - {series: 'outrigger_control_plane_quorate_without{cluster="dual-unseen", instance="a", node="m0"}', values: 0x14}
      - {series: 'outrigger_control_plane_quorate_without{cluster="dual-unseen", instance="a", node="m1"}', values: 0x14}
      - {series: 'outrigger_control_plane_topology_info{cluster="dual-unseen", instance="a", topology="DualReplica"}', values: 1x14}
      - {series: 'outrigger_collector_success{cluster="kubeadm", instance="a", collector="nodes"}', values: 1x14}
      - {series: 'outrigger_control_plane_node_ready{cluster="kubeadm", instance="a", node="m0"}', values: 1x14}
      - {series: 'outrigger_control_plane_failover_nodes{cluster="kubeadm", instance="a"}', values: 2x14}
      - {series: 'outrigger_collector_success{cluster="kubeadm", instance="a", collector="workloads"}', values: 1x14}
      - {series: 'outrigger_workload_etcd_needs_node{cluster="kubeadm", instance="a", node="m0"}', values: 1 1 stale}
    promql_expr_test:
      - eval_time: 5m
        expr: 'max by (cluster, reason) (outrigger:condition{name="control-plane", condition="FailoverReady"})'
        exp_samples:
          - {labels: '{cluster="three", reason="AsExpected"}', value: 1}
          - {labels: '{cluster="one-down", reason="NodeNotReady"}', value: 0}
          - {labels: '{cluster="two", reason="QuorumWouldBeLost"}', value: 0}
          - {labels: '{cluster="dual", reason="AsExpected"}', value: 1}
          - {labels: '{cluster="dual-no-etcd", reason="QuorumWouldBeLost"}', value: 0}
          - {labels: '{cluster="kubeadm", reason="QuorumWouldBeLost"}', value: 0}
      - eval_time: 5m
        expr: 'group by (cluster, evidence) (outrigger:condition_evidence{name="control-plane"} == 0)'
        exp_samples:
          - {labels: '{cluster="unclear", evidence="etcd_members"}', value: 1}
          - {labels: '{cluster="kubeadm", evidence="etcd_members"}', value: 1}
          - {labels: '{cluster="dual-unseen", evidence="pacemaker"}', value: 1}
      - eval_time: 5m
        expr: 'group by (cluster) (outrigger:condition_exempt)'
        exp_samples:
          - {labels: '{cluster="single-down"}', value: 1}
    alert_rule_test:
      - {eval_time: 1h, alertname: OutriggerCorosyncQuorumWouldBeLost}
      - {eval_time: 55m, alertname: OutriggerControlPlaneQuorumWouldBeLost}
      - eval_time: 1h
        alertname: OutriggerControlPlaneQuorumWouldBeLost
        exp_alerts:
          - exp_labels: {cluster: two, severity: info}
            exp_annotations:
              summary: The control plane would stop with a single node.
              description: The loss of one node would leave etcd without its majority, or the cluster without an API server. No pod would then be moved.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerControlPlaneQuorumWouldBeLost.md
      - {eval_time: 70m, alertname: OutriggerControlPlaneQuorumWouldBeLost}
