# The control plane, its two-node setup, and the kubelets.
groups:
  - name: outrigger-conditions.rules
    rules:
      - record: outrigger:finding
        labels: {collector: nodes, name: control-plane, condition: Degraded, reason: NodeNotReady}
        expr: group by (cluster, instance, node) (outrigger_control_plane_node_ready == 0)

      # A highly available control plane may be larger than its usual size. An arbiter is etcd's third vote.
      - record: outrigger:finding
        labels: {collector: nodes, name: control-plane, condition: Degraded, reason: NodeCountMismatch}
        expr: |
          group by (cluster, instance) (
            outrigger_nodes{role="control-plane"} != ignoring (role) outrigger_control_plane_nodes_expected
            unless on (cluster, instance) outrigger_control_plane_topology_info{topology!~"SingleReplica|DualReplica"}
            or outrigger_nodes{role="control-plane"} < ignoring (role) outrigger_control_plane_nodes_expected
            or (
              sum by (cluster, instance) (outrigger_nodes{role=~"control-plane|arbiter"}) < 3
              and on (cluster, instance) outrigger_control_plane_topology_info{topology="HighlyAvailableArbiter"}
            )
          )

      # A failed Job of an earlier pair of nodes no longer counts.
      - record: outrigger:finding
        labels: {collector: setup, name: control-plane, condition: Degraded, reason: SetupFailed}
        expr: |
          group by (cluster, instance, phase) (outrigger_two_node_setup_jobs{state="failed"})
          and on (cluster, instance) outrigger_two_node_setup_state{state=~"failed|operator_managed"} == 1

      # A node in transition explains its own NotReady, and one that joins or leaves explains the count.
      - record: outrigger:finding
        labels: {name: control-plane, condition: Upgradeable, reason: ControlPlaneDegraded}
        expr: |
          group by (cluster, collector, instance, node) (
            outrigger:finding{name="control-plane", condition="Degraded"}
            unless on (cluster, instance, node) (outrigger_control_plane_node_transition or outrigger_pool_node_state{state="updating"})
            unless on (cluster, instance, reason) label_replace(
              outrigger_control_plane_node_transition{transition=~"joining|leaving"}, "reason", "NodeCountMismatch", "", ""
            )
          )

      # A pool that is rolling out is already replacing its kubelets.
      - record: outrigger:finding
        labels: {collector: nodes, name: nodes, condition: Upgradeable, reason: KubeletSkew}
        expr: |
          group by (cluster, instance, pool, node) (
            outrigger_kubelet_minors_behind
            >= on (cluster, instance) group_left () max by (cluster, instance) (outrigger_kubelet_next_release_max_skew_minors)
          )
          unless on (cluster, pool) outrigger:pool_activity{activity="rollout"}

      - record: outrigger:finding
        labels: {collector: nodes, name: nodes, reason: TaintLeftBehind}
        expr: group by (cluster, instance, node) (outrigger_node_out_of_service{ready="true"})

      - record: outrigger:condition_exempt
        labels: {name: control-plane, condition: FailoverReady}
        expr: |
          group by (cluster) (
            outrigger_control_plane_failover_nodes == 0 unless on (cluster, instance) outrigger:collector_ignored{collector="nodes"}
          )

      # Pacemaker restarts etcd on the survivor as a cluster of one. DualReplica is taken to have that until Pacemaker shows otherwise.
      - record: outrigger:etcd_rests_on_pacemaker
        expr: |
          group by (cluster) (
            outrigger_pacemaker_resource_info{agent=~".*:podman-etcd"}
            or (
              outrigger_control_plane_topology_info{topology="DualReplica"}
              unless on (cluster) (outrigger:collector_view{collector="pacemaker"} and on (cluster, instance) outrigger_pacemaker_problems)
            )
          )

      # With a node down already, that node is the fault.
      - record: outrigger:finding
        labels: {collector: nodes, name: control-plane, condition: FailoverReady, reason: QuorumWouldBeLost}
        expr: |
          group by (cluster, instance, node) (outrigger_control_plane_quorate_without == 0)
          unless on (cluster, instance) outrigger_control_plane_node_ready == 0
          unless on (cluster) outrigger:etcd_rests_on_pacemaker

      # Only the collector that reads pods can see kubeadm's etcd.
      - record: outrigger:finding
        labels: {collector: workloads, name: control-plane, condition: FailoverReady, reason: QuorumWouldBeLost}
        expr: |
          group by (cluster, instance, node) (outrigger_workload_etcd_needs_node)
          unless on (cluster, instance) outrigger_control_plane_node_ready == 0

      - record: outrigger:evidence
        labels: {evidence: etcd_members}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="nodes"} and on (cluster, instance) (
              count by (cluster, instance) (outrigger_control_plane_quorate_without) == max by (cluster, instance) (outrigger_control_plane_failover_nodes)
              or outrigger_control_plane_failover_nodes and on (cluster) outrigger:etcd_rests_on_pacemaker
            )
            or on (cluster) 0 * outrigger:collector_view{collector="nodes"}
          )

      - record: outrigger:evidence
        labels: {evidence: nodes}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="nodes"} and on (cluster, instance) (outrigger_control_plane_node_ready or outrigger_nodes{role="control-plane"} == 0)
            or on (cluster) 0 * outrigger:collector_exporters{collector=~"nodes|setup"}
          )

      - record: outrigger:evidence
        labels: {evidence: all_nodes}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="nodes"} and on (cluster, instance) outrigger_kubelet_next_release_max_skew_minors
            or on (cluster) 0 * outrigger:collector_exporters{collector="nodes"}
          )

      - record: outrigger:evidence
        labels: {evidence: setup}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="setup"} and on (cluster, instance) outrigger_two_node_setup_state == 1
            or on (cluster) 0 * outrigger:collector_exporters{collector="setup"}
          )

      - record: outrigger:condition_evidence
        labels: {name: control-plane, condition: Degraded}
        expr: outrigger:evidence{evidence=~"nodes|setup"}

      - record: outrigger:condition_evidence
        labels: {name: control-plane, condition: Upgradeable}
        expr: outrigger:evidence{evidence=~"nodes|setup"}

      - record: outrigger:condition_evidence
        labels: {name: control-plane, condition: FailoverReady}
        expr: |
          (
            outrigger:evidence{evidence=~"nodes|etcd_members"}
            or outrigger:evidence{evidence="pacemaker"} and on (cluster) outrigger:etcd_rests_on_pacemaker
          )
          and on (cluster) outrigger:evidence{evidence="nodes"}
          unless on (cluster) outrigger:condition_exempt{name="control-plane"}

      - record: outrigger:condition_evidence
        labels: {name: nodes, condition: Upgradeable}
        expr: outrigger:evidence{evidence=~"all_nodes|pool_nodes"} and on (cluster) outrigger:evidence{evidence="all_nodes"}
