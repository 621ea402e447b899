# What follows from all of Pacemaker's findings, and the evidence that there are no more.
groups:
  - name: outrigger-conditions.rules
    rules:
      - record: outrigger:finding
        labels: {name: pacemaker, condition: Upgradeable, reason: PacemakerDegraded}
        expr: group by (cluster, collector, instance) (outrigger:finding{name="pacemaker", condition="Degraded"})

      - record: outrigger:evidence
        labels: {evidence: pacemaker}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="pacemaker"} and on (cluster, instance) outrigger_pacemaker_problems
            or on (cluster) 0 * outrigger:collector_exporters{collector="pacemaker"}
          )

      - record: outrigger:evidence
        labels: {evidence: configuration}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="pacemaker"} and on (cluster, instance) outrigger_pacemaker_config_success == 1
            or on (cluster) 0 * outrigger:collector_exporters{collector="pacemaker"}
          )

      - record: outrigger:evidence
        labels: {evidence: forecast}
        expr: |
          min by (cluster) (
            outrigger:forecast_view and on (cluster, instance) outrigger_pacemaker_forecast_success == 1
            or on (cluster) 0 * outrigger:collector_exporters{collector="pacemaker"}
          )

      - record: outrigger:evidence
        labels: {evidence: fencing}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="pacemaker"}
            and on (cluster, instance) outrigger_pacemaker_quorate == 1
            and on (cluster, instance) outrigger_pacemaker_fencing_proven == 1
            unless on (cluster, instance) outrigger_pacemaker_config_success == 0
            or on (cluster) 0 * outrigger:collector_exporters{collector="pacemaker"}
          )

      - record: outrigger:condition_evidence
        labels: {name: pacemaker, condition: Degraded}
        expr: outrigger:evidence{evidence="pacemaker"}

      # Only the configuration shows etcd's learner and standalone marks.
      - record: outrigger:condition_evidence
        labels: {name: pacemaker, condition: Upgradeable}
        expr: |
          outrigger:evidence{evidence="pacemaker"}
          or outrigger:evidence{evidence="configuration"} and on (cluster) (outrigger_pacemaker_info{profile="two-node"} or outrigger_pacemaker_config_success)
