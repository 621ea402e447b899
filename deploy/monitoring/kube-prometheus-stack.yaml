# Values for the kube-prometheus-stack chart, not for ours. Helm replaces lists whole, so add your own entries to these.
alertmanager:
  config:
    route:
      receiver: "null"
      # By that chart's defaults, a namespace's second alert waits up to 5 minutes behind its first.
      group_by: [namespace, alertname, severity, cluster, node, instance, collector, resource, link, device, cause,
        pool, phase, ingresscontroller, host, action, reason, check, workload, alert]
      group_wait: 15s
      group_interval: 20s
      routes:
        # Our chart's route comes first, and has already sent the reboot alert and the heartbeat where they belong.
        - matchers: ['alertname=~"Watchdog|InfoInhibitor|Outrigger(SingleNodeRebootPending|Heartbeat)"']
          receiver: "null"
        # Your own routes go here.

        # An alert that has matched our chart's route no longer falls back to your default receiver, so this sends it there.
        # Add the alerts that your remediator.config names.
        - matchers: ['alertname=~"Outrigger(RouterPodsColocated|WorkloadPodsColocated|TwoNodeSetupNeeded|PacemakerFailureLimitReached)"']
          continue: true
    receivers:
      - name: "null"
    inhibit_rules:
      # By default one resource's critical alert mutes another's warning, for the remediator too.
      - source_matchers: ['severity="critical"']
        target_matchers: ['severity=~"warning|info"', 'alertname!~"Outrigger.+"']
        equal: [namespace, alertname]
      - source_matchers: ['severity="warning"']
        target_matchers: ['severity="info"']
        equal: [namespace, alertname]
      # By default InfoInhibitor mutes every info alert, the heartbeat and those for the remediator too.
      - source_matchers: ['alertname="InfoInhibitor"']
        target_matchers: ['severity="info"', 'alertname!~"Outrigger(SingleNodeRebootPending|RouterPodsColocated|WorkloadPodsColocated|TwoNodeSetupNeeded|Heartbeat)"']
        equal: [namespace]
