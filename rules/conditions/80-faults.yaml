# From every subject's findings to the faults that count.
groups:
  - name: outrigger-conditions.rules
    rules:
      # A collector that is known, and has no report that counts. A scrape can land between two rules and withdraw the facts.
      # Without this second look at its success, that would read as the end of its faults.
      - record: outrigger:collector_blind
        expr: |
          group by (cluster, collector) (
            (outrigger:collector_seen or outrigger:collector_ignored)
            unless on (cluster, collector) (outrigger:collector_view and on (cluster, collector, instance) outrigger_collector_success == 1)
          )

      - record: outrigger:fault
        expr: |
          group without (collector, instance) (
            outrigger:finding{condition!=""} unless on (cluster, collector, instance) outrigger:collector_ignored
          )

      # Losing sight of a fault must not end its alert, nor restart the wait.
      # etcd's recovery attributes and the risks are seen only in the configuration, a loss only in a current forecast, and the ClusterVersion only with a right.
      - record: outrigger:fault_held
        expr: |
          group without (instance) (
            (outrigger:finding unless on (cluster, collector, instance) outrigger:collector_ignored)
            or (outrigger:fault_held and on (cluster, collector) outrigger:collector_blind)
            or (
              outrigger:fault_held{reason=~"EtcdRecovering|ConfigurationRisk"}
              and on (cluster) outrigger:finding{reason="ConfigurationUnreadable"}
              unless on (cluster) outrigger_pacemaker_config_success == 1
            )
            or (
              outrigger:fault_held{reason="ResourceWouldStop"}
              and on (cluster) outrigger_pacemaker_forecast_failure
              unless on (cluster) outrigger_pacemaker_forecast_success == 1
            )
            or (outrigger:fault_held{reason="ClusterVersionNotUpgradeable"} and on (cluster) outrigger_operators unless on (cluster) outrigger_cluster_versions)
          )

      # Members that are only in standby, where two others are in service and the forecast and the votes show that each further loss is survived.
      - record: outrigger:pacemaker_node_spare
        expr: |
          group by (cluster, node) (
            outrigger:pacemaker_node_away{status="standby"}
            unless on (cluster, node) outrigger:pacemaker_node_away{status!="standby"}
            unless on (cluster) outrigger:finding{name="pacemaker", reason=~"ResourceWouldStop|QuorumWouldBeLost"}
            and on (cluster) outrigger:evidence{evidence="forecast"} > 0
            and on (cluster) outrigger:evidence{evidence="corosync"} > 0
            and on (cluster) count by (cluster) (
              group by (cluster, node) (outrigger_pacemaker_node_info{type="member"} and on (cluster) outrigger:pacemaker_node_away{status="standby"})
              unless on (cluster, node) outrigger:pacemaker_node_away
            ) >= 2
          )

      # The faults of other conditions that also make FailoverReady False.
      # Remote nodes, and the connections to them, do not decide whether a member can be lost.
      - record: outrigger:fault
        labels: {name: pacemaker, condition: FailoverReady}
        expr: |
          group by (cluster, reason, node, resource) (
            (
              outrigger:fault{
                name="pacemaker", condition!="FailoverReady",
                reason=~"NodeUnclean|NodeOffline|NodeOutOfService|InMaintenance|NodeCountMismatch|NoQuorum|SplitBrain|FencingUnavailable|FencingFailed|EtcdRecovering|ServiceDown"
              }
              unless on (cluster, node) outrigger_pacemaker_node_info{type!="member"}
              unless on (cluster, node, reason) label_replace(outrigger:pacemaker_node_spare, "reason", "NodeOutOfService", "", "")
            )
            or (
              outrigger:fault{condition="Degraded", reason="ResourceUnhealthy"}
              unless on (cluster, resource) outrigger_pacemaker_resource_info{agent="ocf:pacemaker:remote"}
            )
            or label_replace(outrigger:pacemaker_single_member, "reason", "NodeCountMismatch", "", "")
          )

      - record: outrigger:fault
        labels: {name: control-plane, condition: FailoverReady}
        expr: |
          group by (cluster, reason, node) (outrigger:fault{name="control-plane", condition="Degraded", reason="NodeNotReady"})
          unless on (cluster) outrigger:condition_exempt{name="control-plane"}
