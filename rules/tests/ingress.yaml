rule_files: [../*.yaml]
evaluation_interval: 1m
group_eval_order: [
  outrigger-pacemaker.rules, outrigger-control-plane.rules, outrigger-machine-config.rules, outrigger-ingress.rules,
  outrigger-collectors.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules,
  outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-control-plane.alerts, outrigger-machine-config.alerts, outrigger-ingress.alerts,
  outrigger-collectors.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts, outrigger-single-node-reboot.alerts]
tests:
  - name: routers share a node from 1m to 4m
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="movable", instance="a", collector="routers"}', values: 1x4}
      - {series: 'outrigger_router_duplicate_movable{cluster="movable", instance="a", ingresscontroller="default", node="w0"}', values: _ 1x2 stale}
      - {series: 'outrigger_remediator_eviction_given_up{cluster="movable", instance="a", ingresscontroller="default", node="w0"}', values: _x2 1x1 stale}
      - {series: 'outrigger_collector_success{cluster="movable", instance="b", collector="routers"}', values: 1x4}
      - {series: 'outrigger_router_duplicate_movable{cluster="movable", instance="b", ingresscontroller="default", node="w0"}', values: _ 1x2 stale}
      - {series: 'outrigger_collector_success{cluster="single-node", instance="a", collector="routers"}', values: 1x4}
      - {series: 'outrigger_router_duplicate_movable{cluster="single-node", instance="a", ingresscontroller="default", node="sno"}', values: 0x4}
      - {series: 'outrigger_collector_success{cluster="down", instance="a", collector="routers"}', values: 0x4}
    promql_expr_test:
      - {eval_time: 2m, expr: &firing 'group without (alertstate, severity) (ALERTS{alertstate="firing"})', exp_samples: []}
      - eval_time: 1m
        expr: max by (cluster, reason) (outrigger:condition{name="ingress", condition="Degraded"})
        exp_samples:
          - {labels: '{cluster="movable", reason="RoutersColocated"}', value: 1}
          - {labels: '{cluster="single-node", reason="AsExpected"}', value: 0}
      - eval_time: 1m
        expr: max by (cluster, reason) (outrigger:condition{name="ingress", condition="Upgradeable"})
        exp_samples:
          - {labels: '{cluster="movable", reason="AsExpected"}', value: 1}
          - {labels: '{cluster="single-node", reason="AsExpected"}', value: 1}
      - eval_time: 3m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerRouterPodsColocated", cluster="movable", ingresscontroller="default", node="w0"}', value: 1}
          - {labels: '{alertname="OutriggerRouterEvictionGivenUp", cluster="movable", ingresscontroller="default", node="w0"}', value: 1}
      - {eval_time: 4m, expr: *firing, exp_samples: []}
    alert_rule_test:
      - {eval_time: 2m, alertname: OutriggerRouterPodsColocated}
      - eval_time: 3m
        alertname: OutriggerRouterPodsColocated
        exp_alerts:
          - exp_labels: {cluster: movable, ingresscontroller: default, node: w0, severity: warning}
            exp_annotations:
              summary: Router pods share a node.
              description: Several pods of ingress controller default run on w0, though another node could take one.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRouterPodsColocated.md
      - {eval_time: 4m, alertname: OutriggerRouterPodsColocated}
      - {eval_time: 2m, alertname: OutriggerRouterEvictionGivenUp}
      - eval_time: 3m
        alertname: OutriggerRouterEvictionGivenUp
        exp_alerts:
          - exp_labels: {cluster: movable, ingresscontroller: default, node: w0, severity: warning}
            exp_annotations:
              summary: Evicting a router pod did not spread the routers.
              description: The scheduler keeps putting the pods of ingress controller default on w0. The remediator has stopped evicting them.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRouterEvictionGivenUp.md
      - {eval_time: 4m, alertname: OutriggerRouterEvictionGivenUp}
