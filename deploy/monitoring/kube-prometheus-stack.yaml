# Values for the kube-prometheus-stack chart, not for ours. Helm replaces lists whole, so add your own entries to these.
alertmanager:
  config:
    route:
      receiver: "null"
      routes:
        # Our chart's route comes first, and has already given the reboot alert to the remediator.
        - matchers: ['alertname=~"Watchdog|InfoInhibitor|OutriggerSingleNodeRebootPending"']
          receiver: "null"
        # Keep this last. An alert that has matched the chart's route no longer falls back to your default receiver.
        - matchers: ['alertname=~".+"']
    receivers:
      - name: "null"
    inhibit_rules:
      - source_matchers: ['severity="critical"']
        target_matchers: ['severity=~"warning|info"']
        equal: [namespace, alertname]
      - source_matchers: ['severity="warning"']
        target_matchers: ['severity="info"']
        equal: [namespace, alertname]
      # By default InfoInhibitor mutes every info alert, those for the remediator too.
      - source_matchers: ['alertname="InfoInhibitor"']
        target_matchers: ['severity="info"', 'alertname!~"OutriggerSingleNodeRebootPending|OutriggerTwoNodeSetupNeeded"']
        equal: [namespace]
