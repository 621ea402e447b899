rule_files: [../*.yaml]
evaluation_interval: 1m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: one page for the root of an outage from 2m to 12m
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="shop", instance="a", collector="pacemaker"}', values: 1x14}
      - {series: 'outrigger_pacemaker_problems{cluster="shop", instance="a"}', values: 0x14}
      - {series: 'outrigger_pacemaker_service_up{cluster="shop", instance="a", resource="db"}', values: 1x1 0x9 1x2}
      - {series: 'outrigger_pacemaker_service_up{cluster="shop", instance="a", resource="vip"}', values: 1x1 0x9 1x2}
      - {series: 'outrigger_pacemaker_service_up{cluster="shop", instance="a", resource="web"}', values: 1x1 0x9 1x2}
      - {series: 'outrigger_pacemaker_service_outage{cluster="shop", instance="a", resource="db"}', values: _x2 1x9 stale}
      - {series: 'outrigger_pacemaker_service_outage{cluster="shop", instance="a", resource="vip", root="db"}', values: _x2 1x9 stale}
      - {series: 'outrigger_pacemaker_service_outage{cluster="shop", instance="a", resource="web", root="db"}', values: _x2 1x9 stale}
      - {series: 'outrigger_pacemaker_service_failure{cluster="shop", instance="a", resource="db", node="m1", task="start", result="not_configured"}', values: _x2 1x9 stale}
      - {series: 'outrigger_pacemaker_service_failure{cluster="shop", instance="a", resource="db", node="m2", task="promote", result="timed_out"}', values: _x2 1x9 stale}
      - {series: 'outrigger_pacemaker_resource_problem{cluster="shop", instance="a", resource="db", problem="not_running"}', values: _x2 1x9 stale}
      - {series: 'outrigger_pacemaker_resource_problem{cluster="shop", instance="a", resource="db", node="m1", problem="stopped_at_limit"}', values: _x2 1x9 stale}
      - {series: 'outrigger_pacemaker_resource_barred{cluster="shop", instance="a", resource="db", node="m1"}', values: _x2 1x9 stale}
      - {series: 'outrigger_collector_success{cluster="banned", instance="a", collector="pacemaker"}', values: 1x14}
      - {series: 'outrigger_pacemaker_problems{cluster="banned", instance="a"}', values: 0x14}
      - {series: 'outrigger_pacemaker_service_up{cluster="banned", instance="a", resource="db"}', values: 1x1 0x9 1x2}
      - {series: 'outrigger_pacemaker_service_outage{cluster="banned", instance="a", resource="db"}', values: _x2 1x9 stale}
      - {series: 'outrigger_pacemaker_resource_problem{cluster="banned", instance="a", resource="db", problem="not_running"}', values: _x2 1x9 stale}
      - {series: 'outrigger_pacemaker_node_out_of_service{cluster="banned", instance="a", node="m2", status="standby"}', values: _x2 1x9 stale}
      # The exporter fails from 3m on.
      - {series: 'outrigger_collector_success{cluster="blind", instance="a", collector="pacemaker"}', values: 1x2 0x8 1x2}
      - {series: 'outrigger_pacemaker_problems{cluster="blind", instance="a"}', values: 0x2 stale _x8 0x2}
      - {series: 'outrigger_pacemaker_service_outage{cluster="blind", instance="a", resource="db"}', values: _x2 1x0 stale}
      # A service needs db, which somebody has disabled.
      - {series: 'outrigger_collector_success{cluster="disabled", instance="a", collector="pacemaker"}', values: 1x14}
      - {series: 'outrigger_pacemaker_problems{cluster="disabled", instance="a"}', values: 0x14}
      - {series: 'outrigger_pacemaker_service_excused{cluster="disabled", instance="a", resource="db", cause="disabled"}', values: _x2 1x9 stale}
      - {series: 'outrigger_pacemaker_resource_problem{cluster="disabled", instance="a", resource="db", problem="disabled"}', values: _x2 1x9 stale}
      - {series: 'outrigger_collector_success{cluster="no-etcd", instance="a", collector="pacemaker"}', values: 1x14}
      - {series: 'outrigger_pacemaker_problems{cluster="no-etcd", instance="a"}', values: 0x14}
      - {series: 'outrigger_pacemaker_service_excused{cluster="no-etcd", instance="a", resource="etcd", cause="disabled"}', values: _x2 1x9 stale}
      - {series: 'outrigger_pacemaker_resource_problem{cluster="no-etcd", instance="a", resource="etcd", problem="disabled"}', values: _x2 1x9 stale}
      - {series: 'outrigger_pacemaker_required_resource_configured{cluster="no-etcd", instance="a", resource="etcd"}', values: 1x14}
      - {series: 'outrigger_collector_success{cluster="no-quorum", instance="a", collector="pacemaker"}', values: 1x14}
      - {series: 'outrigger_pacemaker_problems{cluster="no-quorum", instance="a"}', values: 0x14}
      - {series: 'outrigger_pacemaker_quorate{cluster="no-quorum", instance="a"}', values: 1x1 0x9 1x2}
      - {series: 'outrigger_pacemaker_service_outage{cluster="no-quorum", instance="a", resource="db"}', values: _x2 1x9 stale}
      - {series: 'outrigger_pacemaker_service_outage{cluster="handover", instance="a", resource="etcd"}', values: _x2 1x9 stale}
      - {series: 'outrigger_two_node_setup_jobs{cluster="handover", instance="b", phase="setup", state="created"}', values: 1x14}
    alert_rule_test:
      - {eval_time: 2m, alertname: OutriggerPacemakerServiceDown}
      - eval_time: 3m
        alertname: OutriggerPacemakerServiceDown
        exp_alerts:
          - exp_labels: {cluster: shop, resource: db, severity: critical}
            exp_annotations:
              summary: A service is down.
              description: 'Service db is down. Its start failed on m1 with the result "not configured". Its promote failed on m2 with the result "timed out". This also stops vip, web.'
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerServiceDown.md
          - exp_labels: {cluster: banned, resource: db, severity: critical}
            exp_annotations:
              summary: A service is down.
              description: 'Service db is down. Node m2 is out of service.'
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerServiceDown.md
          - exp_labels: {cluster: blind, resource: db, severity: critical}
            exp_annotations:
              summary: A service is down.
              description: 'Service db is down.'
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerServiceDown.md
      - {eval_time: 13m, alertname: OutriggerPacemakerServiceDown}
    promql_expr_test:
      - eval_time: 11m
        expr: group by (cluster, alertname, severity) (ALERTS{alertstate="firing", severity!="info"})
        exp_samples:
          - {labels: '{cluster="shop", alertname="OutriggerPacemakerServiceDown", severity="critical"}', value: 1}
          - {labels: '{cluster="shop", alertname="OutriggerPacemakerFailureLimitReached", severity="warning"}', value: 1}
          - {labels: '{cluster="banned", alertname="OutriggerPacemakerServiceDown", severity="critical"}', value: 1}
          - {labels: '{cluster="banned", alertname="OutriggerPacemakerResourceUnhealthy", severity="warning"}', value: 1}
          - {labels: '{cluster="banned", alertname="OutriggerPacemakerNodeOutOfService", severity="warning"}', value: 1}
          - {labels: '{cluster="blind", alertname="OutriggerPacemakerServiceDown", severity="critical"}', value: 1}
          - {labels: '{cluster="blind", alertname="OutriggerPacemakerStatusStale", severity="critical"}', value: 1}
          - {labels: '{cluster="disabled", alertname="OutriggerPacemakerResourceUnhealthy", severity="warning"}', value: 1}
          - {labels: '{cluster="no-etcd", alertname="OutriggerPacemakerResourceUnhealthy", severity="critical"}', value: 1}
          - {labels: '{cluster="no-quorum", alertname="OutriggerPacemakerNoQuorum", severity="critical"}', value: 1}
      - eval_time: 11m
        expr: group by (cluster, resource) (outrigger:fault{cluster="shop", condition="FailoverReady", reason="ServiceDown"})
        exp_samples:
          - {labels: '{cluster="shop", resource="db"}', value: 1}
