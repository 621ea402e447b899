groups:
  - name: outrigger-control-plane.alerts
    rules:
      # Nodes whose being NotReady is planned, as in standby, or has a cause that a critical alert of Pacemaker's names.
      - record: outrigger:node_accounted_for
        expr: |
          group by (cluster, node) (
            outrigger:planned_outage
            or outrigger:fault_held{reason=~"NodeOffline|NodeUnclean|NodeOutOfService"}
            or outrigger:fault_held{reason="ResourceUnhealthy", resource=~"(etcd|kubelet).*", node!=""}
            or outrigger:fault_flapping{reason="NodeOffline"}
            or outrigger:fault_flapping{reason="ResourceUnhealthy", resource=~"(etcd|kubelet).*", node!=""}
          )

      - alert: OutriggerControlPlaneNodeNotReady
        expr: |
          max by (cluster, node) (outrigger:fault_flapping{reason="NodeNotReady"} or outrigger:fault_held{reason="NodeNotReady"})
          unless on (cluster, node) (
            outrigger:node_accounted_for
            or outrigger:node_spelling and on (cluster, host) (outrigger:node_spelling and on (cluster, node) outrigger:node_accounted_for)
          )
          or group by (cluster, node) (
            ALERTS{alertname="OutriggerControlPlaneNodeNotReady", alertstate="firing"} and on (cluster, node) outrigger:fault_held{reason="NodeNotReady"}
          )
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: A control-plane node is not Ready.
          description: Control-plane node {{ $labels.node }} is not Ready, and no planned reboot explains it.{{ if gt $value 1.0 }} This has come and gone {{ $value }} times in 30 minutes.{{ end }}
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerControlPlaneNodeNotReady.md

      - alert: OutriggerControlPlaneNodeCountMismatch
        expr: |
          group by (cluster) (
            outrigger:fault_held{name="control-plane", reason="NodeCountMismatch"}
            unless on (cluster) outrigger:two_node_setup_unfinished{state="too_many_nodes"}
          )
          or group by (cluster) (
            ALERTS{alertname="OutriggerControlPlaneNodeCountMismatch", alertstate="firing"}
            and on (cluster) outrigger:fault_held{reason="NodeCountMismatch", name="control-plane"}
          )
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: The control plane has the wrong number of nodes.
          description: The number of control-plane nodes has not matched the cluster's topology for 30 minutes.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerControlPlaneNodeCountMismatch.md

      # It is how the cluster was built, so it is no warning. DualReplica has alerts for its setup and for a missing etcd resource.
      - alert: OutriggerControlPlaneQuorumWouldBeLost
        expr: |
          group by (cluster) (outrigger:fault_held{name="control-plane", reason="QuorumWouldBeLost"})
          unless on (cluster) (
            outrigger:fault_held{name="control-plane", reason="NodeCountMismatch"} or outrigger_control_plane_topology_info{topology="DualReplica"}
          )
        for: 1h
        labels: {severity: info}
        annotations:
          summary: The control plane would stop with a single node.
          description: The loss of one node would leave etcd without its majority, or the cluster without an API server. No pod would then be moved.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerControlPlaneQuorumWouldBeLost.md

      - alert: OutriggerNodeNameAmbiguous
        expr: |
          group by (cluster, host) (
            (
              outrigger_node_alias > 1
              and on (cluster, host) (
                (outrigger_node_alias{collector="pacemaker"} unless on (cluster, node) outrigger_node_alias{collector="nodes"})
                or (outrigger_node_alias{collector="nodes"} unless on (cluster, node) outrigger_node_alias{collector="pacemaker"})
              )
              and on (cluster) outrigger:collector_view{collector="nodes"}
              and on (cluster) outrigger:collector_view{collector="pacemaker"}
            )
            or (ALERTS{alertname="OutriggerNodeNameAmbiguous", alertstate="firing"} and on (cluster) outrigger:collector_blind{collector=~"nodes|pacemaker"})
          )
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Pacemaker's nodes cannot be matched with Kubernetes'.
          description: Several nodes share the host name {{ $labels.host }}, and Pacemaker and Kubernetes spell them differently. A planned reboot of one will page.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerNodeNameAmbiguous.md
