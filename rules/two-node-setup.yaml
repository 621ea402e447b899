groups:
  - name: outrigger-two-node-setup.alerts
    rules:
      # The states that call for someone to act.
      - record: outrigger:two_node_setup_unfinished
        expr: |
          group by (cluster, state) (
            outrigger_two_node_setup_state{state!~"done|operator_managed|too_few_nodes"} == 1
            and on (cluster, instance) outrigger:collector_view{collector="setup"}
          )

      - record: outrigger:two_node_pair_ready
        expr: |
          group by (cluster) (
            outrigger_nodes_ready{role="control-plane"} == 2
            and on (cluster, instance) outrigger_control_plane_topology_info{topology="DualReplica"}
          )
          unless on (cluster) outrigger:fault{name="control-plane", reason=~"NodeNotReady|NodeCountMismatch"}

      # This lasts a day, though the exporters restart.
      - record: outrigger:pacemaker_last_read_timestamp_seconds
        expr: |
          max by (cluster) (
            outrigger_collector_last_success_timestamp_seconds{collector="pacemaker"}
            or last_over_time(outrigger:pacemaker_last_read_timestamp_seconds[1h])
          ) > time() - 1440 * 60

      # The evidence that a first setup needs. Every exporter must agree, and no other failure counts.
      - record: outrigger:pacemaker_absent
        expr: |
          group by (cluster) (
            count by (cluster) (
              group by (cluster, instance) (
                timestamp(outrigger_collector_failure{collector="pacemaker", reason=~"not_running|not_installed"}) > time() - 2 * 60
              )
            ) >= 2
            == on (cluster) outrigger:collector_exporters{collector="pacemaker"}
          )
          unless on (cluster) outrigger:pacemaker_last_read_timestamp_seconds

      - alert: OutriggerTwoNodeSetupNeeded
        expr: |
          group by (cluster, state) (
            (
              outrigger:two_node_setup_unfinished{state!~"not_started|too_many_nodes"}
              or (outrigger:two_node_setup_unfinished{state="not_started"} and on (cluster) outrigger:pacemaker_absent)
            )
            and on (cluster) outrigger:two_node_pair_ready
          )
        for: 1m
        labels: {severity: info}
        annotations:
          summary: Two control-plane nodes are Ready and not yet set up.
          description: Two-node setup is not done for the current pair of nodes. The remediator's two-node-setup action takes this alert.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerTwoNodeSetupNeeded.md

      # A cluster that was set up by other means has no ledger record, but Pacemaker lists both nodes.
      - alert: OutriggerTwoNodeSetupUndecided
        expr: |
          group by (cluster) (
            outrigger:two_node_setup_unfinished{state="not_started"}
            and on (cluster) outrigger:two_node_pair_ready
            and on (cluster) outrigger_remediator_action_enabled{action="two-node-setup"} == 1
            unless on (cluster) (outrigger:pacemaker_absent or last_over_time(outrigger_pacemaker_members[30m]) >= 2)
          )
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Setup cannot tell whether the nodes are a cluster already.
          description: The remediator has no record of a setup, and the exporters cannot tell whether a Pacemaker cluster exists. Setup does not start.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerTwoNodeSetupUndecided.md

      - alert: OutriggerTwoNodeSetupApprovalNeeded
        expr: group by (cluster) (outrigger:two_node_setup_unfinished{state="awaiting_approval"})
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: Setup of a replaced node waits for approval.
          description: The next step removes the old node from Pacemaker and etcd. It runs only once an admin approves it.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerTwoNodeSetupApprovalNeeded.md

      - alert: OutriggerTwoNodeSetupTooManyNodes
        expr: group by (cluster) (outrigger:two_node_setup_unfinished{state="too_many_nodes"})
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A two-node cluster has more than two control-plane nodes.
          description: Setup starts nothing while there are more than two control-plane nodes.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerTwoNodeSetupTooManyNodes.md

      - alert: OutriggerTwoNodeSetupPairRefused
        expr: group by (cluster) (outrigger:two_node_setup_unfinished{state="pair_refused"})
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Setup refuses the current pair of nodes.
          description: The control plane changed to a different pair without first going down to one original node, so setup could lose etcd's data.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerTwoNodeSetupPairRefused.md

      - alert: OutriggerTwoNodeSetupFailed
        expr: group by (cluster, phase) (outrigger:fault_held{reason="SetupFailed"})
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: A two-node setup Job failed.
          description: A Job of phase {{ $labels.phase }} failed. Setup is not complete until a retry succeeds.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerTwoNodeSetupFailed.md
