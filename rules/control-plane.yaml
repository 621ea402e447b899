# The rules run in the order that pacemaker.yaml explains.
groups:
  - name: outrigger-control-plane.rules
    rules:
      - record: outrigger:collector_view
        labels: {collector: nodes}
        expr: |
          group by (cluster, instance) (
            outrigger_collector_success{collector="nodes"} == 1
            and timestamp(outrigger_collector_success{collector="nodes"}) > time() - 2 * 60
          )

      - record: outrigger:collector_view
        labels: {collector: setup}
        expr: |
          group by (cluster, instance) (
            outrigger_collector_success{collector="setup"} == 1
            and timestamp(outrigger_collector_success{collector="setup"}) > time() - 2 * 60
          )

      - record: outrigger:fault
        labels: {name: control-plane, condition: Degraded, reason: NodeNotReady}
        expr: |
          group by (cluster, node) (
            outrigger_control_plane_node_ready == 0
            and on (cluster, instance) outrigger:collector_view{collector="nodes"}
          )

      # A highly available control plane may be larger than its usual size.
      - record: outrigger:fault
        labels: {name: control-plane, condition: Degraded, reason: NodeCountMismatch}
        expr: |
          group by (cluster) (
            (
              outrigger_nodes{role="control-plane"} != ignoring (role) outrigger_control_plane_nodes_expected
              unless on (cluster, instance) outrigger_control_plane_topology_info{topology!~"SingleReplica|DualReplica"}
              or outrigger_nodes{role="control-plane"} < ignoring (role) outrigger_control_plane_nodes_expected
            )
            and on (cluster, instance) outrigger:collector_view{collector="nodes"}
          )

      # A failed Job of an earlier pair of nodes no longer counts.
      - record: outrigger:fault
        labels: {name: control-plane, condition: Degraded, reason: SetupFailed}
        expr: |
          group by (cluster, phase) (
            outrigger_two_node_setup_jobs{state="failed"}
            and on (cluster, instance) outrigger_two_node_setup_state{state=~"failed|operator_managed"} == 1
            and on (cluster, instance) outrigger:collector_view{collector="setup"}
          )

      - record: outrigger:collector_readable
        labels: {collector: nodes}
        expr: |
          group by (cluster) (
            outrigger:collector_view{collector="nodes"}
            and on (cluster, instance) outrigger_collector_success{collector="nodes"} == 1
          )

      - record: outrigger:collector_readable
        labels: {collector: setup}
        expr: |
          group by (cluster) (
            outrigger:collector_view{collector="setup"}
            and on (cluster, instance) outrigger_collector_success{collector="setup"} == 1
          )

      - record: outrigger:fault_held
        labels: {name: control-plane}
        expr: |
          group by (cluster, reason, node, phase) (
            outrigger:fault{name="control-plane"}
            or (
              (
                outrigger:fault_held{name="control-plane", reason!="SetupFailed"} unless on (cluster) outrigger:collector_readable{collector="nodes"}
                or outrigger:fault_held{reason="SetupFailed"} unless on (cluster) outrigger:collector_readable{collector="setup"}
              )
              and on (cluster, reason, node, phase) last_over_time(outrigger:fault{name="control-plane"}[5m])
            )
          )

      - record: outrigger:condition
        labels: {name: control-plane, condition: Degraded}
        expr: group by (cluster, reason) (outrigger:fault{name="control-plane"})

      - record: outrigger:condition
        labels: {name: control-plane, condition: Degraded, reason: AsExpected}
        expr: |
          0 * group by (cluster) (
            outrigger:collector_readable{collector="nodes"}
            unless on (cluster) outrigger:fault{name="control-plane"}
            unless on (cluster) (
              outrigger_collector_success{collector="setup"}
              unless on (cluster) outrigger:collector_readable{collector="setup"}
            )
          )

      - record: outrigger:condition
        labels: {name: control-plane, condition: Upgradeable, reason: AsExpected}
        expr: group by (cluster) (outrigger:collector_readable{collector="nodes"})

  - name: outrigger-control-plane.alerts
    rules:
      - alert: OutriggerControlPlaneNodeNotReady
        expr: |
          group by (cluster, node) (
            outrigger:fault_held{reason="NodeNotReady"}
            unless on (cluster, node) (
              outrigger:planned_outage
              or outrigger:fault_held{reason=~"NodeOffline|NodeUnclean|NodeOutOfService|ResourceUnhealthy"}
            )
          )
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: A control-plane node is not Ready.
          description: Control-plane node {{ $labels.node }} is not Ready, and no planned reboot explains it.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerControlPlaneNodeNotReady.md

      - alert: OutriggerControlPlaneNodeCountMismatch
        expr: |
          group by (cluster) (
            outrigger:fault_held{name="control-plane", reason="NodeCountMismatch"}
            unless on (cluster) outrigger:two_node_setup_unfinished{state="too_many_nodes"}
          )
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: The control plane has the wrong number of nodes.
          description: The number of control-plane nodes has not matched the cluster's topology for 30 minutes.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerControlPlaneNodeCountMismatch.md

      - alert: OutriggerClusterNotUpgradeable
        expr: group by (cluster, name, reason) (outrigger:condition{condition="Upgradeable", reason!="AsExpected"})
        for: 1h
        labels: {severity: info}
        annotations:
          summary: The cluster should not be upgraded.
          description: Upgradeable has been False for {{ $labels.name }} for an hour, with reason {{ $labels.reason }}.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerClusterNotUpgradeable.md
