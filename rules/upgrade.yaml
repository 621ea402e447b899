groups:
  - name: outrigger-upgrade.alerts
    rules:
      # OpenShift takes no minor upgrade while one runs, and a healthy one outlasts the wait.
      # OutriggerDrainWouldBlock stands in for both of these alerts.
      - alert: OutriggerClusterNotUpgradeable
        expr: group by (cluster, name, reason) (outrigger:fault_held{condition="Upgradeable", name!="workloads", cause!="UpdateInProgress"})
        for: 1h
        labels: {severity: info}
        annotations:
          summary: The cluster should not be upgraded.
          description: Upgradeable has been False for {{ $labels.name }} for an hour, with reason {{ $labels.reason }}.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerClusterNotUpgradeable.md

      # `oc adm upgrade recommend` lists the firing alerts that have this label. It needs OpenShift, which the operators
      # collector shows, and which reports on its operators itself.
      - alert: OutriggerUpgradePrecheckFailed
        expr: |
          group by (cluster, name, reason) (
            outrigger:fault_held{condition="Upgradeable", name!~"operators|pacemaker|ingress|workloads"}
            or (outrigger:fault_held{condition="Upgradeable", name=~"pacemaker|ingress"} unless on (cluster) outrigger:node_update_recent)
          )
          and on (cluster) outrigger:collector_seen{collector="operators"}
        for: 2m
        labels: {severity: info, openShiftUpdatePrecheck: "true"}
        annotations:
          summary: An upgrade should not be started now.
          description: Upgradeable is False for {{ $labels.name }}, with reason {{ $labels.reason }}.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerUpgradePrecheckFailed.md
