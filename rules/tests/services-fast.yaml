rule_files: [../*.yaml]
evaluation_interval: 10s
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: the minute that a failover may take
    interval: 10s
    input_series:
      - {series: 'outrigger_collector_success{cluster="quick", instance="a", collector="pacemaker"}', values: 1x24}
      - {series: 'outrigger_pacemaker_problems{cluster="quick", instance="a"}', values: 0x24}
      - {series: 'outrigger_pacemaker_service_up{cluster="quick", instance="a", resource="db"}', values: 1x0 0x5 1x17}
      - {series: 'outrigger_pacemaker_service_outage{cluster="quick", instance="a", resource="db"}', values: _x1 1x5 stale}
      - {series: 'outrigger_collector_success{cluster="slow", instance="a", collector="pacemaker"}', values: 1x24}
      - {series: 'outrigger_pacemaker_problems{cluster="slow", instance="a"}', values: 0x24}
      - {series: 'outrigger_pacemaker_service_up{cluster="slow", instance="a", resource="db"}', values: 1x0 0x6 1x16}
      - {series: 'outrigger_pacemaker_service_outage{cluster="slow", instance="a", resource="db"}', values: _x1 1x6 stale}
      # The database is up for 10 s in every 40, and the application never gets to start.
      - {series: 'outrigger_collector_success{cluster="looping", instance="a", collector="pacemaker"}', values: 1x24}
      - {series: 'outrigger_pacemaker_problems{cluster="looping", instance="a"}', values: 0x24}
      - {series: 'outrigger_pacemaker_service_up{cluster="looping", instance="a", resource="app"}', values: 1 0x23}
      - {series: 'outrigger_pacemaker_service_up{cluster="looping", instance="a", resource="db"}', values: 1 0 0 0 1 0 0 0 1 0 0 0 1 0 0 0 1 0 0 0 1 0 0 0 1}
      - {series: 'outrigger_pacemaker_service_outage{cluster="looping", instance="a", resource="db"}', values: _ 1 1 1 stale 1 1 1 stale 1 1 1 stale 1 1 1 stale 1 1 1 stale 1 1 1 stale}
      - {series: 'outrigger_pacemaker_service_outage{cluster="looping", instance="a", resource="app", root="db"}', values: _ 1 1 1 stale 1 1 1 stale 1 1 1 stale 1 1 1 stale 1 1 1 stale 1 1 1 stale}
      - {series: 'outrigger_pacemaker_service_outage{cluster="looping", instance="a", resource="app"}', values: _x4 1 stale _ _ 1 stale _ _ 1 stale _ _ 1 stale _ _ 1 stale _ _ 1}
      # The address is stopped first, and then the database is not promoted.
      - {series: 'outrigger_collector_success{cluster="handover", instance="a", collector="pacemaker"}', values: 1x24}
      - {series: 'outrigger_pacemaker_problems{cluster="handover", instance="a"}', values: 0x24}
      - {series: 'outrigger_pacemaker_service_up{cluster="handover", instance="a", resource="vip"}', values: 1 0x23}
      - {series: 'outrigger_pacemaker_service_up{cluster="handover", instance="a", resource="db"}', values: 1x2 0x21}
      - {series: 'outrigger_pacemaker_service_outage{cluster="handover", instance="a", resource="vip"}', values: _x1 1x1 stale}
      - {series: 'outrigger_pacemaker_service_outage{cluster="handover", instance="a", resource="vip", root="db"}', values: _x3 1x21 stale}
      - {series: 'outrigger_pacemaker_service_outage{cluster="handover", instance="a", resource="db"}', values: _x3 1x21 stale}
    promql_expr_test:
      - eval_time: 1m
        expr: group by (cluster, resource) (count_over_time(ALERTS{alertname="OutriggerPacemakerServiceDown", alertstate="firing"}[4m]))
      - eval_time: 1m10s
        expr: group by (cluster, resource) (count_over_time(ALERTS{alertname="OutriggerPacemakerServiceDown", alertstate="firing"}[4m]))
        exp_samples:
          - {labels: '{cluster="slow", resource="db"}', value: 1}
      - eval_time: 4m
        expr: group by (cluster, resource) (count_over_time(ALERTS{alertname="OutriggerPacemakerServiceDown", alertstate="firing"}[4m]))
        exp_samples:
          - {labels: '{cluster="slow", resource="db"}', value: 1}
          - {labels: '{cluster="looping", resource="app"}', value: 1}
          - {labels: '{cluster="handover", resource="db"}', value: 1}
