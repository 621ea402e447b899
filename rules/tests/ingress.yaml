rule_files: [../*.yaml]
evaluation_interval: 1m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: routers share a node from 1m to 4m
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="movable", instance="a", collector="routers"}', values: 1x4}
      - {series: 'outrigger_router_controllers{cluster="movable", instance="a"}', values: 1x4}
      - {series: 'outrigger_router_duplicate_movable{cluster="movable", instance="a", ingresscontroller="default", node="w0"}', values: _ 1x2 stale}
      - {series: 'outrigger_remediator_eviction_given_up{cluster="movable", instance="a", ingresscontroller="default", node="w0"}', values: _x2 1x1 stale}
      - {series: 'outrigger_collector_success{cluster="movable", instance="b", collector="routers"}', values: 1x4}
      - {series: 'outrigger_router_controllers{cluster="movable", instance="b"}', values: 1x4}
      - {series: 'outrigger_router_duplicate_movable{cluster="movable", instance="b", ingresscontroller="default", node="w0"}', values: _ 1x2 stale}
      - {series: 'outrigger_collector_success{cluster="single-node", instance="a", collector="routers"}', values: 1x4}
      - {series: 'outrigger_router_controllers{cluster="single-node", instance="a"}', values: 1x4}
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

  - name: routers are missing from 1m to 33m
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="none", instance="a", collector="routers"}', values: 1x33}
      - {series: 'outrigger_router_controllers{cluster="none", instance="a"}', values: 1x33}
      - {series: 'outrigger_router_pods_wanted{cluster="none", instance="a", ingresscontroller="default"}', values: 2x33}
      - {series: 'outrigger_router_pods_ready{cluster="none", instance="a", ingresscontroller="default"}', values: 2 0x31 2}
      - {series: 'outrigger_router_pods_waiting{cluster="none", instance="a", ingresscontroller="default", cause="node"}', values: _ 2x31 stale}
      - {series: 'outrigger_collector_success{cluster="one", instance="a", collector="routers"}', values: 1x33}
      - {series: 'outrigger_router_controllers{cluster="one", instance="a"}', values: 1x33}
      - {series: 'outrigger_router_pods_wanted{cluster="one", instance="a", ingresscontroller="default"}', values: 2x33}
      - {series: 'outrigger_router_pods_ready{cluster="one", instance="a", ingresscontroller="default"}', values: 2 1x31 2}
      - {series: 'outrigger_router_pods_waiting{cluster="one", instance="a", ingresscontroller="default", cause="node"}', values: _ 1x31 stale}
      - {series: 'outrigger_collector_success{cluster="zero", instance="a", collector="routers"}', values: 1x33}
      - {series: 'outrigger_router_controllers{cluster="zero", instance="a"}', values: 1x33}
      - {series: 'outrigger_router_pods_wanted{cluster="zero", instance="a", ingresscontroller="default"}', values: 0x33}
      - {series: 'outrigger_router_pods_ready{cluster="zero", instance="a", ingresscontroller="default"}', values: 0x33}
      # A planned reboot excuses both for 25 minutes, and a rollout from node to node earns no more for having no router.
      - {series: 'outrigger_collector_success{cluster="reboot", instance="a", collector="routers"}', values: 1x33}
      - {series: 'outrigger_router_controllers{cluster="reboot", instance="a"}', values: 1x33}
      - {series: 'outrigger_router_pods_wanted{cluster="reboot", instance="a", ingresscontroller="default"}', values: 2x33}
      - {series: 'outrigger_router_pods_ready{cluster="reboot", instance="a", ingresscontroller="default"}', values: 2 1x31 2}
      - {series: 'outrigger_router_pods_waiting{cluster="reboot", instance="a", ingresscontroller="default", cause="node"}', values: _ 1x31 stale}
      - {series: 'outrigger_pool_node_state{cluster="reboot", instance="a", pool="worker", node="w0", state="updating"}', values: 1x33}
      - {series: 'outrigger_collector_success{cluster="rollout", instance="a", collector="routers"}', values: 1x33}
      - {series: 'outrigger_router_controllers{cluster="rollout", instance="a"}', values: 1x33}
      - {series: 'outrigger_router_pods_wanted{cluster="rollout", instance="a", ingresscontroller="default"}', values: 2x33}
      - {series: 'outrigger_router_pods_ready{cluster="rollout", instance="a", ingresscontroller="default"}', values: 2 0x31 2}
      - {series: 'outrigger_pool_node_state{cluster="rollout", instance="a", pool="worker", node="w0", state="updating"}', values: 1x15 stale}
      - {series: 'outrigger_pool_node_state{cluster="rollout", instance="a", pool="worker", node="w1", state="updating"}', values: _x16 1x17}
      - {series: 'outrigger_collector_success{cluster="rollout", instance="a", collector="pools"}', values: 1x33}
    promql_expr_test:
      - eval_time: 1m
        expr: max by (cluster, reason) (outrigger:condition{name="ingress", condition="Degraded"})
        exp_samples:
          - {labels: '{cluster="none", reason="RoutersUnavailable"}', value: 1}
          - {labels: '{cluster="one", reason="RoutersPending"}', value: 1}
          - {labels: '{cluster="zero", reason="AsExpected"}', value: 0}
          - {labels: '{cluster="reboot", reason="RoutersPending"}', value: 1}
          - {labels: '{cluster="rollout", reason="RoutersUnavailable"}', value: 1}
      - eval_time: 1m
        expr: max by (cluster, reason) (outrigger:condition{name="ingress", condition="Upgradeable"})
        exp_samples:
          - {labels: '{cluster="none", reason="IngressDegraded"}', value: 0}
          - {labels: '{cluster="one", reason="IngressDegraded"}', value: 0}
          - {labels: '{cluster="zero", reason="AsExpected"}', value: 1}
          - {labels: '{cluster="reboot", reason="IngressDegraded"}', value: 0}
          - {labels: '{cluster="rollout", reason="IngressDegraded"}', value: 0}
      - eval_time: 30m
        expr: group without (alertstate, severity) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="OutriggerRoutersUnavailable", cluster="none", ingresscontroller="default"}', value: 1}
          - {labels: '{alertname="OutriggerRoutersPending", cluster="one", ingresscontroller="default"}', value: 1}
      - eval_time: 31m
        expr: group without (alertstate, severity) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="OutriggerRoutersUnavailable", cluster="none", ingresscontroller="default"}', value: 1}
          - {labels: '{alertname="OutriggerRoutersPending", cluster="one", ingresscontroller="default"}', value: 1}
          - {labels: '{alertname="OutriggerRoutersUnavailable", cluster="rollout", ingresscontroller="default"}', value: 1}
      - eval_time: 32m
        expr: group by (cluster) (ALERTS{alertstate="pending", alertname="OutriggerRoutersPending"})
        exp_samples:
          - {labels: '{cluster="reboot"}', value: 1}
    alert_rule_test:
      - {eval_time: 5m, alertname: OutriggerRoutersUnavailable}
      - eval_time: 6m
        alertname: OutriggerRoutersUnavailable
        exp_alerts:
          - exp_labels: {cluster: none, ingresscontroller: default, severity: critical}
            exp_annotations:
              summary: An ingress controller has no Ready router.
              description: No router of ingress controller default is Ready, so none of its routes work.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRoutersUnavailable.md
      - {eval_time: 33m, alertname: OutriggerRoutersUnavailable}
      - {eval_time: 10m, alertname: OutriggerRoutersPending}
      - eval_time: 11m
        alertname: OutriggerRoutersPending
        exp_alerts:
          - exp_labels: {cluster: one, ingresscontroller: default, severity: warning}
            exp_annotations:
              summary: A router pod is not coming up.
              description: A router of ingress controller default is waiting to be created, for a node, or to become Ready.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRoutersPending.md
      - {eval_time: 33m, alertname: OutriggerRoutersPending}

  - name: a rollout takes 20 minutes for each node
    interval: 1m
    input_series:
      # One router waits from 1m on.
      - {series: 'outrigger_collector_success{cluster="stuck", instance="a", collector="routers"}', values: 1x59}
      - {series: 'outrigger_collector_success{cluster="stuck", instance="a", collector="pools"}', values: 1x59}
      - {series: 'outrigger_router_controllers{cluster="stuck", instance="a"}', values: 1x59}
      - {series: 'outrigger_router_pods_wanted{cluster="stuck", instance="a", ingresscontroller="default"}', values: 2x59}
      - {series: 'outrigger_router_pods_ready{cluster="stuck", instance="a", ingresscontroller="default"}', values: 2 1x58}
      - {series: 'outrigger_router_pods_waiting{cluster="stuck", instance="a", ingresscontroller="default", cause="node"}', values: _ 1x58}
      - {series: 'outrigger_pool_node_state{cluster="stuck", instance="a", pool="worker", node="w0", state="updating"}', values: 1x19 stale}
      - {series: 'outrigger_pool_node_state{cluster="stuck", instance="a", pool="worker", node="w1", state="updating"}', values: _x20 1x19 stale}
      - {series: 'outrigger_pool_node_state{cluster="stuck", instance="a", pool="worker", node="w2", state="updating"}', values: _x40 1x19}
      # Each node's router waits for its own node, and comes back with it.
      - {series: 'outrigger_collector_success{cluster="sound", instance="a", collector="routers"}', values: 1x59}
      - {series: 'outrigger_collector_success{cluster="sound", instance="a", collector="pools"}', values: 1x59}
      - {series: 'outrigger_router_controllers{cluster="sound", instance="a"}', values: 1x59}
      - {series: 'outrigger_router_pods_wanted{cluster="sound", instance="a", ingresscontroller="default"}', values: 2x59}
      - {series: 'outrigger_router_pods_ready{cluster="sound", instance="a", ingresscontroller="default"}', values: 2 1x17 2 2 1x17 2 2 1x17 2}
      - {series: 'outrigger_router_pods_waiting{cluster="sound", instance="a", ingresscontroller="default", cause="node"}', values: _ 1x17 stale _ 1x17 stale _ 1x17 stale}
      - {series: 'outrigger_pool_node_state{cluster="sound", instance="a", pool="worker", node="w0", state="updating"}', values: 1x19 stale}
      - {series: 'outrigger_pool_node_state{cluster="sound", instance="a", pool="worker", node="w1", state="updating"}', values: _x20 1x19 stale}
      - {series: 'outrigger_pool_node_state{cluster="sound", instance="a", pool="worker", node="w2", state="updating"}', values: _x40 1x19}
    promql_expr_test:
      - {eval_time: 35m, expr: &pending 'group by (cluster) (ALERTS{alertname="OutriggerRoutersPending", alertstate="firing"})', exp_samples: []}
      - {eval_time: 36m, expr: *pending, exp_samples: [{labels: '{cluster="stuck"}', value: 1}]}
      - {eval_time: 58m, expr: *pending, exp_samples: [{labels: '{cluster="stuck"}', value: 1}]}
      - eval_time: 59m
        expr: group by (cluster) (last_over_time(ALERTS{alertname="OutriggerRoutersPending"}[1h]))
        exp_samples: [{labels: '{cluster="stuck"}', value: 1}]
