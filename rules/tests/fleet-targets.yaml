# One Prometheus scrapes many sites, and runs all the rules.
rule_files: [../*.yaml]
# Just under the lookback, so that a rule still sees its last result.
evaluation_interval: 4m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: a site is silent from 40m, with no target left, until it is retired or returns at 1520m
    interval: 4m
    input_series:
      - {series: 'outrigger_collector_success{cluster="retired", instance="a", collector="pacemaker"}', values: 1x9}
      - {series: 'outrigger_pacemaker_problems{cluster="retired", instance="a"}', values: 0x9}
      - {series: 'outrigger_pacemaker_node_status{cluster="retired", instance="a", node="m1", status="online"}', values: 0x9}
      - {series: 'outrigger_remediator_action_enabled{cluster="retired", instance="r", action="job"}', values: 1x1}
      - {series: 'outrigger:site_retirement_timestamp_seconds{cluster="retired"}', values: _x380 86400x5}
      # This one's targets stay, and its retirement ends their alerts too.
      - {series: 'up{cluster="targets", instance="a", job="outrigger-pacemaker"}', values: 0x385}
      - {series: 'up{cluster="targets", instance="r", job="outrigger-remediator"}', values: 0x385}
      - {series: 'outrigger:site_retirement_timestamp_seconds{cluster="targets"}', values: _x380 86400x5}
      - {series: 'outrigger_collector_success{cluster="half-back", instance="a", collector="nodes"}', values: 1x9 _x370 1x5}
      - {series: 'outrigger_collector_success{cluster="half-back", instance="a", collector="routers"}', values: 1x9}
      # This collector was removed on purpose from a site that lives.
      - {series: 'outrigger_collector_success{cluster="living", instance="a", collector="nodes"}', values: 1x385}
      - {series: 'outrigger_collector_success{cluster="living", instance="a", collector="routers"}', values: 1x9}
    promql_expr_test:
      - eval_time: 1400m
        expr: &routers group by (cluster) (outrigger:collector_exporters{collector="routers"} == 0)
        exp_samples: [{labels: '{cluster="half-back"}', value: 1}, {labels: '{cluster="living"}', value: 1}]
      - eval_time: 1516m
        expr: &firing group by (cluster, alertname) (ALERTS{alertstate="firing", alertname!="OutriggerEvidenceMissing"})
        exp_samples:
          - {labels: '{cluster="retired", alertname="OutriggerSiteSilent"}', value: 1}
          - {labels: '{cluster="retired", alertname="OutriggerPacemakerNodeOffline"}', value: 1}
          - {labels: '{cluster="retired", alertname="OutriggerClusterNotUpgradeable"}', value: 1}
          - {labels: '{cluster="retired", alertname="OutriggerRemediatorDown"}', value: 1}
          - {labels: '{cluster="targets", alertname="OutriggerSiteSilent"}', value: 1}
          - {labels: '{cluster="half-back", alertname="OutriggerSiteSilent"}', value: 1}
      - eval_time: 1540m
        expr: *firing
        exp_samples: [{labels: '{cluster="half-back", alertname="OutriggerExporterGone"}', value: 1}]
      - {eval_time: 1540m, expr: *routers, exp_samples: [{labels: '{cluster="half-back"}', value: 1}]}
      # Nothing began to fire because of a retirement.
      - eval_time: 1540m
        expr: group by (alertname) (last_over_time(ALERTS{cluster=~"retired|targets", alertstate="firing"}[30m]) unless ALERTS offset 24m)
        exp_samples: []
