# OpenShift's cluster operators and its ClusterVersion.
groups:
  - name: outrigger-conditions.rules
    rules:
      - record: outrigger:finding
        labels: {collector: operators, name: operators, condition: Degraded, reason: OperatorDegraded}
        expr: group by (cluster, instance, operator) (outrigger_operator_adverse_condition{condition="Degraded", status="true"})

      - record: outrigger:finding
        labels: {collector: operators, name: operators, condition: Degraded, reason: OperatorUnavailable}
        expr: group by (cluster, instance, operator) (outrigger_operator_adverse_condition{condition="Available", status="false"})

      - record: outrigger:finding
        labels: {collector: operators, name: operators, condition: Upgradeable}
        expr: group by (cluster, instance, operator, reason) (outrigger:finding{name="operators", condition="Degraded"})

      # Up to OpenShift 4.18 at least, the machine config operator may say PoolUpdating of a pool that only scales or rolls out.
      - record: outrigger:finding
        labels: {collector: operators, name: operators, condition: Upgradeable, reason: OperatorNotUpgradeable}
        expr: |
          group by (cluster, instance, operator, cause) (
            outrigger_operator_adverse_condition{condition="Upgradeable", status="false"}
            unless outrigger_operator_adverse_condition{operator="machine-config", cause="PoolUpdating"}
          )

      # The exporter has left out PoolUpdating, and what an operator says itself.
      - record: outrigger:finding
        labels: {collector: operators, name: operators, condition: Upgradeable, reason: ClusterVersionNotUpgradeable}
        expr: group by (cluster, instance, cause) (outrigger_cluster_version_not_upgradeable)

      - record: outrigger:evidence
        labels: {evidence: operators}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="operators"} and on (cluster, instance) outrigger_operators
            unless on (cluster) outrigger_operator_adverse_condition{status="unknown"}
            or on (cluster) 0 * outrigger:collector_exporters{collector="operators"}
          )

      # Only an exporter that may look can say that the cluster has none.
      - record: outrigger:evidence
        labels: {evidence: cluster_version}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="operators"} and on (cluster, instance) outrigger_cluster_version_info
            or on (cluster) (
              0 * outrigger:collector_exporters{collector="operators"}
              unless on (cluster) (outrigger:collector_view{collector="operators"} and on (cluster, instance) outrigger_cluster_versions == 0)
            )
          )

      - record: outrigger:condition_evidence
        labels: {name: operators, condition: Degraded}
        expr: outrigger:evidence{evidence="operators"}

      - record: outrigger:condition_evidence
        labels: {name: operators, condition: Upgradeable}
        expr: outrigger:evidence{evidence=~"operators|cluster_version"}
