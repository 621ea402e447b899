rule_files: [../*.yaml]
evaluation_interval: 1m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: nodes that are away from 30m
    interval: 1m
    input_series:
      # The drain itself makes the fault, which outlasts it by 5 minutes.
      - {series: 'outrigger_collector_success{cluster="draining", instance="a", collector="workloads"}', values: 1x120}
      - {series: 'outrigger_workload_forecast_workloads{cluster="draining", instance="a", event="drain", outcome="returns"}', values: 0x120}
      - {series: 'outrigger_workload_forecast_nodes{cluster="draining", instance="a", event="loss"}', values: 2x120}
      - {series: 'outrigger_workload_forecast_nodes{cluster="draining", instance="a", event="drain"}', values: 2x120}
      - {series: 'outrigger_workload_forecast_node_away{cluster="draining", instance="a", node="n2"}', values: _x30 1x39 stale}
      - {series: 'outrigger_workload_forecast_outcome{cluster="draining", instance="a", event="loss", outcome="stops", node="n1", workload="shop/Deployment/web"}', values: _x30 1x44 stale}
      - {series: 'outrigger_workload_forecast_outcome{cluster="draining", instance="a", event="drain", outcome="blocks", node="n1", workload="shop/Deployment/web"}', values: _x30 1x44 stale}
      # The workload is down during the drain, and so has nothing to lose.
      - {series: 'outrigger_collector_success{cluster="firing", instance="a", collector="workloads"}', values: 1x120}
      - {series: 'outrigger_workload_forecast_workloads{cluster="firing", instance="a", event="drain", outcome="returns"}', values: 0x120}
      - {series: 'outrigger_workload_forecast_nodes{cluster="firing", instance="a", event="loss"}', values: 2x120}
      - {series: 'outrigger_workload_forecast_nodes{cluster="firing", instance="a", event="drain"}', values: 2x120}
      - {series: 'outrigger_workload_forecast_node_away{cluster="firing", instance="a", node="n2"}', values: _x30 1x39 stale}
      - {series: 'outrigger_workload_forecast_outcome{cluster="firing", instance="a", event="loss", outcome="stops", node="n1", workload="shop/Deployment/web"}', values: 1x29 stale _x44 1x45}
      - {series: 'outrigger_collector_success{cluster="dead", instance="a", collector="workloads"}', values: 1x120}
      - {series: 'outrigger_workload_forecast_workloads{cluster="dead", instance="a", event="drain", outcome="returns"}', values: 0x120}
      - {series: 'outrigger_workload_forecast_nodes{cluster="dead", instance="a", event="loss"}', values: 2x120}
      - {series: 'outrigger_workload_forecast_nodes{cluster="dead", instance="a", event="drain"}', values: 2x120}
      - {series: 'outrigger_workload_forecast_node_away{cluster="dead", instance="a", node="n2"}', values: _x30 1x90}
      - {series: 'outrigger_workload_forecast_outcome{cluster="dead", instance="a", event="loss", outcome="stops", node="n1", workload="shop/Deployment/web"}', values: _x30 1x90}
      - {series: 'outrigger_collector_success{cluster="mended", instance="a", collector="workloads"}', values: 1x120}
      - {series: 'outrigger_workload_forecast_workloads{cluster="mended", instance="a", event="drain", outcome="returns"}', values: 0x120}
      - {series: 'outrigger_workload_forecast_nodes{cluster="mended", instance="a", event="loss"}', values: 2x120}
      - {series: 'outrigger_workload_forecast_nodes{cluster="mended", instance="a", event="drain"}', values: 2x120}
      - {series: 'outrigger_workload_forecast_node_away{cluster="mended", instance="a", node="n2"}', values: _x30 1x90}
      - {series: 'outrigger_workload_forecast_outcome{cluster="mended", instance="a", event="drain", outcome="blocks", node="n1", workload="shop/Deployment/web"}', values: 1x39 stale}
      - {series: 'outrigger_collector_success{cluster="blind", instance="a", collector="workloads"}', values: 1x29 0x90}
      - {series: 'outrigger_workload_forecast_workloads{cluster="blind", instance="a", event="drain", outcome="returns"}', values: 0x120}
      - {series: 'outrigger_workload_forecast_nodes{cluster="blind", instance="a", event="loss"}', values: 2x120}
      - {series: 'outrigger_workload_forecast_nodes{cluster="blind", instance="a", event="drain"}', values: 2x120}
      - {series: 'outrigger_workload_forecast_outcome{cluster="blind", instance="a", event="loss", outcome="stops", node="n1", workload="shop/Deployment/web"}', values: 1x29 stale}
      # One node is drained twice, and the second time the exporter cannot see for 35 minutes.
      - {series: 'outrigger_collector_success{cluster="twice", instance="a", collector="workloads"}', values: 1x74 0x34 1x10}
      - {series: 'outrigger_workload_forecast_node_away{cluster="twice", instance="a", node="n2"}', values: 1x29 stale _x29 1x14 stale}
      - {series: 'outrigger_workload_forecast_outcome{cluster="twice", instance="a", event="loss", outcome="stops", node="n1"}', values: 1x29 stale _x29 1x14 stale}
    promql_expr_test:
      - {eval_time: 105m, expr: 'ALERTS{cluster="twice", alertname="OutriggerWorkloadWouldStop"}', exp_samples: []}
      - eval_time: 50m
        expr: 'group by (cluster, alertname) (ALERTS{alertstate="firing", alertname=~".+Would.+"})'
        exp_samples:
          - {labels: '{cluster="firing", alertname="OutriggerWorkloadWouldStop"}', value: 1}
          - {labels: '{cluster="mended", alertname="OutriggerDrainWouldBlock"}', value: 1}
          - {labels: '{cluster="blind", alertname="OutriggerWorkloadWouldStop"}', value: 1}
      - eval_time: 70m
        expr: 'group by (cluster, alertname) (ALERTS{alertstate="firing", alertname=~".+Would.+"})'
        exp_samples:
          - {labels: '{cluster="firing", alertname="OutriggerWorkloadWouldStop"}', value: 1}
          - {labels: '{cluster="mended", alertname="OutriggerDrainWouldBlock"}', value: 1}
          - {labels: '{cluster="blind", alertname="OutriggerWorkloadWouldStop"}', value: 1}
      - eval_time: 80m
        expr: 'group by (cluster, alertname) (ALERTS{alertstate="firing", alertname=~".+Would.+"})'
        exp_samples:
          - {labels: '{cluster="firing", alertname="OutriggerWorkloadWouldStop"}', value: 1}
          - {labels: '{cluster="mended", alertname="OutriggerDrainWouldBlock"}', value: 1}
          - {labels: '{cluster="blind", alertname="OutriggerWorkloadWouldStop"}', value: 1}
      - eval_time: 2h
        expr: 'group by (cluster, alertname) (ALERTS{alertstate="firing", alertname=~".+Would.+"})'
        exp_samples:
          - {labels: '{cluster="firing", alertname="OutriggerWorkloadWouldStop"}', value: 1}
          - {labels: '{cluster="dead", alertname="OutriggerWorkloadWouldStop"}', value: 1}
          - {labels: '{cluster="blind", alertname="OutriggerWorkloadWouldStop"}', value: 1}
