apiVersion: v1
kind: Namespace
metadata:
  name: outrigger
  labels:
    pod-security.kubernetes.io/enforce: privileged
# Generated from deploy/chart by `make generate`. DO NOT EDIT.
---
# Source: outrigger/templates/services.yaml
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: outrigger-exporter
  namespace: "outrigger"
  labels:
    app.kubernetes.io/component: exporter
    app.kubernetes.io/name: outrigger
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: outrigger
      app.kubernetes.io/component: exporter
  policyTypes: [Ingress]
  ingress:
    - ports:
        - {port: 9790, protocol: TCP}
      from:
        - namespaceSelector:
            matchExpressions:
              - {key: kubernetes.io/metadata.name, operator: In, values: ["openshift-monitoring","openshift-user-workload-monitoring"]}
---
# Source: outrigger/templates/services.yaml
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: outrigger-pacemaker
  namespace: "outrigger"
  labels:
    app.kubernetes.io/component: pacemaker
    app.kubernetes.io/name: outrigger
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: outrigger
      app.kubernetes.io/component: pacemaker
  policyTypes: [Ingress]
  ingress:
    - ports:
        - {port: 9790, protocol: TCP}
      from:
        - namespaceSelector:
            matchExpressions:
              - {key: kubernetes.io/metadata.name, operator: In, values: ["openshift-monitoring","openshift-user-workload-monitoring"]}
---
# Source: outrigger/templates/services.yaml
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: outrigger-remediator
  namespace: "outrigger"
  labels:
    app.kubernetes.io/component: remediator
    app.kubernetes.io/name: outrigger
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: outrigger
      app.kubernetes.io/component: remediator
  policyTypes: [Ingress]
  ingress:
    - ports:
        - {port: 9791, protocol: TCP}
      from:
        - namespaceSelector:
            matchExpressions:
              - {key: kubernetes.io/metadata.name, operator: In, values: ["openshift-monitoring","openshift-user-workload-monitoring"]}

---
# Source: outrigger/templates/exporter.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  name: outrigger-exporter
  namespace: "outrigger"
  labels:
    app.kubernetes.io/component: exporter
    app.kubernetes.io/name: outrigger
---
# Source: outrigger/templates/pacemaker.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  name: outrigger-pacemaker
  namespace: "outrigger"
  labels:
    app.kubernetes.io/component: pacemaker
    app.kubernetes.io/name: outrigger
---
# Source: outrigger/templates/remediator.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  name: outrigger-remediator
  namespace: "outrigger"
  labels:
    app.kubernetes.io/component: remediator
    app.kubernetes.io/name: outrigger
---
# Source: outrigger/templates/console.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: outrigger-console-pacemaker
  namespace: openshift-config-managed
  labels:
    app.kubernetes.io/component: dashboards
    app.kubernetes.io/name: outrigger
    console.openshift.io/dashboard: "true"
data:
  # The console reads only the first key.
  pacemaker.json: |
    {"title":"Outrigger / Pacemaker","tags":["outrigger"],"rows":[{"showTitle":false,"panels":[{"id":1,"title":"Can lose a node","type":"singlestat","span":4,"targets":[{"refId":"A","expr":"max(2 * group by (cluster) ((outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster) ((label_replace(outrigger:collector_exporters{collector=\"pacemaker\"}, \"name\", \"pacemaker\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"nodes\"}, \"name\", \"control-plane\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"workloads\"}, \"name\", \"workloads\", \"\", \"\")) unless on (cluster, name) ((outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60) or (outrigger:condition_exempt{condition=\"FailoverReady\"} and timestamp(outrigger:condition_exempt{condition=\"FailoverReady\"}) \u003e time() - 2 * 60)) or label_replace((group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0) or count by (cluster) (group by (cluster, collector) (outrigger:collector_exporters)) \u003c max by (cluster) (max_over_time(outrigger:site_collectors[1d])), \"name\", \"(the site)\", \"\", \"\"))\nor 0 * group by (cluster) ((outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60))) or 3 * group((outrigger:condition_exempt{condition=\"FailoverReady\"} and timestamp(outrigger:condition_exempt{condition=\"FailoverReady\"}) \u003e time() - 2 * 60))"}],"decimals":0,"valueMaps":[{"op":"=","value":"null","text":"No data"},{"op":"=","value":"0","text":"Yes"},{"op":"=","value":"1","text":"Unknown"},{"op":"=","value":"2","text":"⚠ No"},{"op":"=","value":"3","text":"Does not apply"}],"options":{"fieldOptions":{"thresholds":[{"value":-0.5,"color":"green"},{"value":0.5,"color":"#8e8e8e"},{"value":1.5,"color":"red"},{"value":2.5,"color":"#8e8e8e"}]}}},{"id":2,"title":"Degraded","type":"singlestat","span":4,"targets":[{"refId":"A","expr":"max(2 * group by (cluster) ((outrigger:condition{name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}) \u003e time() - 2 * 60) == 1)\nor 1 * group by (cluster) ((label_replace(outrigger:collector_exporters{collector=\"pacemaker\"}, \"name\", \"pacemaker\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"nodes\"}, \"name\", \"control-plane\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"pools\"}, \"name\", \"machine-config\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"routers\"}, \"name\", \"ingress\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"operators\"}, \"name\", \"operators\", \"\", \"\")) unless on (cluster, name) ((outrigger:condition{name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}) \u003e time() - 2 * 60)) or label_replace((group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0) or count by (cluster) (group by (cluster, collector) (outrigger:collector_exporters)) \u003c max by (cluster) (max_over_time(outrigger:site_collectors[1d])), \"name\", \"(the site)\", \"\", \"\"))\nor 0 * group by (cluster) ((outrigger:condition{name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}) \u003e time() - 2 * 60)))"}],"decimals":0,"valueMaps":[{"op":"=","value":"null","text":"No data"},{"op":"=","value":"0","text":"No"},{"op":"=","value":"1","text":"Unknown"},{"op":"=","value":"2","text":"⚠ Yes"}],"options":{"fieldOptions":{"thresholds":[{"value":-0.5,"color":"green"},{"value":0.5,"color":"#8e8e8e"},{"value":1.5,"color":"red"}]}}},{"id":3,"title":"May upgrade","type":"singlestat","span":4,"targets":[{"refId":"A","expr":"max(2 * group by (cluster) ((outrigger:condition{name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators|workloads\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators|workloads\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster) ((label_replace(outrigger:collector_exporters{collector=\"pacemaker\"}, \"name\", \"pacemaker\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"nodes\"}, \"name\", \"control-plane\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"pools\"}, \"name\", \"machine-config\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"nodes\"}, \"name\", \"nodes\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"routers\"}, \"name\", \"ingress\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"operators\"}, \"name\", \"operators\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"workloads\"}, \"name\", \"workloads\", \"\", \"\")) unless on (cluster, name) ((outrigger:condition{name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators|workloads\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators|workloads\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60)) or label_replace((group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0) or count by (cluster) (group by (cluster, collector) (outrigger:collector_exporters)) \u003c max by (cluster) (max_over_time(outrigger:site_collectors[1d])), \"name\", \"(the site)\", \"\", \"\"))\nor 0 * group by (cluster) ((outrigger:condition{name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators|workloads\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators|workloads\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60)))"}],"decimals":0,"valueMaps":[{"op":"=","value":"null","text":"No data"},{"op":"=","value":"0","text":"Yes"},{"op":"=","value":"1","text":"Unknown"},{"op":"=","value":"2","text":"⚠ No"}],"options":{"fieldOptions":{"thresholds":[{"value":-0.5,"color":"green"},{"value":0.5,"color":"#8e8e8e"},{"value":1.5,"color":"orange"}]}}},{"id":4,"title":"What is wrong","type":"table","span":12,"targets":[{"refId":"A","expr":"max by (cluster, state, what, step) (label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_join(label_join(label_replace(label_replace(clamp_min(time() - (outrigger:workload_down_since_timestamp_seconds and timestamp(outrigger:workload_down_since_timestamp_seconds) \u003e time() - 2 * 60), 1), \"reason\", \"WorkloadDown\", \"\", \"\"), \"state\", \"Application down\", \"\", \"\") or (label_replace(clamp_min(time() - (outrigger:fault_since_timestamp_seconds{condition=\"Degraded\"} and timestamp(outrigger:fault_since_timestamp_seconds{condition=\"Degraded\"}) \u003e time() - 2 * 60), 1) or on (cluster, name, reason) 0 * ((outrigger:condition{condition=\"Degraded\"} and timestamp(outrigger:condition{condition=\"Degraded\"}) \u003e time() - 2 * 60) == 1), \"state\", \"Degraded\", \"\", \"\") or ignoring (condition, state, precision) label_replace(clamp_min(time() - (outrigger:fault_since_timestamp_seconds{condition=\"FailoverReady\"} and timestamp(outrigger:fault_since_timestamp_seconds{condition=\"FailoverReady\"}) \u003e time() - 2 * 60), 1) or on (cluster, name, reason) 0 * ((outrigger:condition{condition=\"FailoverReady\"} and timestamp(outrigger:condition{condition=\"FailoverReady\"}) \u003e time() - 2 * 60) == 0), \"state\", \"No failover\", \"\", \"\") or ignoring (condition, state, precision) label_replace(clamp_min(time() - (outrigger:fault_since_timestamp_seconds{condition=\"Upgradeable\"} and timestamp(outrigger:fault_since_timestamp_seconds{condition=\"Upgradeable\"}) \u003e time() - 2 * 60), 1) or on (cluster, name, reason) 0 * ((outrigger:condition{condition=\"Upgradeable\"} and timestamp(outrigger:condition{condition=\"Upgradeable\"}) \u003e time() - 2 * 60) == 0), \"state\", \"No upgrade\", \"\", \"\")) unless on (reason) outrigger:condition{reason=~\"PacemakerDegraded|ControlPlaneDegraded|IngressDegraded\"} or label_replace(label_replace((outrigger:condition_evidence and timestamp(outrigger:condition_evidence) \u003e time() - 2 * 60) == 0 unless on (cluster, name, condition) (outrigger:condition and timestamp(outrigger:condition) \u003e time() - 2 * 60), \"reason\", \"EvidenceMissing\", \"\", \"\") or label_replace((clamp_min(time() - outrigger:site_silent_since_timestamp_seconds \u003e= 0, 1) and on (cluster) (group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0) or on (cluster) 0 * (group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0)), \"reason\", \"SiteSilent\", \"\", \"\"), \"state\", \"Unknown\", \"\", \"\"), \"k\", \";\", \"reason\", \"node\", \"resource\", \"device\", \"phase\", \"pool\", \"cause\", \"ingresscontroller\", \"operator\", \"workload\", \"alert\", \"evidence\", \"name\"), \"w\", \" \", \"reason\", \"node\", \"resource\", \"device\", \"phase\", \"pool\", \"cause\", \"ingresscontroller\", \"operator\", \"workload\", \"alert\", \"evidence\", \"name\"),\"w\",\"=Pacemaker's status cannot be read;systemctl status pacemaker corosync\",\"k\",\"StatusStale;.*\"),\"w\",\"=Two nodes each act as Pacemaker's coordinator;corosync-cfgtool -s\",\"k\",\"SplitBrain;.*\"),\"w\",\"=Fencing of $1 failed;stonith_admin --history $1 --verbose\",\"k\",\"FencingFailed;(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=Pacemaker has no quorum;corosync-quorumtool -s\",\"k\",\"NoQuorum;.*\"),\"w\",\"=Node $1 is lost, and not yet fenced;stonith_admin --history $1 --verbose\",\"k\",\"NodeUnclean;(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=Service $1 is down;crm_mon --one-shot --inactive --failcounts --show-detail\",\"k\",\"ServiceDown;(?:[^;]*;){1}([^;]+);.*\"),\"w\",\"=Node $1 is offline in Pacemaker;stonith_admin --history $1 --verbose\",\"k\",\"NodeOffline;(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=Pacemaker is in maintenance mode, and recovers nothing;crm_mon --one-shot | grep 'Last change'\",\"k\",\"InMaintenance;.*\"),\"w\",\"=Node $1 is in standby or maintenance, or is joining or leaving;crm_mon --one-shot --inactive --failcounts --show-detail\",\"k\",\"NodeOutOfService;([^;]+);.*\"),\"w\",\"=Fencing is off, or has no device;crm_mon --one-shot --inactive\",\"k\",\"FencingUnavailable;.*\"),\"w\",\"=Node $1 cannot be fenced;crm_mon --one-shot --inactive\",\"k\",\"FencingUnavailable;([^;]+);.*\"),\"w\",\"=A timeout is too short for SBD;cibadmin --query --scope crm_config | grep -E '(stonith|fencing)-(watchdog-)?timeout'\",\"k\",\"SBDTimeoutTooShort;.*\"),\"w\",\"=Resource $1 is not healthy;crm_mon --one-shot --inactive --failcounts --show-detail\",\"k\",\"ResourceUnhealthy;(?:[^;]*;){1}([^;]+);.*\"),\"w\",\"=Resource $2 is not healthy on $1;crm_mon --one-shot --inactive --failcounts --show-detail\",\"k\",\"ResourceUnhealthy;([^;]+);([^;]+);.*\"),\"w\",\"=An etcd member is still recovering;crm_attribute --query --name learner_node\",\"k\",\"EtcdRecovering;.*\"),\"w\",\"=The etcd member on $1 is still recovering;crm_attribute --query --name learner_node\",\"k\",\"EtcdRecovering;([^;]+);.*\"),\"w\",\"=Quorum would be lost with one node;corosync-quorumtool -s\",\"k\",\"QuorumWouldBeLost;.*\"),\"w\",\"=Quorum would be lost with $1;corosync-quorumtool -s\",\"k\",\"QuorumWouldBeLost;([^;]+);.*\"),\"w\",\"=Resource $2 would stop if $1 failed;crm_mon --one-shot --inactive --include=bans,failcounts,attributes\",\"k\",\"ResourceWouldStop;([^;]+);([^;]+);.*\"),\"w\",\"=Control-plane node $1 is not Ready;kubectl describe node $1\",\"k\",\"NodeNotReady;(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=Two-node setup failed;kubectl get jobs --all-namespaces --field-selector status.successful=0\",\"k\",\"SetupFailed;.*\"),\"w\",\"=Two-node setup failed in its $1 phase;kubectl get jobs --all-namespaces --field-selector status.successful=0\",\"k\",\"SetupFailed;(?:[^;]*;){3}([^;]+);.*\"),\"w\",\"=Pool $1 is degraded;oc describe machineconfigpool $1\",\"k\",\"DegradedPool;(?:[^;]*;){4}(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=Ingress controller $1 has no Ready router;kubectl get deployments,daemonsets,pods -o wide --all-namespaces\",\"k\",\"RoutersUnavailable;(?:[^;]*;){6}([^;]+);.*\"),\"w\",\"=A router of ingress controller $1 does not become Ready;kubectl get pods -o wide --all-namespaces\",\"k\",\"RoutersPending;(?:[^;]*;){6}([^;]+);.*\"),\"w\",\"=Routers of ingress controller $2 share node $1;kubectl get pods -o wide --all-namespaces\",\"k\",\"RoutersColocated;([^;]+);(?:[^;]*;){5}([^;]+);.*\"),\"w\",\"=Operator $1 is not Available;oc describe clusteroperator $1\",\"k\",\"OperatorUnavailable;(?:[^;]*;){7}(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=Operator $1 is Degraded;oc describe clusteroperator $1\",\"k\",\"OperatorDegraded;(?:[^;]*;){7}(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=The image build of pool $1 was interrupted;oc get machineosbuilds\",\"k\",\"InterruptedBuild;(?:[^;]*;){4}([^;]+);.*\"),\"w\",\"=An update of pool $2 would stall, because $1 is unavailable;oc describe node $1\",\"k\",\"RolloutWouldStall;(\\\\w[\\\\w.-]*);(?:[^;]*;){3}([^;]+);.*\"),\"w\",\"=An update of pool $2 would stall, because the remediator has cordoned $1 for the alert $3;oc describe node $1\",\"k\",\"RolloutWouldStall;(\\\\w[\\\\w.-]*);(?:[^;]*;){3}([^;]+);(?:[^;]*;){4}([^;]+);.*\"),\"w\",\"=The kubelet on $1 is too old for the next release;oc get machineconfigpools -o custom-columns=:metadata.name,:spec.paused\",\"k\",\"KubeletSkew;([^;]+);.*\"),\"w\",\"=Operator $1 forbids an upgrade;oc describe clusteroperator $1\",\"k\",\"OperatorNotUpgradeable;(?:[^;]*;){7}(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=OpenShift refuses a minor upgrade;oc adm upgrade\",\"k\",\"ClusterVersionNotUpgradeable;.*\"),\"w\",\"=OpenShift refuses a minor upgrade, for the reason $1;oc adm upgrade\",\"k\",\"ClusterVersionNotUpgradeable;(?:[^;]*;){5}([^;]+);.*\"),\"w\",\"=Workloads would block the drain of a node;kubectl get poddisruptionbudgets --all-namespaces\",\"k\",\"DrainWouldBlock;.*\"),\"w\",\"=Workloads would block the drain of $1;kubectl get poddisruptionbudgets --all-namespaces\",\"k\",\"DrainWouldBlock;([^;]+);.*\"),\"w\",\"=Workload $2 would block the drain of $1;kubectl get poddisruptionbudgets --all-namespaces\",\"k\",\"DrainWouldBlock;([^;]+);(?:[^;]*;){7}([^;]+);.*\"),\"w\",\"=Workloads would stop with one node;kubectl get pods --all-namespaces -o wide\",\"k\",\"WorkloadWouldStop;.*\"),\"w\",\"=Workloads would stop with $1;kubectl get pods --all-namespaces -o wide\",\"k\",\"WorkloadWouldStop;([^;]+);.*\"),\"w\",\"=Workload $2 would stop with $1;kubectl get pods --all-namespaces -o wide\",\"k\",\"WorkloadWouldStop;([^;]+);(?:[^;]*;){7}([^;]+);.*\"),\"w\",\"=Pacemaker has the wrong number of members;crm_node --list\",\"k\",\"NodeCountMismatch;(?:[^;]*;){11}pacemaker.*\"),\"w\",\"=The control plane has the wrong number of nodes;kubectl get nodes\",\"k\",\"NodeCountMismatch;(?:[^;]*;){11}control-plane.*\"),\"w\",\"=The control plane would stop with $1;kubectl get nodes\",\"k\",\"QuorumWouldBeLost;([^;]+);(?:[^;]*;){10}control-plane.*\"),\"w\",\"=Workload $2 stopped with $1;kubectl get pods --all-namespaces --field-selector=spec.nodeName=$1\",\"k\",\"WorkloadDown;(\\\\w[\\\\w.-]*);(?:[^;]*;){7}([^;]+);.*\"),\"w\",\"=Evidence is missing: $1;outrigger check\",\"k\",\"EvidenceMissing;(?:[^;]*;){10}([^;]+);.*\"),\"w\",\"=No exporter reports;outrigger doctor\",\"k\",\"SiteSilent;.*\"), \"what\", \"$1\", \"w\", \"=?([^;]*).*\"), \"step\", \"$1\", \"w\", \"=.*;(.*)\"))"}],"styles":[{"pattern":"state","alias":"State","type":"string"},{"pattern":"what","alias":"What is wrong","type":"string"},{"pattern":"Value #A","alias":"For at least","type":"number","unit":"s","decimals":0},{"pattern":"step","alias":"First step","type":"string"}]},{"id":5,"title":"Firing alerts","type":"table","span":7,"targets":[{"refId":"A","expr":"group by (cluster, severity, alertname, raised) (label_replace((ALERTS{alertname=~\"Outrigger.+\", alertname!=\"OutriggerHeartbeat\", alertstate=\"firing\"} and timestamp(ALERTS{alertname=~\"Outrigger.+\", alertname!=\"OutriggerHeartbeat\", alertstate=\"firing\"}) \u003e time() - 2 * 60), \"raised\", \"here\", \"\", \"\") or on (cluster, alertname) label_replace((outrigger:site_alerts and timestamp(outrigger:site_alerts) \u003e time() - 2 * 60), \"raised\", \"at the site\", \"\", \"\"))"}],"styles":[{"pattern":"severity","alias":"severity","type":"string"},{"pattern":"alertname","alias":"alertname","type":"string"},{"pattern":"raised","alias":"raised","type":"string"}]},{"id":6,"title":"Layers judged","type":"table","span":5,"targets":[{"refId":"A","expr":"label_replace(label_replace(label_replace(label_replace(count_values without () (\"state\", max by (cluster, name) (3 * group by (cluster, name) (label_replace(outrigger:collector_exporters{collector=\"nodes\"} or (outrigger_pacemaker_info{profile=\"two-node\"} and timestamp(outrigger_pacemaker_info{profile=\"two-node\"}) \u003e time() - 2 * 60), \"name\", \"workloads\", \"\", \"\") unless on (cluster) (label_replace(outrigger:collector_exporters{collector=\"workloads\"}, \"name\", \"workloads\", \"\", \"\")))\nor 2 * group by (cluster, name) ((outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster, name) ((label_replace(outrigger:collector_exporters{collector=\"pacemaker\"}, \"name\", \"pacemaker\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"nodes\"}, \"name\", \"control-plane\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"workloads\"}, \"name\", \"workloads\", \"\", \"\")) unless on (cluster, name) ((outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60) or (outrigger:condition_exempt{condition=\"FailoverReady\"} and timestamp(outrigger:condition_exempt{condition=\"FailoverReady\"}) \u003e time() - 2 * 60)) or label_replace((group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0) or count by (cluster) (group by (cluster, collector) (outrigger:collector_exporters)) \u003c max by (cluster) (max_over_time(outrigger:site_collectors[1d])), \"name\", \"(the site)\", \"\", \"\"))\nor 0 * group by (cluster, name) ((outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60)))), \"state\", \"Yes\", \"state\", \"0\"), \"state\", \"Unknown\", \"state\", \"1\"), \"state\", \"⚠ No\", \"state\", \"2\"), \"state\", \"Not judged\", \"state\", \"3\")"}],"styles":[{"pattern":"name","alias":"name","type":"string"},{"pattern":"state","alias":"Can lose a node","type":"string"}]},{"id":7,"title":"Could lose a node","type":"graph","span":12,"targets":[{"refId":"A","expr":"label_replace(label_replace(label_replace(count_values without () (\"state\", 2 * group by (cluster) (min_over_time(outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"}[$__rate_interval]) == 0)\nor 1 * group by (cluster) ((label_replace(outrigger:collector_exporters{collector=\"pacemaker\"}, \"name\", \"pacemaker\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"nodes\"}, \"name\", \"control-plane\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"workloads\"}, \"name\", \"workloads\", \"\", \"\")) unless on (cluster, name) (min_over_time(outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"}[$__rate_interval]) or (outrigger:condition_exempt{condition=\"FailoverReady\"} and timestamp(outrigger:condition_exempt{condition=\"FailoverReady\"}) \u003e time() - 2 * 60)) or label_replace((group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0), \"name\", \"(the site)\", \"\", \"\"))\nor 0 * group by (cluster) (min_over_time(outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"}[$__rate_interval]))), \"state\", \"Yes\", \"state\", \"0\"), \"state\", \"Unknown\", \"state\", \"1\"), \"state\", \"⚠ No\", \"state\", \"2\")","legendFormat":"{{state}}"}],"stack":true,"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":8,"title":"Services","type":"graph","span":6,"targets":[{"refId":"A","expr":"label_replace(label_replace(label_replace(count_values without () (\"state\", 2 * group by (cluster, resource) (min_over_time(outrigger:service_up[$__rate_interval]) == 0)\nor 1 * group by (cluster, resource) (max_over_time(outrigger:service_excused[$__rate_interval]))\nor 0 * group by (cluster, resource) (min_over_time(outrigger:service_up[$__rate_interval]) == 1)), \"state\", \"Up\", \"state\", \"0\"), \"state\", \"Excused\", \"state\", \"1\"), \"state\", \"Down\", \"state\", \"2\")","legendFormat":"{{resource}} {{state}}"}],"stack":true,"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":9,"title":"Where services run","type":"graph","span":6,"targets":[{"refId":"A","expr":"label_replace(count_values without () (\"state\", 0 * group by (cluster, resource, node) (max_over_time(outrigger_pacemaker_service_serving[$__rate_interval]) \u003e 0 and on (cluster, instance) max_over_time(outrigger:collector_view{collector=\"pacemaker\"}[$__rate_interval]))), \"state\", \"Serving\", \"state\", \"0\")","legendFormat":"{{resource}} {{node}} {{state}}"}],"stack":true,"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":10,"title":"If this node fails","type":"table","span":12,"targets":[{"refId":"A","expr":"group by (cluster, node, resource, role, outcome, survivor, cause, object) ((label_replace((outrigger_pacemaker_forecast_stop_cause and timestamp(outrigger_pacemaker_forecast_stop_cause) \u003e time() - 2 * 60), \"outcome\", \"STOPS\", \"\", \"\") or on (cluster, node, resource, role) label_replace((outrigger_pacemaker_forecast_resource_stops and timestamp(outrigger_pacemaker_forecast_resource_stops) \u003e time() - 2 * 60), \"outcome\", \"STOPS\", \"\", \"\")) or label_replace((outrigger_pacemaker_forecast_resource_excused and timestamp(outrigger_pacemaker_forecast_resource_excused) \u003e time() - 2 * 60), \"outcome\", \"stops, as expected\", \"\", \"\") or label_replace((outrigger_pacemaker_forecast_resource_moves and timestamp(outrigger_pacemaker_forecast_resource_moves) \u003e time() - 2 * 60), \"outcome\", \"moves\", \"\", \"\"))"}],"styles":[{"pattern":"node","alias":"node","type":"string"},{"pattern":"resource","alias":"resource","type":"string"},{"pattern":"role","alias":"role","type":"string"},{"pattern":"outcome","alias":"outcome","type":"string"},{"pattern":"survivor","alias":"survivor","type":"string"},{"pattern":"cause","alias":"cause","type":"string"},{"pattern":"object","alias":"object","type":"string"}]},{"id":11,"title":"Forecast","type":"graph","span":6,"targets":[{"refId":"A","expr":"label_replace(label_replace(count_values without () (\"state\", 1 * group by (cluster, instance) (max_over_time(outrigger_pacemaker_forecast_success[$__rate_interval]) == 0)\nor 0 * group by (cluster, instance) (max_over_time(outrigger_pacemaker_forecast_success[$__rate_interval]) == 1)), \"state\", \"Current\", \"state\", \"0\"), \"state\", \"None for a while\", \"state\", \"1\")","legendFormat":"{{instance}} {{state}}"}],"stack":true,"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":12,"title":"Node health","type":"graph","span":6,"targets":[{"refId":"A","expr":"label_replace(label_replace(label_replace(count_values without () (\"state\", 2 * group by (cluster, node) (max_over_time(outrigger_pacemaker_node_health{health=\"red\"}[$__rate_interval]) == 1 and on (cluster, instance) max_over_time(outrigger:collector_view{collector=\"pacemaker\"}[$__rate_interval]))\nor 1 * group by (cluster, node) (max_over_time(outrigger_pacemaker_node_health{health=\"yellow\"}[$__rate_interval]) == 1 and on (cluster, instance) max_over_time(outrigger:collector_view{collector=\"pacemaker\"}[$__rate_interval]))\nor 0 * group by (cluster, node) (max_over_time(outrigger_pacemaker_node_health{health=\"green\"}[$__rate_interval]) == 1 and on (cluster, instance) max_over_time(outrigger:collector_view{collector=\"pacemaker\"}[$__rate_interval]))), \"state\", \"Green\", \"state\", \"0\"), \"state\", \"Yellow\", \"state\", \"1\"), \"state\", \"Red\", \"state\", \"2\")","legendFormat":"{{node}} {{state}}"}],"stack":true,"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":13,"title":"Configuration risks","type":"table","span":6,"targets":[{"refId":"A","expr":"group by (cluster, level, check, object, cause, detail) ((outrigger_pacemaker_risk and timestamp(outrigger_pacemaker_risk) \u003e time() - 2 * 60))"}],"styles":[{"pattern":"level","alias":"level","type":"string"},{"pattern":"check","alias":"check","type":"string"},{"pattern":"object","alias":"object","type":"string"},{"pattern":"cause","alias":"cause","type":"string"},{"pattern":"detail","alias":"detail","type":"string"}]},{"id":14,"title":"Accepted risks","type":"table","span":6,"targets":[{"refId":"A","expr":"group by (cluster, level, check, object, cause, detail) ((outrigger_pacemaker_risk_accepted and timestamp(outrigger_pacemaker_risk_accepted) \u003e time() - 2 * 60))"}],"styles":[{"pattern":"level","alias":"level","type":"string"},{"pattern":"check","alias":"check","type":"string"},{"pattern":"object","alias":"object","type":"string"},{"pattern":"cause","alias":"cause","type":"string"},{"pattern":"detail","alias":"detail","type":"string"}]},{"id":15,"title":"Nodes","type":"graph","span":6,"targets":[{"refId":"A","expr":"label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(count_values without () (\"state\", 5 * group by (cluster, node) (max_over_time(outrigger_pacemaker_node_status{status=\"unclean\"}[$__rate_interval]) == 1 and on (cluster, instance) max_over_time(outrigger:collector_view{collector=\"pacemaker\"}[$__rate_interval]))\nor 4 * group by (cluster, node) (max_over_time(outrigger_pacemaker_node_status{status=\"pending\"}[$__rate_interval]) == 1 and on (cluster, instance) max_over_time(outrigger:collector_view{collector=\"pacemaker\"}[$__rate_interval]))\nor 3 * group by (cluster, node) (min_over_time(outrigger_pacemaker_node_status{status=\"online\"}[$__rate_interval]) == 0 and on (cluster, instance) max_over_time(outrigger:collector_view{collector=\"pacemaker\"}[$__rate_interval]))\nor 2 * group by (cluster, node) (max_over_time(outrigger_pacemaker_node_status{status=\"maintenance\"}[$__rate_interval]) == 1 and on (cluster, instance) max_over_time(outrigger:collector_view{collector=\"pacemaker\"}[$__rate_interval]))\nor 1 * group by (cluster, node) (max_over_time(outrigger_pacemaker_node_status{status=\"standby\"}[$__rate_interval]) == 1 and on (cluster, instance) max_over_time(outrigger:collector_view{collector=\"pacemaker\"}[$__rate_interval]))\nor 0 * group by (cluster, node) (max_over_time(outrigger_pacemaker_node_status{status=\"online\"}[$__rate_interval]) == 1 and on (cluster, instance) max_over_time(outrigger:collector_view{collector=\"pacemaker\"}[$__rate_interval]))), \"state\", \"Online\", \"state\", \"0\"), \"state\", \"Standby\", \"state\", \"1\"), \"state\", \"Maintenance\", \"state\", \"2\"), \"state\", \"Offline\", \"state\", \"3\"), \"state\", \"Pending\", \"state\", \"4\"), \"state\", \"Unclean\", \"state\", \"5\")","legendFormat":"{{node}} {{state}}"}],"stack":true,"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":16,"title":"Cluster","type":"graph","span":6,"targets":[{"refId":"A","expr":"label_replace(label_replace(label_replace(label_replace(count_values without () (\"state\", 3 * group by (cluster) (min_over_time(outrigger_pacemaker_quorate[$__rate_interval]) == 0 and on (cluster, instance) max_over_time(outrigger:collector_view{collector=\"pacemaker\"}[$__rate_interval]))\nor 2 * group by (cluster) (min_over_time(outrigger_pacemaker_option_enabled{option=\"fencing\"}[$__rate_interval]) == 0 and on (cluster, instance) max_over_time(outrigger:collector_view{collector=\"pacemaker\"}[$__rate_interval]))\nor 1 * group by (cluster) (max_over_time(outrigger_pacemaker_option_enabled{option=\"maintenance_mode\"}[$__rate_interval]) == 1 and on (cluster, instance) max_over_time(outrigger:collector_view{collector=\"pacemaker\"}[$__rate_interval]))\nor 0 * group by (cluster) (min_over_time(outrigger_pacemaker_quorate[$__rate_interval]) == 1 and on (cluster, instance) max_over_time(outrigger:collector_view{collector=\"pacemaker\"}[$__rate_interval]))), \"state\", \"Quorate\", \"state\", \"0\"), \"state\", \"Maintenance mode\", \"state\", \"1\"), \"state\", \"Fencing disabled\", \"state\", \"2\"), \"state\", \"No quorum\", \"state\", \"3\")","legendFormat":"{{state}}"}],"stack":true,"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":17,"title":"Resources","type":"graph","span":6,"targets":[{"refId":"A","expr":"label_replace(label_replace(label_replace(label_replace(label_replace(count_values without () (\"state\", 4 * group by (cluster, resource) (max_over_time(outrigger_pacemaker_resource_instances{state=\"failed\"}[$__rate_interval]) \u003e 0 and on (cluster, instance) max_over_time(outrigger:collector_view{collector=\"pacemaker\"}[$__rate_interval]))\nor 3 * group by (cluster, resource) (max_over_time(outrigger_pacemaker_resource_instances{state=\"lost\"}[$__rate_interval]) \u003e 0 and on (cluster, instance) max_over_time(outrigger:collector_view{collector=\"pacemaker\"}[$__rate_interval]))\nor 2 * group by (cluster, resource) (max_over_time(outrigger_pacemaker_resource_instances{state=\"stopped\"}[$__rate_interval]) \u003e 0 and on (cluster, instance) max_over_time(outrigger:collector_view{collector=\"pacemaker\"}[$__rate_interval]))\nor 1 * group by (cluster, resource) (max_over_time(outrigger_pacemaker_resource_instances{state=\"starting\"}[$__rate_interval]) \u003e 0 and on (cluster, instance) max_over_time(outrigger:collector_view{collector=\"pacemaker\"}[$__rate_interval]))\nor 0 * group by (cluster, resource) (max_over_time(outrigger_pacemaker_resource_instances{state=\"running\"}[$__rate_interval]) \u003e 0 and on (cluster, instance) max_over_time(outrigger:collector_view{collector=\"pacemaker\"}[$__rate_interval]))), \"state\", \"Running\", \"state\", \"0\"), \"state\", \"Starting\", \"state\", \"1\"), \"state\", \"Stopped\", \"state\", \"2\"), \"state\", \"Lost\", \"state\", \"3\"), \"state\", \"Failed\", \"state\", \"4\")","legendFormat":"{{resource}} {{state}}"}],"stack":true,"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":18,"title":"Where resources run","type":"graph","span":6,"targets":[{"refId":"A","expr":"label_replace(label_replace(count_values without () (\"state\", 1 * group by (cluster, resource, node) (min_over_time(outrigger_pacemaker_resource_running[$__rate_interval]) == 0 and on (cluster, instance) max_over_time(outrigger:collector_view{collector=\"pacemaker\"}[$__rate_interval]))\nor 0 * group by (cluster, resource, node) (min_over_time(outrigger_pacemaker_resource_running[$__rate_interval]) \u003e 0 and on (cluster, instance) max_over_time(outrigger:collector_view{collector=\"pacemaker\"}[$__rate_interval]))), \"state\", \"Running\", \"state\", \"0\"), \"state\", \"Not running\", \"state\", \"1\")","legendFormat":"{{resource}} {{node}} {{state}}"}],"stack":true,"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":19,"title":"Fence devices","type":"graph","span":6,"targets":[{"refId":"A","expr":"label_replace(label_replace(label_replace(count_values without () (\"state\", 2 * group by (cluster, node) (min_over_time(outrigger_pacemaker_fence_devices_healthy[$__rate_interval]) == 0 and on (cluster, instance) max_over_time(outrigger:collector_view{collector=\"pacemaker\"}[$__rate_interval]))\nor 1 * group by (cluster, node) (min_over_time(outrigger_pacemaker_fence_devices_healthy[$__rate_interval]) \u003c min_over_time(outrigger_pacemaker_fence_devices[$__rate_interval]) and on (cluster, instance) max_over_time(outrigger:collector_view{collector=\"pacemaker\"}[$__rate_interval]))\nor 0 * group by (cluster, node) (min_over_time(outrigger_pacemaker_fence_devices_healthy[$__rate_interval]) and on (cluster, instance) max_over_time(outrigger:collector_view{collector=\"pacemaker\"}[$__rate_interval]))), \"state\", \"All healthy\", \"state\", \"0\"), \"state\", \"Some unhealthy\", \"state\", \"1\"), \"state\", \"None known to work\", \"state\", \"2\")","legendFormat":"{{node}} {{state}}"}],"stack":true,"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":20,"title":"Fencings","type":"graph","span":6,"targets":[{"refId":"A","expr":"label_replace(label_replace(label_replace(count_values without () (\"state\", 2 * group by (cluster, target) (max_over_time(outrigger_pacemaker_last_fence_timestamp_seconds{status=\"failed\"}[$__rate_interval]) \u003e time() - 2 * 60 - 5 * 60)\nor 1 * group by (cluster, target) (max_over_time(outrigger_pacemaker_last_fence_timestamp_seconds{status=\"success\"}[$__rate_interval]) \u003e time() - 2 * 60 - 5 * 60)\nor 0 * group by (cluster, target) (max_over_time(outrigger_pacemaker_fence_events{status=\"pending\"}[$__rate_interval]) \u003e 0)), \"state\", \"Pending\", \"state\", \"0\"), \"state\", \"Fenced\", \"state\", \"1\"), \"state\", \"Fencing failed\", \"state\", \"2\")","legendFormat":"{{target}} {{state}}"}],"stack":true,"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":21,"title":"Failures","type":"graph","span":6,"targets":[{"refId":"A","expr":"label_replace(label_replace(count_values without () (\"state\", 1 * group by (cluster, resource, node) (max_over_time(outrigger:fault_held{reason=\"FailureLimitReached\"}[$__rate_interval]))\nor 0 * group by (cluster, resource, node) (max_over_time(outrigger_pacemaker_resource_fail_count[$__rate_interval]))), \"state\", \"Has failed\", \"state\", \"0\"), \"state\", \"Limit reached\", \"state\", \"1\")","legendFormat":"{{resource}} {{node}} {{state}}"}],"stack":true,"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":22,"title":"Exporters","type":"graph","span":6,"targets":[{"refId":"A","expr":"label_replace(label_replace(count_values without () (\"state\", 1 * group by (cluster, instance) (min_over_time(outrigger_collector_success{collector=\"pacemaker\"}[$__rate_interval]) == 0)\nor 0 * group by (cluster, instance) (min_over_time(outrigger_collector_success{collector=\"pacemaker\"}[$__rate_interval]) == 1)), \"state\", \"Reading\", \"state\", \"0\"), \"state\", \"Failing\", \"state\", \"1\")","legendFormat":"{{instance}} {{state}}"}],"stack":true,"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":23,"title":"Fail counts","type":"table","span":6,"targets":[{"refId":"A","expr":"max by (cluster, resource, node) (clamp_max((outrigger_pacemaker_resource_fail_count and timestamp(outrigger_pacemaker_resource_fail_count) \u003e time() - 2 * 60), 1000000))"}],"styles":[{"pattern":"resource","alias":"resource","type":"string"},{"pattern":"node","alias":"node","type":"string"},{"pattern":"Value #A","alias":"Failures","type":"number","unit":"short","decimals":0}]},{"id":24,"title":"Last fencings","type":"table","span":6,"targets":[{"refId":"A","expr":"max by (cluster, target, status) (time() - (outrigger_pacemaker_last_fence_timestamp_seconds and timestamp(outrigger_pacemaker_last_fence_timestamp_seconds) \u003e time() - 2 * 60))"}],"styles":[{"pattern":"target","alias":"target","type":"string"},{"pattern":"status","alias":"status","type":"string"},{"pattern":"Value #A","alias":"Ago","type":"number","unit":"s","decimals":0}]},{"id":25,"title":"Corosync links","type":"graph","span":6,"targets":[{"refId":"A","expr":"label_replace(label_replace(label_replace(count_values without () (\"state\", 2 * group by (cluster, instance, node, link) (min_over_time(outrigger_corosync_link_connected[$__rate_interval]) == 0)\nor 1 * group by (cluster, instance, node, link) (increase(outrigger_corosync_link_downs_total[$__rate_interval]) \u003e 0)\nor 0 * group by (cluster, instance, node, link) (min_over_time(outrigger_corosync_link_connected[$__rate_interval]) == 1)), \"state\", \"Up\", \"state\", \"0\"), \"state\", \"Went down briefly\", \"state\", \"1\"), \"state\", \"Down\", \"state\", \"2\")","legendFormat":"{{instance}} {{node}} {{link}} {{state}}"}],"stack":true,"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":26,"title":"Link latency","type":"graph","span":6,"targets":[{"refId":"A","expr":"max by (cluster, node, link) ((outrigger_corosync_link_latency_seconds and timestamp(outrigger_corosync_link_latency_seconds) \u003e time() - 2 * 60))","legendFormat":"{{node}} {{link}}"}],"yaxes":[{"format":"s"}],"legend":{"show":true}},{"id":27,"title":"Votes","type":"graph","span":6,"targets":[{"refId":"A","expr":"max by (cluster, type) ((outrigger_corosync_votes and timestamp(outrigger_corosync_votes) \u003e time() - 2 * 60))","legendFormat":"{{type}}"}],"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":28,"title":"Quorum device","type":"graph","span":6,"targets":[{"refId":"A","expr":"label_replace(label_replace(label_replace(count_values without () (\"state\", 2 * group by (cluster, instance) (min_over_time(outrigger_corosync_quorum_device_status{status=\"alive\"}[$__rate_interval]) == 0)\nor 1 * group by (cluster, instance) (min_over_time(outrigger_corosync_quorum_device_status{status=\"voting\"}[$__rate_interval]) == 0)\nor 0 * group by (cluster, instance) (min_over_time(outrigger_corosync_quorum_device_status{status=\"voting\"}[$__rate_interval]) == 1)), \"state\", \"Voting\", \"state\", \"0\"), \"state\", \"No vote\", \"state\", \"1\"), \"state\", \"Not running here\", \"state\", \"2\")","legendFormat":"{{instance}} {{state}}"}],"stack":true,"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":29,"title":"SBD devices","type":"graph","span":6,"targets":[{"refId":"A","expr":"label_replace(label_replace(label_replace(count_values without () (\"state\", 2 * group by (cluster, instance, device) (min_over_time(outrigger_sbd_device_readable[$__rate_interval]) == 0)\nor 1 * group by (cluster, instance, device) (max_over_time(outrigger_sbd_slot_message[$__rate_interval]))\nor 0 * group by (cluster, instance, device) (min_over_time(outrigger_sbd_device_readable[$__rate_interval]) == 1)), \"state\", \"Readable\", \"state\", \"0\"), \"state\", \"Message waiting\", \"state\", \"1\"), \"state\", \"Unreadable\", \"state\", \"2\")","legendFormat":"{{instance}} {{device}} {{state}}"}],"stack":true,"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":30,"title":"SBD timeouts","type":"table","span":6,"targets":[{"refId":"A","expr":"max by (cluster, device, type) ((outrigger_sbd_device_timeout_seconds and timestamp(outrigger_sbd_device_timeout_seconds) \u003e time() - 2 * 60))"}],"styles":[{"pattern":"device","alias":"device","type":"string"},{"pattern":"type","alias":"type","type":"string"},{"pattern":"Value #A","alias":"Timeout","type":"number","unit":"s","decimals":0}]}]}]}
---
# Source: outrigger/templates/console.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: outrigger-console-pools
  namespace: openshift-config-managed
  labels:
    app.kubernetes.io/component: dashboards
    app.kubernetes.io/name: outrigger
    console.openshift.io/dashboard: "true"
data:
  # The console reads only the first key.
  pools.json: |
    {"title":"Outrigger / Pools and rollouts","tags":["outrigger"],"rows":[{"showTitle":false,"panels":[{"id":1,"title":"Can lose a node","type":"singlestat","span":4,"targets":[{"refId":"A","expr":"max(2 * group by (cluster) ((outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster) ((label_replace(outrigger:collector_exporters{collector=\"pacemaker\"}, \"name\", \"pacemaker\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"nodes\"}, \"name\", \"control-plane\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"workloads\"}, \"name\", \"workloads\", \"\", \"\")) unless on (cluster, name) ((outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60) or (outrigger:condition_exempt{condition=\"FailoverReady\"} and timestamp(outrigger:condition_exempt{condition=\"FailoverReady\"}) \u003e time() - 2 * 60)) or label_replace((group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0) or count by (cluster) (group by (cluster, collector) (outrigger:collector_exporters)) \u003c max by (cluster) (max_over_time(outrigger:site_collectors[1d])), \"name\", \"(the site)\", \"\", \"\"))\nor 0 * group by (cluster) ((outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60))) or 3 * group((outrigger:condition_exempt{condition=\"FailoverReady\"} and timestamp(outrigger:condition_exempt{condition=\"FailoverReady\"}) \u003e time() - 2 * 60))"}],"decimals":0,"valueMaps":[{"op":"=","value":"null","text":"No data"},{"op":"=","value":"0","text":"Yes"},{"op":"=","value":"1","text":"Unknown"},{"op":"=","value":"2","text":"⚠ No"},{"op":"=","value":"3","text":"Does not apply"}],"options":{"fieldOptions":{"thresholds":[{"value":-0.5,"color":"green"},{"value":0.5,"color":"#8e8e8e"},{"value":1.5,"color":"red"},{"value":2.5,"color":"#8e8e8e"}]}}},{"id":2,"title":"Degraded","type":"singlestat","span":4,"targets":[{"refId":"A","expr":"max(2 * group by (cluster) ((outrigger:condition{name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}) \u003e time() - 2 * 60) == 1)\nor 1 * group by (cluster) ((label_replace(outrigger:collector_exporters{collector=\"pacemaker\"}, \"name\", \"pacemaker\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"nodes\"}, \"name\", \"control-plane\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"pools\"}, \"name\", \"machine-config\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"routers\"}, \"name\", \"ingress\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"operators\"}, \"name\", \"operators\", \"\", \"\")) unless on (cluster, name) ((outrigger:condition{name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}) \u003e time() - 2 * 60)) or label_replace((group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0) or count by (cluster) (group by (cluster, collector) (outrigger:collector_exporters)) \u003c max by (cluster) (max_over_time(outrigger:site_collectors[1d])), \"name\", \"(the site)\", \"\", \"\"))\nor 0 * group by (cluster) ((outrigger:condition{name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}) \u003e time() - 2 * 60)))"}],"decimals":0,"valueMaps":[{"op":"=","value":"null","text":"No data"},{"op":"=","value":"0","text":"No"},{"op":"=","value":"1","text":"Unknown"},{"op":"=","value":"2","text":"⚠ Yes"}],"options":{"fieldOptions":{"thresholds":[{"value":-0.5,"color":"green"},{"value":0.5,"color":"#8e8e8e"},{"value":1.5,"color":"red"}]}}},{"id":3,"title":"May upgrade","type":"singlestat","span":4,"targets":[{"refId":"A","expr":"max(2 * group by (cluster) ((outrigger:condition{name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators|workloads\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators|workloads\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster) ((label_replace(outrigger:collector_exporters{collector=\"pacemaker\"}, \"name\", \"pacemaker\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"nodes\"}, \"name\", \"control-plane\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"pools\"}, \"name\", \"machine-config\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"nodes\"}, \"name\", \"nodes\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"routers\"}, \"name\", \"ingress\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"operators\"}, \"name\", \"operators\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"workloads\"}, \"name\", \"workloads\", \"\", \"\")) unless on (cluster, name) ((outrigger:condition{name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators|workloads\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators|workloads\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60)) or label_replace((group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0) or count by (cluster) (group by (cluster, collector) (outrigger:collector_exporters)) \u003c max by (cluster) (max_over_time(outrigger:site_collectors[1d])), \"name\", \"(the site)\", \"\", \"\"))\nor 0 * group by (cluster) ((outrigger:condition{name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators|workloads\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators|workloads\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60)))"}],"decimals":0,"valueMaps":[{"op":"=","value":"null","text":"No data"},{"op":"=","value":"0","text":"Yes"},{"op":"=","value":"1","text":"Unknown"},{"op":"=","value":"2","text":"⚠ No"}],"options":{"fieldOptions":{"thresholds":[{"value":-0.5,"color":"green"},{"value":0.5,"color":"#8e8e8e"},{"value":1.5,"color":"orange"}]}}},{"id":4,"title":"What is wrong","type":"table","span":12,"targets":[{"refId":"A","expr":"max by (cluster, state, what, step) (label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_join(label_join(label_replace(label_replace(clamp_min(time() - (outrigger:workload_down_since_timestamp_seconds and timestamp(outrigger:workload_down_since_timestamp_seconds) \u003e time() - 2 * 60), 1), \"reason\", \"WorkloadDown\", \"\", \"\"), \"state\", \"Application down\", \"\", \"\") or (label_replace(clamp_min(time() - (outrigger:fault_since_timestamp_seconds{condition=\"Degraded\"} and timestamp(outrigger:fault_since_timestamp_seconds{condition=\"Degraded\"}) \u003e time() - 2 * 60), 1) or on (cluster, name, reason) 0 * ((outrigger:condition{condition=\"Degraded\"} and timestamp(outrigger:condition{condition=\"Degraded\"}) \u003e time() - 2 * 60) == 1), \"state\", \"Degraded\", \"\", \"\") or ignoring (condition, state, precision) label_replace(clamp_min(time() - (outrigger:fault_since_timestamp_seconds{condition=\"FailoverReady\"} and timestamp(outrigger:fault_since_timestamp_seconds{condition=\"FailoverReady\"}) \u003e time() - 2 * 60), 1) or on (cluster, name, reason) 0 * ((outrigger:condition{condition=\"FailoverReady\"} and timestamp(outrigger:condition{condition=\"FailoverReady\"}) \u003e time() - 2 * 60) == 0), \"state\", \"No failover\", \"\", \"\") or ignoring (condition, state, precision) label_replace(clamp_min(time() - (outrigger:fault_since_timestamp_seconds{condition=\"Upgradeable\"} and timestamp(outrigger:fault_since_timestamp_seconds{condition=\"Upgradeable\"}) \u003e time() - 2 * 60), 1) or on (cluster, name, reason) 0 * ((outrigger:condition{condition=\"Upgradeable\"} and timestamp(outrigger:condition{condition=\"Upgradeable\"}) \u003e time() - 2 * 60) == 0), \"state\", \"No upgrade\", \"\", \"\")) unless on (reason) outrigger:condition{reason=~\"PacemakerDegraded|ControlPlaneDegraded|IngressDegraded\"} or label_replace(label_replace((outrigger:condition_evidence and timestamp(outrigger:condition_evidence) \u003e time() - 2 * 60) == 0 unless on (cluster, name, condition) (outrigger:condition and timestamp(outrigger:condition) \u003e time() - 2 * 60), \"reason\", \"EvidenceMissing\", \"\", \"\") or label_replace((clamp_min(time() - outrigger:site_silent_since_timestamp_seconds \u003e= 0, 1) and on (cluster) (group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0) or on (cluster) 0 * (group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0)), \"reason\", \"SiteSilent\", \"\", \"\"), \"state\", \"Unknown\", \"\", \"\"), \"k\", \";\", \"reason\", \"node\", \"resource\", \"device\", \"phase\", \"pool\", \"cause\", \"ingresscontroller\", \"operator\", \"workload\", \"alert\", \"evidence\", \"name\"), \"w\", \" \", \"reason\", \"node\", \"resource\", \"device\", \"phase\", \"pool\", \"cause\", \"ingresscontroller\", \"operator\", \"workload\", \"alert\", \"evidence\", \"name\"),\"w\",\"=Pacemaker's status cannot be read;systemctl status pacemaker corosync\",\"k\",\"StatusStale;.*\"),\"w\",\"=Two nodes each act as Pacemaker's coordinator;corosync-cfgtool -s\",\"k\",\"SplitBrain;.*\"),\"w\",\"=Fencing of $1 failed;stonith_admin --history $1 --verbose\",\"k\",\"FencingFailed;(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=Pacemaker has no quorum;corosync-quorumtool -s\",\"k\",\"NoQuorum;.*\"),\"w\",\"=Node $1 is lost, and not yet fenced;stonith_admin --history $1 --verbose\",\"k\",\"NodeUnclean;(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=Service $1 is down;crm_mon --one-shot --inactive --failcounts --show-detail\",\"k\",\"ServiceDown;(?:[^;]*;){1}([^;]+);.*\"),\"w\",\"=Node $1 is offline in Pacemaker;stonith_admin --history $1 --verbose\",\"k\",\"NodeOffline;(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=Pacemaker is in maintenance mode, and recovers nothing;crm_mon --one-shot | grep 'Last change'\",\"k\",\"InMaintenance;.*\"),\"w\",\"=Node $1 is in standby or maintenance, or is joining or leaving;crm_mon --one-shot --inactive --failcounts --show-detail\",\"k\",\"NodeOutOfService;([^;]+);.*\"),\"w\",\"=Fencing is off, or has no device;crm_mon --one-shot --inactive\",\"k\",\"FencingUnavailable;.*\"),\"w\",\"=Node $1 cannot be fenced;crm_mon --one-shot --inactive\",\"k\",\"FencingUnavailable;([^;]+);.*\"),\"w\",\"=A timeout is too short for SBD;cibadmin --query --scope crm_config | grep -E '(stonith|fencing)-(watchdog-)?timeout'\",\"k\",\"SBDTimeoutTooShort;.*\"),\"w\",\"=Resource $1 is not healthy;crm_mon --one-shot --inactive --failcounts --show-detail\",\"k\",\"ResourceUnhealthy;(?:[^;]*;){1}([^;]+);.*\"),\"w\",\"=Resource $2 is not healthy on $1;crm_mon --one-shot --inactive --failcounts --show-detail\",\"k\",\"ResourceUnhealthy;([^;]+);([^;]+);.*\"),\"w\",\"=An etcd member is still recovering;crm_attribute --query --name learner_node\",\"k\",\"EtcdRecovering;.*\"),\"w\",\"=The etcd member on $1 is still recovering;crm_attribute --query --name learner_node\",\"k\",\"EtcdRecovering;([^;]+);.*\"),\"w\",\"=Quorum would be lost with one node;corosync-quorumtool -s\",\"k\",\"QuorumWouldBeLost;.*\"),\"w\",\"=Quorum would be lost with $1;corosync-quorumtool -s\",\"k\",\"QuorumWouldBeLost;([^;]+);.*\"),\"w\",\"=Resource $2 would stop if $1 failed;crm_mon --one-shot --inactive --include=bans,failcounts,attributes\",\"k\",\"ResourceWouldStop;([^;]+);([^;]+);.*\"),\"w\",\"=Control-plane node $1 is not Ready;kubectl describe node $1\",\"k\",\"NodeNotReady;(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=Two-node setup failed;kubectl get jobs --all-namespaces --field-selector status.successful=0\",\"k\",\"SetupFailed;.*\"),\"w\",\"=Two-node setup failed in its $1 phase;kubectl get jobs --all-namespaces --field-selector status.successful=0\",\"k\",\"SetupFailed;(?:[^;]*;){3}([^;]+);.*\"),\"w\",\"=Pool $1 is degraded;oc describe machineconfigpool $1\",\"k\",\"DegradedPool;(?:[^;]*;){4}(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=Ingress controller $1 has no Ready router;kubectl get deployments,daemonsets,pods -o wide --all-namespaces\",\"k\",\"RoutersUnavailable;(?:[^;]*;){6}([^;]+);.*\"),\"w\",\"=A router of ingress controller $1 does not become Ready;kubectl get pods -o wide --all-namespaces\",\"k\",\"RoutersPending;(?:[^;]*;){6}([^;]+);.*\"),\"w\",\"=Routers of ingress controller $2 share node $1;kubectl get pods -o wide --all-namespaces\",\"k\",\"RoutersColocated;([^;]+);(?:[^;]*;){5}([^;]+);.*\"),\"w\",\"=Operator $1 is not Available;oc describe clusteroperator $1\",\"k\",\"OperatorUnavailable;(?:[^;]*;){7}(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=Operator $1 is Degraded;oc describe clusteroperator $1\",\"k\",\"OperatorDegraded;(?:[^;]*;){7}(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=The image build of pool $1 was interrupted;oc get machineosbuilds\",\"k\",\"InterruptedBuild;(?:[^;]*;){4}([^;]+);.*\"),\"w\",\"=An update of pool $2 would stall, because $1 is unavailable;oc describe node $1\",\"k\",\"RolloutWouldStall;(\\\\w[\\\\w.-]*);(?:[^;]*;){3}([^;]+);.*\"),\"w\",\"=An update of pool $2 would stall, because the remediator has cordoned $1 for the alert $3;oc describe node $1\",\"k\",\"RolloutWouldStall;(\\\\w[\\\\w.-]*);(?:[^;]*;){3}([^;]+);(?:[^;]*;){4}([^;]+);.*\"),\"w\",\"=The kubelet on $1 is too old for the next release;oc get machineconfigpools -o custom-columns=:metadata.name,:spec.paused\",\"k\",\"KubeletSkew;([^;]+);.*\"),\"w\",\"=Operator $1 forbids an upgrade;oc describe clusteroperator $1\",\"k\",\"OperatorNotUpgradeable;(?:[^;]*;){7}(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=OpenShift refuses a minor upgrade;oc adm upgrade\",\"k\",\"ClusterVersionNotUpgradeable;.*\"),\"w\",\"=OpenShift refuses a minor upgrade, for the reason $1;oc adm upgrade\",\"k\",\"ClusterVersionNotUpgradeable;(?:[^;]*;){5}([^;]+);.*\"),\"w\",\"=Workloads would block the drain of a node;kubectl get poddisruptionbudgets --all-namespaces\",\"k\",\"DrainWouldBlock;.*\"),\"w\",\"=Workloads would block the drain of $1;kubectl get poddisruptionbudgets --all-namespaces\",\"k\",\"DrainWouldBlock;([^;]+);.*\"),\"w\",\"=Workload $2 would block the drain of $1;kubectl get poddisruptionbudgets --all-namespaces\",\"k\",\"DrainWouldBlock;([^;]+);(?:[^;]*;){7}([^;]+);.*\"),\"w\",\"=Workloads would stop with one node;kubectl get pods --all-namespaces -o wide\",\"k\",\"WorkloadWouldStop;.*\"),\"w\",\"=Workloads would stop with $1;kubectl get pods --all-namespaces -o wide\",\"k\",\"WorkloadWouldStop;([^;]+);.*\"),\"w\",\"=Workload $2 would stop with $1;kubectl get pods --all-namespaces -o wide\",\"k\",\"WorkloadWouldStop;([^;]+);(?:[^;]*;){7}([^;]+);.*\"),\"w\",\"=Pacemaker has the wrong number of members;crm_node --list\",\"k\",\"NodeCountMismatch;(?:[^;]*;){11}pacemaker.*\"),\"w\",\"=The control plane has the wrong number of nodes;kubectl get nodes\",\"k\",\"NodeCountMismatch;(?:[^;]*;){11}control-plane.*\"),\"w\",\"=The control plane would stop with $1;kubectl get nodes\",\"k\",\"QuorumWouldBeLost;([^;]+);(?:[^;]*;){10}control-plane.*\"),\"w\",\"=Workload $2 stopped with $1;kubectl get pods --all-namespaces --field-selector=spec.nodeName=$1\",\"k\",\"WorkloadDown;(\\\\w[\\\\w.-]*);(?:[^;]*;){7}([^;]+);.*\"),\"w\",\"=Evidence is missing: $1;outrigger check\",\"k\",\"EvidenceMissing;(?:[^;]*;){10}([^;]+);.*\"),\"w\",\"=No exporter reports;outrigger doctor\",\"k\",\"SiteSilent;.*\"), \"what\", \"$1\", \"w\", \"=?([^;]*).*\"), \"step\", \"$1\", \"w\", \"=.*;(.*)\"))"}],"styles":[{"pattern":"state","alias":"State","type":"string"},{"pattern":"what","alias":"What is wrong","type":"string"},{"pattern":"Value #A","alias":"For at least","type":"number","unit":"s","decimals":0},{"pattern":"step","alias":"First step","type":"string"}]},{"id":5,"title":"Firing alerts","type":"table","span":7,"targets":[{"refId":"A","expr":"group by (cluster, severity, alertname, raised) (label_replace((ALERTS{alertname=~\"Outrigger.+\", alertname!=\"OutriggerHeartbeat\", alertstate=\"firing\"} and timestamp(ALERTS{alertname=~\"Outrigger.+\", alertname!=\"OutriggerHeartbeat\", alertstate=\"firing\"}) \u003e time() - 2 * 60), \"raised\", \"here\", \"\", \"\") or on (cluster, alertname) label_replace((outrigger:site_alerts and timestamp(outrigger:site_alerts) \u003e time() - 2 * 60), \"raised\", \"at the site\", \"\", \"\"))"}],"styles":[{"pattern":"severity","alias":"severity","type":"string"},{"pattern":"alertname","alias":"alertname","type":"string"},{"pattern":"raised","alias":"raised","type":"string"}]},{"id":6,"title":"Layers judged","type":"table","span":5,"targets":[{"refId":"A","expr":"label_replace(label_replace(label_replace(label_replace(count_values without () (\"state\", max by (cluster, name) (3 * group by (cluster, name) (label_replace(outrigger:collector_exporters{collector=\"nodes\"} or (outrigger_pacemaker_info{profile=\"two-node\"} and timestamp(outrigger_pacemaker_info{profile=\"two-node\"}) \u003e time() - 2 * 60), \"name\", \"workloads\", \"\", \"\") unless on (cluster) (label_replace(outrigger:collector_exporters{collector=\"workloads\"}, \"name\", \"workloads\", \"\", \"\")))\nor 2 * group by (cluster, name) ((outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster, name) ((label_replace(outrigger:collector_exporters{collector=\"pacemaker\"}, \"name\", \"pacemaker\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"nodes\"}, \"name\", \"control-plane\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"workloads\"}, \"name\", \"workloads\", \"\", \"\")) unless on (cluster, name) ((outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60) or (outrigger:condition_exempt{condition=\"FailoverReady\"} and timestamp(outrigger:condition_exempt{condition=\"FailoverReady\"}) \u003e time() - 2 * 60)) or label_replace((group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0) or count by (cluster) (group by (cluster, collector) (outrigger:collector_exporters)) \u003c max by (cluster) (max_over_time(outrigger:site_collectors[1d])), \"name\", \"(the site)\", \"\", \"\"))\nor 0 * group by (cluster, name) ((outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60)))), \"state\", \"Yes\", \"state\", \"0\"), \"state\", \"Unknown\", \"state\", \"1\"), \"state\", \"⚠ No\", \"state\", \"2\"), \"state\", \"Not judged\", \"state\", \"3\")"}],"styles":[{"pattern":"name","alias":"name","type":"string"},{"pattern":"state","alias":"Can lose a node","type":"string"}]},{"id":7,"title":"Pools upgradeable","type":"singlestat","span":4,"targets":[{"refId":"A","expr":"max(2 * group by (cluster) ((outrigger:condition{name=~\"machine-config\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{name=~\"machine-config\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster) ((label_replace(outrigger:collector_exporters{collector=\"pools\"}, \"name\", \"machine-config\", \"\", \"\")) unless on (cluster, name) ((outrigger:condition{name=~\"machine-config\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{name=~\"machine-config\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60)) or label_replace((group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0) or count by (cluster) (group by (cluster, collector) (outrigger:collector_exporters)) \u003c max by (cluster) (max_over_time(outrigger:site_collectors[1d])), \"name\", \"(the site)\", \"\", \"\"))\nor 0 * group by (cluster) ((outrigger:condition{name=~\"machine-config\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{name=~\"machine-config\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60)))"}],"decimals":0,"valueMaps":[{"op":"=","value":"null","text":"No data"},{"op":"=","value":"0","text":"Yes"},{"op":"=","value":"1","text":"Unknown"},{"op":"=","value":"2","text":"⚠ No"}],"options":{"fieldOptions":{"thresholds":[{"value":-0.5,"color":"green"},{"value":0.5,"color":"#8e8e8e"},{"value":1.5,"color":"orange"}]}}},{"id":8,"title":"Pools degraded","type":"singlestat","span":4,"targets":[{"refId":"A","expr":"max(2 * group by (cluster) ((outrigger:condition{name=~\"machine-config\", condition=\"Degraded\"} and timestamp(outrigger:condition{name=~\"machine-config\", condition=\"Degraded\"}) \u003e time() - 2 * 60) == 1)\nor 1 * group by (cluster) ((label_replace(outrigger:collector_exporters{collector=\"pools\"}, \"name\", \"machine-config\", \"\", \"\")) unless on (cluster, name) ((outrigger:condition{name=~\"machine-config\", condition=\"Degraded\"} and timestamp(outrigger:condition{name=~\"machine-config\", condition=\"Degraded\"}) \u003e time() - 2 * 60)) or label_replace((group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0) or count by (cluster) (group by (cluster, collector) (outrigger:collector_exporters)) \u003c max by (cluster) (max_over_time(outrigger:site_collectors[1d])), \"name\", \"(the site)\", \"\", \"\"))\nor 0 * group by (cluster) ((outrigger:condition{name=~\"machine-config\", condition=\"Degraded\"} and timestamp(outrigger:condition{name=~\"machine-config\", condition=\"Degraded\"}) \u003e time() - 2 * 60)))"}],"decimals":0,"valueMaps":[{"op":"=","value":"null","text":"No data"},{"op":"=","value":"0","text":"No"},{"op":"=","value":"1","text":"Unknown"},{"op":"=","value":"2","text":"⚠ Yes"}],"options":{"fieldOptions":{"thresholds":[{"value":-0.5,"color":"green"},{"value":0.5,"color":"#8e8e8e"},{"value":1.5,"color":"red"}]}}},{"id":9,"title":"Rolling out","type":"singlestat","span":4,"targets":[{"refId":"A","expr":"max(2 * group by (cluster) ((outrigger:condition{name=~\"machine-config\", condition=\"Progressing\"} and timestamp(outrigger:condition{name=~\"machine-config\", condition=\"Progressing\"}) \u003e time() - 2 * 60) == 1)\nor 1 * group by (cluster) ((label_replace(outrigger:collector_exporters{collector=\"pools\"}, \"name\", \"machine-config\", \"\", \"\")) unless on (cluster, name) ((outrigger:condition{name=~\"machine-config\", condition=\"Progressing\"} and timestamp(outrigger:condition{name=~\"machine-config\", condition=\"Progressing\"}) \u003e time() - 2 * 60)) or label_replace((group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0) or count by (cluster) (group by (cluster, collector) (outrigger:collector_exporters)) \u003c max by (cluster) (max_over_time(outrigger:site_collectors[1d])), \"name\", \"(the site)\", \"\", \"\"))\nor 0 * group by (cluster) ((outrigger:condition{name=~\"machine-config\", condition=\"Progressing\"} and timestamp(outrigger:condition{name=~\"machine-config\", condition=\"Progressing\"}) \u003e time() - 2 * 60)))"}],"decimals":0,"valueMaps":[{"op":"=","value":"null","text":"No data"},{"op":"=","value":"0","text":"No"},{"op":"=","value":"1","text":"Unknown"},{"op":"=","value":"2","text":"Yes"}],"options":{"fieldOptions":{"thresholds":[{"value":-0.5,"color":"green"},{"value":0.5,"color":"#8e8e8e"},{"value":1.5,"color":"blue"}]}}},{"id":10,"title":"Control plane upgradeable","type":"singlestat","span":4,"targets":[{"refId":"A","expr":"max(2 * group by (cluster) ((outrigger:condition{name=~\"control-plane\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{name=~\"control-plane\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster) ((label_replace(outrigger:collector_exporters{collector=\"nodes\"}, \"name\", \"control-plane\", \"\", \"\")) unless on (cluster, name) ((outrigger:condition{name=~\"control-plane\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{name=~\"control-plane\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60)) or label_replace((group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0) or count by (cluster) (group by (cluster, collector) (outrigger:collector_exporters)) \u003c max by (cluster) (max_over_time(outrigger:site_collectors[1d])), \"name\", \"(the site)\", \"\", \"\"))\nor 0 * group by (cluster) ((outrigger:condition{name=~\"control-plane\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{name=~\"control-plane\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60)))"}],"decimals":0,"valueMaps":[{"op":"=","value":"null","text":"No data"},{"op":"=","value":"0","text":"Yes"},{"op":"=","value":"1","text":"Unknown"},{"op":"=","value":"2","text":"⚠ No"}],"options":{"fieldOptions":{"thresholds":[{"value":-0.5,"color":"green"},{"value":0.5,"color":"#8e8e8e"},{"value":1.5,"color":"orange"}]}}},{"id":11,"title":"Nodes upgradeable","type":"singlestat","span":4,"targets":[{"refId":"A","expr":"max(2 * group by (cluster) ((outrigger:condition{name=~\"nodes\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{name=~\"nodes\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster) ((label_replace(outrigger:collector_exporters{collector=\"nodes\"}, \"name\", \"nodes\", \"\", \"\")) unless on (cluster, name) ((outrigger:condition{name=~\"nodes\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{name=~\"nodes\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60)) or label_replace((group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0) or count by (cluster) (group by (cluster, collector) (outrigger:collector_exporters)) \u003c max by (cluster) (max_over_time(outrigger:site_collectors[1d])), \"name\", \"(the site)\", \"\", \"\"))\nor 0 * group by (cluster) ((outrigger:condition{name=~\"nodes\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{name=~\"nodes\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60)))"}],"decimals":0,"valueMaps":[{"op":"=","value":"null","text":"No data"},{"op":"=","value":"0","text":"Yes"},{"op":"=","value":"1","text":"Unknown"},{"op":"=","value":"2","text":"⚠ No"}],"options":{"fieldOptions":{"thresholds":[{"value":-0.5,"color":"green"},{"value":0.5,"color":"#8e8e8e"},{"value":1.5,"color":"orange"}]}}},{"id":12,"title":"Operators upgradeable","type":"singlestat","span":4,"targets":[{"refId":"A","expr":"max(2 * group by (cluster) ((outrigger:condition{name=~\"operators\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{name=~\"operators\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster) ((label_replace(outrigger:collector_exporters{collector=\"operators\"}, \"name\", \"operators\", \"\", \"\")) unless on (cluster, name) ((outrigger:condition{name=~\"operators\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{name=~\"operators\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60)) or label_replace((group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0) or count by (cluster) (group by (cluster, collector) (outrigger:collector_exporters)) \u003c max by (cluster) (max_over_time(outrigger:site_collectors[1d])), \"name\", \"(the site)\", \"\", \"\"))\nor 0 * group by (cluster) ((outrigger:condition{name=~\"operators\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{name=~\"operators\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60)))"}],"decimals":0,"valueMaps":[{"op":"=","value":"null","text":"Not watched"},{"op":"=","value":"0","text":"Yes"},{"op":"=","value":"1","text":"Unknown"},{"op":"=","value":"2","text":"⚠ No"}],"options":{"fieldOptions":{"thresholds":[{"value":-0.5,"color":"green"},{"value":0.5,"color":"#8e8e8e"},{"value":1.5,"color":"orange"}]}}},{"id":13,"title":"Upgradeable over time","type":"graph","span":12,"targets":[{"refId":"A","expr":"label_replace(label_replace(label_replace(count_values without () (\"state\", 2 * group by (cluster, name) (min_over_time(outrigger:condition{name=~\"machine-config|control-plane|nodes|operators\", condition=\"Upgradeable\"}[$__rate_interval]) == 0)\nor 1 * group by (cluster, name) ((label_replace(outrigger:collector_exporters{collector=\"pools\"}, \"name\", \"machine-config\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"nodes\"}, \"name\", \"control-plane\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"nodes\"}, \"name\", \"nodes\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"operators\"}, \"name\", \"operators\", \"\", \"\")) unless on (cluster, name) (min_over_time(outrigger:condition{name=~\"machine-config|control-plane|nodes|operators\", condition=\"Upgradeable\"}[$__rate_interval])) or label_replace((group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0), \"name\", \"(the site)\", \"\", \"\"))\nor 0 * group by (cluster, name) (min_over_time(outrigger:condition{name=~\"machine-config|control-plane|nodes|operators\", condition=\"Upgradeable\"}[$__rate_interval]))), \"state\", \"Yes\", \"state\", \"0\"), \"state\", \"Unknown\", \"state\", \"1\"), \"state\", \"⚠ No\", \"state\", \"2\")","legendFormat":"{{name}} {{state}}"}],"stack":true,"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":14,"title":"Pools","type":"graph","span":6,"targets":[{"refId":"A","expr":"label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(count_values without () (\"state\", 6 * group by (cluster, pool) (max_over_time(outrigger_pool_condition{condition=\"Degraded\", status=\"true\"}[$__rate_interval]) == 1)\nor 5 * group by (cluster, pool) (max_over_time(outrigger_pool_activity{activity=\"paused_behind\"}[$__rate_interval]) == 1)\nor 4 * group by (cluster, pool) (max_over_time(outrigger_pool_activity{activity=\"rollout\"}[$__rate_interval]) == 1)\nor 3 * group by (cluster, pool) (max_over_time(outrigger_pool_activity{activity=\"node_not_ready\"}[$__rate_interval]) == 1)\nor 2 * group by (cluster, pool) (max_over_time(outrigger_pool_activity{activity=\"node_cordoned\"}[$__rate_interval]) == 1)\nor 1 * group by (cluster, pool) (max_over_time(outrigger_pool_activity{activity=\"node_joining\"}[$__rate_interval]) == 1)\nor 0 * group by (cluster, pool) (max_over_time(outrigger_pool_machines[$__rate_interval]))), \"state\", \"Settled\", \"state\", \"0\"), \"state\", \"Node joining\", \"state\", \"1\"), \"state\", \"Node cordoned\", \"state\", \"2\"), \"state\", \"Node not ready\", \"state\", \"3\"), \"state\", \"Rollout\", \"state\", \"4\"), \"state\", \"Paused while behind\", \"state\", \"5\"), \"state\", \"Degraded\", \"state\", \"6\")","legendFormat":"{{pool}} {{state}}"}],"stack":true,"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":15,"title":"Unsettled nodes","type":"graph","span":6,"targets":[{"refId":"A","expr":"label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(count_values without () (\"state\", 6 * group by (cluster, pool, node) (max_over_time(outrigger_pool_node_state{state=\"degraded\"}[$__rate_interval]))\nor 5 * group by (cluster, pool, node) (max_over_time(outrigger_pool_node_state{state=\"rebooting\"}[$__rate_interval]))\nor 4 * group by (cluster, pool, node) (max_over_time(outrigger_pool_node_state{state=\"draining\"}[$__rate_interval]))\nor 3 * group by (cluster, pool, node) (max_over_time(outrigger_pool_node_state{state=\"updating\"}[$__rate_interval]))\nor 2 * group by (cluster, pool, node) (max_over_time(outrigger_pool_node_state{state=\"joining\"}[$__rate_interval]))\nor 1 * group by (cluster, pool, node) (max_over_time(outrigger_pool_node_state{state=\"not_ready\"}[$__rate_interval]))\nor 0 * group by (cluster, pool, node) (max_over_time(outrigger_pool_node_state{state=\"cordoned\"}[$__rate_interval]))), \"state\", \"Cordoned\", \"state\", \"0\"), \"state\", \"Not ready\", \"state\", \"1\"), \"state\", \"Joining\", \"state\", \"2\"), \"state\", \"Updating\", \"state\", \"3\"), \"state\", \"Draining\", \"state\", \"4\"), \"state\", \"Rebooting\", \"state\", \"5\"), \"state\", \"Degraded\", \"state\", \"6\")","legendFormat":"{{pool}} {{node}} {{state}}"}],"stack":true,"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":16,"title":"Rollout progress","type":"graph","span":6,"targets":[{"refId":"A","expr":"max by (cluster, pool) ((outrigger_pool_status_machines{status=\"updated\"} and timestamp(outrigger_pool_status_machines{status=\"updated\"}) \u003e time() - 2 * 60)) / max by (cluster, pool) ((outrigger_pool_machines and timestamp(outrigger_pool_machines) \u003e time() - 2 * 60) \u003e 0)","legendFormat":"{{pool}}"}],"yaxes":[{"format":"percentunit"}],"legend":{"show":true}},{"id":17,"title":"Machines","type":"graph","span":6,"targets":[{"refId":"A","expr":"max by (cluster, pool, status) ((outrigger_pool_status_machines and timestamp(outrigger_pool_status_machines) \u003e time() - 2 * 60))","legendFormat":"{{pool}} {{status}}"}],"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":18,"title":"Nodes","type":"graph","span":6,"targets":[{"refId":"A","expr":"max by (cluster, role) ((outrigger_nodes and timestamp(outrigger_nodes) \u003e time() - 2 * 60))","legendFormat":"{{role}}"},{"refId":"B","expr":"max by (cluster, role) ((outrigger_nodes_ready and timestamp(outrigger_nodes_ready) \u003e time() - 2 * 60))","legendFormat":"{{role}} ready"}],"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":19,"title":"Control plane degraded","type":"graph","span":6,"targets":[{"refId":"A","expr":"label_replace(label_replace(label_replace(count_values without () (\"state\", 2 * group by (cluster) (max_over_time(outrigger:condition{name=~\"control-plane\", condition=\"Degraded\"}[$__rate_interval]) == 1)\nor 1 * group by (cluster) ((label_replace(outrigger:collector_exporters{collector=\"nodes\"}, \"name\", \"control-plane\", \"\", \"\")) unless on (cluster, name) (max_over_time(outrigger:condition{name=~\"control-plane\", condition=\"Degraded\"}[$__rate_interval])) or label_replace((group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0), \"name\", \"(the site)\", \"\", \"\"))\nor 0 * group by (cluster) (max_over_time(outrigger:condition{name=~\"control-plane\", condition=\"Degraded\"}[$__rate_interval]))), \"state\", \"No\", \"state\", \"0\"), \"state\", \"Unknown\", \"state\", \"1\"), \"state\", \"⚠ Yes\", \"state\", \"2\")","legendFormat":"{{state}}"}],"stack":true,"yaxes":[{"format":"short"}],"legend":{"show":true}}]}]}
---
# Source: outrigger/templates/console.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: outrigger-console-routers
  namespace: openshift-config-managed
  labels:
    app.kubernetes.io/component: dashboards
    app.kubernetes.io/name: outrigger
    console.openshift.io/dashboard: "true"
data:
  # The console reads only the first key.
  routers.json: |
    {"title":"Outrigger / Routers and remediation","tags":["outrigger"],"rows":[{"showTitle":false,"panels":[{"id":1,"title":"Can lose a node","type":"singlestat","span":4,"targets":[{"refId":"A","expr":"max(2 * group by (cluster) ((outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster) ((label_replace(outrigger:collector_exporters{collector=\"pacemaker\"}, \"name\", \"pacemaker\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"nodes\"}, \"name\", \"control-plane\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"workloads\"}, \"name\", \"workloads\", \"\", \"\")) unless on (cluster, name) ((outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60) or (outrigger:condition_exempt{condition=\"FailoverReady\"} and timestamp(outrigger:condition_exempt{condition=\"FailoverReady\"}) \u003e time() - 2 * 60)) or label_replace((group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0) or count by (cluster) (group by (cluster, collector) (outrigger:collector_exporters)) \u003c max by (cluster) (max_over_time(outrigger:site_collectors[1d])), \"name\", \"(the site)\", \"\", \"\"))\nor 0 * group by (cluster) ((outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60))) or 3 * group((outrigger:condition_exempt{condition=\"FailoverReady\"} and timestamp(outrigger:condition_exempt{condition=\"FailoverReady\"}) \u003e time() - 2 * 60))"}],"decimals":0,"valueMaps":[{"op":"=","value":"null","text":"No data"},{"op":"=","value":"0","text":"Yes"},{"op":"=","value":"1","text":"Unknown"},{"op":"=","value":"2","text":"⚠ No"},{"op":"=","value":"3","text":"Does not apply"}],"options":{"fieldOptions":{"thresholds":[{"value":-0.5,"color":"green"},{"value":0.5,"color":"#8e8e8e"},{"value":1.5,"color":"red"},{"value":2.5,"color":"#8e8e8e"}]}}},{"id":2,"title":"Degraded","type":"singlestat","span":4,"targets":[{"refId":"A","expr":"max(2 * group by (cluster) ((outrigger:condition{name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}) \u003e time() - 2 * 60) == 1)\nor 1 * group by (cluster) ((label_replace(outrigger:collector_exporters{collector=\"pacemaker\"}, \"name\", \"pacemaker\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"nodes\"}, \"name\", \"control-plane\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"pools\"}, \"name\", \"machine-config\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"routers\"}, \"name\", \"ingress\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"operators\"}, \"name\", \"operators\", \"\", \"\")) unless on (cluster, name) ((outrigger:condition{name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}) \u003e time() - 2 * 60)) or label_replace((group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0) or count by (cluster) (group by (cluster, collector) (outrigger:collector_exporters)) \u003c max by (cluster) (max_over_time(outrigger:site_collectors[1d])), \"name\", \"(the site)\", \"\", \"\"))\nor 0 * group by (cluster) ((outrigger:condition{name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}) \u003e time() - 2 * 60)))"}],"decimals":0,"valueMaps":[{"op":"=","value":"null","text":"No data"},{"op":"=","value":"0","text":"No"},{"op":"=","value":"1","text":"Unknown"},{"op":"=","value":"2","text":"⚠ Yes"}],"options":{"fieldOptions":{"thresholds":[{"value":-0.5,"color":"green"},{"value":0.5,"color":"#8e8e8e"},{"value":1.5,"color":"red"}]}}},{"id":3,"title":"May upgrade","type":"singlestat","span":4,"targets":[{"refId":"A","expr":"max(2 * group by (cluster) ((outrigger:condition{name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators|workloads\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators|workloads\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster) ((label_replace(outrigger:collector_exporters{collector=\"pacemaker\"}, \"name\", \"pacemaker\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"nodes\"}, \"name\", \"control-plane\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"pools\"}, \"name\", \"machine-config\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"nodes\"}, \"name\", \"nodes\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"routers\"}, \"name\", \"ingress\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"operators\"}, \"name\", \"operators\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"workloads\"}, \"name\", \"workloads\", \"\", \"\")) unless on (cluster, name) ((outrigger:condition{name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators|workloads\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators|workloads\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60)) or label_replace((group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0) or count by (cluster) (group by (cluster, collector) (outrigger:collector_exporters)) \u003c max by (cluster) (max_over_time(outrigger:site_collectors[1d])), \"name\", \"(the site)\", \"\", \"\"))\nor 0 * group by (cluster) ((outrigger:condition{name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators|workloads\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators|workloads\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60)))"}],"decimals":0,"valueMaps":[{"op":"=","value":"null","text":"No data"},{"op":"=","value":"0","text":"Yes"},{"op":"=","value":"1","text":"Unknown"},{"op":"=","value":"2","text":"⚠ No"}],"options":{"fieldOptions":{"thresholds":[{"value":-0.5,"color":"green"},{"value":0.5,"color":"#8e8e8e"},{"value":1.5,"color":"orange"}]}}},{"id":4,"title":"What is wrong","type":"table","span":12,"targets":[{"refId":"A","expr":"max by (cluster, state, what, step) (label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_join(label_join(label_replace(label_replace(clamp_min(time() - (outrigger:workload_down_since_timestamp_seconds and timestamp(outrigger:workload_down_since_timestamp_seconds) \u003e time() - 2 * 60), 1), \"reason\", \"WorkloadDown\", \"\", \"\"), \"state\", \"Application down\", \"\", \"\") or (label_replace(clamp_min(time() - (outrigger:fault_since_timestamp_seconds{condition=\"Degraded\"} and timestamp(outrigger:fault_since_timestamp_seconds{condition=\"Degraded\"}) \u003e time() - 2 * 60), 1) or on (cluster, name, reason) 0 * ((outrigger:condition{condition=\"Degraded\"} and timestamp(outrigger:condition{condition=\"Degraded\"}) \u003e time() - 2 * 60) == 1), \"state\", \"Degraded\", \"\", \"\") or ignoring (condition, state, precision) label_replace(clamp_min(time() - (outrigger:fault_since_timestamp_seconds{condition=\"FailoverReady\"} and timestamp(outrigger:fault_since_timestamp_seconds{condition=\"FailoverReady\"}) \u003e time() - 2 * 60), 1) or on (cluster, name, reason) 0 * ((outrigger:condition{condition=\"FailoverReady\"} and timestamp(outrigger:condition{condition=\"FailoverReady\"}) \u003e time() - 2 * 60) == 0), \"state\", \"No failover\", \"\", \"\") or ignoring (condition, state, precision) label_replace(clamp_min(time() - (outrigger:fault_since_timestamp_seconds{condition=\"Upgradeable\"} and timestamp(outrigger:fault_since_timestamp_seconds{condition=\"Upgradeable\"}) \u003e time() - 2 * 60), 1) or on (cluster, name, reason) 0 * ((outrigger:condition{condition=\"Upgradeable\"} and timestamp(outrigger:condition{condition=\"Upgradeable\"}) \u003e time() - 2 * 60) == 0), \"state\", \"No upgrade\", \"\", \"\")) unless on (reason) outrigger:condition{reason=~\"PacemakerDegraded|ControlPlaneDegraded|IngressDegraded\"} or label_replace(label_replace((outrigger:condition_evidence and timestamp(outrigger:condition_evidence) \u003e time() - 2 * 60) == 0 unless on (cluster, name, condition) (outrigger:condition and timestamp(outrigger:condition) \u003e time() - 2 * 60), \"reason\", \"EvidenceMissing\", \"\", \"\") or label_replace((clamp_min(time() - outrigger:site_silent_since_timestamp_seconds \u003e= 0, 1) and on (cluster) (group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0) or on (cluster) 0 * (group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0)), \"reason\", \"SiteSilent\", \"\", \"\"), \"state\", \"Unknown\", \"\", \"\"), \"k\", \";\", \"reason\", \"node\", \"resource\", \"device\", \"phase\", \"pool\", \"cause\", \"ingresscontroller\", \"operator\", \"workload\", \"alert\", \"evidence\", \"name\"), \"w\", \" \", \"reason\", \"node\", \"resource\", \"device\", \"phase\", \"pool\", \"cause\", \"ingresscontroller\", \"operator\", \"workload\", \"alert\", \"evidence\", \"name\"),\"w\",\"=Pacemaker's status cannot be read;systemctl status pacemaker corosync\",\"k\",\"StatusStale;.*\"),\"w\",\"=Two nodes each act as Pacemaker's coordinator;corosync-cfgtool -s\",\"k\",\"SplitBrain;.*\"),\"w\",\"=Fencing of $1 failed;stonith_admin --history $1 --verbose\",\"k\",\"FencingFailed;(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=Pacemaker has no quorum;corosync-quorumtool -s\",\"k\",\"NoQuorum;.*\"),\"w\",\"=Node $1 is lost, and not yet fenced;stonith_admin --history $1 --verbose\",\"k\",\"NodeUnclean;(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=Service $1 is down;crm_mon --one-shot --inactive --failcounts --show-detail\",\"k\",\"ServiceDown;(?:[^;]*;){1}([^;]+);.*\"),\"w\",\"=Node $1 is offline in Pacemaker;stonith_admin --history $1 --verbose\",\"k\",\"NodeOffline;(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=Pacemaker is in maintenance mode, and recovers nothing;crm_mon --one-shot | grep 'Last change'\",\"k\",\"InMaintenance;.*\"),\"w\",\"=Node $1 is in standby or maintenance, or is joining or leaving;crm_mon --one-shot --inactive --failcounts --show-detail\",\"k\",\"NodeOutOfService;([^;]+);.*\"),\"w\",\"=Fencing is off, or has no device;crm_mon --one-shot --inactive\",\"k\",\"FencingUnavailable;.*\"),\"w\",\"=Node $1 cannot be fenced;crm_mon --one-shot --inactive\",\"k\",\"FencingUnavailable;([^;]+);.*\"),\"w\",\"=A timeout is too short for SBD;cibadmin --query --scope crm_config | grep -E '(stonith|fencing)-(watchdog-)?timeout'\",\"k\",\"SBDTimeoutTooShort;.*\"),\"w\",\"=Resource $1 is not healthy;crm_mon --one-shot --inactive --failcounts --show-detail\",\"k\",\"ResourceUnhealthy;(?:[^;]*;){1}([^;]+);.*\"),\"w\",\"=Resource $2 is not healthy on $1;crm_mon --one-shot --inactive --failcounts --show-detail\",\"k\",\"ResourceUnhealthy;([^;]+);([^;]+);.*\"),\"w\",\"=An etcd member is still recovering;crm_attribute --query --name learner_node\",\"k\",\"EtcdRecovering;.*\"),\"w\",\"=The etcd member on $1 is still recovering;crm_attribute --query --name learner_node\",\"k\",\"EtcdRecovering;([^;]+);.*\"),\"w\",\"=Quorum would be lost with one node;corosync-quorumtool -s\",\"k\",\"QuorumWouldBeLost;.*\"),\"w\",\"=Quorum would be lost with $1;corosync-quorumtool -s\",\"k\",\"QuorumWouldBeLost;([^;]+);.*\"),\"w\",\"=Resource $2 would stop if $1 failed;crm_mon --one-shot --inactive --include=bans,failcounts,attributes\",\"k\",\"ResourceWouldStop;([^;]+);([^;]+);.*\"),\"w\",\"=Control-plane node $1 is not Ready;kubectl describe node $1\",\"k\",\"NodeNotReady;(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=Two-node setup failed;kubectl get jobs --all-namespaces --field-selector status.successful=0\",\"k\",\"SetupFailed;.*\"),\"w\",\"=Two-node setup failed in its $1 phase;kubectl get jobs --all-namespaces --field-selector status.successful=0\",\"k\",\"SetupFailed;(?:[^;]*;){3}([^;]+);.*\"),\"w\",\"=Pool $1 is degraded;oc describe machineconfigpool $1\",\"k\",\"DegradedPool;(?:[^;]*;){4}(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=Ingress controller $1 has no Ready router;kubectl get deployments,daemonsets,pods -o wide --all-namespaces\",\"k\",\"RoutersUnavailable;(?:[^;]*;){6}([^;]+);.*\"),\"w\",\"=A router of ingress controller $1 does not become Ready;kubectl get pods -o wide --all-namespaces\",\"k\",\"RoutersPending;(?:[^;]*;){6}([^;]+);.*\"),\"w\",\"=Routers of ingress controller $2 share node $1;kubectl get pods -o wide --all-namespaces\",\"k\",\"RoutersColocated;([^;]+);(?:[^;]*;){5}([^;]+);.*\"),\"w\",\"=Operator $1 is not Available;oc describe clusteroperator $1\",\"k\",\"OperatorUnavailable;(?:[^;]*;){7}(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=Operator $1 is Degraded;oc describe clusteroperator $1\",\"k\",\"OperatorDegraded;(?:[^;]*;){7}(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=The image build of pool $1 was interrupted;oc get machineosbuilds\",\"k\",\"InterruptedBuild;(?:[^;]*;){4}([^;]+);.*\"),\"w\",\"=An update of pool $2 would stall, because $1 is unavailable;oc describe node $1\",\"k\",\"RolloutWouldStall;(\\\\w[\\\\w.-]*);(?:[^;]*;){3}([^;]+);.*\"),\"w\",\"=An update of pool $2 would stall, because the remediator has cordoned $1 for the alert $3;oc describe node $1\",\"k\",\"RolloutWouldStall;(\\\\w[\\\\w.-]*);(?:[^;]*;){3}([^;]+);(?:[^;]*;){4}([^;]+);.*\"),\"w\",\"=The kubelet on $1 is too old for the next release;oc get machineconfigpools -o custom-columns=:metadata.name,:spec.paused\",\"k\",\"KubeletSkew;([^;]+);.*\"),\"w\",\"=Operator $1 forbids an upgrade;oc describe clusteroperator $1\",\"k\",\"OperatorNotUpgradeable;(?:[^;]*;){7}(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=OpenShift refuses a minor upgrade;oc adm upgrade\",\"k\",\"ClusterVersionNotUpgradeable;.*\"),\"w\",\"=OpenShift refuses a minor upgrade, for the reason $1;oc adm upgrade\",\"k\",\"ClusterVersionNotUpgradeable;(?:[^;]*;){5}([^;]+);.*\"),\"w\",\"=Workloads would block the drain of a node;kubectl get poddisruptionbudgets --all-namespaces\",\"k\",\"DrainWouldBlock;.*\"),\"w\",\"=Workloads would block the drain of $1;kubectl get poddisruptionbudgets --all-namespaces\",\"k\",\"DrainWouldBlock;([^;]+);.*\"),\"w\",\"=Workload $2 would block the drain of $1;kubectl get poddisruptionbudgets --all-namespaces\",\"k\",\"DrainWouldBlock;([^;]+);(?:[^;]*;){7}([^;]+);.*\"),\"w\",\"=Workloads would stop with one node;kubectl get pods --all-namespaces -o wide\",\"k\",\"WorkloadWouldStop;.*\"),\"w\",\"=Workloads would stop with $1;kubectl get pods --all-namespaces -o wide\",\"k\",\"WorkloadWouldStop;([^;]+);.*\"),\"w\",\"=Workload $2 would stop with $1;kubectl get pods --all-namespaces -o wide\",\"k\",\"WorkloadWouldStop;([^;]+);(?:[^;]*;){7}([^;]+);.*\"),\"w\",\"=Pacemaker has the wrong number of members;crm_node --list\",\"k\",\"NodeCountMismatch;(?:[^;]*;){11}pacemaker.*\"),\"w\",\"=The control plane has the wrong number of nodes;kubectl get nodes\",\"k\",\"NodeCountMismatch;(?:[^;]*;){11}control-plane.*\"),\"w\",\"=The control plane would stop with $1;kubectl get nodes\",\"k\",\"QuorumWouldBeLost;([^;]+);(?:[^;]*;){10}control-plane.*\"),\"w\",\"=Workload $2 stopped with $1;kubectl get pods --all-namespaces --field-selector=spec.nodeName=$1\",\"k\",\"WorkloadDown;(\\\\w[\\\\w.-]*);(?:[^;]*;){7}([^;]+);.*\"),\"w\",\"=Evidence is missing: $1;outrigger check\",\"k\",\"EvidenceMissing;(?:[^;]*;){10}([^;]+);.*\"),\"w\",\"=No exporter reports;outrigger doctor\",\"k\",\"SiteSilent;.*\"), \"what\", \"$1\", \"w\", \"=?([^;]*).*\"), \"step\", \"$1\", \"w\", \"=.*;(.*)\"))"}],"styles":[{"pattern":"state","alias":"State","type":"string"},{"pattern":"what","alias":"What is wrong","type":"string"},{"pattern":"Value #A","alias":"For at least","type":"number","unit":"s","decimals":0},{"pattern":"step","alias":"First step","type":"string"}]},{"id":5,"title":"Firing alerts","type":"table","span":7,"targets":[{"refId":"A","expr":"group by (cluster, severity, alertname, raised) (label_replace((ALERTS{alertname=~\"Outrigger.+\", alertname!=\"OutriggerHeartbeat\", alertstate=\"firing\"} and timestamp(ALERTS{alertname=~\"Outrigger.+\", alertname!=\"OutriggerHeartbeat\", alertstate=\"firing\"}) \u003e time() - 2 * 60), \"raised\", \"here\", \"\", \"\") or on (cluster, alertname) label_replace((outrigger:site_alerts and timestamp(outrigger:site_alerts) \u003e time() - 2 * 60), \"raised\", \"at the site\", \"\", \"\"))"}],"styles":[{"pattern":"severity","alias":"severity","type":"string"},{"pattern":"alertname","alias":"alertname","type":"string"},{"pattern":"raised","alias":"raised","type":"string"}]},{"id":6,"title":"Layers judged","type":"table","span":5,"targets":[{"refId":"A","expr":"label_replace(label_replace(label_replace(label_replace(count_values without () (\"state\", max by (cluster, name) (3 * group by (cluster, name) (label_replace(outrigger:collector_exporters{collector=\"nodes\"} or (outrigger_pacemaker_info{profile=\"two-node\"} and timestamp(outrigger_pacemaker_info{profile=\"two-node\"}) \u003e time() - 2 * 60), \"name\", \"workloads\", \"\", \"\") unless on (cluster) (label_replace(outrigger:collector_exporters{collector=\"workloads\"}, \"name\", \"workloads\", \"\", \"\")))\nor 2 * group by (cluster, name) ((outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster, name) ((label_replace(outrigger:collector_exporters{collector=\"pacemaker\"}, \"name\", \"pacemaker\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"nodes\"}, \"name\", \"control-plane\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"workloads\"}, \"name\", \"workloads\", \"\", \"\")) unless on (cluster, name) ((outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60) or (outrigger:condition_exempt{condition=\"FailoverReady\"} and timestamp(outrigger:condition_exempt{condition=\"FailoverReady\"}) \u003e time() - 2 * 60)) or label_replace((group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0) or count by (cluster) (group by (cluster, collector) (outrigger:collector_exporters)) \u003c max by (cluster) (max_over_time(outrigger:site_collectors[1d])), \"name\", \"(the site)\", \"\", \"\"))\nor 0 * group by (cluster, name) ((outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60)))), \"state\", \"Yes\", \"state\", \"0\"), \"state\", \"Unknown\", \"state\", \"1\"), \"state\", \"⚠ No\", \"state\", \"2\"), \"state\", \"Not judged\", \"state\", \"3\")"}],"styles":[{"pattern":"name","alias":"name","type":"string"},{"pattern":"state","alias":"Can lose a node","type":"string"}]},{"id":7,"title":"Ingress degraded","type":"singlestat","span":4,"targets":[{"refId":"A","expr":"max(2 * group by (cluster) ((outrigger:condition{name=~\"ingress\", condition=\"Degraded\"} and timestamp(outrigger:condition{name=~\"ingress\", condition=\"Degraded\"}) \u003e time() - 2 * 60) == 1)\nor 1 * group by (cluster) ((label_replace(outrigger:collector_exporters{collector=\"routers\"}, \"name\", \"ingress\", \"\", \"\")) unless on (cluster, name) ((outrigger:condition{name=~\"ingress\", condition=\"Degraded\"} and timestamp(outrigger:condition{name=~\"ingress\", condition=\"Degraded\"}) \u003e time() - 2 * 60)) or label_replace((group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0) or count by (cluster) (group by (cluster, collector) (outrigger:collector_exporters)) \u003c max by (cluster) (max_over_time(outrigger:site_collectors[1d])), \"name\", \"(the site)\", \"\", \"\"))\nor 0 * group by (cluster) ((outrigger:condition{name=~\"ingress\", condition=\"Degraded\"} and timestamp(outrigger:condition{name=~\"ingress\", condition=\"Degraded\"}) \u003e time() - 2 * 60)))"}],"decimals":0,"valueMaps":[{"op":"=","value":"null","text":"No data"},{"op":"=","value":"0","text":"No"},{"op":"=","value":"1","text":"Unknown"},{"op":"=","value":"2","text":"⚠ Yes"}],"options":{"fieldOptions":{"thresholds":[{"value":-0.5,"color":"green"},{"value":0.5,"color":"#8e8e8e"},{"value":1.5,"color":"red"}]}}},{"id":8,"title":"Remediator","type":"singlestat","span":4,"targets":[{"refId":"A","expr":"max(4 * group by (cluster) ((outrigger:remediator_gone and timestamp(outrigger:remediator_gone) \u003e time() - 2 * 60))\nor 3 * group by (cluster) ((outrigger_remediator_ledger_success and timestamp(outrigger_remediator_ledger_success) \u003e time() - 2 * 60) == 0)\nor 2 * group by (cluster) ((outrigger_remediator_token_success and timestamp(outrigger_remediator_token_success) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster) ((outrigger_remediator_paused and timestamp(outrigger_remediator_paused) \u003e time() - 2 * 60) == 1)\nor 0 * group by (cluster) ((outrigger_remediator_paused and timestamp(outrigger_remediator_paused) \u003e time() - 2 * 60) == 0))"}],"decimals":0,"valueMaps":[{"op":"=","value":"null","text":"No remediator"},{"op":"=","value":"0","text":"Running"},{"op":"=","value":"1","text":"Paused"},{"op":"=","value":"2","text":"No token"},{"op":"=","value":"3","text":"Ledger unusable"},{"op":"=","value":"4","text":"Down"}],"options":{"fieldOptions":{"thresholds":[{"value":-0.5,"color":"green"},{"value":0.5,"color":"orange"},{"value":1.5,"color":"red"},{"value":2.5,"color":"red"},{"value":3.5,"color":"red"}]}}},{"id":9,"title":"Actions taken","type":"singlestat","span":4,"targets":[{"refId":"A","expr":"round(sum(sum by (cluster) (max without (prometheus_replica, replica) (increase(outrigger_remediator_decisions_total{result=\"acted\"}[$__range])))))"}],"decimals":0,"valueMaps":[{"op":"=","value":"null","text":"No remediator"}],"options":{"fieldOptions":{"thresholds":[{"value":-0.5,"color":"#8e8e8e"},{"value":0.5,"color":"blue"}]}}},{"id":10,"title":"Ready routers","type":"graph","span":12,"targets":[{"refId":"A","expr":"max by (cluster, ingresscontroller) ((outrigger_router_pods_ready and timestamp(outrigger_router_pods_ready) \u003e time() - 2 * 60))","legendFormat":"{{ingresscontroller}}"},{"refId":"B","expr":"max by (cluster, ingresscontroller) ((outrigger_router_pods_wanted and timestamp(outrigger_router_pods_wanted) \u003e time() - 2 * 60))","legendFormat":"{{ingresscontroller}} wanted"}],"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":11,"title":"Router pods","type":"graph","span":6,"targets":[{"refId":"A","expr":"max by (cluster, ingresscontroller, node) ((outrigger_router_pods and timestamp(outrigger_router_pods) \u003e time() - 2 * 60))","legendFormat":"{{ingresscontroller}} {{node}}"}],"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":12,"title":"Placement","type":"graph","span":6,"targets":[{"refId":"A","expr":"label_replace(label_replace(label_replace(label_replace(count_values without () (\"state\", 3 * group by (cluster, ingresscontroller) (max_over_time(outrigger_remediator_eviction_given_up[$__rate_interval]))\nor 2 * group by (cluster, ingresscontroller) (max_over_time(outrigger_router_duplicate_movable[$__rate_interval]) == 1)\nor 1 * group by (cluster, ingresscontroller) (max_over_time(outrigger_router_duplicate_movable[$__rate_interval]) == 0)\nor 0 * group by (cluster, ingresscontroller) (max_over_time(outrigger_router_nodes[$__rate_interval]) \u003e 0)), \"state\", \"Spread\", \"state\", \"0\"), \"state\", \"Doubled up, nowhere better\", \"state\", \"1\"), \"state\", \"Could be spread\", \"state\", \"2\"), \"state\", \"Remediator gave up\", \"state\", \"3\")","legendFormat":"{{ingresscontroller}} {{state}}"}],"stack":true,"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":13,"title":"Decisions","type":"graph","span":6,"targets":[{"refId":"A","expr":"60 * sum by (cluster, action, result) (max without (prometheus_replica, replica) (rate(outrigger_remediator_decisions_total[$__rate_interval]))) \u003e 0","legendFormat":"{{action}} {{result}}"}],"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":14,"title":"Reasons","type":"table","span":6,"targets":[{"refId":"A","expr":"max by (cluster, action, result, reason) (round(sum by (cluster, action, result, reason) (max without (prometheus_replica, replica) (increase(outrigger_remediator_decisions_total[$__range])))) \u003e 0)"}],"styles":[{"pattern":"action","alias":"action","type":"string"},{"pattern":"result","alias":"result","type":"string"},{"pattern":"reason","alias":"reason","type":"string"},{"pattern":"Value #A","alias":"Decisions","type":"number","unit":"short","decimals":0}]},{"id":15,"title":"Actions","type":"table","span":6,"targets":[{"refId":"A","expr":"label_replace(label_replace(count_values without () (\"state\", max by (cluster, action) (1 * group by (cluster, action) ((outrigger_remediator_action_enabled and timestamp(outrigger_remediator_action_enabled) \u003e time() - 2 * 60) == 1)\nor 0 * group by (cluster, action) ((outrigger_remediator_action_enabled and timestamp(outrigger_remediator_action_enabled) \u003e time() - 2 * 60) == 0))), \"state\", \"Dry run\", \"state\", \"0\"), \"state\", \"Acts\", \"state\", \"1\")"}],"styles":[{"pattern":"action","alias":"action","type":"string"},{"pattern":"state","alias":"Mode","type":"string"}]},{"id":16,"title":"Two-node setup","type":"graph","span":6,"targets":[{"refId":"A","expr":"label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(count_values without () (\"state\", 6 * group by (cluster) (max_over_time(outrigger_two_node_setup_state{state=~\"failed\"}[$__rate_interval]) == 1)\nor 5 * group by (cluster) (max_over_time(outrigger_two_node_setup_state{state=~\"awaiting_approval|pair_refused|too_many_nodes\"}[$__rate_interval]) == 1)\nor 4 * group by (cluster) (max_over_time(outrigger_two_node_setup_state{state=~\"not_started|node_replaced\"}[$__rate_interval]) == 1)\nor 3 * group by (cluster) (max_over_time(outrigger_two_node_setup_state{state=~\"running\"}[$__rate_interval]) == 1)\nor 2 * group by (cluster) (max_over_time(outrigger_two_node_setup_state{state=~\"too_few_nodes\"}[$__rate_interval]) == 1)\nor 1 * group by (cluster) (max_over_time(outrigger_two_node_setup_state{state=~\"operator_managed\"}[$__rate_interval]) == 1)\nor 0 * group by (cluster) (max_over_time(outrigger_two_node_setup_state{state=~\"done\"}[$__rate_interval]) == 1)), \"state\", \"Done\", \"state\", \"0\"), \"state\", \"Left to the etcd operator\", \"state\", \"1\"), \"state\", \"Waiting for nodes\", \"state\", \"2\"), \"state\", \"Running\", \"state\", \"3\"), \"state\", \"Needed\", \"state\", \"4\"), \"state\", \"Needs an admin\", \"state\", \"5\"), \"state\", \"Failed\", \"state\", \"6\")","legendFormat":"{{state}}"}],"stack":true,"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":17,"title":"Stuck","type":"table","span":6,"targets":[{"refId":"A","expr":"group by (cluster, alertname, action, reason, node, workload) ((ALERTS{alertname=~\"Outrigger(Remediat.+|Cordon.+|.+LeftCordoned|.+EvictionGivenUp)\", alertstate=\"firing\"} and timestamp(ALERTS{alertname=~\"Outrigger(Remediat.+|Cordon.+|.+LeftCordoned|.+EvictionGivenUp)\", alertstate=\"firing\"}) \u003e time() - 2 * 60))"}],"styles":[{"pattern":"alertname","alias":"alertname","type":"string"},{"pattern":"action","alias":"action","type":"string"},{"pattern":"reason","alias":"reason","type":"string"},{"pattern":"node","alias":"node","type":"string"},{"pattern":"workload","alias":"workload","type":"string"}]},{"id":18,"title":"Cordons for alerts","type":"graph","span":6,"targets":[{"refId":"A","expr":"label_replace(label_replace(label_replace(count_values without () (\"state\", 2 * group by (cluster, node, alert) (max_over_time(outrigger_remediator_alert_cordon{state=\"expired\"}[$__rate_interval]))\nor 1 * group by (cluster, node, alert) (max_over_time(outrigger_remediator_alert_cordon{state=\"drained\"}[$__rate_interval]))\nor 0 * group by (cluster, node, alert) (max_over_time(outrigger_remediator_alert_cordon{state=\"standing\"}[$__rate_interval]))), \"state\", \"Cordoned\", \"state\", \"0\"), \"state\", \"Left to whoever drained it\", \"state\", \"1\"), \"state\", \"Lifted at its time limit\", \"state\", \"2\")","legendFormat":"{{node}} {{alert}} {{state}}"}],"stack":true,"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":19,"title":"Alerts received","type":"graph","span":6,"targets":[{"refId":"A","expr":"60 * sum by (cluster, alert) (max without (prometheus_replica, replica) (rate(outrigger_remediator_alerts_received_total[$__rate_interval])))","legendFormat":"{{alert}}"}],"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":20,"title":"Webhook requests","type":"graph","span":6,"targets":[{"refId":"A","expr":"sum by (cluster, code) (max without (prometheus_replica, replica) (rate(outrigger_remediator_webhook_requests_total[$__rate_interval])))","legendFormat":"{{code}}"}],"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":21,"title":"Webhook latency","type":"graph","span":12,"targets":[{"refId":"A","expr":"histogram_quantile(0.99, sum by (cluster, le) (max without (prometheus_replica, replica) (rate(outrigger_remediator_webhook_duration_seconds_bucket[$__rate_interval]))))","legendFormat":"p99"}],"yaxes":[{"format":"s"}],"legend":{"show":true}}]}]}
---
# Source: outrigger/templates/console.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: outrigger-console-workloads
  namespace: openshift-config-managed
  labels:
    app.kubernetes.io/component: dashboards
    app.kubernetes.io/name: outrigger
    console.openshift.io/dashboard: "true"
data:
  # The console reads only the first key.
  workloads.json: |
    {"title":"Outrigger / Workloads","tags":["outrigger"],"rows":[{"showTitle":false,"panels":[{"id":1,"title":"Can lose a node","type":"singlestat","span":4,"targets":[{"refId":"A","expr":"max(2 * group by (cluster) ((outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster) ((label_replace(outrigger:collector_exporters{collector=\"pacemaker\"}, \"name\", \"pacemaker\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"nodes\"}, \"name\", \"control-plane\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"workloads\"}, \"name\", \"workloads\", \"\", \"\")) unless on (cluster, name) ((outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60) or (outrigger:condition_exempt{condition=\"FailoverReady\"} and timestamp(outrigger:condition_exempt{condition=\"FailoverReady\"}) \u003e time() - 2 * 60)) or label_replace((group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0) or count by (cluster) (group by (cluster, collector) (outrigger:collector_exporters)) \u003c max by (cluster) (max_over_time(outrigger:site_collectors[1d])), \"name\", \"(the site)\", \"\", \"\"))\nor 0 * group by (cluster) ((outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60))) or 3 * group((outrigger:condition_exempt{condition=\"FailoverReady\"} and timestamp(outrigger:condition_exempt{condition=\"FailoverReady\"}) \u003e time() - 2 * 60))"}],"decimals":0,"valueMaps":[{"op":"=","value":"null","text":"No data"},{"op":"=","value":"0","text":"Yes"},{"op":"=","value":"1","text":"Unknown"},{"op":"=","value":"2","text":"⚠ No"},{"op":"=","value":"3","text":"Does not apply"}],"options":{"fieldOptions":{"thresholds":[{"value":-0.5,"color":"green"},{"value":0.5,"color":"#8e8e8e"},{"value":1.5,"color":"red"},{"value":2.5,"color":"#8e8e8e"}]}}},{"id":2,"title":"Degraded","type":"singlestat","span":4,"targets":[{"refId":"A","expr":"max(2 * group by (cluster) ((outrigger:condition{name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}) \u003e time() - 2 * 60) == 1)\nor 1 * group by (cluster) ((label_replace(outrigger:collector_exporters{collector=\"pacemaker\"}, \"name\", \"pacemaker\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"nodes\"}, \"name\", \"control-plane\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"pools\"}, \"name\", \"machine-config\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"routers\"}, \"name\", \"ingress\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"operators\"}, \"name\", \"operators\", \"\", \"\")) unless on (cluster, name) ((outrigger:condition{name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}) \u003e time() - 2 * 60)) or label_replace((group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0) or count by (cluster) (group by (cluster, collector) (outrigger:collector_exporters)) \u003c max by (cluster) (max_over_time(outrigger:site_collectors[1d])), \"name\", \"(the site)\", \"\", \"\"))\nor 0 * group by (cluster) ((outrigger:condition{name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}) \u003e time() - 2 * 60)))"}],"decimals":0,"valueMaps":[{"op":"=","value":"null","text":"No data"},{"op":"=","value":"0","text":"No"},{"op":"=","value":"1","text":"Unknown"},{"op":"=","value":"2","text":"⚠ Yes"}],"options":{"fieldOptions":{"thresholds":[{"value":-0.5,"color":"green"},{"value":0.5,"color":"#8e8e8e"},{"value":1.5,"color":"red"}]}}},{"id":3,"title":"May upgrade","type":"singlestat","span":4,"targets":[{"refId":"A","expr":"max(2 * group by (cluster) ((outrigger:condition{name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators|workloads\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators|workloads\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster) ((label_replace(outrigger:collector_exporters{collector=\"pacemaker\"}, \"name\", \"pacemaker\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"nodes\"}, \"name\", \"control-plane\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"pools\"}, \"name\", \"machine-config\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"nodes\"}, \"name\", \"nodes\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"routers\"}, \"name\", \"ingress\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"operators\"}, \"name\", \"operators\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"workloads\"}, \"name\", \"workloads\", \"\", \"\")) unless on (cluster, name) ((outrigger:condition{name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators|workloads\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators|workloads\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60)) or label_replace((group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0) or count by (cluster) (group by (cluster, collector) (outrigger:collector_exporters)) \u003c max by (cluster) (max_over_time(outrigger:site_collectors[1d])), \"name\", \"(the site)\", \"\", \"\"))\nor 0 * group by (cluster) ((outrigger:condition{name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators|workloads\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators|workloads\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60)))"}],"decimals":0,"valueMaps":[{"op":"=","value":"null","text":"No data"},{"op":"=","value":"0","text":"Yes"},{"op":"=","value":"1","text":"Unknown"},{"op":"=","value":"2","text":"⚠ No"}],"options":{"fieldOptions":{"thresholds":[{"value":-0.5,"color":"green"},{"value":0.5,"color":"#8e8e8e"},{"value":1.5,"color":"orange"}]}}},{"id":4,"title":"What is wrong","type":"table","span":12,"targets":[{"refId":"A","expr":"max by (cluster, state, what, step) (label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_join(label_join(label_replace(label_replace(clamp_min(time() - (outrigger:workload_down_since_timestamp_seconds and timestamp(outrigger:workload_down_since_timestamp_seconds) \u003e time() - 2 * 60), 1), \"reason\", \"WorkloadDown\", \"\", \"\"), \"state\", \"Application down\", \"\", \"\") or (label_replace(clamp_min(time() - (outrigger:fault_since_timestamp_seconds{condition=\"Degraded\"} and timestamp(outrigger:fault_since_timestamp_seconds{condition=\"Degraded\"}) \u003e time() - 2 * 60), 1) or on (cluster, name, reason) 0 * ((outrigger:condition{condition=\"Degraded\"} and timestamp(outrigger:condition{condition=\"Degraded\"}) \u003e time() - 2 * 60) == 1), \"state\", \"Degraded\", \"\", \"\") or ignoring (condition, state, precision) label_replace(clamp_min(time() - (outrigger:fault_since_timestamp_seconds{condition=\"FailoverReady\"} and timestamp(outrigger:fault_since_timestamp_seconds{condition=\"FailoverReady\"}) \u003e time() - 2 * 60), 1) or on (cluster, name, reason) 0 * ((outrigger:condition{condition=\"FailoverReady\"} and timestamp(outrigger:condition{condition=\"FailoverReady\"}) \u003e time() - 2 * 60) == 0), \"state\", \"No failover\", \"\", \"\") or ignoring (condition, state, precision) label_replace(clamp_min(time() - (outrigger:fault_since_timestamp_seconds{condition=\"Upgradeable\"} and timestamp(outrigger:fault_since_timestamp_seconds{condition=\"Upgradeable\"}) \u003e time() - 2 * 60), 1) or on (cluster, name, reason) 0 * ((outrigger:condition{condition=\"Upgradeable\"} and timestamp(outrigger:condition{condition=\"Upgradeable\"}) \u003e time() - 2 * 60) == 0), \"state\", \"No upgrade\", \"\", \"\")) unless on (reason) outrigger:condition{reason=~\"PacemakerDegraded|ControlPlaneDegraded|IngressDegraded\"} or label_replace(label_replace((outrigger:condition_evidence and timestamp(outrigger:condition_evidence) \u003e time() - 2 * 60) == 0 unless on (cluster, name, condition) (outrigger:condition and timestamp(outrigger:condition) \u003e time() - 2 * 60), \"reason\", \"EvidenceMissing\", \"\", \"\") or label_replace((clamp_min(time() - outrigger:site_silent_since_timestamp_seconds \u003e= 0, 1) and on (cluster) (group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0) or on (cluster) 0 * (group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0)), \"reason\", \"SiteSilent\", \"\", \"\"), \"state\", \"Unknown\", \"\", \"\"), \"k\", \";\", \"reason\", \"node\", \"resource\", \"device\", \"phase\", \"pool\", \"cause\", \"ingresscontroller\", \"operator\", \"workload\", \"alert\", \"evidence\", \"name\"), \"w\", \" \", \"reason\", \"node\", \"resource\", \"device\", \"phase\", \"pool\", \"cause\", \"ingresscontroller\", \"operator\", \"workload\", \"alert\", \"evidence\", \"name\"),\"w\",\"=Pacemaker's status cannot be read;systemctl status pacemaker corosync\",\"k\",\"StatusStale;.*\"),\"w\",\"=Two nodes each act as Pacemaker's coordinator;corosync-cfgtool -s\",\"k\",\"SplitBrain;.*\"),\"w\",\"=Fencing of $1 failed;stonith_admin --history $1 --verbose\",\"k\",\"FencingFailed;(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=Pacemaker has no quorum;corosync-quorumtool -s\",\"k\",\"NoQuorum;.*\"),\"w\",\"=Node $1 is lost, and not yet fenced;stonith_admin --history $1 --verbose\",\"k\",\"NodeUnclean;(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=Service $1 is down;crm_mon --one-shot --inactive --failcounts --show-detail\",\"k\",\"ServiceDown;(?:[^;]*;){1}([^;]+);.*\"),\"w\",\"=Node $1 is offline in Pacemaker;stonith_admin --history $1 --verbose\",\"k\",\"NodeOffline;(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=Pacemaker is in maintenance mode, and recovers nothing;crm_mon --one-shot | grep 'Last change'\",\"k\",\"InMaintenance;.*\"),\"w\",\"=Node $1 is in standby or maintenance, or is joining or leaving;crm_mon --one-shot --inactive --failcounts --show-detail\",\"k\",\"NodeOutOfService;([^;]+);.*\"),\"w\",\"=Fencing is off, or has no device;crm_mon --one-shot --inactive\",\"k\",\"FencingUnavailable;.*\"),\"w\",\"=Node $1 cannot be fenced;crm_mon --one-shot --inactive\",\"k\",\"FencingUnavailable;([^;]+);.*\"),\"w\",\"=A timeout is too short for SBD;cibadmin --query --scope crm_config | grep -E '(stonith|fencing)-(watchdog-)?timeout'\",\"k\",\"SBDTimeoutTooShort;.*\"),\"w\",\"=Resource $1 is not healthy;crm_mon --one-shot --inactive --failcounts --show-detail\",\"k\",\"ResourceUnhealthy;(?:[^;]*;){1}([^;]+);.*\"),\"w\",\"=Resource $2 is not healthy on $1;crm_mon --one-shot --inactive --failcounts --show-detail\",\"k\",\"ResourceUnhealthy;([^;]+);([^;]+);.*\"),\"w\",\"=An etcd member is still recovering;crm_attribute --query --name learner_node\",\"k\",\"EtcdRecovering;.*\"),\"w\",\"=The etcd member on $1 is still recovering;crm_attribute --query --name learner_node\",\"k\",\"EtcdRecovering;([^;]+);.*\"),\"w\",\"=Quorum would be lost with one node;corosync-quorumtool -s\",\"k\",\"QuorumWouldBeLost;.*\"),\"w\",\"=Quorum would be lost with $1;corosync-quorumtool -s\",\"k\",\"QuorumWouldBeLost;([^;]+);.*\"),\"w\",\"=Resource $2 would stop if $1 failed;crm_mon --one-shot --inactive --include=bans,failcounts,attributes\",\"k\",\"ResourceWouldStop;([^;]+);([^;]+);.*\"),\"w\",\"=Control-plane node $1 is not Ready;kubectl describe node $1\",\"k\",\"NodeNotReady;(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=Two-node setup failed;kubectl get jobs --all-namespaces --field-selector status.successful=0\",\"k\",\"SetupFailed;.*\"),\"w\",\"=Two-node setup failed in its $1 phase;kubectl get jobs --all-namespaces --field-selector status.successful=0\",\"k\",\"SetupFailed;(?:[^;]*;){3}([^;]+);.*\"),\"w\",\"=Pool $1 is degraded;oc describe machineconfigpool $1\",\"k\",\"DegradedPool;(?:[^;]*;){4}(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=Ingress controller $1 has no Ready router;kubectl get deployments,daemonsets,pods -o wide --all-namespaces\",\"k\",\"RoutersUnavailable;(?:[^;]*;){6}([^;]+);.*\"),\"w\",\"=A router of ingress controller $1 does not become Ready;kubectl get pods -o wide --all-namespaces\",\"k\",\"RoutersPending;(?:[^;]*;){6}([^;]+);.*\"),\"w\",\"=Routers of ingress controller $2 share node $1;kubectl get pods -o wide --all-namespaces\",\"k\",\"RoutersColocated;([^;]+);(?:[^;]*;){5}([^;]+);.*\"),\"w\",\"=Operator $1 is not Available;oc describe clusteroperator $1\",\"k\",\"OperatorUnavailable;(?:[^;]*;){7}(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=Operator $1 is Degraded;oc describe clusteroperator $1\",\"k\",\"OperatorDegraded;(?:[^;]*;){7}(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=The image build of pool $1 was interrupted;oc get machineosbuilds\",\"k\",\"InterruptedBuild;(?:[^;]*;){4}([^;]+);.*\"),\"w\",\"=An update of pool $2 would stall, because $1 is unavailable;oc describe node $1\",\"k\",\"RolloutWouldStall;(\\\\w[\\\\w.-]*);(?:[^;]*;){3}([^;]+);.*\"),\"w\",\"=An update of pool $2 would stall, because the remediator has cordoned $1 for the alert $3;oc describe node $1\",\"k\",\"RolloutWouldStall;(\\\\w[\\\\w.-]*);(?:[^;]*;){3}([^;]+);(?:[^;]*;){4}([^;]+);.*\"),\"w\",\"=The kubelet on $1 is too old for the next release;oc get machineconfigpools -o custom-columns=:metadata.name,:spec.paused\",\"k\",\"KubeletSkew;([^;]+);.*\"),\"w\",\"=Operator $1 forbids an upgrade;oc describe clusteroperator $1\",\"k\",\"OperatorNotUpgradeable;(?:[^;]*;){7}(\\\\w[\\\\w.-]*);.*\"),\"w\",\"=OpenShift refuses a minor upgrade;oc adm upgrade\",\"k\",\"ClusterVersionNotUpgradeable;.*\"),\"w\",\"=OpenShift refuses a minor upgrade, for the reason $1;oc adm upgrade\",\"k\",\"ClusterVersionNotUpgradeable;(?:[^;]*;){5}([^;]+);.*\"),\"w\",\"=Workloads would block the drain of a node;kubectl get poddisruptionbudgets --all-namespaces\",\"k\",\"DrainWouldBlock;.*\"),\"w\",\"=Workloads would block the drain of $1;kubectl get poddisruptionbudgets --all-namespaces\",\"k\",\"DrainWouldBlock;([^;]+);.*\"),\"w\",\"=Workload $2 would block the drain of $1;kubectl get poddisruptionbudgets --all-namespaces\",\"k\",\"DrainWouldBlock;([^;]+);(?:[^;]*;){7}([^;]+);.*\"),\"w\",\"=Workloads would stop with one node;kubectl get pods --all-namespaces -o wide\",\"k\",\"WorkloadWouldStop;.*\"),\"w\",\"=Workloads would stop with $1;kubectl get pods --all-namespaces -o wide\",\"k\",\"WorkloadWouldStop;([^;]+);.*\"),\"w\",\"=Workload $2 would stop with $1;kubectl get pods --all-namespaces -o wide\",\"k\",\"WorkloadWouldStop;([^;]+);(?:[^;]*;){7}([^;]+);.*\"),\"w\",\"=Pacemaker has the wrong number of members;crm_node --list\",\"k\",\"NodeCountMismatch;(?:[^;]*;){11}pacemaker.*\"),\"w\",\"=The control plane has the wrong number of nodes;kubectl get nodes\",\"k\",\"NodeCountMismatch;(?:[^;]*;){11}control-plane.*\"),\"w\",\"=The control plane would stop with $1;kubectl get nodes\",\"k\",\"QuorumWouldBeLost;([^;]+);(?:[^;]*;){10}control-plane.*\"),\"w\",\"=Workload $2 stopped with $1;kubectl get pods --all-namespaces --field-selector=spec.nodeName=$1\",\"k\",\"WorkloadDown;(\\\\w[\\\\w.-]*);(?:[^;]*;){7}([^;]+);.*\"),\"w\",\"=Evidence is missing: $1;outrigger check\",\"k\",\"EvidenceMissing;(?:[^;]*;){10}([^;]+);.*\"),\"w\",\"=No exporter reports;outrigger doctor\",\"k\",\"SiteSilent;.*\"), \"what\", \"$1\", \"w\", \"=?([^;]*).*\"), \"step\", \"$1\", \"w\", \"=.*;(.*)\"))"}],"styles":[{"pattern":"state","alias":"State","type":"string"},{"pattern":"what","alias":"What is wrong","type":"string"},{"pattern":"Value #A","alias":"For at least","type":"number","unit":"s","decimals":0},{"pattern":"step","alias":"First step","type":"string"}]},{"id":5,"title":"Firing alerts","type":"table","span":7,"targets":[{"refId":"A","expr":"group by (cluster, severity, alertname, raised) (label_replace((ALERTS{alertname=~\"Outrigger.+\", alertname!=\"OutriggerHeartbeat\", alertstate=\"firing\"} and timestamp(ALERTS{alertname=~\"Outrigger.+\", alertname!=\"OutriggerHeartbeat\", alertstate=\"firing\"}) \u003e time() - 2 * 60), \"raised\", \"here\", \"\", \"\") or on (cluster, alertname) label_replace((outrigger:site_alerts and timestamp(outrigger:site_alerts) \u003e time() - 2 * 60), \"raised\", \"at the site\", \"\", \"\"))"}],"styles":[{"pattern":"severity","alias":"severity","type":"string"},{"pattern":"alertname","alias":"alertname","type":"string"},{"pattern":"raised","alias":"raised","type":"string"}]},{"id":6,"title":"Layers judged","type":"table","span":5,"targets":[{"refId":"A","expr":"label_replace(label_replace(label_replace(label_replace(count_values without () (\"state\", max by (cluster, name) (3 * group by (cluster, name) (label_replace(outrigger:collector_exporters{collector=\"nodes\"} or (outrigger_pacemaker_info{profile=\"two-node\"} and timestamp(outrigger_pacemaker_info{profile=\"two-node\"}) \u003e time() - 2 * 60), \"name\", \"workloads\", \"\", \"\") unless on (cluster) (label_replace(outrigger:collector_exporters{collector=\"workloads\"}, \"name\", \"workloads\", \"\", \"\")))\nor 2 * group by (cluster, name) ((outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster, name) ((label_replace(outrigger:collector_exporters{collector=\"pacemaker\"}, \"name\", \"pacemaker\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"nodes\"}, \"name\", \"control-plane\", \"\", \"\") or label_replace(outrigger:collector_exporters{collector=\"workloads\"}, \"name\", \"workloads\", \"\", \"\")) unless on (cluster, name) ((outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60) or (outrigger:condition_exempt{condition=\"FailoverReady\"} and timestamp(outrigger:condition_exempt{condition=\"FailoverReady\"}) \u003e time() - 2 * 60)) or label_replace((group by (cluster) (outrigger:site_expected or last_over_time(outrigger:site_remembered[$__range]) unless on (cluster) last_over_time(outrigger:site_retired[$__range])) unless on (cluster) (outrigger:site_collectors and timestamp(outrigger:site_collectors) \u003e time() - 2 * 60) \u003e 0) or count by (cluster) (group by (cluster, collector) (outrigger:collector_exporters)) \u003c max by (cluster) (max_over_time(outrigger:site_collectors[1d])), \"name\", \"(the site)\", \"\", \"\"))\nor 0 * group by (cluster, name) ((outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{name=~\"pacemaker|control-plane|workloads\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60)))), \"state\", \"Yes\", \"state\", \"0\"), \"state\", \"Unknown\", \"state\", \"1\"), \"state\", \"⚠ No\", \"state\", \"2\"), \"state\", \"Not judged\", \"state\", \"3\")"}],"styles":[{"pattern":"name","alias":"name","type":"string"},{"pattern":"state","alias":"Can lose a node","type":"string"}]},{"id":7,"title":"If this node fails","type":"graph","span":6,"targets":[{"refId":"A","expr":"label_replace(label_replace(label_replace(label_replace(label_replace(count_values without () (\"state\", 4 * group by (cluster, node) ((max_over_time(outrigger_workload_forecast_node_workloads{event=~\"loss|fenced_loss\", outcome=~\"stops\"}[$__rate_interval]) unless on (cluster, event, node) outrigger:workload_forecast_unused) \u003e 0)\nor 3 * group by (cluster, node) ((max_over_time(outrigger_workload_forecast_node_workloads{event=~\"loss|fenced_loss\", outcome=~\"unjudged\"}[$__rate_interval]) unless on (cluster, event, node) outrigger:workload_forecast_unused) \u003e 0)\nor 2 * group by (cluster, node) ((max_over_time(outrigger_workload_forecast_node_workloads{event=~\"loss|fenced_loss\", outcome=~\"accepted\"}[$__rate_interval]) unless on (cluster, event, node) outrigger:workload_forecast_unused) \u003e 0)\nor 1 * group by (cluster, node) ((max_over_time(outrigger_workload_forecast_node_workloads{event=~\"loss|fenced_loss\", outcome=~\"returns\"}[$__rate_interval]) unless on (cluster, event, node) outrigger:workload_forecast_unused) \u003e 0)\nor 0 * group by (cluster, node) ((max_over_time(outrigger_workload_forecast_node_workloads{event=~\"loss|fenced_loss\"}[$__rate_interval]) unless on (cluster, event, node) outrigger:workload_forecast_unused))), \"state\", \"Nothing stops\", \"state\", \"0\"), \"state\", \"Down for a while\", \"state\", \"1\"), \"state\", \"Stops, as accepted\", \"state\", \"2\"), \"state\", \"Not judged\", \"state\", \"3\"), \"state\", \"Stops\", \"state\", \"4\")","legendFormat":"{{node}} {{state}}"}],"stack":true,"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":8,"title":"If this node is drained","type":"graph","span":6,"targets":[{"refId":"A","expr":"label_replace(label_replace(label_replace(label_replace(label_replace(count_values without () (\"state\", 4 * group by (cluster, node) ((max_over_time(outrigger_workload_forecast_node_workloads{event=\"drain\", outcome=~\"blocks\"}[$__rate_interval]) unless on (cluster, event, node) outrigger:workload_forecast_unused) \u003e 0)\nor 3 * group by (cluster, node) ((max_over_time(outrigger_workload_forecast_node_workloads{event=\"drain\", outcome=~\"unjudged\"}[$__rate_interval]) unless on (cluster, event, node) outrigger:workload_forecast_unused) \u003e 0)\nor 2 * group by (cluster, node) ((max_over_time(outrigger_workload_forecast_node_workloads{event=\"drain\", outcome=~\"stops\"}[$__rate_interval]) unless on (cluster, event, node) outrigger:workload_forecast_unused) \u003e 0)\nor 1 * group by (cluster, node) ((max_over_time(outrigger_workload_forecast_node_workloads{event=\"drain\", outcome=~\"waits|accepted|returns\"}[$__rate_interval]) unless on (cluster, event, node) outrigger:workload_forecast_unused) \u003e 0)\nor 0 * group by (cluster, node) ((max_over_time(outrigger_workload_forecast_node_workloads{event=\"drain\"}[$__rate_interval]) unless on (cluster, event, node) outrigger:workload_forecast_unused))), \"state\", \"Ends\", \"state\", \"0\"), \"state\", \"Ends, with an outage\", \"state\", \"1\"), \"state\", \"Ends, and a workload stays down\", \"state\", \"2\"), \"state\", \"Not judged\", \"state\", \"3\"), \"state\", \"Never ends\", \"state\", \"4\")","legendFormat":"{{node}} {{state}}"}],"stack":true,"yaxes":[{"format":"short"}],"legend":{"show":true}},{"id":9,"title":"Would stop","type":"table","span":12,"targets":[{"refId":"A","expr":"group by (cluster, node, workload, cause, because, certain) (label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_join(((outrigger_workload_forecast_outcome{event=~\"loss|fenced_loss\", outcome=~\"stops\"} and timestamp(outrigger_workload_forecast_outcome{event=~\"loss|fenced_loss\", outcome=~\"stops\"}) \u003e time() - 2 * 60) unless on (cluster, event, node) outrigger:workload_forecast_unused), \"because\", \" \", \"cause\", \"object\"),\"because\",\"nothing would make its pod again\",\"because\",\"no_controller (.*)\"),\"because\",\"a $1 gets no new pod while the old one is stuck on a dead node\",\"because\",\"not_replaced (.*)\"),\"because\",\"its pod tolerates an unreachable node for ever, and so is never evicted\",\"because\",\"toleration (.*)\"),\"because\",\"the admission webhook $1 fails closed, and would have no Ready pod\",\"because\",\"webhook (.*)\"),\"because\",\"its StatefulSet makes no pod while $1 is not Ready\",\"because\",\"ordered_ready (.*)\"),\"because\",\"no other node is Ready and schedulable\",\"because\",\"no_node (.*)\"),\"because\",\"its template names the node\",\"because\",\"node_name (.*)\"),\"because\",\"no other usable node matches its $1\",\"because\",\"node_selector (.*)\"),\"because\",\"no other usable node can reach the volume of claim $1\",\"because\",\"volume_affinity (.*)\"),\"because\",\"it does not tolerate the taint $1 of the other nodes\",\"because\",\"taint (.*)\"),\"because\",\"claim $1 is ReadWriteOncePod, and the old pod still holds it\",\"because\",\"volume_in_use (.*)\"),\"because\",\"the host port $1 is taken on every other node\",\"because\",\"host_port (.*)\"),\"because\",\"anti-affinity by $1 leaves it no node\",\"because\",\"anti_affinity (.*)\"),\"because\",\"its spread by $1 leaves it no node\",\"because\",\"spread (.*)\"),\"because\",\"affinity by $1 ties it to pods that have no usable node beside them\",\"because\",\"affinity (.*)\"),\"because\",\"the other nodes have too little $1 left\",\"because\",\"no_room (.*)\"),\"because\",\"$1 would preempt it, and no node would be left for it\",\"because\",\"preempted (.*)\"),\"because\",\"the volume of claim $1 would stay attached to another node\",\"because\",\"volume_attached (.*)\"),\"because\",\"its new node may lack the CSI driver $1\",\"because\",\"no_driver (.*)\"),\"because\",\"its budget allows no disruption\",\"because\",\"budget (.*)\"),\"because\",\"the budget $1 selects its pod too, and the API refuses to evict a pod with two\",\"because\",\"two_budgets (.*)\"),\"because\",\"its budget also selects a pod of $1, which has no scale, and so allows nothing\",\"because\",\"budget_failed (.*)\"),\"because\",\"its budget has too few Ready pods to give one up\",\"because\",\"unready_pods (.*)\"),\"because\",\"the virtual machine must migrate live, and is not LiveMigratable\",\"because\",\"not_migratable (.*)\"),\"because\",\"no other node has $1, which the running virtual machine needs\",\"because\",\"cpu_model (.*)\"),\"because\",\"it uses the scheduler $1\",\"because\",\"other_scheduler (.*)\"),\"because\",\"it uses a dynamic resource claim\",\"because\",\"resource_claim (.*)\"),\"because\",\"only its controller, a $1, knows whether it replaces the pod\",\"because\",\"unknown_controller (.*)\"),\"because\",\"its budget would refuse, but belongs to a $1, whose operator may lift it\",\"because\",\"operator_budget (.*)\"),\"because\",\"the admission webhook $1 would have no Ready pod, and only its matchConditions say whether it is asked\",\"because\",\"webhook_condition (.*)\"),\"because\",\"so many pods would compete for so little room that some order of them might leave it out\",\"because\",\"contention (.*)\"),\"because\",\"its budget waits for the pod $1, which is less than 5 minutes old and not yet Ready\",\"because\",\"starting (.*)\"),\"because\",\"$1 was not found\",\"because\",\"missing_object (.*)\"))"}],"styles":[{"pattern":"node","alias":"node","type":"string"},{"pattern":"workload","alias":"workload","type":"string"},{"pattern":"cause","alias":"cause","type":"string"},{"pattern":"because","alias":"because","type":"string"},{"pattern":"certain","alias":"certain","type":"string"}]},{"id":10,"title":"Would block a drain","type":"table","span":12,"targets":[{"refId":"A","expr":"group by (cluster, node, workload, cause, because, budget, certain) (label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_join(((outrigger_workload_forecast_outcome{event=\"drain\", outcome=~\"blocks\"} and timestamp(outrigger_workload_forecast_outcome{event=\"drain\", outcome=~\"blocks\"}) \u003e time() - 2 * 60) unless on (cluster, event, node) outrigger:workload_forecast_unused), \"because\", \" \", \"cause\", \"object\"),\"because\",\"nothing would make its pod again\",\"because\",\"no_controller (.*)\"),\"because\",\"a $1 gets no new pod while the old one is stuck on a dead node\",\"because\",\"not_replaced (.*)\"),\"because\",\"its pod tolerates an unreachable node for ever, and so is never evicted\",\"because\",\"toleration (.*)\"),\"because\",\"the admission webhook $1 fails closed, and would have no Ready pod\",\"because\",\"webhook (.*)\"),\"because\",\"its StatefulSet makes no pod while $1 is not Ready\",\"because\",\"ordered_ready (.*)\"),\"because\",\"no other node is Ready and schedulable\",\"because\",\"no_node (.*)\"),\"because\",\"its template names the node\",\"because\",\"node_name (.*)\"),\"because\",\"no other usable node matches its $1\",\"because\",\"node_selector (.*)\"),\"because\",\"no other usable node can reach the volume of claim $1\",\"because\",\"volume_affinity (.*)\"),\"because\",\"it does not tolerate the taint $1 of the other nodes\",\"because\",\"taint (.*)\"),\"because\",\"claim $1 is ReadWriteOncePod, and the old pod still holds it\",\"because\",\"volume_in_use (.*)\"),\"because\",\"the host port $1 is taken on every other node\",\"because\",\"host_port (.*)\"),\"because\",\"anti-affinity by $1 leaves it no node\",\"because\",\"anti_affinity (.*)\"),\"because\",\"its spread by $1 leaves it no node\",\"because\",\"spread (.*)\"),\"because\",\"affinity by $1 ties it to pods that have no usable node beside them\",\"because\",\"affinity (.*)\"),\"because\",\"the other nodes have too little $1 left\",\"because\",\"no_room (.*)\"),\"because\",\"$1 would preempt it, and no node would be left for it\",\"because\",\"preempted (.*)\"),\"because\",\"the volume of claim $1 would stay attached to another node\",\"because\",\"volume_attached (.*)\"),\"because\",\"its new node may lack the CSI driver $1\",\"because\",\"no_driver (.*)\"),\"because\",\"its budget allows no disruption\",\"because\",\"budget (.*)\"),\"because\",\"the budget $1 selects its pod too, and the API refuses to evict a pod with two\",\"because\",\"two_budgets (.*)\"),\"because\",\"its budget also selects a pod of $1, which has no scale, and so allows nothing\",\"because\",\"budget_failed (.*)\"),\"because\",\"its budget has too few Ready pods to give one up\",\"because\",\"unready_pods (.*)\"),\"because\",\"the virtual machine must migrate live, and is not LiveMigratable\",\"because\",\"not_migratable (.*)\"),\"because\",\"no other node has $1, which the running virtual machine needs\",\"because\",\"cpu_model (.*)\"),\"because\",\"it uses the scheduler $1\",\"because\",\"other_scheduler (.*)\"),\"because\",\"it uses a dynamic resource claim\",\"because\",\"resource_claim (.*)\"),\"because\",\"only its controller, a $1, knows whether it replaces the pod\",\"because\",\"unknown_controller (.*)\"),\"because\",\"its budget would refuse, but belongs to a $1, whose operator may lift it\",\"because\",\"operator_budget (.*)\"),\"because\",\"the admission webhook $1 would have no Ready pod, and only its matchConditions say whether it is asked\",\"because\",\"webhook_condition (.*)\"),\"because\",\"so many pods would compete for so little room that some order of them might leave it out\",\"because\",\"contention (.*)\"),\"because\",\"its budget waits for the pod $1, which is less than 5 minutes old and not yet Ready\",\"because\",\"starting (.*)\"),\"because\",\"$1 was not found\",\"because\",\"missing_object (.*)\"))"}],"styles":[{"pattern":"node","alias":"node","type":"string"},{"pattern":"workload","alias":"workload","type":"string"},{"pattern":"cause","alias":"cause","type":"string"},{"pattern":"because","alias":"because","type":"string"},{"pattern":"budget","alias":"budget","type":"string"},{"pattern":"certain","alias":"certain","type":"string"}]},{"id":11,"title":"Not judged","type":"table","span":12,"targets":[{"refId":"A","expr":"group by (cluster, node, workload, cause, because, event) (label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_join(((outrigger_workload_forecast_outcome{outcome=~\"unjudged\"} and timestamp(outrigger_workload_forecast_outcome{outcome=~\"unjudged\"}) \u003e time() - 2 * 60) unless on (cluster, event, node) outrigger:workload_forecast_unused), \"because\", \" \", \"cause\", \"object\"),\"because\",\"nothing would make its pod again\",\"because\",\"no_controller (.*)\"),\"because\",\"a $1 gets no new pod while the old one is stuck on a dead node\",\"because\",\"not_replaced (.*)\"),\"because\",\"its pod tolerates an unreachable node for ever, and so is never evicted\",\"because\",\"toleration (.*)\"),\"because\",\"the admission webhook $1 fails closed, and would have no Ready pod\",\"because\",\"webhook (.*)\"),\"because\",\"its StatefulSet makes no pod while $1 is not Ready\",\"because\",\"ordered_ready (.*)\"),\"because\",\"no other node is Ready and schedulable\",\"because\",\"no_node (.*)\"),\"because\",\"its template names the node\",\"because\",\"node_name (.*)\"),\"because\",\"no other usable node matches its $1\",\"because\",\"node_selector (.*)\"),\"because\",\"no other usable node can reach the volume of claim $1\",\"because\",\"volume_affinity (.*)\"),\"because\",\"it does not tolerate the taint $1 of the other nodes\",\"because\",\"taint (.*)\"),\"because\",\"claim $1 is ReadWriteOncePod, and the old pod still holds it\",\"because\",\"volume_in_use (.*)\"),\"because\",\"the host port $1 is taken on every other node\",\"because\",\"host_port (.*)\"),\"because\",\"anti-affinity by $1 leaves it no node\",\"because\",\"anti_affinity (.*)\"),\"because\",\"its spread by $1 leaves it no node\",\"because\",\"spread (.*)\"),\"because\",\"affinity by $1 ties it to pods that have no usable node beside them\",\"because\",\"affinity (.*)\"),\"because\",\"the other nodes have too little $1 left\",\"because\",\"no_room (.*)\"),\"because\",\"$1 would preempt it, and no node would be left for it\",\"because\",\"preempted (.*)\"),\"because\",\"the volume of claim $1 would stay attached to another node\",\"because\",\"volume_attached (.*)\"),\"because\",\"its new node may lack the CSI driver $1\",\"because\",\"no_driver (.*)\"),\"because\",\"its budget allows no disruption\",\"because\",\"budget (.*)\"),\"because\",\"the budget $1 selects its pod too, and the API refuses to evict a pod with two\",\"because\",\"two_budgets (.*)\"),\"because\",\"its budget also selects a pod of $1, which has no scale, and so allows nothing\",\"because\",\"budget_failed (.*)\"),\"because\",\"its budget has too few Ready pods to give one up\",\"because\",\"unready_pods (.*)\"),\"because\",\"the virtual machine must migrate live, and is not LiveMigratable\",\"because\",\"not_migratable (.*)\"),\"because\",\"no other node has $1, which the running virtual machine needs\",\"because\",\"cpu_model (.*)\"),\"because\",\"it uses the scheduler $1\",\"because\",\"other_scheduler (.*)\"),\"because\",\"it uses a dynamic resource claim\",\"because\",\"resource_claim (.*)\"),\"because\",\"only its controller, a $1, knows whether it replaces the pod\",\"because\",\"unknown_controller (.*)\"),\"because\",\"its budget would refuse, but belongs to a $1, whose operator may lift it\",\"because\",\"operator_budget (.*)\"),\"because\",\"the admission webhook $1 would have no Ready pod, and only its matchConditions say whether it is asked\",\"because\",\"webhook_condition (.*)\"),\"because\",\"so many pods would compete for so little room that some order of them might leave it out\",\"because\",\"contention (.*)\"),\"because\",\"its budget waits for the pod $1, which is less than 5 minutes old and not yet Ready\",\"because\",\"starting (.*)\"),\"because\",\"$1 was not found\",\"because\",\"missing_object (.*)\"))"}],"styles":[{"pattern":"node","alias":"node","type":"string"},{"pattern":"workload","alias":"workload","type":"string"},{"pattern":"cause","alias":"cause","type":"string"},{"pattern":"because","alias":"because","type":"string"},{"pattern":"event","alias":"event","type":"string"}]},{"id":12,"title":"Down, and no fault","type":"table","span":12,"targets":[{"refId":"A","expr":"group by (cluster, node, workload, cause, because, event, outcome) (label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_replace(label_join(((outrigger_workload_forecast_outcome{outcome=~\"accepted|waits\"} and timestamp(outrigger_workload_forecast_outcome{outcome=~\"accepted|waits\"}) \u003e time() - 2 * 60) unless on (cluster, event, node) outrigger:workload_forecast_unused) or ((outrigger_workload_forecast_outcome{event=\"drain\", outcome=~\"stops\"} and timestamp(outrigger_workload_forecast_outcome{event=\"drain\", outcome=~\"stops\"}) \u003e time() - 2 * 60) unless on (cluster, event, node) outrigger:workload_forecast_unused), \"because\", \" \", \"cause\", \"object\"),\"because\",\"nothing would make its pod again\",\"because\",\"no_controller (.*)\"),\"because\",\"a $1 gets no new pod while the old one is stuck on a dead node\",\"because\",\"not_replaced (.*)\"),\"because\",\"its pod tolerates an unreachable node for ever, and so is never evicted\",\"because\",\"toleration (.*)\"),\"because\",\"the admission webhook $1 fails closed, and would have no Ready pod\",\"because\",\"webhook (.*)\"),\"because\",\"its StatefulSet makes no pod while $1 is not Ready\",\"because\",\"ordered_ready (.*)\"),\"because\",\"no other node is Ready and schedulable\",\"because\",\"no_node (.*)\"),\"because\",\"its template names the node\",\"because\",\"node_name (.*)\"),\"because\",\"no other usable node matches its $1\",\"because\",\"node_selector (.*)\"),\"because\",\"no other usable node can reach the volume of claim $1\",\"because\",\"volume_affinity (.*)\"),\"because\",\"it does not tolerate the taint $1 of the other nodes\",\"because\",\"taint (.*)\"),\"because\",\"claim $1 is ReadWriteOncePod, and the old pod still holds it\",\"because\",\"volume_in_use (.*)\"),\"because\",\"the host port $1 is taken on every other node\",\"because\",\"host_port (.*)\"),\"because\",\"anti-affinity by $1 leaves it no node\",\"because\",\"anti_affinity (.*)\"),\"because\",\"its spread by $1 leaves it no node\",\"because\",\"spread (.*)\"),\"because\",\"affinity by $1 ties it to pods that have no usable node beside them\",\"because\",\"affinity (.*)\"),\"because\",\"the other nodes have too little $1 left\",\"because\",\"no_room (.*)\"),\"because\",\"$1 would preempt it, and no node would be left for it\",\"because\",\"preempted (.*)\"),\"because\",\"the volume of claim $1 would stay attached to another node\",\"because\",\"volume_attached (.*)\"),\"because\",\"its new node may lack the CSI driver $1\",\"because\",\"no_driver (.*)\"),\"because\",\"its budget allows no disruption\",\"because\",\"budget (.*)\"),\"because\",\"the budget $1 selects its pod too, and the API refuses to evict a pod with two\",\"because\",\"two_budgets (.*)\"),\"because\",\"its budget also selects a pod of $1, which has no scale, and so allows nothing\",\"because\",\"budget_failed (.*)\"),\"because\",\"its budget has too few Ready pods to give one up\",\"because\",\"unready_pods (.*)\"),\"because\",\"the virtual machine must migrate live, and is not LiveMigratable\",\"because\",\"not_migratable (.*)\"),\"because\",\"no other node has $1, which the running virtual machine needs\",\"because\",\"cpu_model (.*)\"),\"because\",\"it uses the scheduler $1\",\"because\",\"other_scheduler (.*)\"),\"because\",\"it uses a dynamic resource claim\",\"because\",\"resource_claim (.*)\"),\"because\",\"only its controller, a $1, knows whether it replaces the pod\",\"because\",\"unknown_controller (.*)\"),\"because\",\"its budget would refuse, but belongs to a $1, whose operator may lift it\",\"because\",\"operator_budget (.*)\"),\"because\",\"the admission webhook $1 would have no Ready pod, and only its matchConditions say whether it is asked\",\"because\",\"webhook_condition (.*)\"),\"because\",\"so many pods would compete for so little room that some order of them might leave it out\",\"because\",\"contention (.*)\"),\"because\",\"its budget waits for the pod $1, which is less than 5 minutes old and not yet Ready\",\"because\",\"starting (.*)\"),\"because\",\"$1 was not found\",\"because\",\"missing_object (.*)\"))"}],"styles":[{"pattern":"node","alias":"node","type":"string"},{"pattern":"workload","alias":"workload","type":"string"},{"pattern":"cause","alias":"cause","type":"string"},{"pattern":"because","alias":"because","type":"string"},{"pattern":"event","alias":"event","type":"string"},{"pattern":"outcome","alias":"outcome","type":"string"}]},{"id":13,"title":"Would return","type":"table","span":6,"targets":[{"refId":"A","expr":"max by (cluster, node, workload) (((outrigger_workload_forecast_return_seconds and timestamp(outrigger_workload_forecast_return_seconds) \u003e time() - 2 * 60) unless on (cluster, event, node) outrigger:workload_forecast_unused))"}],"styles":[{"pattern":"node","alias":"node","type":"string"},{"pattern":"workload","alias":"workload","type":"string"},{"pattern":"Value #A","alias":"After","type":"number","unit":"s","decimals":0}]},{"id":14,"title":"Counts","type":"table","span":6,"targets":[{"refId":"A","expr":"max by (cluster, node, event, outcome) (((outrigger_workload_forecast_node_workloads and timestamp(outrigger_workload_forecast_node_workloads) \u003e time() - 2 * 60) unless on (cluster, event, node) outrigger:workload_forecast_unused) \u003e 0)"}],"styles":[{"pattern":"node","alias":"node","type":"string"},{"pattern":"event","alias":"event","type":"string"},{"pattern":"outcome","alias":"outcome","type":"string"},{"pattern":"Value #A","alias":"Workloads","type":"number","unit":"short","decimals":0}]},{"id":15,"title":"Pods that share a node","type":"graph","span":12,"targets":[{"refId":"A","expr":"label_replace(label_replace(label_replace(count_values without () (\"state\", 2 * group by (cluster, workload, node) (max_over_time(outrigger_remediator_workload_eviction_given_up[$__rate_interval]))\nor 1 * group by (cluster, workload, node) (max_over_time(outrigger_workload_duplicate_movable[$__rate_interval]) == 1)\nor 0 * group by (cluster, workload, node) (max_over_time(outrigger_workload_duplicate_movable[$__rate_interval]) == 0)), \"state\", \"Doubled up, nowhere better\", \"state\", \"0\"), \"state\", \"Could be spread\", \"state\", \"1\"), \"state\", \"Remediator gave up\", \"state\", \"2\")","legendFormat":"{{workload}} {{node}} {{state}}"}],"stack":true,"yaxes":[{"format":"short"}],"legend":{"show":true}}]}]}

---
# Source: outrigger/templates/remediator.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: outrigger-remediator
  namespace: "outrigger"
  labels:
    app.kubernetes.io/component: remediator
    app.kubernetes.io/name: outrigger
data:
  remediator.yaml: |
    evictDuplicate:
      namespaces: []
---
# Source: outrigger/templates/tls.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: outrigger-web
  namespace: "outrigger"
  labels:
    app.kubernetes.io/component: web
    app.kubernetes.io/name: outrigger
data:
  web.yaml: |
    tls_server_config:
      cert_file: tls.crt
      key_file: tls.key

---
# Source: outrigger/templates/exporter-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/component: exporter
    app.kubernetes.io/name: outrigger
  name: outrigger-exporter
rules:
  - apiGroups:
    - ""
    resources:
    - nodes
    verbs:
    - list
    - watch
  - apiGroups:
    - config.openshift.io
    resourceNames:
    - cluster
    resources:
    - infrastructures
    verbs:
    - list
    - watch
  - apiGroups:
    - machine.openshift.io
    resources:
    - machines
    verbs:
    - list
    - watch
  - apiGroups:
    - machineconfiguration.openshift.io
    resources:
    - machineconfigpools
    verbs:
    - list
    - watch
  - apiGroups:
    - config.openshift.io
    resources:
    - clusteroperators
    verbs:
    - list
    - watch
  - apiGroups:
    - config.openshift.io
    resourceNames:
    - version
    resources:
    - clusterversions
    verbs:
    - list
    - watch
---
# Source: outrigger/templates/exporter-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/component: exporter
    app.kubernetes.io/name: outrigger
  name: outrigger-exporter-workloads
rules:
  - apiGroups:
    - ""
    resources:
    - namespaces
    verbs:
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - pods
    verbs:
    - list
    - watch
  - apiGroups:
    - apps
    resources:
    - replicasets
    verbs:
    - list
    - watch
  - apiGroups:
    - apps
    resources:
    - deployments
    verbs:
    - list
    - watch
  - apiGroups:
    - apps
    resources:
    - statefulsets
    verbs:
    - list
    - watch
  - apiGroups:
    - policy
    resources:
    - poddisruptionbudgets
    verbs:
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - persistentvolumeclaims
    verbs:
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - persistentvolumes
    verbs:
    - list
    - watch
  - apiGroups:
    - storage.k8s.io
    resources:
    - csidrivers
    verbs:
    - list
    - watch
  - apiGroups:
    - storage.k8s.io
    resources:
    - csinodes
    verbs:
    - list
    - watch
  - apiGroups:
    - admissionregistration.k8s.io
    resources:
    - mutatingwebhookconfigurations
    verbs:
    - list
    - watch
  - apiGroups:
    - admissionregistration.k8s.io
    resources:
    - validatingwebhookconfigurations
    verbs:
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - services
    verbs:
    - list
    - watch
  - apiGroups:
    - kubevirt.io
    resources:
    - virtualmachines
    verbs:
    - list
    - watch
  - apiGroups:
    - kubevirt.io
    resources:
    - virtualmachineinstances
    verbs:
    - list
    - watch
  - apiGroups:
    - postgresql.cnpg.io
    resources:
    - clusters
    verbs:
    - list
    - watch
  - apiGroups:
    - remediation.medik8s.io
    resources:
    - nodehealthchecks
    verbs:
    - list
    - watch
  - apiGroups:
    - self-node-remediation.medik8s.io
    resources:
    - selfnoderemediationtemplates
    verbs:
    - list
    - watch
  - apiGroups:
    - fence-agents-remediation.medik8s.io
    resources:
    - fenceagentsremediationtemplates
    verbs:
    - list
    - watch
---
# Source: outrigger/templates/exporter-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/component: exporter
    app.kubernetes.io/name: outrigger
  name: outrigger-exporter-setup
rules:
  - apiGroups:
    - config.openshift.io
    resourceNames:
    - etcd
    resources:
    - clusteroperators
    verbs:
    - list
    - watch
  - apiGroups:
    - ""
    resourceNames:
    - openshift-etcd
    resources:
    - namespaces
    verbs:
    - list
    - watch
  - apiGroups:
    - ""
    resourceNames:
    - openshift-etcd-operator
    resources:
    - namespaces
    verbs:
    - list
    - watch
---
# Source: outrigger/templates/pacemaker.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/component: pacemaker
    app.kubernetes.io/name: outrigger
  name: outrigger-timeline
rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get, list]}
---
# Source: outrigger/templates/remediator-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/component: remediator
    app.kubernetes.io/name: outrigger
  name: outrigger-remediator
rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get, list, watch]}
  - {apiGroups: [config.openshift.io], resources: [infrastructures], resourceNames: [cluster], verbs: [get]}
---
# Source: outrigger/templates/remediator-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/component: remediator
    app.kubernetes.io/name: outrigger
  name: outrigger-remediator-pods
rules:
  - apiGroups:
    - ""
    resources:
    - pods
    verbs:
    - list
---
# Source: outrigger/templates/exporter-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/component: exporter
    app.kubernetes.io/name: outrigger
  name: outrigger-exporter
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: outrigger-exporter}
subjects:
  - {kind: ServiceAccount, name: outrigger-exporter, namespace: "outrigger"}
---
# Source: outrigger/templates/exporter-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/component: exporter
    app.kubernetes.io/name: outrigger
  name: outrigger-exporter-workloads
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: outrigger-exporter-workloads}
subjects:
  - {kind: ServiceAccount, name: outrigger-exporter, namespace: "outrigger"}
---
# Source: outrigger/templates/exporter-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/component: exporter
    app.kubernetes.io/name: outrigger
  name: outrigger-exporter-setup
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: outrigger-exporter-setup}
subjects:
  - {kind: ServiceAccount, name: outrigger-exporter, namespace: "outrigger"}
---
# Source: outrigger/templates/pacemaker.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/component: pacemaker
    app.kubernetes.io/name: outrigger
  name: outrigger-timeline
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: outrigger-timeline}
subjects:
  - {kind: ServiceAccount, name: outrigger-pacemaker, namespace: "outrigger"}

---
# Source: outrigger/templates/remediator-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/component: remediator
    app.kubernetes.io/name: outrigger
  name: outrigger-remediator
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: outrigger-remediator}
subjects:
  - {kind: ServiceAccount, name: outrigger-remediator, namespace: "outrigger"}
---
# Source: outrigger/templates/remediator-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/component: remediator
    app.kubernetes.io/name: outrigger
  name: outrigger-remediator-pods
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: outrigger-remediator-pods}
subjects:
  - {kind: ServiceAccount, name: outrigger-remediator, namespace: "outrigger"}
---
# Source: outrigger/templates/exporter-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/component: exporter
    app.kubernetes.io/name: outrigger
  name: outrigger-exporter-routers
  namespace: openshift-ingress
rules:
  - apiGroups:
    - ""
    resources:
    - pods
    verbs:
    - list
    - watch
  - apiGroups:
    - apps
    resources:
    - deployments
    verbs:
    - list
    - watch
  - apiGroups:
    - apps
    resources:
    - daemonsets
    verbs:
    - list
    - watch
---
# Source: outrigger/templates/exporter-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/component: exporter
    app.kubernetes.io/name: outrigger
  name: outrigger-exporter-setup
  namespace: openshift-etcd
rules:
  - apiGroups:
    - batch
    resources:
    - jobs
    verbs:
    - list
    - watch
---
# Source: outrigger/templates/pacemaker.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/component: pacemaker
    app.kubernetes.io/name: outrigger
  name: outrigger-pacemaker
  namespace: outrigger
rules:
  - {apiGroups: [security.openshift.io], resources: [securitycontextconstraints], resourceNames: [privileged], verbs: [use]}
---
# Source: outrigger/templates/pacemaker.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/component: pacemaker
    app.kubernetes.io/name: outrigger
  name: outrigger-timeline
  namespace: default
rules:
  - {apiGroups: [""], resources: [events], verbs: [create, list]}
---
# Source: outrigger/templates/remediator-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/component: remediator
    app.kubernetes.io/name: outrigger
  name: outrigger-remediator
  namespace: outrigger
rules:
  - {apiGroups: [""], resources: [configmaps], resourceNames: [outrigger-ledger], verbs: [get, list, watch]}
  - {apiGroups: [batch], resources: [jobs], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [events], verbs: [create]}
---
# Source: outrigger/templates/remediator-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/component: remediator
    app.kubernetes.io/name: outrigger
  name: outrigger-remediator-node-events
  namespace: default
rules:
  - {apiGroups: [""], resources: [events], verbs: [create]}
---
# Source: outrigger/templates/remediator-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/component: remediator
    app.kubernetes.io/name: outrigger
  name: outrigger-ledger
  namespace: outrigger
rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [create]}
  - {apiGroups: [""], resources: [configmaps], resourceNames: [outrigger-ledger], verbs: [update]}
  - {apiGroups: [batch], resources: [jobs], verbs: [patch]}
---
# Source: outrigger/templates/remediator-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/component: remediator
    app.kubernetes.io/name: outrigger
  name: outrigger-remediator-router-events
  namespace: openshift-ingress
rules:
  - apiGroups:
    - ""
    resources:
    - events
    verbs:
    - create
---
# Source: outrigger/templates/exporter-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/component: exporter
    app.kubernetes.io/name: outrigger
  name: outrigger-exporter-routers
  namespace: openshift-ingress
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: outrigger-exporter-routers}
subjects:
  - {kind: ServiceAccount, name: outrigger-exporter, namespace: "outrigger"}
---
# Source: outrigger/templates/exporter-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/component: exporter
    app.kubernetes.io/name: outrigger
  name: outrigger-exporter-setup
  namespace: openshift-etcd
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: outrigger-exporter-setup}
subjects:
  - {kind: ServiceAccount, name: outrigger-exporter, namespace: "outrigger"}

---
# Source: outrigger/templates/pacemaker.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/component: pacemaker
    app.kubernetes.io/name: outrigger
  name: outrigger-pacemaker
  namespace: outrigger
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: outrigger-pacemaker}
subjects:
  - {kind: ServiceAccount, name: outrigger-pacemaker, namespace: "outrigger"}
---
# Source: outrigger/templates/pacemaker.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/component: pacemaker
    app.kubernetes.io/name: outrigger
  name: outrigger-timeline
  namespace: default
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: outrigger-timeline}
subjects:
  - {kind: ServiceAccount, name: outrigger-pacemaker, namespace: "outrigger"}
---
# Source: outrigger/templates/remediator-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/component: remediator
    app.kubernetes.io/name: outrigger
  name: outrigger-remediator
  namespace: outrigger
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: outrigger-remediator}
subjects:
  - {kind: ServiceAccount, name: outrigger-remediator, namespace: "outrigger"}
---
# Source: outrigger/templates/remediator-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/component: remediator
    app.kubernetes.io/name: outrigger
  name: outrigger-remediator-node-events
  namespace: default
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: outrigger-remediator-node-events}
subjects:
  - {kind: ServiceAccount, name: outrigger-remediator, namespace: "outrigger"}
---
# Source: outrigger/templates/remediator-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/component: remediator
    app.kubernetes.io/name: outrigger
  name: outrigger-ledger
  namespace: outrigger
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: outrigger-ledger}
subjects:
  - {kind: ServiceAccount, name: outrigger-remediator, namespace: "outrigger"}
---
# Source: outrigger/templates/remediator-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/component: remediator
    app.kubernetes.io/name: outrigger
  name: outrigger-remediator-router-events
  namespace: openshift-ingress
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: outrigger-remediator-router-events}
subjects:
  - {kind: ServiceAccount, name: outrigger-remediator, namespace: "outrigger"}

---
# Source: outrigger/templates/services.yaml
apiVersion: v1
kind: Service
metadata:
  name: outrigger-exporter
  namespace: "outrigger"
  labels:
    app.kubernetes.io/component: exporter
    app.kubernetes.io/name: outrigger
  annotations:
    service.beta.openshift.io/serving-cert-secret-name: outrigger-exporter-tls
spec:
  selector:
    app.kubernetes.io/name: outrigger
    app.kubernetes.io/component: exporter
  ports:
    - {name: web, port: 9790, targetPort: web}
---
# Source: outrigger/templates/services.yaml
apiVersion: v1
kind: Service
metadata:
  name: outrigger-pacemaker
  namespace: "outrigger"
  labels:
    app.kubernetes.io/component: pacemaker
    app.kubernetes.io/name: outrigger
  annotations:
    service.beta.openshift.io/serving-cert-secret-name: outrigger-pacemaker-tls
spec:
  selector:
    app.kubernetes.io/name: outrigger
    app.kubernetes.io/component: pacemaker
  ports:
    - {name: web, port: 9790, targetPort: web}
---
# Source: outrigger/templates/services.yaml
apiVersion: v1
kind: Service
metadata:
  name: outrigger-remediator
  namespace: "outrigger"
  labels:
    app.kubernetes.io/component: remediator
    app.kubernetes.io/name: outrigger
  annotations:
    service.beta.openshift.io/serving-cert-secret-name: outrigger-remediator-tls
spec:
  selector:
    app.kubernetes.io/name: outrigger
    app.kubernetes.io/component: remediator
  ports:
    - {name: web, port: 9791, targetPort: web}
---
# Source: outrigger/templates/pacemaker.yaml
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: outrigger-pacemaker
  namespace: "outrigger"
  labels:
    app.kubernetes.io/component: pacemaker
    app.kubernetes.io/name: outrigger
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: outrigger
      app.kubernetes.io/component: pacemaker
  template:
    metadata:
      labels:
        app.kubernetes.io/component: pacemaker
        app.kubernetes.io/name: outrigger
      annotations:
        openshift.io/required-scc: privileged
    spec:
      serviceAccountName: outrigger-pacemaker
      automountServiceAccountToken: true
      hostPID: true
      priorityClassName: "system-node-critical"
      nodeSelector:
        node-role.kubernetes.io/control-plane: ""
      tolerations:
        - operator: Exists
      containers:
        - name: exporter
          command: [/bin/exporter]
          securityContext:
            privileged: true
            runAsUser: 0
            readOnlyRootFilesystem: true
          image: "localhost/outrigger:dev"
          imagePullPolicy: IfNotPresent
          terminationMessagePolicy: FallbackToLogsOnError
          resources:
            requests:
              cpu: 10m
              memory: 80Mi
          ports:
            - {name: web, containerPort: 9790}
          livenessProbe:
            httpGet: {path: /-/healthy, port: web, scheme: HTTPS}
            periodSeconds: 60
            timeoutSeconds: 30
            failureThreshold: 5
          readinessProbe:
            httpGet: {path: /-/ready, port: web, scheme: HTTPS}
            periodSeconds: 15
            timeoutSeconds: 15
          volumeMounts:
            - {name: files, mountPath: /etc/outrigger, readOnly: true}
          args:
            - --web.listen-address=:9790
            - --web.config.file=/etc/outrigger/web.yaml
            # The host's own crm_mon always knows the host's CIB schema.
            - --pacemaker.command=nsenter --target 1 --mount --net --ipc --uts -- crm_mon --one-shot --inactive --output-as=xml
            - --pacemaker.profile=two-node
            - --path.rootfs=/proc/1/root
            # Neither readiness nor a scrape may depend on the API server.
            - --no-collector.nodes
            - --no-collector.pools
            - --no-collector.routers
            - --pacemaker.timeline
      # The remediator is the slowest to stop: up to 8 s for the work in hand, then 15 s for its last Events.
      terminationGracePeriodSeconds: 30
      volumes:
        - name: files
          projected:
            sources:
              - configMap: {name: outrigger-web}
              - secret:
                  name: "outrigger-pacemaker-tls"
                  items: [{key: tls.crt, path: tls.crt}, {key: tls.key, path: tls.key}]
---
# Source: outrigger/templates/exporter.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: outrigger-exporter
  namespace: "outrigger"
  labels:
    app.kubernetes.io/component: exporter
    app.kubernetes.io/name: outrigger
spec:
  replicas: 2
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 1, maxUnavailable: 1}
  selector:
    matchLabels:
      app.kubernetes.io/component: exporter
      app.kubernetes.io/name: outrigger
  template:
    metadata:
      labels:
        app.kubernetes.io/component: exporter
        app.kubernetes.io/name: outrigger
    spec:
      serviceAccountName: outrigger-exporter
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      tolerations:
        - effect: NoSchedule
          key: node-role.kubernetes.io/master
          operator: Exists
        - effect: NoSchedule
          key: node-role.kubernetes.io/control-plane
          operator: Exists
      nodeSelector:
        node-role.kubernetes.io/control-plane: ""
      priorityClassName: "system-cluster-critical"
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          minDomains: 2
          whenUnsatisfiable: DoNotSchedule
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: outrigger
              app.kubernetes.io/component: exporter
      containers:
        - name: exporter
          command: [/bin/exporter]
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          image: "localhost/outrigger:dev"
          imagePullPolicy: IfNotPresent
          terminationMessagePolicy: FallbackToLogsOnError
          resources:
            requests:
              cpu: 10m
              memory: 80Mi
          ports:
            - {name: web, containerPort: 9790}
          livenessProbe:
            httpGet: {path: /-/healthy, port: web, scheme: HTTPS}
            periodSeconds: 60
            timeoutSeconds: 30
            failureThreshold: 5
          readinessProbe:
            httpGet: {path: /-/ready, port: web, scheme: HTTPS}
            periodSeconds: 15
            timeoutSeconds: 15
          volumeMounts:
            - {name: files, mountPath: /etc/outrigger, readOnly: true}
          args:
            - --web.listen-address=:9790
            - --web.config.file=/etc/outrigger/web.yaml
            - --no-collector.pacemaker
            - --collector.nodes
            - --collector.routers
            - --collector.workloads
            - --namespace=outrigger
            - --control-plane.topology=DualReplica
            - --routers.namespace=openshift-ingress
      # The remediator is the slowest to stop: up to 8 s for the work in hand, then 15 s for its last Events.
      terminationGracePeriodSeconds: 30
      volumes:
        - name: files
          projected:
            sources:
              - configMap: {name: outrigger-web}
              - secret:
                  name: "outrigger-exporter-tls"
                  items: [{key: tls.crt, path: tls.crt}, {key: tls.key, path: tls.key}]

---
# Source: outrigger/templates/remediator.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: outrigger-remediator
  namespace: "outrigger"
  labels:
    app.kubernetes.io/component: remediator
    app.kubernetes.io/name: outrigger
spec:
  replicas: 2
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 1, maxUnavailable: 1}
  selector:
    matchLabels:
      app.kubernetes.io/component: remediator
      app.kubernetes.io/name: outrigger
  template:
    metadata:
      labels:
        app.kubernetes.io/component: remediator
        app.kubernetes.io/name: outrigger
      annotations:
        outrigger.local/config-checksum: 0d48c66b44ad07d80709445f758119acdd3b721cba1573993eeb804939a23a0c
    spec:
      serviceAccountName: outrigger-remediator
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      tolerations:
        - effect: NoSchedule
          key: node-role.kubernetes.io/master
          operator: Exists
        - effect: NoSchedule
          key: node-role.kubernetes.io/control-plane
          operator: Exists
        - effect: NoSchedule
          key: node.kubernetes.io/unschedulable
          operator: Exists
      nodeSelector:
        node-role.kubernetes.io/control-plane: ""
      priorityClassName: "system-cluster-critical"
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          minDomains: 2
          whenUnsatisfiable: DoNotSchedule
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: outrigger
              app.kubernetes.io/component: remediator
      containers:
        - name: remediator
          command: [/bin/remediator]
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          image: "localhost/outrigger:dev"
          imagePullPolicy: IfNotPresent
          terminationMessagePolicy: FallbackToLogsOnError
          resources:
            requests:
              cpu: 10m
              memory: 128Mi
          ports:
            - {name: web, containerPort: 9791}
          livenessProbe:
            httpGet: {path: /-/healthy, port: web, scheme: HTTPS}
            periodSeconds: 60
            timeoutSeconds: 30
            failureThreshold: 5
          readinessProbe:
            httpGet: {path: /-/ready, port: web, scheme: HTTPS}
            periodSeconds: 15
            timeoutSeconds: 15
          volumeMounts:
            - {name: files, mountPath: /etc/outrigger, readOnly: true}
          args:
            - --web.listen-address=:9791
            - --web.config.file=/etc/outrigger/web.yaml
            - --config=/etc/outrigger/remediator.yaml
            - --webhook.token-file=/etc/outrigger/token
            - --namespace=outrigger
            - --control-plane.topology=DualReplica
            - --routers.namespace=openshift-ingress
      # The remediator is the slowest to stop: up to 8 s for the work in hand, then 15 s for its last Events.
      terminationGracePeriodSeconds: 30
      volumes:
        - name: files
          projected:
            sources:
              - configMap: {name: outrigger-web}
              - secret:
                  name: "outrigger-remediator-tls"
                  items: [{key: tls.crt, path: tls.crt}, {key: tls.key, path: tls.key}]
              - configMap: {name: outrigger-remediator}
              - secret:
                  name: "outrigger-webhook"
                  items: [{key: token, path: token}]

---
# Source: outrigger/templates/alertmanager.yaml
apiVersion: monitoring.coreos.com/v1alpha1
kind: AlertmanagerConfig
metadata:
  name: outrigger-alerts
  namespace: "outrigger"
  labels:
    app.kubernetes.io/component: alerts
    app.kubernetes.io/name: outrigger
spec:
  route:
    receiver: remediator
    # The remediator does nothing for the heartbeat, whose arrival proves the way and the token.
    matchers:
      - {name: alertname, matchType: "=~", value: "OutriggerSingleNodeRebootPending|OutriggerRouterPodsColocated|OutriggerWorkloadPodsColocated|OutriggerTwoNodeSetupNeeded|OutriggerHeartbeat"}
    # One group to an alert: none waits for another, and none is truncated.
    groupBy: ["..."]
    groupWait: 0s
    groupInterval: 30s
    # A refusal counts as delivered, so this is when the alert is next considered.
    repeatInterval: 1m
    routes:
      # This alert is urgent, even when its group lingers from the firing before.
      - matchers:
          - {name: alertname, matchType: "=", value: OutriggerSingleNodeRebootPending}
        groupInterval: 3s
        repeatInterval: 15s
      - matchers:
          - {name: alertname, matchType: "=", value: OutriggerHeartbeat}
        receiver: remediator
        continue: true
      - matchers:
          - {name: alertname, matchType: "=", value: OutriggerHeartbeat}
        receiver: heartbeat
        continue: true
  receivers:
    - name: heartbeat
    - name: remediator
      webhookConfigs:
        - url: https://outrigger-remediator.outrigger.svc:9791/alerts
          # The end of an alert lifts its cordon.
          sendResolved: true
          httpConfig:
            authorization:
              type: Bearer
              credentials: {name: "outrigger-webhook", key: token}
            tlsConfig:
              serverName: outrigger-remediator.outrigger.svc
              ca:
                configMap: {name: openshift-service-ca.crt, key: service-ca.crt}
  inhibitRules:
    - equal:
      - cluster
      sourceMatch:
      - matchType: =~
        name: alertname
        value: OutriggerPacemakerStatusStale|OutriggerPacemakerSplitBrain|OutriggerPacemakerFencingFailed|OutriggerPacemakerNoQuorum|OutriggerPacemakerNodeUnclean|OutriggerPacemakerServiceDown|OutriggerPacemakerNodeOffline|OutriggerPacemakerFencingUnavailable|OutriggerPacemakerResourceUnhealthy|OutriggerPacemakerFailureLimitReached
      - matchType: =
        name: severity
        value: critical
      targetMatch:
      - matchType: =
        name: alertname
        value: OutriggerClusterNotUpgradeable
      - matchType: =
        name: name
        value: pacemaker
      - matchType: '!~'
        name: alertname
        value: OutriggerSingleNodeRebootPending|OutriggerRouterPodsColocated|OutriggerWorkloadPodsColocated|OutriggerTwoNodeSetupNeeded
    - equal:
      - cluster
      sourceMatch:
      - matchType: =
        name: alertname
        value: OutriggerPacemakerNodeOutOfService
      targetMatch:
      - matchType: =
        name: alertname
        value: OutriggerClusterNotUpgradeable
      - matchType: =
        name: name
        value: pacemaker
      - matchType: =
        name: reason
        value: PacemakerDegraded
      - matchType: '!~'
        name: alertname
        value: OutriggerSingleNodeRebootPending|OutriggerRouterPodsColocated|OutriggerWorkloadPodsColocated|OutriggerTwoNodeSetupNeeded
    - equal:
      - cluster
      sourceMatch:
      - matchType: =
        name: alertname
        value: OutriggerPoolDegraded
      targetMatch:
      - matchType: =
        name: alertname
        value: OutriggerClusterNotUpgradeable
      - matchType: =
        name: reason
        value: DegradedPool
      - matchType: '!~'
        name: alertname
        value: OutriggerSingleNodeRebootPending|OutriggerRouterPodsColocated|OutriggerWorkloadPodsColocated|OutriggerTwoNodeSetupNeeded
    - equal:
      - cluster
      sourceMatch:
      - matchType: =~
        name: alertname
        value: OutriggerRoutersUnavailable|OutriggerRoutersPending
      targetMatch:
      - matchType: =
        name: alertname
        value: OutriggerClusterNotUpgradeable
      - matchType: =
        name: name
        value: ingress
      - matchType: '!~'
        name: alertname
        value: OutriggerSingleNodeRebootPending|OutriggerRouterPodsColocated|OutriggerWorkloadPodsColocated|OutriggerTwoNodeSetupNeeded
    - equal:
      - cluster
      sourceMatch:
      - matchType: =~
        name: alertname
        value: OutriggerPacemakerNodeOffline|OutriggerControlPlaneNodeNotReady|OutriggerControlPlaneNodeCountMismatch|OutriggerTwoNodeSetupFailed
      targetMatch:
      - matchType: =
        name: alertname
        value: OutriggerClusterNotUpgradeable
      - matchType: =
        name: name
        value: control-plane
      - matchType: '!~'
        name: alertname
        value: OutriggerSingleNodeRebootPending|OutriggerRouterPodsColocated|OutriggerWorkloadPodsColocated|OutriggerTwoNodeSetupNeeded
    - equal:
      - cluster
      sourceMatch:
      - matchType: =~
        name: alertname
        value: OutriggerPacemakerNoQuorum|OutriggerPacemakerSplitBrain|OutriggerPacemakerNodeUnclean|OutriggerPacemakerFencingFailed
      targetMatch:
      - matchType: =
        name: alertname
        value: OutriggerCollectorFailing
      - matchType: =
        name: collector
        value: nodes
      - matchType: '!~'
        name: alertname
        value: OutriggerSingleNodeRebootPending|OutriggerRouterPodsColocated|OutriggerWorkloadPodsColocated|OutriggerTwoNodeSetupNeeded
    - equal:
      - cluster
      - link
      sourceMatch:
      - matchType: =
        name: alertname
        value: OutriggerCorosyncLinkDown
      targetMatch:
      - matchType: =
        name: alertname
        value: OutriggerCorosyncLinkFlapping
      - matchType: '!~'
        name: alertname
        value: OutriggerSingleNodeRebootPending|OutriggerRouterPodsColocated|OutriggerWorkloadPodsColocated|OutriggerTwoNodeSetupNeeded
    - equal:
      - cluster
      - node
      sourceMatch:
      - matchType: =~
        name: alertname
        value: OutriggerPacemakerNodeOffline|OutriggerPacemakerNodeUnclean
      targetMatch:
      - matchType: =
        name: alertname
        value: OutriggerPacemakerNodeFenced
      - matchType: '!~'
        name: alertname
        value: OutriggerSingleNodeRebootPending|OutriggerRouterPodsColocated|OutriggerWorkloadPodsColocated|OutriggerTwoNodeSetupNeeded
    - equal:
      - cluster
      - resource
      sourceMatch:
      - matchType: =
        name: alertname
        value: OutriggerPacemakerFailureLimitReached
      targetMatch:
      - matchType: =
        name: alertname
        value: OutriggerPacemakerResourceWouldStop
      - matchType: '!~'
        name: alertname
        value: OutriggerSingleNodeRebootPending|OutriggerRouterPodsColocated|OutriggerWorkloadPodsColocated|OutriggerTwoNodeSetupNeeded
    - equal:
      - cluster
      sourceMatch:
      - matchType: =~
        name: alertname
        value: OutriggerPacemakerNodeOffline|OutriggerControlPlaneNodeNotReady
      targetMatch:
      - matchType: =
        name: alertname
        value: OutriggerPoolRolloutStalled
      - matchType: =
        name: pool
        value: master
      - matchType: '!~'
        name: alertname
        value: OutriggerSingleNodeRebootPending|OutriggerRouterPodsColocated|OutriggerWorkloadPodsColocated|OutriggerTwoNodeSetupNeeded

---
# Source: outrigger/templates/rules.yaml
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: outrigger-rules
  namespace: "outrigger"
  labels:
    app.kubernetes.io/component: rules
    app.kubernetes.io/name: outrigger
    # Evaluated next to the samples: Thanos Ruler is a hop slower, and its series miss remote write.
    openshift.io/prometheus-rule-evaluation-scope: leaf-prometheus
spec:
  groups:
  - name: outrigger-collectors.alerts
    rules:
    - expr: |
        group by (cluster, collector, instance) (
          outrigger_collector_failure{reason="no_permission", collector=~"corosync|sbd"}
          or (
            outrigger_collector_failure{reason="no_permission", collector!="pacemaker"}
            and on (cluster, collector, instance) outrigger_collector_permission_missing
          )
        )
      labels:
        state: refused
      record: outrigger:collector_state
    - expr: |
        group by (cluster, collector, instance) (outrigger:collector_ignored{cause="failing"})
        unless on (cluster, collector, instance) outrigger:collector_state{state="refused"}
      labels:
        state: failing
      record: outrigger:collector_state
    - expr: |
        group by (cluster, collector) (outrigger:collector_blind)
        unless on (cluster, collector) (
          outrigger:collector_ignored{cause!="late"} unless on (cluster, collector, instance) outrigger:collector_ignored{cause="late"}
        )
      labels:
        state: gone
      record: outrigger:collector_state
    - expr: |
        max by (cluster, collector) (outrigger:collector_exporters{collector="pacemaker"} > 0)
        < max by (cluster, collector) (outrigger:collector_seen{collector="pacemaker"})
        < on (cluster) group_left () max by (cluster) (outrigger_pacemaker_members)
      labels:
        state: short
      record: outrigger:collector_state
    - expr: group by (cluster, collector) (outrigger:collector_exporters == 0 unless
        on (cluster, collector) outrigger:collector_seen)
      labels:
        state: never_seen
      record: outrigger:collector_state
    - expr: |
        group by (cluster, collector, instance, state) (
          outrigger:collector_state{collector="nodes"}
          or on (cluster, instance, state) outrigger:collector_state{collector!~"pacemaker|corosync|sbd"}
        )
      record: outrigger:kubernetes_collector_state
    - expr: |
        group by (cluster, collector, instance) (
          outrigger:exporter_missing or last_over_time(outrigger_collector_success{collector="pacemaker"}[5m])
        )
        and on (cluster) outrigger:collector_state{state="short"}
        unless on (cluster, instance) timestamp(outrigger_collector_success{collector="pacemaker"}) > time() - 2 * 60
      record: outrigger:exporter_missing
    - alert: OutriggerCollectorFailing
      annotations:
        description: The {{ $labels.collector }} collector is failing on {{ $value }}
          exporter(s). Faults that only it can see go unreported.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerCollectorFailing.md
        summary: An Outrigger collector cannot read its source.
      expr: |
        max by (cluster, collector) (
          (
            count by (cluster, collector) (
              outrigger:kubernetes_collector_state{state="failing"}
              or (
                (
                  outrigger:collector_state{state="failing", collector="pacemaker"}
                  or on (cluster, instance) outrigger:collector_state{state="failing", collector=~"corosync|sbd"}
                )
                unless on (cluster) (outrigger:collector_blind{collector="pacemaker"} or outrigger:fault_held{reason=~"NodeOffline|NodeUnclean"})
              )
            )
            unless on (cluster) (outrigger:site_silent or outrigger:single_node_rebooting)
          )
          or (
            ALERTS{alertname="OutriggerCollectorFailing", alertstate="firing"}
            and on (cluster, collector) outrigger:collector_blind
            unless on (cluster, collector) outrigger:collector_state{state="refused"}
          )
        )
        or group by (cluster, collector) (
          ALERTS{alertname="OutriggerCollectorFailing", alertstate="firing", collector=~"pacemaker|corosync|sbd"}
          and on (cluster) (outrigger:fault_held{reason=~"NodeOffline|NodeUnclean"} or outrigger:collector_state{state="short"})
        )
      for: 5m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerExporterGone
      annotations:
        description: '{{ with $labels.instance }}Exporter {{ . }}, which{{ else }}An
          exporter that{{ end }} ran the {{ $labels.collector }} collector in the last
          day{{ if $labels.instance }},{{ end }} is no longer scraped.'
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerExporterGone.md
        summary: An Outrigger exporter has stopped reporting.
      expr: |
        group by (cluster, collector, instance) (
          (
            (
              outrigger:kubernetes_collector_state{state="gone"}
              or (
                (outrigger:exporter_missing or on (cluster) outrigger:collector_state{state="short"})
                unless on (cluster) (outrigger:fault_held{reason=~"NodeOffline|NodeUnclean|NodeNotReady"} or outrigger:planned_outage)
              )
            )
            unless on (cluster) (outrigger:site_silent or outrigger:single_node_rebooting)
          )
          or (
            ALERTS{alertname="OutriggerExporterGone", alertstate="firing"}
            and on (cluster, collector) (outrigger:collector_state{state="gone"} or outrigger:collector_blind{collector="pacemaker"})
            unless on (cluster, collector, instance) outrigger_collector_success{collector="pacemaker"}
          )
        )
        or group by (cluster, collector, instance) (
          ALERTS{alertname="OutriggerExporterGone", alertstate="firing"} and on (cluster, collector, instance) outrigger:exporter_missing
        )
      for: 5m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerExporterMissing
      annotations:
        description: '{{ with $labels.instance }}Exporter {{ . }} should run the {{
          $labels.collector }} collector, and cannot be scraped.{{ else }}This cluster
          should have the {{ $labels.collector }} collector, and no exporter has reported
          it. Its conditions are Unknown.{{ end }}'
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerExporterMissing.md
        summary: An Outrigger exporter that is expected has not reported.
      expr: |
        group by (cluster, collector, instance) (
          outrigger:collector_state{state="never_seen"}
          or (
            label_replace(up{job="outrigger-pacemaker"} == 0, "collector", "pacemaker", "", "")
            and on (cluster, collector) outrigger:collector_exporters{collector="pacemaker"} > 0
            unless on (cluster) outrigger:collector_state{state="short"}
            unless on (cluster) (outrigger:fault_held{reason=~"NodeOffline|NodeUnclean|NodeNotReady"} or outrigger:planned_outage)
          )
        )
        unless on (cluster) outrigger:site_silent
        or group by (cluster, collector, instance) (
          ALERTS{alertname="OutriggerExporterMissing", alertstate="firing"} and on (cluster, instance) up{job="outrigger-pacemaker"} == 0
          or ALERTS{alertname="OutriggerExporterMissing", alertstate="firing"} and on (cluster, collector) outrigger:collector_state{state="never_seen"}
        )
      for: 5m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerEvidenceMissing
      annotations:
        description: No fault shows, but {{ $labels.name }} {{ $labels.condition }}
          lacks {{ $value }} part(s) of its evidence, so a gate on it cannot pass.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerEvidenceMissing.md
        summary: A condition is Unknown for lack of evidence.
      expr: |
        count by (cluster, name, condition) (
          outrigger:condition_evidence == 0
          unless on (cluster, evidence) outrigger:evidence{evidence=~"workload_losses|workload_drains"}
          unless on (cluster, name, condition) outrigger:condition{reason!="AsExpected"}
          unless on (cluster, evidence) label_replace(outrigger_collector_permission_missing{resource="clusterversions"}, "evidence", "cluster_version", "", "")
        )
        unless on (cluster) (
          outrigger:collector_blind or outrigger:collector_state{state="never_seen"}
          or outrigger_pacemaker_forecast_failure or outrigger:fault_held{reason="ConfigurationUnreadable"}
        )
      for: 1h
      labels:
        namespace: outrigger
        severity: info
    - alert: OutriggerExporterOutdated
      annotations:
        description: Exporter {{ $labels.instance }} is of an earlier minor release
          than these rules, and may lack facts that they read. Conditions that need
          those are Unknown.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerExporterOutdated.md
        summary: An Outrigger exporter is older than the rules.
      expr: group by (cluster, instance) (outrigger_exporter_build_info{version=~"v?0[.][01][.][0-9]+"})
      for: 30m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerPermissionMissing
      annotations:
        description: '{{ if eq $labels.collector "sbd" }}The exporter may not open SBD''s
          disks, so FailoverReady is Unknown where fencing rests on them. On each node,
          give each disk a udev rule: SUBSYSTEM=="block", ENV{ID_SERIAL}=="SERIAL",
          GROUP="haclient", MODE="0660" {{- else if eq $labels.collector "corosync"
          }}The exporter may not read Corosync''s votes, so FailoverReady is Unknown.
          Run it in the group haclient, or add Corosync''s three commands to its sudo
          rule. {{- else if eq $labels.collector "pacemaker" }}The exporter may not
          read the etcd agent''s heartbeat, so a dead etcd can read as Started. {{-
          else }}The {{ $labels.collector }} collector may not list and watch {{ $labels.resource
          }}, so the conditions that need them are Unknown.{{ end }}'
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPermissionMissing.md
        summary: The Outrigger exporter lacks a right that it needs.
      expr: |
        group by (cluster, collector, resource) (
          outrigger_collector_permission_missing{collector="nodes"}
          or on (cluster, resource) outrigger_collector_permission_missing
          or (
            outrigger:collector_state{state="refused", collector=~"corosync|sbd"}
            unless on (cluster, instance) outrigger_collector_failure{collector="pacemaker", reason="no_permission"}
          )
          or (
            ALERTS{alertname="OutriggerPermissionMissing", alertstate="firing"}
            and on (cluster, collector) outrigger:collector_blind
            unless on (cluster, collector) outrigger_collector_permission_missing
          )
        )
      for: 15m
      labels:
        namespace: outrigger
        severity: warning
  - name: outrigger-conditions.rules
    rules:
    - expr: group by (cluster, collector, instance) (outrigger_collector_success ==
        0)
      labels:
        cause: failing
      record: outrigger:collector_ignored
    - expr: group by (cluster, collector, instance) (timestamp(outrigger_collector_success)
        <= time() - 2 * 60)
      labels:
        cause: late
      record: outrigger:collector_ignored
    - expr: |
        group by (cluster, instance) (
          outrigger_pacemaker_quorate == 0
          and on (cluster) (
            (outrigger_pacemaker_node_status{status="online"} == 0 or outrigger_pacemaker_node_out_of_service{status="pending"})
            unless on (cluster, node) outrigger_pacemaker_node_info{type!="member"}
            unless on (cluster, instance) outrigger:collector_ignored{collector="pacemaker", cause=~"failing|late"}
            and on (cluster, instance) outrigger_pacemaker_quorate == 1
          )
        )
      labels:
        cause: outvoted
        collector: pacemaker
      record: outrigger:collector_ignored
    - expr: |
        max by (cluster, collector, instance) (
          clamp_min(timestamp(outrigger_collector_age_seconds) - outrigger_collector_age_seconds, 1) or outrigger_collector_success == 1
        )
        unless on (cluster, collector, instance) outrigger:collector_ignored
      record: outrigger:collector_view
    - expr: |
        count by (cluster, collector) (
          group by (cluster, collector, instance) (outrigger_collector_success)
          unless on (cluster, collector, instance) outrigger:collector_ignored{cause="late"}
        )
        or (
          0 * group by (cluster, collector) (outrigger:collector_seen)
          or label_replace(
            0 * group by (cluster) (up{job="outrigger-pacemaker"} or outrigger_control_plane_topology_info{topology="DualReplica"}),
            "collector", "pacemaker", "", "")
          or label_replace(
            max by (cluster) (up{job="outrigger-exporter"}) == 0
            unless on (cluster) (outrigger:collector_seen{collector="pacemaker"} unless on (cluster) up{job="outrigger-pacemaker"}),
            "collector", "nodes", "", "")
        ) unless on (cluster) outrigger:site_retired
      record: outrigger:collector_exporters
    - expr: |
        max by (cluster, collector) (
          last_over_time(outrigger:collector_exporters:max1d[15m])
          or label_replace(max_over_time(outrigger:collector_exporters[15m]) > 0, "window", "recent", "", "")
          or label_replace(outrigger:collector_seen and on (cluster) up{job=~"outrigger-(pacemaker|exporter)"} == 0, "window", "down", "", "")
        )
        unless on (cluster) outrigger:site_retired
      record: outrigger:collector_seen
    - expr: |
        max by (cluster, instance) (
          clamp_min(timestamp(outrigger_pacemaker_forecast_age_seconds) - outrigger_pacemaker_forecast_age_seconds, 1)
          or outrigger_pacemaker_forecast_success == 1
        )
        and on (cluster, instance) outrigger:collector_view{collector="pacemaker"}
      record: outrigger:forecast_view
    - expr: |
        max by (cluster, node, status) (
          label_replace(outrigger_pacemaker_last_fence_timestamp_seconds, "node", "$1", "target", "(.*)")
          unless on (cluster, instance) outrigger:collector_ignored{collector="pacemaker"}
        )
      record: outrigger:pacemaker_last_fence_timestamp_seconds
    - expr: |
        group by (cluster, node, status) (
          (
            label_replace(outrigger_pacemaker_node_status{status="online"} == 0, "status", "offline", "", "")
            or outrigger_pacemaker_node_status{status="unclean"} == 1
            or outrigger_pacemaker_node_out_of_service
          )
          unless on (cluster, instance) outrigger:collector_ignored{collector="pacemaker"}
        )
      record: outrigger:pacemaker_node_away
    - expr: |
        max by (cluster, node) (
          (
            outrigger:pacemaker_last_fence_timestamp_seconds{status="failed"}
            unless on (cluster, node) outrigger:pacemaker_node_away{status=~"offline|unclean"}
            and on (cluster) outrigger_pacemaker_last_fence_timestamp_seconds{status="failed"}
          )
          or (
            last_over_time(outrigger:pacemaker_settled_fence_failure_timestamp_seconds[1h])
            and on (cluster, node) outrigger:pacemaker_last_fence_timestamp_seconds{status="failed"}
          )
        )
      record: outrigger:pacemaker_settled_fence_failure_timestamp_seconds
    - expr: group by (cluster, node) (outrigger:pacemaker_node_away{status="unclean"})
      labels:
        collector: pacemaker
        condition: Degraded
        name: pacemaker
        reason: NodeUnclean
      record: outrigger:finding
    - expr: |
        group by (cluster, node) (outrigger:pacemaker_node_away{status="offline"})
        unless on (cluster, node) (
          outrigger:pacemaker_node_away{status="unclean"}
          or outrigger_pacemaker_node_info{type="ping"}
          or outrigger_pacemaker_node_status{status="disabled"} == 1
        )
      labels:
        collector: pacemaker
        condition: Degraded
        name: pacemaker
        reason: NodeOffline
      record: outrigger:finding
    - expr: |
        group by (cluster, node) (
          outrigger:pacemaker_node_away{status!~"offline|unclean|shutdown"}
          or (outrigger:pacemaker_node_away{status="shutdown"} unless on (cluster, node) outrigger:pacemaker_node_away{status="offline"})
        )
      labels:
        collector: pacemaker
        condition: Degraded
        name: pacemaker
        reason: NodeOutOfService
      record: outrigger:finding
    - expr: group by (cluster, instance) (outrigger_pacemaker_option_enabled{option="maintenance_mode"}
        == 1)
      labels:
        collector: pacemaker
        condition: Degraded
        name: pacemaker
        reason: InMaintenance
      record: outrigger:finding
    - expr: group by (cluster, instance) (outrigger_pacemaker_cluster_problem{problem="member_count"})
      labels:
        collector: pacemaker
        condition: Degraded
        name: pacemaker
        reason: NodeCountMismatch
      record: outrigger:finding
    - expr: group by (cluster, instance) (outrigger_pacemaker_quorate == 0)
      labels:
        collector: pacemaker
        condition: Degraded
        name: pacemaker
        reason: NoQuorum
      record: outrigger:finding
    - expr: |
        group by (cluster) (
          count by (cluster) (
            group by (cluster, node) (timestamp(outrigger_pacemaker_coordinator) >= time() - 1 * 60 and outrigger_pacemaker_coordinator offset 1m)
          ) > 1
        )
      labels:
        collector: pacemaker
        condition: Degraded
        name: pacemaker
        reason: SplitBrain
      record: outrigger:finding
    - expr: group by (cluster, instance, resource, node) (outrigger_pacemaker_resource_problem
        or outrigger_pacemaker_etcd_heartbeat_age_seconds > 2 * 60)
      labels:
        collector: pacemaker
        condition: Degraded
        name: pacemaker
        reason: ResourceUnhealthy
      record: outrigger:finding
    - expr: |
        group by (cluster, instance, node) (
          outrigger_pacemaker_fencing_problem{problem=~"switched_off|no_device"}
          or (
            outrigger_pacemaker_fencing_needs{means="sbd_disks"}
            and on (cluster) outrigger_sbd_majority_readable == 0
            unless on (cluster) sum by (cluster) (outrigger_sbd_majority_readable) >= 2
          )
        )
      labels:
        collector: pacemaker
        condition: Degraded
        name: pacemaker
        reason: FencingUnavailable
      record: outrigger:finding
    - expr: |
        group by (cluster, node) (outrigger:pacemaker_last_fence_timestamp_seconds{status="failed"})
        unless on (cluster, node) (
          max by (cluster, node) (
            outrigger:pacemaker_last_fence_timestamp_seconds{status="success"}
            or outrigger:pacemaker_settled_fence_failure_timestamp_seconds
          )
          >= max by (cluster, node) (outrigger:pacemaker_last_fence_timestamp_seconds{status="failed"})
        )
      labels:
        collector: pacemaker
        condition: Degraded
        name: pacemaker
        reason: FencingFailed
      record: outrigger:finding
    - expr: |
        group by (cluster) (
          outrigger:collector_seen{collector="pacemaker"} offset 5m
          or outrigger_collector_success{collector="pacemaker"} offset 5m
          or max by (cluster) (outrigger_collector_last_success_timestamp_seconds{collector="pacemaker"}) <= time() - 5 * 60
        )
        unless on (cluster) max_over_time(outrigger_collector_success{collector="pacemaker"}[5m]) == 1
      labels:
        collector: pacemaker
        condition: Degraded
        name: pacemaker
        reason: StatusStale
      record: outrigger:finding
    - expr: group by (cluster, instance, node) (outrigger_pacemaker_etcd_mark)
      labels:
        collector: pacemaker
        condition: Upgradeable
        name: pacemaker
        reason: EtcdRecovering
      record: outrigger:finding
    - expr: |
        group by (cluster, instance, resource, node) (outrigger_pacemaker_forecast_resource_stops)
        unless on (cluster) outrigger_pacemaker_cluster_problem{problem="single_member"}
      labels:
        collector: pacemaker
        condition: FailoverReady
        name: pacemaker
        reason: ResourceWouldStop
      record: outrigger:finding
    - expr: |
        group by (cluster, instance, node, cause, device) (
          outrigger_pacemaker_fencing_flaw
          or (outrigger_pacemaker_fencing_needs{means="third_vote"} and on (cluster) outrigger_corosync_option_enabled{option="two_node"} == 1)
          or label_replace(
            outrigger_pacemaker_fencing_needs{means=~"sbd_disks|watchdog"} and on (cluster) outrigger_sbd_watchdog_enabled == 0,
            "cause", "no_watchdog", "", "")
        )
      labels:
        collector: pacemaker
        condition: FailoverReady
        name: pacemaker
        reason: FencingUnavailable
      record: outrigger:finding
    - expr: group by (cluster, instance, resource, node) (outrigger_pacemaker_resource_barred)
      labels:
        collector: pacemaker
        name: pacemaker
        reason: FailureLimitReached
      record: outrigger:finding
    - expr: group by (cluster, instance, node) (outrigger_pacemaker_fencing_problem{problem="device_down"})
      labels:
        collector: pacemaker
        name: pacemaker
        reason: FencingRedundancyLost
      record: outrigger:finding
    - expr: group by (cluster, instance, node) (outrigger_pacemaker_fencing_problem{problem="stranded"})
      labels:
        collector: pacemaker
        name: pacemaker
        reason: FenceDeviceStranded
      record: outrigger:finding
    - expr: group by (cluster, instance) (outrigger_pacemaker_config_success == 0)
      labels:
        collector: pacemaker
        name: pacemaker
        reason: ConfigurationUnreadable
      record: outrigger:finding
    - expr: group by (cluster, instance, check) (outrigger_pacemaker_risk{level="warning"})
      labels:
        collector: pacemaker
        name: pacemaker
        reason: ConfigurationRisk
      record: outrigger:finding
    - expr: |
        group by (cluster) (
          outrigger_pacemaker_cluster_problem{problem="single_member"}
          unless on (cluster, instance) outrigger:collector_ignored{collector="pacemaker"}
        )
      record: outrigger:pacemaker_single_member
    - expr: min by (cluster, resource) (outrigger_pacemaker_service_up unless on (cluster,
        instance) outrigger:collector_ignored{collector="pacemaker"})
      record: outrigger:service_up
    - expr: |
        group by (cluster, resource, cause) (
          outrigger_pacemaker_service_excused unless on (cluster, instance) outrigger:collector_ignored{collector="pacemaker"}
        )
      record: outrigger:service_excused
    - expr: group by (cluster, instance, resource) (outrigger_pacemaker_service_outage{root=""})
      labels:
        collector: pacemaker
        condition: Degraded
        name: pacemaker
        reason: ServiceDown
      record: outrigger:finding
    - expr: group by (cluster, instance, resource) (outrigger_pacemaker_service_outage)
      labels:
        collector: pacemaker
        name: pacemaker
        reason: PartOfOutage
      record: outrigger:finding
    - expr: group by (cluster, resource) (outrigger:service_up == 0 and on (cluster,
        resource) max_over_time(outrigger:service_up[1m]) == 0)
      labels:
        collector: pacemaker
        name: pacemaker
        reason: OutageLasts
      record: outrigger:finding
    - expr: group by (cluster, resource) (outrigger:service_excused unless on (cluster,
        resource) outrigger_pacemaker_required_resource_configured)
      labels:
        collector: pacemaker
        name: pacemaker
        reason: ServiceExcused
      record: outrigger:finding
    - expr: |
        max by (cluster, node) (
          (
            outrigger:pacemaker_node_away{status="unclean"}
            or sgn(outrigger:pacemaker_last_fence_timestamp_seconds{status="success"} > time() - 5 * 60)
            or sgn(outrigger:pacemaker_last_fence_timestamp_seconds{status="success"} > time() - 30 * 60)
            unless on (cluster, node) last_over_time(outrigger:pacemaker_node_lost[30m]) == 0
            or last_over_time(outrigger:pacemaker_node_lost[1d]) == 1
          )
          and on (cluster, node) outrigger:pacemaker_node_away{status=~"offline|unclean"}
          or on (cluster, node) 0 * (
            last_over_time(outrigger:pacemaker_node_lost[1d]) == 1
            and on (cluster, node) outrigger_pacemaker_node_status{status="online"} == 1
          )
        )
      record: outrigger:pacemaker_node_lost
    - expr: |
        group by (cluster, node) (
          outrigger:pacemaker_node_lost == 1
          and on (cluster, node) outrigger:pacemaker_last_fence_timestamp_seconds{status="success"}
          unless on (cluster, node) outrigger:pacemaker_node_away{status="unclean"}
        )
      record: outrigger:pacemaker_node_fenced
    - expr: |
        group by (cluster, node) (
          outrigger_pacemaker_node_status{status="expected_up"} == 0
          and on (cluster, node) outrigger:pacemaker_node_away{status="offline"}
          unless on (cluster, node) (outrigger:pacemaker_node_lost == 1 or outrigger_pacemaker_node_info{type!="member"})
          unless on (cluster, instance) (outrigger:collector_ignored{collector="pacemaker"} or outrigger_pacemaker_fence_history_success == 0)
        )
      record: outrigger:pacemaker_node_stopped_cleanly
    - expr: group by (cluster, node) (outrigger:pacemaker_node_stopped_cleanly)
      labels:
        collector: pacemaker
        name: pacemaker
        reason: StoppedCleanly
      record: outrigger:finding
    - expr: |
        group by (cluster, node) (
          outrigger:pacemaker_node_stopped_cleanly
          and on (cluster, node) outrigger:pacemaker_node_away{status="standby"}
          unless on (cluster, node) outrigger:pacemaker_node_away{status="standby_onfail"}
        )
      labels:
        collector: pacemaker
        name: pacemaker
        reason: StoppedInStandby
      record: outrigger:finding
    - expr: group by (cluster, collector, instance) (outrigger:finding{name="pacemaker",
        condition="Degraded"})
      labels:
        condition: Upgradeable
        name: pacemaker
        reason: PacemakerDegraded
      record: outrigger:finding
    - expr: |
        min by (cluster) (
          outrigger:collector_view{collector="pacemaker"} and on (cluster, instance) outrigger_pacemaker_problems
          or on (cluster) 0 * outrigger:collector_exporters{collector="pacemaker"}
        )
      labels:
        evidence: pacemaker
      record: outrigger:evidence
    - expr: |
        min by (cluster) (
          outrigger:collector_view{collector="pacemaker"} and on (cluster, instance) outrigger_pacemaker_config_success == 1
          or on (cluster) 0 * outrigger:collector_exporters{collector="pacemaker"}
        )
      labels:
        evidence: configuration
      record: outrigger:evidence
    - expr: |
        min by (cluster) (
          outrigger:forecast_view and on (cluster, instance) outrigger_pacemaker_forecast_success == 1
          or on (cluster) 0 * outrigger:collector_exporters{collector="pacemaker"}
        )
      labels:
        evidence: forecast
      record: outrigger:evidence
    - expr: |
        min by (cluster) (
          outrigger:collector_view{collector="pacemaker"}
          and on (cluster, instance) outrigger_pacemaker_quorate == 1
          and on (cluster, instance) outrigger_pacemaker_fencing_proven == 1
          unless on (cluster, instance) outrigger_pacemaker_config_success == 0
          or on (cluster) 0 * outrigger:collector_exporters{collector="pacemaker"}
        )
      labels:
        evidence: fencing
      record: outrigger:evidence
    - expr: outrigger:evidence{evidence="pacemaker"}
      labels:
        condition: Degraded
        name: pacemaker
      record: outrigger:condition_evidence
    - expr: |
        outrigger:evidence{evidence="pacemaker"}
        or outrigger:evidence{evidence="configuration"} and on (cluster) (outrigger_pacemaker_info{profile="two-node"} or outrigger_pacemaker_config_success)
      labels:
        condition: Upgradeable
        name: pacemaker
      record: outrigger:condition_evidence
    - expr: |
        group by (cluster, instance, node) (outrigger_corosync_quorate_without == 0)
        unless on (cluster) (outrigger_pacemaker_info{no_quorum_policy="ignore"} or outrigger_pacemaker_cluster_problem{problem="single_member"})
      labels:
        collector: corosync
        condition: FailoverReady
        name: pacemaker
        reason: QuorumWouldBeLost
      record: outrigger:finding
    - expr: group by (cluster, instance) (outrigger_corosync_quorum_device_status{status="voting"}
        == 0)
      labels:
        collector: corosync
        name: pacemaker
        reason: QuorumDeviceLost
      record: outrigger:finding
    - expr: |
        group by (cluster, instance, link) (
          outrigger_corosync_link_connected == 0 and on (cluster, instance, node) outrigger_corosync_link_connected == 1
        )
      labels:
        collector: corosync
        name: pacemaker
        reason: LinkDown
      record: outrigger:finding
    - expr: group by (cluster, instance, device) (outrigger_sbd_device_readable == 0)
      labels:
        collector: sbd
        name: pacemaker
        reason: SBDDeviceUnreadable
      record: outrigger:finding
    - expr: group by (cluster, instance, node) (outrigger_sbd_slot_message{message=~"reset|off|crashdump"})
      labels:
        collector: sbd
        name: pacemaker
        reason: SBDMessageWaiting
      record: outrigger:finding
    - expr: |
        group by (cluster, instance, cause) (
          label_replace(
            outrigger_sbd_device_timeout_seconds{type="msgwait"}
            <= on (cluster, instance) group_left () max by (cluster, instance) (outrigger_sbd_watchdog_timeout_seconds)
            and on (cluster) outrigger_pacemaker_fencing_needs{means="sbd_disks"},
            "cause", "msgwait", "", "")
          or label_replace(
            outrigger_sbd_device_timeout_seconds{type="msgwait"}
            >= on (cluster) group_left () min by (cluster) (outrigger_pacemaker_fence_sbd_timeout_seconds)
            and on (cluster) outrigger_pacemaker_fencing_needs{means="sbd_disks"},
            "cause", "stonith-timeout", "", "")
          or label_replace(
            outrigger_sbd_watchdog_timeout_seconds
            >= on (cluster) group_left () min by (cluster) (outrigger_pacemaker_fence_watchdog_timeout_seconds),
            "cause", "stonith-watchdog-timeout", "", "")
          or label_replace(
            outrigger_sbd_watchdog_timeout_seconds
            <= on (cluster) group_left () max by (cluster) (outrigger_corosync_quorum_device_sync_timeout_seconds)
            and on (cluster) (outrigger_pacemaker_sbd_running == 1)
            unless on (cluster, instance) outrigger_sbd_device_readable,
            "cause", "SBD_WATCHDOG_TIMEOUT", "", "")
        )
      labels:
        collector: sbd
        condition: FailoverReady
        name: pacemaker
        reason: SBDTimeoutTooShort
      record: outrigger:finding
    - expr: |
        group by (cluster, instance, cause) (
          label_replace(
            outrigger_sbd_device_timeout_seconds{type="msgwait"}
            < on (cluster, instance) group_left () 2 * max by (cluster, instance) (outrigger_sbd_watchdog_timeout_seconds),
            "cause", "msgwait", "", "")
          or label_replace(
            1.2 * outrigger_sbd_device_timeout_seconds{type="msgwait"}
            > on (cluster) group_left () min by (cluster) (outrigger_pacemaker_fence_sbd_timeout_seconds),
            "cause", "stonith-timeout", "", "")
        )
      labels:
        collector: sbd
        name: pacemaker
        reason: SBDTimeoutTooShort
      record: outrigger:finding
    - expr: |
        min by (cluster) (
          outrigger:collector_view{collector="corosync"} and on (cluster, instance) (
            count by (cluster, instance) (outrigger_corosync_quorate_without)
            unless count by (cluster, instance) (outrigger_corosync_quorate_without) != on (cluster) group_left () max by (cluster) (outrigger_pacemaker_members)
          )
          or on (cluster) 0 * outrigger:collector_exporters{collector="pacemaker"}
        )
      labels:
        evidence: corosync
      record: outrigger:evidence
    - expr: |
        min by (cluster) (
          outrigger:collector_view{collector="corosync"}
          and on (cluster) outrigger_pacemaker_fencing_needs{means="third_vote"}
          and on (cluster) min by (cluster) (outrigger_corosync_quorum_device_votes) > 0
          or on (cluster) 0 * outrigger_pacemaker_fencing_needs{means="third_vote"}
        )
      labels:
        evidence: third_vote
      record: outrigger:evidence
    - expr: |
        min by (cluster) (
          outrigger:collector_view{collector="sbd"}
          and on (cluster) outrigger_pacemaker_fencing_needs{means="sbd_disks"}
          and on (cluster, instance) outrigger_sbd_majority_readable
          unless on (cluster) (
            outrigger:collector_ignored{collector="sbd", cause="failing"} unless on (cluster) sum by (cluster) (outrigger_sbd_majority_readable) >= 2
          )
          or on (cluster) 0 * outrigger_pacemaker_fencing_needs{means="sbd_disks"}
        )
      labels:
        evidence: sbd
      record: outrigger:evidence
    - expr: |
        min by (cluster) (
          outrigger:collector_view{collector="sbd"}
          and on (cluster) outrigger_pacemaker_fencing_needs{means="watchdog"}
          and on (cluster, instance) outrigger_sbd_watchdog_enabled
          unless on (cluster) (outrigger_corosync_quorum_device_votes unless on (cluster) outrigger_corosync_quorum_device_sync_timeout_seconds)
          or on (cluster) 0 * outrigger_pacemaker_fencing_needs{means="watchdog"}
        )
      labels:
        evidence: watchdog
      record: outrigger:evidence
    - expr: |
        outrigger:evidence{evidence=~"pacemaker|configuration|forecast|fencing|corosync|third_vote|sbd|watchdog"}
        and on (cluster) outrigger:evidence{evidence="pacemaker"}
      labels:
        condition: FailoverReady
        name: pacemaker
      record: outrigger:condition_evidence
    - expr: |
        group by (cluster, pool, condition, status) (
          outrigger_pool_condition{condition=~"Degraded|BuildInterrupted", status!="false"} == 1
          unless on (cluster, instance) outrigger:collector_ignored{collector="pools"}
        )
      record: outrigger:pool_trouble
    - expr: |
        group by (cluster, pool, activity) (
          outrigger_pool_activity{activity=~"rollout|paused_behind"} == 1
          unless on (cluster, instance) outrigger:collector_ignored{collector="pools"}
        )
      record: outrigger:pool_activity
    - expr: group by (cluster, pool) (outrigger:pool_trouble{condition="Degraded", status="true"})
      labels:
        collector: pools
        condition: Degraded
        name: machine-config
        reason: DegradedPool
      record: outrigger:finding
    - expr: group by (cluster, pool) (outrigger:pool_trouble{condition="Degraded", status="true"})
      labels:
        collector: pools
        condition: Upgradeable
        name: machine-config
        reason: DegradedPool
      record: outrigger:finding
    - expr: group by (cluster, pool) (outrigger:pool_trouble{condition="BuildInterrupted",
        status="true"})
      labels:
        collector: pools
        condition: Upgradeable
        name: machine-config
        reason: InterruptedBuild
      record: outrigger:finding
    - expr: group by (cluster, pool) (outrigger:pool_activity{activity="paused_behind"})
      labels:
        collector: pools
        name: machine-config
        reason: PausedWhileBehind
      record: outrigger:finding
    - expr: |
        group by (cluster, instance, pool, node) (outrigger_pool_node_state{state="draining"})
        unless on (cluster, instance, node) outrigger_pool_node_state{state="degraded"}
      labels:
        collector: pools
        name: machine-config
        reason: DrainPending
      record: outrigger:finding
    - expr: |
        group by (cluster, instance, pool, node, cause, alert) (
          label_replace(outrigger_pool_node_cordoned_for, "cause", "cordoned", "", "")
          or on (cluster, instance, node, cause) outrigger_pool_node_unavailable
        )
        and on (cluster, instance, pool) (
          count by (cluster, instance, pool) (group by (cluster, instance, pool, node) (outrigger_pool_node_unavailable))
          >= max by (cluster, instance, pool) (outrigger_pool_max_unavailable_machines)
        )
      labels:
        collector: pools
        condition: Upgradeable
        name: nodes
        reason: RolloutWouldStall
      record: outrigger:finding
    - expr: |
        min by (cluster) (
          outrigger:collector_view{collector="pools"} and on (cluster, instance) outrigger_pools
          unless on (cluster) outrigger:pool_trouble{condition="Degraded", status!="true"}
          or on (cluster) 0 * outrigger:collector_exporters{collector="pools"}
        )
      labels:
        evidence: pools
      record: outrigger:evidence
    - expr: |
        min by (cluster) (
          outrigger:collector_view{collector="pools"} and on (cluster, instance) outrigger_pools
          or on (cluster) 0 * outrigger:collector_exporters{collector="pools"}
        )
      labels:
        evidence: pool_nodes
      record: outrigger:evidence
    - expr: outrigger:evidence{evidence="pools"}
      labels:
        condition: Degraded
        name: machine-config
      record: outrigger:condition_evidence
    - expr: outrigger:evidence{evidence="pools"}
      labels:
        condition: Upgradeable
        name: machine-config
      record: outrigger:condition_evidence
    - expr: outrigger:evidence{evidence="pool_nodes"}
      labels:
        condition: Progressing
        name: machine-config
      record: outrigger:condition_evidence
    - expr: group by (cluster, instance, node) (outrigger_control_plane_node_ready ==
        0)
      labels:
        collector: nodes
        condition: Degraded
        name: control-plane
        reason: NodeNotReady
      record: outrigger:finding
    - expr: |
        group by (cluster, instance) (
          outrigger_nodes{role="control-plane"} != ignoring (role) outrigger_control_plane_nodes_expected
          unless on (cluster, instance) outrigger_control_plane_topology_info{topology!~"SingleReplica|DualReplica"}
          or outrigger_nodes{role="control-plane"} < ignoring (role) outrigger_control_plane_nodes_expected
          or (
            sum by (cluster, instance) (outrigger_nodes{role=~"control-plane|arbiter"}) < 3
            and on (cluster, instance) outrigger_control_plane_topology_info{topology="HighlyAvailableArbiter"}
          )
        )
      labels:
        collector: nodes
        condition: Degraded
        name: control-plane
        reason: NodeCountMismatch
      record: outrigger:finding
    - expr: |
        group by (cluster, instance, phase) (outrigger_two_node_setup_jobs{state="failed"})
        and on (cluster, instance) outrigger_two_node_setup_state{state=~"failed|operator_managed"} == 1
      labels:
        collector: setup
        condition: Degraded
        name: control-plane
        reason: SetupFailed
      record: outrigger:finding
    - expr: |
        group by (cluster, collector, instance, node) (
          outrigger:finding{name="control-plane", condition="Degraded"}
          unless on (cluster, instance, node) (outrigger_control_plane_node_transition or outrigger_pool_node_state{state="updating"})
          unless on (cluster, instance, reason) label_replace(
            outrigger_control_plane_node_transition{transition=~"joining|leaving"}, "reason", "NodeCountMismatch", "", ""
          )
        )
      labels:
        condition: Upgradeable
        name: control-plane
        reason: ControlPlaneDegraded
      record: outrigger:finding
    - expr: |
        group by (cluster, instance, pool, node) (
          outrigger_kubelet_minors_behind
          >= on (cluster, instance) group_left () max by (cluster, instance) (outrigger_kubelet_next_release_max_skew_minors)
        )
        unless on (cluster, pool) outrigger:pool_activity{activity="rollout"}
      labels:
        collector: nodes
        condition: Upgradeable
        name: nodes
        reason: KubeletSkew
      record: outrigger:finding
    - expr: group by (cluster, instance, node) (outrigger_node_out_of_service{ready="true"})
      labels:
        collector: nodes
        name: nodes
        reason: TaintLeftBehind
      record: outrigger:finding
    - expr: |
        group by (cluster) (
          outrigger_control_plane_failover_nodes == 0 unless on (cluster, instance) outrigger:collector_ignored{collector="nodes"}
        )
      labels:
        condition: FailoverReady
        name: control-plane
      record: outrigger:condition_exempt
    - expr: |
        group by (cluster) (
          outrigger_pacemaker_resource_info{agent=~".*:podman-etcd"}
          or (
            outrigger_control_plane_topology_info{topology="DualReplica"}
            unless on (cluster) (outrigger:collector_view{collector="pacemaker"} and on (cluster, instance) outrigger_pacemaker_problems)
          )
        )
      record: outrigger:etcd_rests_on_pacemaker
    - expr: |
        group by (cluster, instance, node) (outrigger_control_plane_quorate_without == 0)
        unless on (cluster, instance) outrigger_control_plane_node_ready == 0
        unless on (cluster) outrigger:etcd_rests_on_pacemaker
      labels:
        collector: nodes
        condition: FailoverReady
        name: control-plane
        reason: QuorumWouldBeLost
      record: outrigger:finding
    - expr: |
        group by (cluster, instance, node) (outrigger_workload_etcd_needs_node)
        unless on (cluster, instance) outrigger_control_plane_node_ready == 0
      labels:
        collector: workloads
        condition: FailoverReady
        name: control-plane
        reason: QuorumWouldBeLost
      record: outrigger:finding
    - expr: |
        min by (cluster) (
          outrigger:collector_view{collector="nodes"} and on (cluster, instance) (
            count by (cluster, instance) (outrigger_control_plane_quorate_without) == max by (cluster, instance) (outrigger_control_plane_failover_nodes)
            or outrigger_control_plane_failover_nodes and on (cluster) outrigger:etcd_rests_on_pacemaker
          )
          or on (cluster) 0 * outrigger:collector_view{collector="nodes"}
        )
      labels:
        evidence: etcd_members
      record: outrigger:evidence
    - expr: |
        min by (cluster) (
          outrigger:collector_view{collector="nodes"} and on (cluster, instance) (outrigger_control_plane_node_ready or outrigger_nodes{role="control-plane"} == 0)
          or on (cluster) 0 * outrigger:collector_exporters{collector=~"nodes|setup"}
        )
      labels:
        evidence: nodes
      record: outrigger:evidence
    - expr: |
        min by (cluster) (
          outrigger:collector_view{collector="nodes"} and on (cluster, instance) outrigger_kubelet_next_release_max_skew_minors
          or on (cluster) 0 * outrigger:collector_exporters{collector="nodes"}
        )
      labels:
        evidence: all_nodes
      record: outrigger:evidence
    - expr: |
        min by (cluster) (
          outrigger:collector_view{collector="setup"} and on (cluster, instance) outrigger_two_node_setup_state == 1
          or on (cluster) 0 * outrigger:collector_exporters{collector="setup"}
        )
      labels:
        evidence: setup
      record: outrigger:evidence
    - expr: outrigger:evidence{evidence=~"nodes|setup"}
      labels:
        condition: Degraded
        name: control-plane
      record: outrigger:condition_evidence
    - expr: outrigger:evidence{evidence=~"nodes|setup"}
      labels:
        condition: Upgradeable
        name: control-plane
      record: outrigger:condition_evidence
    - expr: |
        (
          outrigger:evidence{evidence=~"nodes|etcd_members"}
          or outrigger:evidence{evidence="pacemaker"} and on (cluster) outrigger:etcd_rests_on_pacemaker
        )
        and on (cluster) outrigger:evidence{evidence="nodes"}
        unless on (cluster) outrigger:condition_exempt{name="control-plane"}
      labels:
        condition: FailoverReady
        name: control-plane
      record: outrigger:condition_evidence
    - expr: outrigger:evidence{evidence=~"all_nodes|pool_nodes"} and on (cluster) outrigger:evidence{evidence="all_nodes"}
      labels:
        condition: Upgradeable
        name: nodes
      record: outrigger:condition_evidence
    - expr: group by (cluster, instance, ingresscontroller, node) (outrigger_router_duplicate_movable
        == 1)
      labels:
        collector: routers
        condition: Degraded
        name: ingress
        reason: RoutersColocated
      record: outrigger:finding
    - expr: group by (cluster, instance, ingresscontroller) (outrigger_router_pods_ready
        == 0 and outrigger_router_pods_wanted > 0)
      labels:
        collector: routers
        condition: Degraded
        name: ingress
        reason: RoutersUnavailable
      record: outrigger:finding
    - expr: |
        group by (cluster, instance, ingresscontroller, cause) (outrigger_router_pods_waiting)
        unless on (cluster, instance, ingresscontroller) outrigger:finding{name="ingress", reason="RoutersUnavailable"}
      labels:
        collector: routers
        condition: Degraded
        name: ingress
        reason: RoutersPending
      record: outrigger:finding
    - expr: group by (cluster, instance, ingresscontroller) (outrigger_router_pods_relapsed)
      labels:
        collector: routers
        name: ingress
        reason: RouterRelapsed
      record: outrigger:finding
    - expr: group by (cluster, instance, ingresscontroller) (outrigger:finding{name="ingress",
        reason=~"RoutersUnavailable|RoutersPending"})
      labels:
        collector: routers
        condition: Upgradeable
        name: ingress
        reason: IngressDegraded
      record: outrigger:finding
    - expr: |
        min by (cluster) (
          outrigger:collector_view{collector="routers"} and on (cluster, instance) outrigger_router_controllers
          or on (cluster) 0 * outrigger:collector_exporters{collector="routers"}
        )
      labels:
        evidence: routers
      record: outrigger:evidence
    - expr: outrigger:evidence{evidence="routers"}
      labels:
        condition: Degraded
        name: ingress
      record: outrigger:condition_evidence
    - expr: outrigger:evidence{evidence="routers"}
      labels:
        condition: Upgradeable
        name: ingress
      record: outrigger:condition_evidence
    - expr: group by (cluster, instance, operator) (outrigger_operator_adverse_condition{condition="Degraded",
        status="true"})
      labels:
        collector: operators
        condition: Degraded
        name: operators
        reason: OperatorDegraded
      record: outrigger:finding
    - expr: group by (cluster, instance, operator) (outrigger_operator_adverse_condition{condition="Available",
        status="false"})
      labels:
        collector: operators
        condition: Degraded
        name: operators
        reason: OperatorUnavailable
      record: outrigger:finding
    - expr: group by (cluster, instance, operator, reason) (outrigger:finding{name="operators",
        condition="Degraded"})
      labels:
        collector: operators
        condition: Upgradeable
        name: operators
      record: outrigger:finding
    - expr: |
        group by (cluster, instance, operator, cause) (
          outrigger_operator_adverse_condition{condition="Upgradeable", status="false"}
          unless outrigger_operator_adverse_condition{operator="machine-config", cause="PoolUpdating"}
        )
      labels:
        collector: operators
        condition: Upgradeable
        name: operators
        reason: OperatorNotUpgradeable
      record: outrigger:finding
    - expr: group by (cluster, instance, cause) (outrigger_cluster_version_not_upgradeable)
      labels:
        collector: operators
        condition: Upgradeable
        name: operators
        reason: ClusterVersionNotUpgradeable
      record: outrigger:finding
    - expr: |
        min by (cluster) (
          outrigger:collector_view{collector="operators"} and on (cluster, instance) outrigger_operators
          unless on (cluster) outrigger_operator_adverse_condition{status="unknown"}
          or on (cluster) 0 * outrigger:collector_exporters{collector="operators"}
        )
      labels:
        evidence: operators
      record: outrigger:evidence
    - expr: |
        min by (cluster) (
          outrigger:collector_view{collector="operators"} and on (cluster, instance) outrigger_cluster_version_info
          or on (cluster) (
            0 * outrigger:collector_exporters{collector="operators"}
            unless on (cluster) (outrigger:collector_view{collector="operators"} and on (cluster, instance) outrigger_cluster_versions == 0)
          )
        )
      labels:
        evidence: cluster_version
      record: outrigger:evidence
    - expr: outrigger:evidence{evidence="operators"}
      labels:
        condition: Degraded
        name: operators
      record: outrigger:condition_evidence
    - expr: outrigger:evidence{evidence=~"operators|cluster_version"}
      labels:
        condition: Upgradeable
        name: operators
      record: outrigger:condition_evidence
    - expr: |
        group by (cluster) (
          outrigger_workload_forecast_exempt{event="loss"} unless on (cluster, instance) outrigger:collector_ignored{collector="workloads"}
        )
      labels:
        condition: FailoverReady
        name: workloads
      record: outrigger:condition_exempt
    - expr: |
        group by (cluster) (
          (outrigger_pacemaker_taints_fenced_nodes unless on (cluster, instance) outrigger:collector_ignored{collector="pacemaker"})
          or (outrigger:taints_fenced_nodes and on (cluster) outrigger:evidence{evidence="configuration"} == 0)
        )
      record: outrigger:taints_fenced_nodes
    - expr: |
        group by (cluster, node) (outrigger_workload_forecast_node_workloads{event="fenced_loss"})
        and on (cluster) outrigger:taints_fenced_nodes
        unless on (cluster) (outrigger:finding{name="pacemaker", reason="FencingUnavailable"} unless on (cluster, collector, instance) outrigger:collector_ignored)
      labels:
        event: loss
      record: outrigger:workload_forecast_unused
    - expr: |
        group by (cluster, node) (outrigger_workload_forecast_node_workloads{event="fenced_loss"})
        unless on (cluster, node) outrigger:workload_forecast_unused{event="loss"}
      labels:
        event: fenced_loss
      record: outrigger:workload_forecast_unused
    - expr: |
        group by (cluster, instance, event, outcome, node, workload) (
          outrigger_workload_forecast_outcome{outcome=~"stops|blocks|unjudged"}
          or on (cluster, instance, event, outcome, node) outrigger_workload_forecast_node_workloads{outcome=~"stops|blocks|unjudged"} > 0
          or on (cluster, instance, event, outcome) outrigger_workload_forecast_workloads{outcome=~"stops|blocks|unjudged"} > 0
        )
        unless on (cluster, event, node) outrigger:workload_forecast_unused
      record: outrigger:workload_trouble
    - expr: group by (cluster, instance, node, workload) (outrigger:workload_trouble{event=~"loss|fenced_loss",
        outcome="stops"})
      labels:
        collector: workloads
        condition: FailoverReady
        name: workloads
        reason: WorkloadWouldStop
      record: outrigger:finding
    - expr: group by (cluster, instance, node, workload) (outrigger:workload_trouble{event="drain",
        outcome="blocks"})
      labels:
        collector: workloads
        condition: Upgradeable
        name: workloads
        reason: DrainWouldBlock
      record: outrigger:finding
    - expr: group by (cluster, instance, node, workload) (outrigger_workload_duplicate_movable
        == 1)
      labels:
        collector: workloads
        name: workloads
        reason: WorkloadColocated
      record: outrigger:finding
    - expr: |
        min by (cluster) (
          outrigger:collector_view{collector="workloads"} and on (cluster, instance) outrigger_workload_forecast_workloads
          or on (cluster) 0 * outrigger:collector_exporters{collector="workloads"}
        )
      labels:
        evidence: workloads
      record: outrigger:evidence
    - expr: |
        min by (cluster) (
          outrigger:evidence{evidence="workloads"} > 0
          and on (cluster) outrigger_workload_forecast_nodes{event="loss"} > 0
          unless on (cluster) outrigger:workload_trouble{event=~"loss|fenced_loss", outcome="unjudged"}
          or 0 * (outrigger:evidence{evidence="workloads"} > 0)
        )
      labels:
        evidence: workload_losses
      record: outrigger:evidence
    - expr: |
        min by (cluster) (
          outrigger:evidence{evidence="workloads"} > 0
          and on (cluster) (outrigger_workload_forecast_nodes{event="drain"} > 0 or outrigger_workload_forecast_exempt{event="drain"})
          unless on (cluster) outrigger:workload_trouble{event="drain", outcome="unjudged"}
          or 0 * (outrigger:evidence{evidence="workloads"} > 0)
        )
      labels:
        evidence: workload_drains
      record: outrigger:evidence
    - expr: |
        (
          outrigger:evidence{evidence=~"workloads|workload_losses"}
          or outrigger:evidence{evidence=~"configuration|fencing"} and on (cluster) outrigger:workload_forecast_unused{event="loss"}
        )
        unless on (cluster) outrigger:condition_exempt{name="workloads"}
      labels:
        condition: FailoverReady
        name: workloads
      record: outrigger:condition_evidence
    - expr: outrigger:evidence{evidence=~"workloads|workload_drains"}
      labels:
        condition: Upgradeable
        name: workloads
      record: outrigger:condition_evidence
    - expr: |
        group by (cluster, collector) (
          (outrigger:collector_seen or outrigger:collector_ignored)
          unless on (cluster, collector) (outrigger:collector_view and on (cluster, collector, instance) outrigger_collector_success == 1)
        )
      record: outrigger:collector_blind
    - expr: |
        group without (collector, instance) (
          outrigger:finding{condition!=""} unless on (cluster, collector, instance) outrigger:collector_ignored
        )
      record: outrigger:fault
    - expr: |
        group without (instance) (
          (outrigger:finding unless on (cluster, collector, instance) outrigger:collector_ignored)
          or (outrigger:fault_held and on (cluster, collector) outrigger:collector_blind)
          or (
            outrigger:fault_held{reason=~"EtcdRecovering|ConfigurationRisk"}
            and on (cluster) outrigger:finding{reason="ConfigurationUnreadable"}
            unless on (cluster) outrigger_pacemaker_config_success == 1
          )
          or (
            outrigger:fault_held{reason="ResourceWouldStop"}
            and on (cluster) outrigger_pacemaker_forecast_failure
            unless on (cluster) outrigger_pacemaker_forecast_success == 1
          )
          or (outrigger:fault_held{reason="ClusterVersionNotUpgradeable"} and on (cluster) outrigger_operators unless on (cluster) outrigger_cluster_versions)
        )
      record: outrigger:fault_held
    - expr: |
        group by (cluster, node) (
          outrigger:pacemaker_node_away{status="standby"}
          unless on (cluster, node) outrigger:pacemaker_node_away{status!="standby"}
          unless on (cluster) outrigger:finding{name="pacemaker", reason=~"ResourceWouldStop|QuorumWouldBeLost"}
          and on (cluster) outrigger:evidence{evidence="forecast"} > 0
          and on (cluster) outrigger:evidence{evidence="corosync"} > 0
          and on (cluster) count by (cluster) (
            group by (cluster, node) (outrigger_pacemaker_node_info{type="member"} and on (cluster) outrigger:pacemaker_node_away{status="standby"})
            unless on (cluster, node) outrigger:pacemaker_node_away
          ) >= 2
        )
      record: outrigger:pacemaker_node_spare
    - expr: |
        group by (cluster, reason, node, resource) (
          (
            outrigger:fault{
              name="pacemaker", condition!="FailoverReady",
              reason=~"NodeUnclean|NodeOffline|NodeOutOfService|InMaintenance|NodeCountMismatch|NoQuorum|SplitBrain|FencingUnavailable|FencingFailed|EtcdRecovering|ServiceDown"
            }
            unless on (cluster, node) outrigger_pacemaker_node_info{type!="member"}
            unless on (cluster, node, reason) label_replace(outrigger:pacemaker_node_spare, "reason", "NodeOutOfService", "", "")
          )
          or (
            outrigger:fault{condition="Degraded", reason="ResourceUnhealthy"}
            unless on (cluster, resource) outrigger_pacemaker_resource_info{agent="ocf:pacemaker:remote"}
          )
          or label_replace(outrigger:pacemaker_single_member, "reason", "NodeCountMismatch", "", "")
        )
      labels:
        condition: FailoverReady
        name: pacemaker
      record: outrigger:fault
    - expr: |
        group by (cluster, reason, node) (outrigger:fault{name="control-plane", condition="Degraded", reason="NodeNotReady"})
        unless on (cluster) outrigger:condition_exempt{name="control-plane"}
      labels:
        condition: FailoverReady
        name: control-plane
      record: outrigger:fault
    - expr: |
        group by (cluster, name, condition, reason) (outrigger:fault{condition="Degraded"})
        or 0 * group by (cluster, name, condition, reason) (outrigger:fault{condition!="Degraded"})
      record: outrigger:condition
    - expr: group by (cluster) (outrigger:pool_activity{activity="rollout"})
      labels:
        condition: Progressing
        name: machine-config
        reason: Rollout
      record: outrigger:condition
    - expr: |
        min by (cluster, name, condition) (outrigger:condition_evidence) > 0
        unless on (cluster, name, condition) (outrigger:fault or outrigger:condition{reason="Rollout"})
      record: outrigger:condition_confirmed_timestamp_seconds
    - expr: |
        0 * group by (cluster, name, condition) (outrigger:condition_confirmed_timestamp_seconds{condition=~"Degraded|Progressing"})
        or group by (cluster, name, condition) (outrigger:condition_confirmed_timestamp_seconds{condition!~"Degraded|Progressing"})
      labels:
        reason: AsExpected
      record: outrigger:condition
    - expr: |
        min by (cluster, name, condition) (
          outrigger:condition_judged_since_timestamp_seconds > 0
          and timestamp(outrigger:condition_judged_since_timestamp_seconds) > time() - 2 * 60
          or on (cluster, name, condition) time() * sgn(outrigger:condition_evidence)
        )
        * sgn(min by (cluster, name, condition) (outrigger:condition_evidence))
      record: outrigger:condition_judged_since_timestamp_seconds
    - expr: |
        (
          outrigger:fault_since_timestamp_seconds
          and timestamp(outrigger:fault_since_timestamp_seconds) > time() - 2 * 60
          and ignoring (precision) outrigger:fault
        )
        or ignoring (precision) label_replace(
          time() * group without () (
            outrigger:fault and on (cluster, name, condition) (0 < outrigger:condition_judged_since_timestamp_seconds < time())
          ), "precision", "exact", "", "")
        or ignoring (precision) label_replace(time() * outrigger:fault, "precision", "at_least", "", "")
      record: outrigger:fault_since_timestamp_seconds
    - expr: |
        min by (cluster, condition) (
          0 * outrigger:fault{condition=~"Degraded|FailoverReady"}
          or on (cluster, name, condition) sgn(outrigger:condition_confirmed_timestamp_seconds{condition=~"Degraded|FailoverReady"})
          or on (cluster, name, condition) 0 * outrigger:condition_judged_since_timestamp_seconds{condition=~"Degraded|FailoverReady"}
        )
      record: outrigger:site_good
    - expr: min by (cluster) (outrigger:service_up)
      labels:
        condition: ServicesUp
      record: outrigger:site_good
    - expr: |
        min by (cluster, condition) (outrigger:site_good)
        * (
          min by (cluster, condition) (time() - timestamp(outrigger:site_good_seconds)) < 2 * 60
          or 0 * min by (cluster, condition) (outrigger:site_good)
        )
      record: outrigger:site_good_seconds
    - expr: count by (cluster, alertname, severity) (ALERTS{alertname=~"Outrigger.+",
        alertname!="OutriggerHeartbeat", alertstate="firing"})
      record: outrigger:site_alerts
  - interval: 10m
    name: outrigger-fleet-history.rules
    rules:
    - expr: |
        max by (cluster, collector) (
          (outrigger:collector_seen{cluster!=""} unless on (cluster) outrigger:collector_exporters > 0)
          or on (cluster, collector) max_over_time(outrigger:collector_exporters[15m]) > 0
        )
      record: outrigger:collector_exporters:max15m
    - expr: max by (cluster, collector) (max_over_time(outrigger:collector_exporters:max15m[1d]))
      record: outrigger:collector_exporters:max1d
    - expr: |
        max by (cluster) (
          outrigger:site_silent_since_timestamp_seconds > 0
          or on (cluster) last_over_time(outrigger:site_archived[30d])
          or on (cluster) last_over_time(outrigger:site_silent_since_timestamp_seconds[15m])
          or on (cluster) 0 * last_over_time(outrigger:collector_exporters:max1d{cluster!=""}[1h])
        )
      record: outrigger:site_remembered
    - expr: |
        max by (cluster) (last_over_time(outrigger:site_remembered[15m]))
        unless max by (cluster) (last_over_time(outrigger:site_remembered[15m])) == max by (cluster) (last_over_time(outrigger:site_archived[6h]))
      record: outrigger:site_archived
  - name: outrigger-control-plane.alerts
    rules:
    - expr: |
        group by (cluster, node) (
          outrigger:planned_outage
          or outrigger:fault_held{reason=~"NodeOffline|NodeUnclean|NodeOutOfService"}
          or outrigger:fault_held{reason="ResourceUnhealthy", resource=~"(etcd|kubelet).*", node!=""}
          or outrigger:fault_flapping{reason="NodeOffline"}
          or outrigger:fault_flapping{reason="ResourceUnhealthy", resource=~"(etcd|kubelet).*", node!=""}
        )
      record: outrigger:node_accounted_for
    - alert: OutriggerControlPlaneNodeNotReady
      annotations:
        description: Control-plane node {{ $labels.node }} is not Ready, and no planned
          reboot explains it.{{ if gt $value 1.0 }} This has come and gone {{ $value
          }} times in 30 minutes.{{ end }}
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerControlPlaneNodeNotReady.md
        summary: A control-plane node is not Ready.
      expr: |
        max by (cluster, node) (outrigger:fault_flapping{reason="NodeNotReady"} or outrigger:fault_held{reason="NodeNotReady"})
        unless on (cluster, node) (
          outrigger:node_accounted_for
          or outrigger:node_spelling and on (cluster, host) (outrigger:node_spelling and on (cluster, node) outrigger:node_accounted_for)
        )
        or group by (cluster, node) (
          ALERTS{alertname="OutriggerControlPlaneNodeNotReady", alertstate="firing"} and on (cluster, node) outrigger:fault_held{reason="NodeNotReady"}
        )
      for: 5m
      labels:
        namespace: outrigger
        severity: critical
    - alert: OutriggerControlPlaneNodeCountMismatch
      annotations:
        description: The number of control-plane nodes has not matched the cluster's
          topology for 30 minutes.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerControlPlaneNodeCountMismatch.md
        summary: The control plane has the wrong number of nodes.
      expr: |
        group by (cluster) (
          outrigger:fault_held{name="control-plane", reason="NodeCountMismatch"}
          unless on (cluster) outrigger:two_node_setup_unfinished{state="too_many_nodes"}
        )
        or group by (cluster) (
          ALERTS{alertname="OutriggerControlPlaneNodeCountMismatch", alertstate="firing"}
          and on (cluster) outrigger:fault_held{reason="NodeCountMismatch", name="control-plane"}
        )
      for: 30m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerControlPlaneQuorumWouldBeLost
      annotations:
        description: The loss of one node would leave etcd without its majority, or
          the cluster without an API server. No pod would then be moved.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerControlPlaneQuorumWouldBeLost.md
        summary: The control plane would stop with a single node.
      expr: |
        group by (cluster) (outrigger:fault_held{name="control-plane", reason="QuorumWouldBeLost"})
        unless on (cluster) (
          outrigger:fault_held{name="control-plane", reason="NodeCountMismatch"} or outrigger_control_plane_topology_info{topology="DualReplica"}
        )
      for: 1h
      labels:
        namespace: outrigger
        severity: info
    - alert: OutriggerNodeNameAmbiguous
      annotations:
        description: Several nodes share the host name {{ $labels.host }}, and Pacemaker
          and Kubernetes spell them differently. A planned reboot of one will page.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerNodeNameAmbiguous.md
        summary: Pacemaker's nodes cannot be matched with Kubernetes'.
      expr: |
        group by (cluster, host) (
          (
            outrigger_node_alias > 1
            and on (cluster, host) (
              (outrigger_node_alias{collector="pacemaker"} unless on (cluster, node) outrigger_node_alias{collector="nodes"})
              or (outrigger_node_alias{collector="nodes"} unless on (cluster, node) outrigger_node_alias{collector="pacemaker"})
            )
            and on (cluster) outrigger:collector_view{collector="nodes"}
            and on (cluster) outrigger:collector_view{collector="pacemaker"}
          )
          or (ALERTS{alertname="OutriggerNodeNameAmbiguous", alertstate="firing"} and on (cluster) outrigger:collector_blind{collector=~"nodes|pacemaker"})
        )
      for: 15m
      labels:
        namespace: outrigger
        severity: warning
  - name: outrigger-failover.alerts
    rules:
    - expr: |
        count by (cluster, collector) (outrigger:collector_view{collector=~"corosync|sbd"})
        < max by (cluster, collector) (outrigger:collector_seen{collector=~"corosync|sbd"})
        < on (cluster) group_left () max by (cluster) (outrigger_pacemaker_members)
      record: outrigger:collector_partly_blind
    - alert: OutriggerPacemakerResourceWouldStop
      annotations:
        description: If {{ $labels.node }} fails, Pacemaker will leave {{ $labels.resource
          }} stopped, or with no promoted instance.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerResourceWouldStop.md
        summary: A Pacemaker resource would not survive the loss of a node.
      expr: |
        group by (cluster, resource, node) (outrigger:fault_held{reason="ResourceWouldStop"})
        unless on (cluster, resource) outrigger:fault_held{reason="ResourceUnhealthy"}
        unless on (cluster) (outrigger:fault_held{reason=~"NodeOffline|NodeUnclean|NodeOutOfService|InMaintenance|NoQuorum|SplitBrain"} or outrigger:planned_outage)
        or group by (cluster, resource, node) (
          ALERTS{alertname="OutriggerPacemakerResourceWouldStop", alertstate="firing"} and on (cluster, resource) outrigger:fault_held{reason="PartOfOutage"}
          or ALERTS{alertname="OutriggerPacemakerResourceWouldStop", alertstate="firing"}
          and on (cluster, resource, node) outrigger:fault_held{reason="ResourceWouldStop"}
          or ALERTS{alertname="OutriggerPacemakerResourceWouldStop", alertstate="firing"}
          and on (cluster) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean|NodeOutOfService|InMaintenance|NoQuorum|SplitBrain"}
        )
      for: 15m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerPacemakerForecastUnavailable
      annotations:
        description: FailoverReady cannot be True without a forecast, and a resource
          that would not survive the loss of a node goes unreported.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerForecastUnavailable.md
        summary: No exporter can forecast a failover.
      expr: |
        group by (cluster) (outrigger_pacemaker_forecast_failure)
        unless on (cluster) (outrigger_pacemaker_forecast_success == 1 or outrigger:fault_held{reason="ConfigurationUnreadable"})
      for: 1h
      labels:
        namespace: outrigger
        severity: info
    - alert: OutriggerCorosyncQuorumWouldBeLost
      annotations:
        description: Every node is up, yet the loss of one would leave the rest too
          few votes to run or recover resources.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerCorosyncQuorumWouldBeLost.md
        summary: The cluster would lose quorum with a single node.
      expr: |
        group by (cluster) (outrigger:fault_held{name="pacemaker", reason="QuorumWouldBeLost"})
        unless on (cluster) (outrigger:fault_held{reason=~"QuorumDeviceLost|NodeOffline|NodeUnclean|NoQuorum|SplitBrain"} or outrigger:planned_outage)
        or group by (cluster) (
          ALERTS{alertname="OutriggerCorosyncQuorumWouldBeLost", alertstate="firing"}
          and on (cluster) outrigger:fault_held{reason=~"QuorumWouldBeLost|NodeOffline|NodeUnclean|NoQuorum|SplitBrain", name="pacemaker"}
        )
      for: 15m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerCorosyncQuorumDeviceLost
      annotations:
        description: At least one node gets no vote from the quorum device. On two nodes,
          the loss of either may now stop the other.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerCorosyncQuorumDeviceLost.md
        summary: The quorum device is not voting.
      expr: |
        group by (cluster) (
          outrigger:fault_held{reason="QuorumDeviceLost"}
          or (ALERTS{alertname="OutriggerCorosyncQuorumDeviceLost", alertstate="firing"} and on (cluster) outrigger:collector_partly_blind{collector="corosync"})
        )
        unless on (cluster) outrigger:fault_held{reason="SplitBrain"}
        or group by (cluster) (
          ALERTS{alertname="OutriggerCorosyncQuorumDeviceLost", alertstate="firing"}
          and on (cluster) outrigger:fault_held{reason=~"QuorumDeviceLost|NoQuorum|SplitBrain"}
        )
      for: 5m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerCorosyncLinkDown
      annotations:
        description: Link {{ $labels.link }} is down between two nodes, and another
          carries on. If the last one fails too, a node will be fenced.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerCorosyncLinkDown.md
        summary: A Corosync link is down.
      expr: |
        group by (cluster, link) (
          outrigger:fault_held{reason="LinkDown"}
          or (ALERTS{alertname="OutriggerCorosyncLinkDown", alertstate="firing"} and on (cluster) outrigger:collector_partly_blind{collector="corosync"})
        )
        or group by (cluster, link) (
          ALERTS{alertname="OutriggerCorosyncLinkDown", alertstate="firing"}
          and on (cluster) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean|NoQuorum|SplitBrain"}
        )
      for: 5m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerCorosyncLinkFlapping
      annotations:
        description: Link {{ $labels.link }} went down {{ $value }} times in 30 minutes
          while the node at its other end stayed a member.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerCorosyncLinkFlapping.md
        summary: A Corosync link keeps going down.
      expr: |
        round(max by (cluster, link) (
          increase(outrigger_corosync_link_downs_total[30m])
          - on (cluster, instance, node) group_left () max by (cluster, instance, node) (increase(outrigger_corosync_member_joins_total[30m]))
        )) >= 3
      for: 5m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerSBDDeviceUnreadable
      annotations:
        description: At least one node cannot read {{ $labels.device }}. Fencing through
          SBD needs more than half of its devices.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerSBDDeviceUnreadable.md
        summary: An SBD device cannot be read.
      expr: |
        group by (cluster, device) (
          outrigger:fault_held{reason="SBDDeviceUnreadable"}
          or (ALERTS{alertname="OutriggerSBDDeviceUnreadable", alertstate="firing"} and on (cluster) outrigger:collector_partly_blind{collector="sbd"})
        )
      for: 5m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerSBDMessageWaiting
      annotations:
        description: The slot of {{ $labels.node }} holds an order to go down, and the
          node is online. Its sbd may not be reading that device.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerSBDMessageWaiting.md
        summary: A running node has not obeyed its SBD slot.
      expr: |
        group by (cluster, node) (outrigger:fault_held{reason="SBDMessageWaiting"})
        unless on (cluster, node) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean"}
        or group by (cluster, node) (
          ALERTS{alertname="OutriggerSBDMessageWaiting", alertstate="firing"} and on (cluster, node) outrigger:fault_held{reason="SBDMessageWaiting"}
        )
      for: 5m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerSBDTimeoutTooShort
      annotations:
        description: The setting {{ $labels.cause }} leaves SBD too little time. A fencing
          may fail, or count as done while the node still runs.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerSBDTimeoutTooShort.md
        summary: A timeout is too short for SBD.
      expr: |
        group by (cluster, cause) (
          outrigger:fault_held{reason="SBDTimeoutTooShort"}
          or (ALERTS{alertname="OutriggerSBDTimeoutTooShort", alertstate="firing"} and on (cluster) outrigger:collector_partly_blind{collector="sbd"})
        )
      for: 15m
      labels:
        namespace: outrigger
        severity: warning
  - name: outrigger-flapping.rules
    rules:
    - expr: |
        group by (cluster, reason, node, cause, device, resource, ingresscontroller) (
          (
            (
              outrigger:fault_held{reason=~"NodeOffline|NoQuorum|NodeNotReady|ResourceUnhealthy|FencingUnavailable"}
              or label_replace(outrigger:fault_held{reason="NodeUnclean"}, "reason", "NodeOffline", "", "")
            )
            unless on (cluster) (outrigger:planned_outage and on (cluster, node) outrigger:planned_stop_timestamp_seconds > time() - 25 * 60)
            unless on (cluster, reason, node) (
              outrigger:fault_held{reason="ResourceUnhealthy", node=""}
              and on (cluster) last_over_time(outrigger:fault_held{reason=~"NodeOutOfService|StoppedCleanly"}[5m])
            )
          )
          or (
            (
              outrigger:fault_held{reason="RoutersUnavailable"}
              or label_replace(outrigger:fault_held{reason="RouterRelapsed"}, "reason", "RoutersPending", "", "")
            )
            unless on (cluster) outrigger:node_update_recent
          )
        )
      record: outrigger:fault_unplanned
    - expr: |
        max by (cluster, reason, node, cause, device, resource, ingresscontroller) (
          outrigger:fault_unplanned or 0 * last_over_time(outrigger:fault_unplanned[30m])
        )
      record: outrigger:fault_recent
    - expr: max by (cluster, reason, node, cause, device, resource, ingresscontroller)
        (resets(outrigger:fault_recent[30m]) + outrigger:fault_recent)
      record: outrigger:fault_episodes
    - expr: |
        max by (cluster, reason, node, cause, device, resource, ingresscontroller) (
          max_over_time(outrigger:fault_episodes{reason=~"NodeOffline|NoQuorum"}[30m]) >= 3
          or on (cluster) max_over_time(outrigger:fault_episodes{reason=~"NodeNotReady|ResourceUnhealthy|FencingUnavailable"}[30m]) >= 3
          or on (cluster) max_over_time(outrigger:fault_episodes{reason="RoutersUnavailable"}[30m]) >= 3
          or on (cluster) max_over_time(outrigger:fault_episodes{reason="RoutersPending"}[30m]) >= 3
        )
        and on (cluster, reason, node, cause, device, resource, ingresscontroller) last_over_time(outrigger:fault_unplanned[15m])
      record: outrigger:fault_flapping
  - name: outrigger-fleet.rules
    rules:
    - expr: group by (cluster) (vector(0) > 0)
      record: outrigger:site_listed
    - expr: group by (cluster) (vector(0) > 0)
      record: outrigger:site_retirement_timestamp_seconds
    - expr: sum by (cluster) (sgn(max by (cluster, collector) (last_over_time(outrigger:collector_exporters[2m]))))
      record: outrigger:site_collectors
    - expr: |
        group by (cluster) (outrigger:site_collectors{cluster!=""} > 0) / 0
        or clamp_max(max by (cluster) (
          last_over_time(outrigger:site_silent_since_timestamp_seconds[1h]) > 0
          or on (cluster) last_over_time(outrigger:site_remembered[15m])
          or on (cluster) outrigger:site_collectors{cluster!=""}
        ), time())
      record: outrigger:site_silent_since_timestamp_seconds
    - expr: |
        group by (cluster) (outrigger:site_retirement_timestamp_seconds)
        unless max by (cluster) (outrigger:site_silent_since_timestamp_seconds) > max by (cluster) (outrigger:site_retirement_timestamp_seconds)
      record: outrigger:site_retired
    - expr: |
        group by (cluster) (outrigger:site_silent_since_timestamp_seconds or outrigger:site_listed or outrigger:site_collectors{cluster=""})
        unless on (cluster) outrigger:site_retired
      record: outrigger:site_expected
    - expr: group by (cluster) (outrigger:site_expected{cluster!=""} unless on (cluster)
        outrigger:site_collectors > 0)
      record: outrigger:site_silent
  - name: outrigger-fleet.alerts
    rules:
    - alert: OutriggerSiteSilent
      annotations:
        description: Nothing has arrived from {{ $labels.cluster }} for over 5 minutes.
          The site or its link is down, and its conditions are Unknown.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerSiteSilent.md
        summary: A site has stopped reporting.
      expr: |
        group by (cluster) (
          outrigger:site_silent
          unless on (cluster) last_over_time(outrigger:single_node_updating[25m]) == 1
        )
      for: 5m
      labels:
        namespace: outrigger
        severity: critical
  - name: outrigger-ingress.alerts
    rules:
    - alert: OutriggerRouterPodsColocated
      annotations:
        description: Several pods of ingress controller {{ $labels.ingresscontroller
          }} run on {{ $labels.node }}, though another node could take one.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRouterPodsColocated.md
        summary: Router pods share a node.
      expr: |
        group by (cluster, ingresscontroller, node) (outrigger:fault_held{reason="RoutersColocated"})
        or group by (cluster, ingresscontroller, node) (
          ALERTS{alertname="OutriggerRouterPodsColocated", alertstate="firing"} and on (cluster, ingresscontroller) outrigger:fault_held{reason="RoutersUnavailable"}
          or ALERTS{alertname="OutriggerRouterPodsColocated", alertstate="firing"}
          and on (cluster) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean|NodeNotReady"}
        )
      for: 2m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerRoutersUnavailable
      annotations:
        description: No router of ingress controller {{ $labels.ingresscontroller }}
          is Ready, so none of its routes work.{{ if gt $value 1.0 }} This has come
          and gone {{ $value }} times in 30 minutes.{{ end }}
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRoutersUnavailable.md
        summary: An ingress controller has no Ready router.
      expr: |
        max by (cluster, ingresscontroller) (outrigger:fault_flapping{reason="RoutersUnavailable"} or outrigger:fault_held{reason="RoutersUnavailable"})
        unless on (cluster, ingresscontroller) (
          outrigger:fault_held{reason="RoutersUnavailable"}
          and on (cluster) outrigger:node_update_recent
          unless on (cluster, ingresscontroller) last_over_time(outrigger:fault_held{reason="RoutersUnavailable"}[2m] offset 25m)
        )
        or group by (cluster, ingresscontroller) (
          ALERTS{alertname="OutriggerRoutersUnavailable", alertstate="firing"} and on (cluster, ingresscontroller) outrigger:fault_held{reason="RoutersUnavailable"}
        )
      for: 5m
      labels:
        namespace: outrigger
        severity: critical
    - expr: |
        min by (cluster, ingresscontroller) (
          (outrigger:routers_pending_start_timestamp_seconds or outrigger:fault_held{reason="RoutersPending"} * time())
          and on (cluster, ingresscontroller) outrigger:fault_held{reason="RoutersPending"}
        )
      record: outrigger:routers_pending_start_timestamp_seconds
    - alert: OutriggerRoutersPending
      annotations:
        description: A router of ingress controller {{ $labels.ingresscontroller }}
          is waiting to be created, for a node, or to become Ready.{{ if gt $value 1.0
          }} This has come and gone {{ $value }} times in 30 minutes.{{ end }}
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRoutersPending.md
        summary: A router pod is not coming up.
      expr: |
        max by (cluster, ingresscontroller) (outrigger:fault_flapping{reason="RoutersPending"} or outrigger:fault_held{reason="RoutersPending"})
        unless on (cluster, ingresscontroller) (
          (outrigger:fault_flapping{reason="RoutersPending"} or outrigger:fault_held{reason="RoutersPending"})
          and on (cluster) outrigger:node_update_recent
          unless on (cluster, ingresscontroller) outrigger:routers_pending_start_timestamp_seconds <= time() - 25 * 60
        )
        unless on (cluster) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean|NodeNotReady"}
        or group by (cluster, ingresscontroller) (
          ALERTS{alertname="OutriggerRoutersPending", alertstate="firing"}
          and on (cluster, ingresscontroller) outrigger:fault_held{reason=~"RoutersPending|RoutersUnavailable"}
        )
      for: 10m
      labels:
        namespace: outrigger
        severity: warning
  - name: outrigger-machine-config.alerts
    rules:
    - alert: OutriggerPoolDegraded
      annotations:
        description: Pool {{ $labels.pool }} cannot apply its configuration. The cluster
          should not be upgraded.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPoolDegraded.md
        summary: A machine config pool is degraded.
      expr: group by (cluster, pool) (outrigger:fault_held{reason="DegradedPool"})
      for: 15m
      labels:
        namespace: outrigger
        severity: warning
    - expr: |
        max by (cluster, pool) (
          outrigger_pool_status_machines{status="updated"}
          and on (cluster, pool) outrigger:pool_activity{activity="rollout"}
        )
      record: outrigger:pool_rollout_updated_machines
    - alert: OutriggerPoolRolloutStalled
      annotations:
        description: No machine of pool {{ $labels.pool }} has finished its update for
          an hour.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPoolRolloutStalled.md
        summary: A machine config rollout has stopped advancing.
      expr: |
        group by (cluster, pool) (
          (
            changes(outrigger:pool_rollout_updated_machines[5m]) == 0
            unless on (cluster, pool) outrigger_pool_activity{activity="rollout"} == 0
            unless on (cluster, pool) (outrigger:fault_held{reason="DegradedPool"} or outrigger_pool_node_state{state="draining"})
            unless on (cluster, pool) (
              outrigger:pool_activity{pool="arbiter", activity="rollout"}
              and on (cluster) outrigger:pool_activity{pool="master", activity="rollout"}
              unless on (cluster, pool) outrigger_pool_node_state{state="updating"}
            )
          )
          or (ALERTS{alertname="OutriggerPoolRolloutStalled", alertstate="firing"} and on (cluster) outrigger:collector_blind{collector="pools"})
        )
        or group by (cluster, pool) (
          ALERTS{alertname="OutriggerPoolRolloutStalled", alertstate="firing"} and on (cluster, pool) outrigger:fault_held{reason="DegradedPool"}
        )
      for: 1h
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerPoolDrainStuck
      annotations:
        description: Node {{ $labels.node }} of pool {{ $labels.pool }} has waited 30
          minutes for its drain. The rollout waits with it.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPoolDrainStuck.md
        summary: A node's drain is not finishing.
      expr: |
        group by (cluster, pool, node) (outrigger:fault_held{reason="DrainPending"})
        or group by (cluster, pool, node) (
          ALERTS{alertname="OutriggerPoolDrainStuck", alertstate="firing"} and on (cluster, pool) outrigger:fault_held{reason="DegradedPool"}
        )
      for: 30m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerPoolPausedWhileBehind
      annotations:
        description: Pool {{ $labels.pool }} has been paused for 6 hours with an update
          waiting.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPoolPausedWhileBehind.md
        summary: A paused machine config pool is behind.
      expr: group by (cluster, pool) (outrigger:fault_held{reason="PausedWhileBehind"})
      for: 6h
      labels:
        namespace: outrigger
        severity: warning
  - interval: 5s
    name: outrigger-single-node-reboot.alerts
    rules:
    - alert: OutriggerSingleNodeRebootPending
      annotations:
        description: Node {{ $labels.node }} is mid-update. The remediator's cordon
          action takes this alert.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerSingleNodeRebootPending.md
        summary: The only node is updating and may reboot.
      expr: group by (cluster, node) (outrigger_single_node_updating == 1)
      labels:
        namespace: outrigger
        severity: info
  - name: outrigger-pacemaker.alerts
    rules:
    - alert: OutriggerPacemakerSplitBrain
      annotations:
        description: The nodes have lost sight of each other and each part is running
          the cluster. Both may be writing to the same data.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerSplitBrain.md
        summary: Pacemaker has more than one coordinator.
      expr: group by (cluster) (outrigger:fault_held{reason="SplitBrain"})
      labels:
        namespace: outrigger
        severity: critical
    - alert: OutriggerPacemakerNoQuorum
      annotations:
        description: The cluster has no quorum or no coordinator, so it starts and recovers
          nothing.{{ if gt $value 1.0 }} This has come and gone {{ $value }} times in
          30 minutes.{{ end }}
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNoQuorum.md
        summary: Pacemaker has no quorum.
      expr: |
        max by (cluster) (outrigger:fault_flapping{reason="NoQuorum"} or outrigger:fault_held{reason="NoQuorum"})
        unless on (cluster) outrigger:fault_held{reason="SplitBrain"}
        or group by (cluster) (
          ALERTS{alertname="OutriggerPacemakerNoQuorum", alertstate="firing"} and on (cluster) outrigger:fault_held{reason=~"NoQuorum|SplitBrain"}
        )
      for: 1m
      labels:
        namespace: outrigger
        severity: critical
    - alert: OutriggerPacemakerStatusStale
      annotations:
        description: No exporter has read Pacemaker for 5 minutes. It may be stopped
          or frozen, and no other Pacemaker alert can fire.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerStatusStale.md
        summary: Pacemaker's status cannot be read on any node.
      expr: |
        group by (cluster) (outrigger:fault_held{reason="StatusStale"})
        unless on (cluster) (outrigger:site_silent unless on (cluster) ALERTS{alertname="OutriggerPacemakerStatusStale", alertstate="firing"})
        unless on (cluster) outrigger:site_retired
      labels:
        namespace: outrigger
        severity: critical
    - alert: OutriggerPacemakerNodeUnclean
      annotations:
        description: Node {{ $labels.node }} is unclean. Pacemaker recovers none of
          its resources until it is fenced.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeUnclean.md
        summary: A Pacemaker node is lost and not yet fenced.
      expr: |
        group by (cluster, node) (
          outrigger:fault_held{reason="NodeUnclean"}
          unless on (cluster, node) outrigger:fault_held{reason="FencingFailed"}
          unless on (cluster) outrigger:fault_held{reason=~"NoQuorum|SplitBrain"}
        )
        or group by (cluster, node) (
          ALERTS{alertname="OutriggerPacemakerNodeUnclean", alertstate="firing"} and on (cluster, node) outrigger:fault_held{reason=~"NodeUnclean|FencingFailed"}
        )
      for: 1m
      labels:
        namespace: outrigger
        severity: critical
    - alert: OutriggerPacemakerNodeOffline
      annotations:
        description: '{{- $site := printf "cluster=%q" $labels.cluster }}{{ $it := printf
          "%s, node=%q" $site $labels.node }} {{- $fenced := printf "outrigger:pacemaker_last_fence_timestamp_seconds{%s,
          status=''success''}" $it | query }} {{- $serving := printf "group by (resource,
          node, role) (outrigger_pacemaker_service_serving{%s, node!=%q} unless on (instance)
          outrigger:collector_ignored{%[1]s, collector=''pacemaker''})" $site $labels.node
          -}} Node {{ $labels.node }} is offline. {{- if printf "outrigger:pacemaker_node_fenced{%s}"
          $it | query }} It was fenced at {{ $fenced | first | value | humanizeTimestamp
          }}. {{- else if $fenced }} Its last fencing, at {{ $fenced | first | value
          | humanizeTimestamp }}, may have been in an earlier outage. {{- else if printf
          "outrigger:fault_held{%s, reason=''StoppedCleanly''}" $it | query }} It stopped
          cleanly, and was not fenced. {{- else }} Pacemaker shows no fencing of it.
          {{- end }} {{- with printf "outrigger:service_up{%s} == 0" $site | query |
          sortByLabel "resource" }} {{ if eq (len .) 1 }}This service is{{ else }}These
          {{ len . }} services are{{ end }} down: {{ range $i, $s := . }}{{ if lt $i
          10 }}{{ if $i }}, {{ end }}{{ $s.Labels.resource }}{{ end }}{{ end }}{{ if
          gt (len .) 10 }} and others{{ end }}. {{- else }}{{ if printf "count(outrigger:service_up{%s})"
          $site | query }} No service is down.{{ end }} {{- end }} {{- range printf
          "topk(10, %s and on (resource) last_over_time(outrigger_pacemaker_service_serving{%s}[1h])
          or 0 * %[1]s)" $serving $it | query | sortByLabel "node" | sortByLabel "resource"
          }} Service {{ .Labels.resource }} {{ if eq .Labels.role "promoted" }}is {{
          if .Value }}now {{ end }}promoted on{{ else if and .Value (eq .Labels.role
          "started") }}has moved to{{ else }}runs on{{ end }} {{ .Labels.node }}. {{-
          end }} {{- range printf "count(%s) - 10 > 0" $serving | query }} This leaves
          out {{ .Value }} more.{{ end }} A two-node cluster cannot survive another
          failure until the node is back. {{- if gt $value 1.0 }} This has come and
          gone {{ $value }} times in 30 minutes.{{ end }}'
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeOffline.md
        summary: A Pacemaker node is offline.
      expr: |
        max by (cluster, node) (outrigger:fault_flapping{reason="NodeOffline"} or outrigger:fault_held{reason="NodeOffline"})
        unless on (cluster, node) (outrigger:planned_outage or outrigger:fault_held{reason="FencingFailed"})
        or group by (cluster, node) (
          ALERTS{alertname="OutriggerPacemakerNodeOffline", alertstate="firing"} and on (cluster, node) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean"}
        )
      for: 5m
      labels:
        namespace: outrigger
        severity: critical
    - alert: OutriggerPacemakerNodeOutOfService
      annotations:
        description: Node {{ $labels.node }} {{ if printf "outrigger:fault_held{cluster=%q,
          node=%q, reason='StoppedInStandby'}" $labels.cluster $labels.node | query
          }}was put in standby, and stopped cleanly. {{- else }}is in standby or maintenance,
          or is stuck joining or leaving.{{ end }} It cannot take over from another
          node.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeOutOfService.md
        summary: A Pacemaker node is out of service.
      expr: |
        group by (cluster, node) (
          outrigger:fault_held{reason="NodeOutOfService"}
          unless on (cluster, node) (outrigger:planned_outage or outrigger:fault_held{reason=~"NodeOffline|NodeUnclean"})
          or outrigger:fault_held{reason="StoppedInStandby"}
        )
        or group by (cluster, node) (
          ALERTS{alertname="OutriggerPacemakerNodeOutOfService", alertstate="firing"}
          and on (cluster, node) outrigger:fault_held{reason=~"NodeOutOfService|NodeOffline|NodeUnclean"}
        )
      for: 5m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerPacemakerInMaintenance
      annotations:
        description: While maintenance mode is on, Pacemaker neither monitors nor recovers
          any resource.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerInMaintenance.md
        summary: Pacemaker is in maintenance mode.
      expr: group by (cluster) (outrigger:fault_held{reason="InMaintenance"})
      for: 5m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerPacemakerNodeCountMismatch
      annotations:
        description: The two-node profile expects exactly two members. Quorum and etcd
          recovery depend on that number.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeCountMismatch.md
        summary: Pacemaker does not have two members.
      expr: group by (cluster) (outrigger:fault_held{name="pacemaker", reason="NodeCountMismatch"})
      for: 5m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerPacemakerResourceUnhealthy
      annotations:
        description: Resource {{ $labels.resource }} is stopped, failed, blocked or
          unmanaged{{ with $labels.node }} on {{ . }}{{ end }}.{{ if gt $value 1.0 }}
          This has come and gone {{ $value }} times in 30 minutes.{{ end }}
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerResourceUnhealthy.md
        summary: A Pacemaker resource is unhealthy.
      expr: |
        (
          max by (cluster, resource) (outrigger:fault_flapping{reason="ResourceUnhealthy", node=""} or outrigger:fault_held{reason="ResourceUnhealthy", node=""})
          or on (cluster, resource)
          max by (cluster, resource, node) (outrigger:fault_flapping{reason="ResourceUnhealthy"} or outrigger:fault_held{reason="ResourceUnhealthy"})
        )
        unless on (cluster, resource) (
          outrigger:fault_held{reason="FailureLimitReached"}
          and on (cluster, resource, node) outrigger:fault_held{reason="ResourceUnhealthy"}
        )
        unless on (cluster, node) outrigger:planned_outage
        unless on (cluster) outrigger:fault_held{reason=~"NoQuorum|SplitBrain"}
        unless on (cluster, resource) outrigger:fault_held{reason=~"OutageLasts|ServiceExcused"}
        or group by (cluster, resource, node) (
          ALERTS{alertname="OutriggerPacemakerResourceUnhealthy", alertstate="firing", severity="critical"}
          and on (cluster, resource, node) outrigger:fault_held{reason="ResourceUnhealthy"}
          or ALERTS{alertname="OutriggerPacemakerResourceUnhealthy", alertstate="firing", severity="critical"}
          and on (cluster, resource) outrigger:fault_held{reason="PartOfOutage"}
          or ALERTS{alertname="OutriggerPacemakerResourceUnhealthy", alertstate="firing", severity="critical", resource=~"(etcd|kubelet).*"}
          and on (cluster, node) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean"}
        )
      for: 5m
      labels:
        namespace: outrigger
        severity: critical
    - alert: OutriggerPacemakerResourceUnhealthy
      annotations:
        description: Resource {{ $labels.resource }} is stopped, failed, blocked or
          unmanaged{{ with $labels.node }} on {{ . }}{{ end }}.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerResourceUnhealthy.md
        summary: A Pacemaker resource is unhealthy.
      expr: |
        (
          group by (cluster, resource) (outrigger:fault_held{reason="ResourceUnhealthy", node=""})
          or on (cluster, resource) group by (cluster, resource, node) (outrigger:fault_held{reason="ResourceUnhealthy"})
        )
        and on (cluster, resource) outrigger:fault_held{reason=~"PartOfOutage|ServiceExcused"}
        unless on (cluster, resource) (
          outrigger:fault_held{reason="FailureLimitReached"}
          and on (cluster, resource, node) outrigger:fault_held{reason="ResourceUnhealthy"}
        )
        unless on (cluster) outrigger:fault_held{reason=~"NoQuorum|SplitBrain"}
        or group by (cluster, resource, node) (
          ALERTS{alertname="OutriggerPacemakerResourceUnhealthy", alertstate="firing", severity="warning"}
          and on (cluster, resource, node) outrigger:fault_held{reason=~"ResourceUnhealthy|PartOfOutage"}
        )
      for: 5m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerPacemakerFailureLimitReached
      annotations:
        description: Resource {{ $labels.resource }} is down on {{ $labels.node }},
          where it has reached its failure limit. Pacemaker will not start it there
          until its failures expire or are cleaned up.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFailureLimitReached.md
        summary: A Pacemaker resource has reached its failure limit.
      expr: |
        group by (cluster, resource, node) (
          outrigger:fault_held{reason="FailureLimitReached"}
          and on (cluster, resource, node) outrigger:fault_held{reason="ResourceUnhealthy"}
          unless on (cluster, resource) outrigger:fault_held{reason=~"PartOfOutage|ServiceExcused"}
        )
        or group by (cluster, resource, node) (
          ALERTS{alertname="OutriggerPacemakerFailureLimitReached", alertstate="firing", severity="critical"}
          and on (cluster, resource, node) outrigger:fault_held{reason="ResourceUnhealthy"}
          or ALERTS{alertname="OutriggerPacemakerFailureLimitReached", alertstate="firing", severity="critical"}
          and on (cluster, node) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean"}
        )
      for: 2m
      labels:
        namespace: outrigger
        severity: critical
    - alert: OutriggerPacemakerFailureLimitReached
      annotations:
        description: Resource {{ $labels.resource }} has reached its failure limit on
          {{ $labels.node }}, and cannot run there until its failures expire or are
          cleaned up.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFailureLimitReached.md
        summary: A Pacemaker resource has reached its failure limit.
      expr: |
        group by (cluster, resource, node) (
          outrigger:fault_held{reason="FailureLimitReached"}
          unless on (cluster, resource, node) (
            outrigger:fault_held{reason="ResourceUnhealthy"}
            unless on (cluster, resource) outrigger:fault_held{reason=~"PartOfOutage|ServiceExcused"}
          )
        )
        or group by (cluster, resource, node) (
          ALERTS{alertname="OutriggerPacemakerFailureLimitReached", alertstate="firing", severity="warning"}
          and on (cluster, resource, node) outrigger:fault_held{reason="FailureLimitReached"}
          or ALERTS{alertname="OutriggerPacemakerFailureLimitReached", alertstate="firing", severity="warning"}
          and on (cluster, node) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean"}
        )
      for: 2m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerPacemakerResourceFlapping
      annotations:
        description: Resource {{ $labels.resource }} {{ if gt $value 1.0 }}has failed
          {{ $value }} times on {{ $labels.node }} in the last hour{{ else }}kept failing
          on {{ $labels.node }}, and has not recovered since{{ end }}.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerResourceFlapping.md
        summary: A Pacemaker resource keeps failing.
      expr: |
        max by (cluster, resource, node) (
          changes(outrigger_pacemaker_resource_last_failure_timestamp_seconds[1h])
          + (min_over_time(outrigger_pacemaker_resource_last_failure_timestamp_seconds[1h]) > bool time() - 60 * 60)
        ) >= 3
        unless on (cluster, resource, node) outrigger:fault_held{reason="FailureLimitReached"}
        unless on (cluster, resource) (outrigger:fault_held{reason="OutageLasts"} or last_over_time(outrigger:fault_flapping{reason="ResourceUnhealthy"}[1h]))
        or group by (cluster, resource, node) (
          ALERTS{alertname="OutriggerPacemakerResourceFlapping", alertstate="firing"}
          and on (cluster, resource, node) outrigger:fault_held{reason="FailureLimitReached"}
          or ALERTS{alertname="OutriggerPacemakerResourceFlapping", alertstate="firing"}
          and on (cluster, resource) (outrigger:fault_held{reason="PartOfOutage"} or outrigger:fault_flapping{reason="ResourceUnhealthy"})
        )
      for: 2m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerPacemakerFencingUnavailable
      annotations:
        description: '{{ if $labels.cause }}{{ or $labels.device "SBD" }} is set up
          in a way that would not fence {{ $labels.node }} ({{ $labels.cause }}){{ else
          if $labels.node }}No working device can fence {{ $labels.node }}{{ else }}Fencing
          is switched off{{ end }}, so the cluster cannot recover safely from the loss
          of a node.{{ if gt $value 1.0 }} This has come and gone {{ $value }} times
          in 30 minutes.{{ end }}'
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFencingUnavailable.md
        summary: Pacemaker cannot fence a node.
      expr: |
        (
          max by (cluster) (outrigger:fault_flapping{reason="FencingUnavailable", node=""} or outrigger:fault_held{reason="FencingUnavailable", node=""})
          or on (cluster) (
            max by (cluster, node, cause, device) (outrigger:fault_flapping{reason="FencingUnavailable"} or outrigger:fault_held{reason="FencingUnavailable"})
            unless on (cluster) outrigger:fault_held{reason=~"NoQuorum|SplitBrain"}
          )
        )
        unless on (cluster, node) (
          outrigger:planned_outage
          or outrigger:fault_held{reason="FenceDeviceStranded"}
          or outrigger:fault_held{reason=~"NodeUnclean|FencingFailed"}
        )
        or group by (cluster, node, cause, device) (
          ALERTS{alertname="OutriggerPacemakerFencingUnavailable", alertstate="firing"}
          and on (cluster, node, cause, device) outrigger:fault_held{reason="FencingUnavailable"}
          or ALERTS{alertname="OutriggerPacemakerFencingUnavailable", alertstate="firing"}
          and on (cluster, node) outrigger:fault_held{reason=~"FenceDeviceStranded|NodeUnclean|FencingFailed"}
          or ALERTS{alertname="OutriggerPacemakerFencingUnavailable", alertstate="firing"}
          and on (cluster) outrigger:fault_held{reason=~"FencingUnavailable|NoQuorum|SplitBrain", node=""}
        )
      for: 5m
      labels:
        namespace: outrigger
        severity: critical
    - alert: OutriggerPacemakerFencingRedundancyLost
      annotations:
        description: A fence device{{ with $labels.node }} for {{ . }}{{ end }} is stopped,
          disabled or failed. Fencing now depends on the others.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFencingRedundancyLost.md
        summary: A fence device is not working.
      expr: |
        group by (cluster, node) (
          outrigger:fault_held{reason="FencingRedundancyLost", node!=""}
          or (outrigger:fault_held{reason="FencingRedundancyLost", node=""} unless on (cluster) outrigger:fault_held{reason="FencingUnavailable"})
        )
        unless on (cluster) outrigger:fault_held{reason=~"NodeUnclean|NoQuorum|SplitBrain"}
        unless on (cluster, node) (outrigger:planned_outage or outrigger:fault_held{reason="FenceDeviceStranded"})
        or group by (cluster, node) (
          ALERTS{alertname="OutriggerPacemakerFencingRedundancyLost", alertstate="firing"}
          and on (cluster, node) outrigger:fault_held{reason=~"FencingRedundancyLost|FenceDeviceStranded|FencingUnavailable"}
          or ALERTS{alertname="OutriggerPacemakerFencingRedundancyLost", alertstate="firing"}
          and on (cluster) (outrigger:fault_held{reason=~"NodeUnclean|NoQuorum|SplitBrain"} or outrigger:fault_held{reason="FencingUnavailable", node=""})
        )
      for: 10m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerPacemakerFencingFailed
      annotations:
        description: Fencing {{ $labels.node }} failed. Its resources stay down until
          it is fenced or comes back.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFencingFailed.md
        summary: Pacemaker failed to fence a node.
      expr: |
        group by (cluster, node) (
          outrigger:fault_held{reason="FencingFailed"}
          unless on (cluster, node) outrigger:planned_outage
        )
        or group by (cluster, node) (
          ALERTS{alertname="OutriggerPacemakerFencingFailed", alertstate="firing"} and on (cluster, node) outrigger:fault_held{reason="FencingFailed"}
        )
      labels:
        namespace: outrigger
        severity: critical
    - alert: OutriggerPacemakerFencingFailedRecently
      annotations:
        description: An attempt to fence {{ $labels.node }} failed in the last 3 hours.
          The node has since been fenced or has come back, but the next attempt may
          fail too.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFencingFailedRecently.md
        summary: A fencing failed recently.
      expr: |
        max by (cluster, node) (
          last_over_time(outrigger:pacemaker_last_fence_timestamp_seconds{status="failed"}[5m])
          or (
            last_over_time(outrigger:pacemaker_last_fence_timestamp_seconds{status="failed"}[3h])
            and on (cluster) outrigger:collector_blind{collector="pacemaker"}
          )
        ) > time() - 180 * 60
        unless on (cluster, node) outrigger:fault_held{reason="FencingFailed"}
        or group by (cluster, node) (
          ALERTS{alertname="OutriggerPacemakerFencingFailedRecently", alertstate="firing"} and on (cluster, node) outrigger:fault_held{reason="FencingFailed"}
        )
      for: 1m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerPacemakerNodeFenced
      annotations:
        description: Node {{ $labels.node }} was fenced at {{ $value | humanizeTimestamp
          }}.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeFenced.md
        summary: Pacemaker fenced a node.
      expr: |
        max by (cluster, node) (
          last_over_time(outrigger:pacemaker_last_fence_timestamp_seconds{status="success"}[5m])
          or (
            last_over_time(outrigger:pacemaker_last_fence_timestamp_seconds{status="success"}[3h])
            and on (cluster) outrigger:collector_blind{collector="pacemaker"}
          )
        ) > time() - 180 * 60
        or max by (cluster, node) (
          last_over_time(outrigger:pacemaker_last_fence_timestamp_seconds{status="success"}[1d])
          and on (cluster, node) ALERTS{alertname="OutriggerPacemakerNodeFenced", alertstate="firing"}
          and on (cluster, node) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean"}
        )
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerPacemakerNodeFencedRepeatedly
      annotations:
        description: Node {{ $labels.node }} was fenced {{ if gt $value 1.0 }}{{ $value
          }}{{ else }}several{{ end }} times in an hour. Whatever gets it fenced returns
          each time that it rejoins.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeFencedRepeatedly.md
        summary: Pacemaker keeps fencing a node.
      expr: |
        max by (cluster, node) (
          changes(outrigger:pacemaker_last_fence_timestamp_seconds{status="success"}[1h])
          - 2 * resets(outrigger:pacemaker_last_fence_timestamp_seconds{status="success"}[1h])
          + (min_over_time(outrigger:pacemaker_last_fence_timestamp_seconds{status="success"}[1h]) > bool time() - 60 * 60)
        ) >= 3
        or group by (cluster, node) (
          ALERTS{alertname="OutriggerPacemakerNodeFencedRepeatedly", alertstate="firing"}
          and on (cluster, node) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean"}
        )
      keep_firing_for: 30m
      labels:
        namespace: outrigger
        severity: critical
    - alert: OutriggerPacemakerEtcdRecovering
      annotations:
        description: Both nodes run etcd, but one has been a learner, a standalone member
          or a forced new cluster for 15 minutes. The cluster cannot lose a node yet.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerEtcdRecovering.md
        summary: etcd has not regained its second voter.
      expr: |
        group by (cluster) (
          outrigger:fault_held{reason="EtcdRecovering"}
          unless on (cluster) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean|NodeOutOfService|NoQuorum|SplitBrain"}
          unless on (cluster) outrigger:fault_held{reason="ResourceUnhealthy", resource=~"(etcd|kubelet).*"}
        )
        or group by (cluster) (
          ALERTS{alertname="OutriggerPacemakerEtcdRecovering", alertstate="firing"}
          and on (cluster) outrigger:fault_held{reason=~"EtcdRecovering|NodeOffline|NodeUnclean|NoQuorum|SplitBrain"}
        )
      for: 15m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerPacemakerConfigurationUnreadable
      annotations:
        description: An exporter reads the status but not the configuration, which holds
          fence targets and the etcd recovery attributes. FailoverReady and Upgradeable
          are Unknown unless another exporter reads it.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerConfigurationUnreadable.md
        summary: Pacemaker's configuration cannot be read.
      expr: group by (cluster) (outrigger:fault_held{reason="ConfigurationUnreadable"})
      for: 15m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerPacemakerConfigurationRisk
      annotations:
        description: The check {{ $labels.check }} has found a setting that works today,
          and will fail the cluster when it is needed. `outrigger check` names the object
          and the remedy.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerConfigurationRisk.md
        summary: Pacemaker's configuration has a risk.
      expr: group by (cluster, check) (outrigger:fault_held{reason="ConfigurationRisk"})
      for: 1h
      labels:
        namespace: outrigger
        severity: warning
  - name: outrigger-planned-outage.rules
    rules:
    - expr: |
        group by (cluster, node) (
          timestamp(outrigger_pool_node_state{state="updating"}) > time() - 2 * 60
          or (
            outrigger:node_updating
            and on (cluster, node) last_over_time(outrigger_pool_node_state{state="updating"}[1h])
            unless on (cluster) (
              outrigger:collector_view{collector="pools"} and on (cluster, instance) outrigger_collector_success{collector="pools"} == 1
            )
          )
        )
      record: outrigger:node_updating
    - expr: |
        group by (cluster, node) (outrigger:node_updating)
        unless on (cluster, node) last_over_time(outrigger:node_updating[15m] offset 25m)
        unless on (cluster) outrigger:fault_held{reason="NodeUnclean"}
      record: outrigger:node_update_recent
    - expr: |
        group by (cluster, host, node) (
          last_over_time(outrigger_node_alias[30m])
          or label_replace(group by (cluster, host) (last_over_time(outrigger_node_alias[30m])), "node", "$1", "host", "(.*)")
        )
        unless on (cluster, host) last_over_time(outrigger_node_alias[30m]) > 1
      record: outrigger:node_spelling
    - expr: |
        group by (cluster, node) (
          outrigger:node_updating
          or outrigger:node_spelling and on (cluster, host) (outrigger:node_spelling and on (cluster, node) outrigger:node_updating)
        )
      record: outrigger:node_updating_by_any_name
    - expr: |
        group by (cluster, node) (
          outrigger:pacemaker_node_away{status=~"offline|shutdown|pending"}
          or (outrigger:fault{reason="NodeNotReady"} unless on (cluster) outrigger:collector_seen{collector="pacemaker"})
        )
      record: outrigger:node_stopped
    - expr: |
        min by (cluster, node) (outrigger:planned_outage_start_timestamp_seconds or on (cluster, node) outrigger:node_stopped * time())
        and on (cluster, node) (outrigger:node_updating_by_any_name or last_over_time(outrigger:fault_held{reason="StoppedCleanly"}[10m]))
      record: outrigger:planned_outage_start_timestamp_seconds
    - expr: |
        max by (cluster, node) (outrigger:planned_outage_start_timestamp_seconds)
        and on (cluster, node) (outrigger:node_updating_by_any_name or outrigger:fault_held{reason="StoppedCleanly"})
      record: outrigger:planned_stop_timestamp_seconds
    - expr: |
        count by (cluster) (
          group by (cluster, node) (
            outrigger:planned_stop_timestamp_seconds
            or outrigger:fault_held{reason="NodeOffline"}
            or outrigger:fault_held{reason="NodeNotReady"} unless on (cluster, node) (
              outrigger:node_spelling
              and on (cluster, host) (outrigger:node_spelling and on (cluster, node) outrigger:planned_stop_timestamp_seconds)
            )
          )
        )
      record: outrigger:nodes_down
    - expr: |
        max by (cluster, node) (outrigger:pacemaker_last_fence_timestamp_seconds)
        > max by (cluster, node) (outrigger:planned_stop_timestamp_seconds) - 30 * 60
        unless on (cluster, node) outrigger:fault_held{reason="StoppedInStandby"}
        or max by (cluster, node) (outrigger:planned_stop_timestamp_seconds)
        < on (cluster) group_left () max by (cluster) (outrigger:pacemaker_last_fence_timestamp_seconds)
      record: outrigger:fenced_around_outage
    - expr: |
        group by (cluster, node) (
          (outrigger:planned_stop_timestamp_seconds > time() - 25 * 60 unless on (cluster) outrigger:nodes_down > 1)
          or outrigger:fault_held{reason="StoppedInStandby"}
        )
        unless on (cluster) outrigger:fault_held{reason=~"NodeUnclean|OutageLasts"}
        unless on (cluster, node) outrigger:fenced_around_outage
      record: outrigger:planned_outage
    - expr: |
        group by (cluster, node) (
          (
            outrigger:node_updating_by_any_name
            or outrigger:fault_held{reason=~"StoppedCleanly|InMaintenance"}
            or outrigger:pacemaker_node_away{status=~"standby|maintenance|shutdown"}
            unless on (cluster, node) outrigger:pacemaker_node_away{status=~"offline|standby_onfail|pending"}
            or outrigger:planned_work and on (cluster, node) outrigger:pacemaker_node_away{status="pending"}
          )
          unless on (cluster, node) outrigger:pacemaker_node_lost == 1
        )
      record: outrigger:planned_work
    - expr: |
        max by (cluster, node) (
          outrigger_single_node_updating
          and timestamp(outrigger_single_node_updating) > time() - 2 * 60
        )
      record: outrigger:single_node_updating
    - expr: |
        group by (cluster) (
          last_over_time(outrigger:single_node_updating[25m]) == 1
          unless on (cluster) outrigger:single_node_updating
        )
      record: outrigger:single_node_rebooting
  - name: outrigger-remediator.alerts
    rules:
    - expr: |
        max by (cluster) (
          timestamp(outrigger_remediator_action_enabled{action="job"})
          or timestamp(up{job="outrigger-remediator"})
          or timestamp(outrigger:site_silent) and on (cluster) outrigger:remediator_last_seen_timestamp_seconds
          or last_over_time(outrigger:remediator_last_seen_timestamp_seconds[1h])
        ) > time() - 1440 * 60
        unless on (cluster) outrigger:site_retired
      record: outrigger:remediator_last_seen_timestamp_seconds
    - expr: |
        group by (cluster) (outrigger:remediator_last_seen_timestamp_seconds)
        unless on (cluster) timestamp(outrigger_remediator_action_enabled{action="job"}) > time() - 2 * 60
      record: outrigger:remediator_gone
    - expr: |
        group by (cluster) (
          outrigger_remediator_token_success == 0
          or (
            increase(outrigger_remediator_webhook_requests_total{code!="200"}[5m]) > 0
            unless on (cluster) increase(outrigger_remediator_webhook_requests_total{code="200"}[5m]) > 0
            unless on (cluster) increase(outrigger_remediator_alerts_received_total[5m]) > 0
          )
        )
      record: outrigger:remediator_refusing
    - alert: OutriggerRemediatorDown
      annotations:
        description: No replica of the remediator is scraped. Nothing is repaired, and
          a cordon of its own is not lifted.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediatorDown.md
        summary: The remediator has stopped reporting.
      expr: |
        group by (cluster) (
          (outrigger:remediator_gone unless on (cluster) (outrigger:site_silent or outrigger:single_node_rebooting))
          or (ALERTS{alertname="OutriggerRemediatorDown", alertstate="firing"} and on (cluster) outrigger:remediator_gone)
        )
      for: 10m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerRemediatorRefusingAlerts
      annotations:
        description: The remediator has no token, or accepts none of Alertmanager's
          requests. No alert starts a repair.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediatorRefusingAlerts.md
        summary: The remediator refuses the alerts that it is sent.
      expr: |
        group by (cluster) (
          outrigger:remediator_refusing
          or (ALERTS{alertname="OutriggerRemediatorRefusingAlerts", alertstate="firing"} and on (cluster) outrigger:remediator_gone)
        )
      for: 10m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerRemediatorUnreachable
      annotations:
        description: The remediator runs, and an alert that it takes is firing, but
          none has arrived for 15 minutes or more.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediatorUnreachable.md
        summary: Alerts do not reach the remediator.
      expr: |
        group by (cluster) (
          (
            label_replace(ALERTS{alertstate="firing"}, "alert", "$1", "alertname", "(.+)")
            and on (cluster, alert) outrigger_remediator_alerts_received_total
            unless on (cluster) increase(outrigger_remediator_alerts_received_total[15m]) > 0
            unless on (cluster) (
              outrigger:remediator_refusing or outrigger:remediator_gone or outrigger:collector_ignored{cause="failing", collector="nodes"}
            )
          )
          or (ALERTS{alertname="OutriggerRemediatorUnreachable", alertstate="firing"} and on (cluster) outrigger:remediator_gone)
        )
      for: 15m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerRemediatorFailing
      annotations:
        description: Action {{ $labels.action }} has been failing for 15 minutes.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediatorFailing.md
        summary: The remediator keeps getting errors from the API server.
      expr: |
        group by (cluster, action) (
          (
            (
              increase(outrigger_remediator_decisions_total{result="failed", reason="APIError"}[5m]) > 0
              or label_replace(
                outrigger_remediator_watch_success == 0 unless on (cluster, instance) outrigger_remediator_ledger_success == 0,
                "action", "none", "", ""
              )
            )
            unless on (cluster) outrigger:collector_ignored{cause="failing", collector="nodes"}
          )
          or (ALERTS{alertname="OutriggerRemediatorFailing", alertstate="firing"} and on (cluster) outrigger:remediator_gone)
        )
      for: 15m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerRemediatorLedgerUnusable
      annotations:
        description: The ConfigMap outrigger-ledger is full, or cannot be read or understood,
          so the remediator starts no repair.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediatorLedgerUnusable.md
        summary: The remediator cannot use its ledger.
      expr: |
        group by (cluster) (
          (outrigger_remediator_ledger_success == 0 unless on (cluster) outrigger:collector_ignored{cause="failing", collector="nodes"})
          or increase(outrigger_remediator_decisions_total{reason="LedgerUnusable"}[10m]) > 0
          or (ALERTS{alertname="OutriggerRemediatorLedgerUnusable", alertstate="firing"} and on (cluster) outrigger:remediator_gone)
        )
      for: 15m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerRemediatorPaused
      annotations:
        description: The ConfigMap outrigger-ledger has the annotation outrigger.local/paused,
          so the remediator starts no repair.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediatorPaused.md
        summary: The remediator has been paused for a day.
      expr: |
        group by (cluster) (
          last_over_time(outrigger_remediator_paused[15m]) == 1
          or (ALERTS{alertname="OutriggerRemediatorPaused", alertstate="firing"} and on (cluster) outrigger:remediator_gone)
        )
      for: 1d
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerRemediationFailed
      annotations:
        description: Action {{ $labels.action }} ended in {{ $labels.reason }}. The
          fault that it was to repair may remain.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediationFailed.md
        summary: A repair failed.
      expr: |
        group by (cluster, action, reason) (
          increase(outrigger_remediator_decisions_total{result="failed", reason="Rejected"}[10m]) > 0
          or increase(outrigger_remediator_decisions_total{result="failed", reason="JobFailed", action="job"}[10m]) > 0
        )
      keep_firing_for: 1h
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerRemediationRefused
      annotations:
        description: Action {{ $labels.action }} has refused an alert as {{ $labels.reason
          }} for 15 minutes. The fault remains.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediationRefused.md
        summary: The remediator keeps refusing a repair.
      expr: |
        group by (cluster, action, reason) (
          (
            increase(outrigger_remediator_decisions_total{result="refused", reason=~"NodeNotFound|BadAlert|TooManyTargets|NoEvidence|ClusterTooLarge"}[10m]) > 0
            and on (cluster, action) outrigger_remediator_action_enabled == 1
          )
          or (ALERTS{alertname="OutriggerRemediationRefused", alertstate="firing"} and on (cluster) outrigger:remediator_gone)
        )
      for: 15m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerRemediationStuck
      annotations:
        description: A Job of action {{ $labels.action }} is {{ $labels.reason }}. Its
          target gets no other Job until it ends.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediationStuck.md
        summary: A repair Job will not end by itself.
      expr: |
        group by (cluster, action, reason) (
          outrigger_remediator_jobs_stuck
          or (ALERTS{alertname="OutriggerRemediationStuck", alertstate="firing"} and on (cluster) outrigger:remediator_gone)
        )
      for: 10m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerCordonOverdue
      annotations:
        description: The remediator should have lifted its cordon of {{ $labels.node
          }}, and has not. No new pod starts there.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerCordonOverdue.md
        summary: The remediator has not uncordoned a node in time.
      expr: |
        group by (cluster, node) (
          outrigger_remediator_cordon_overdue == 1
          or (ALERTS{alertname="OutriggerCordonOverdue", alertstate="firing"} and on (cluster) outrigger:remediator_gone)
        )
      for: 5m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerCordonExpired
      annotations:
        description: The remediator has uncordoned {{ $labels.node }}, though it has
          not seen {{ $labels.alert }} resolve. New pods start there again.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerCordonExpired.md
        summary: A cordon was lifted at its time limit.
      expr: |
        group by (cluster, node, alert) (
          outrigger_remediator_alert_cordon{state="expired"}
          or (ALERTS{alertname="OutriggerCordonExpired", alertstate="firing"} and on (cluster) outrigger:remediator_gone)
        )
      for: 1m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerDrainedNodeLeftCordoned
      annotations:
        description: The remediator cordoned {{ $labels.node }} for {{ $labels.alert
          }}, and it has been drained since. A person must uncordon it.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerDrainedNodeLeftCordoned.md
        summary: A node stays cordoned, because someone has drained it.
      expr: |
        group by (cluster, node, alert) (
          outrigger_remediator_alert_cordon{state="drained"}
          or (ALERTS{alertname="OutriggerDrainedNodeLeftCordoned", alertstate="firing"} and on (cluster) outrigger:remediator_gone)
        )
      for: 1m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerRouterEvictionGivenUp
      annotations:
        description: The scheduler keeps putting the pods of ingress controller {{ $labels.ingresscontroller
          }} on {{ $labels.node }}. The remediator has stopped evicting them.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRouterEvictionGivenUp.md
        summary: Evicting a router pod did not spread the routers.
      expr: |
        group by (cluster, ingresscontroller, node) (
          outrigger_remediator_eviction_given_up == 1
          or (ALERTS{alertname="OutriggerRouterEvictionGivenUp", alertstate="firing"} and on (cluster) outrigger:remediator_gone)
        )
      for: 1m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerWorkloadEvictionGivenUp
      annotations:
        description: The scheduler keeps putting the pods of {{ $labels.workload }}
          on {{ $labels.node }}. The remediator has stopped evicting them.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerWorkloadEvictionGivenUp.md
        summary: Evicting a pod did not spread its workload.
      expr: |
        group by (cluster, workload, node) (
          outrigger_remediator_workload_eviction_given_up == 1
          or (ALERTS{alertname="OutriggerWorkloadEvictionGivenUp", alertstate="firing"} and on (cluster) outrigger:remediator_gone)
        )
      for: 1m
      labels:
        namespace: outrigger
        severity: warning
  - interval: 5s
    name: outrigger-services.alerts
    rules:
    - alert: OutriggerPacemakerServiceDown
      annotations:
        description: '{{- $site := printf "cluster=%q" $labels.cluster }}{{ $it := printf
          "%s, resource=%q" $site $labels.resource -}} Service {{ $labels.resource }}
          is down. {{- range printf "group by (node, task, result) (outrigger_pacemaker_service_failure{%s})"
          $it | query | sortByLabel "node" }} Its {{ .Labels.task }} failed on {{ .Labels.node
          }} with the result "{{ .Labels.result | reReplaceAll "_" " " }}". {{- end
          }} {{- range printf "group by (root) (outrigger_pacemaker_service_outage{%s,
          root!=''''})" $it | query | sortByLabel "root" }} It needs {{ .Labels.root
          }}, which is down too. {{- end }} {{- range printf "outrigger:fault_held{%s,
          reason=~''NodeUnclean|NodeOffline|NodeOutOfService''}" $site | query | sortByLabel
          "reason" | sortByLabel "node" }} Node {{ .Labels.node }} is {{ if eq .Labels.reason
          "NodeUnclean" }}lost and not yet fenced{{ else if eq .Labels.reason "NodeOffline"
          }}offline{{ else }}out of service{{ end }}. {{- end }} {{- with printf "group
          by (resource) (outrigger_pacemaker_service_outage{%s, root=%q}) and on (resource)
          outrigger_pacemaker_service_up{%[1]s}" $site $labels.resource | query | sortByLabel
          "resource" }} This also stops {{ range $i, $s := . }}{{ if lt $i 10 }}{{ if
          $i }}, {{ end }}{{ $s.Labels.resource }}{{ end }}{{ end }}{{ if gt (len .)
          10 }} and others, {{ len . }} in all{{ end }}. {{- end }}'
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerServiceDown.md
        summary: A service is down.
      expr: |
        group by (cluster, resource) (
          (
            (outrigger_pacemaker_service_outage{root=""} unless on (cluster, instance) outrigger:collector_ignored{collector="pacemaker"})
            or (outrigger:fault_held{reason="ServiceDown"} unless on (cluster) outrigger_pacemaker_problems)
            or (
              outrigger:fault_held{reason="OutageLasts"}
              and on (cluster, resource) last_over_time(outrigger_pacemaker_service_outage{root=""}[5m])
              and on (cluster, resource) outrigger_pacemaker_service_outage
              unless on (cluster, resource) (
                outrigger_pacemaker_service_outage
                and on (cluster, root) label_replace(ALERTS{alertname="OutriggerPacemakerServiceDown", alertstate="firing"}, "root", "$1", "resource", "(.*)")
              )
            )
          )
          unless on (cluster) outrigger:fault_held{reason=~"NoQuorum|SplitBrain"}
          unless on (cluster, resource) (
            outrigger_pacemaker_service_outage{resource=~"(etcd|kubelet).*"} and on (cluster) outrigger_two_node_setup_jobs{state="created"}
          )
          or (ALERTS{alertname="OutriggerPacemakerServiceDown", alertstate="firing"} and on (cluster, resource) outrigger:fault_held{reason="PartOfOutage"})
        )
      for: 1m
      labels:
        namespace: outrigger
        severity: critical
    - expr: |
        min by (cluster, workload, node) (
          (
            outrigger:workload_down_since_timestamp_seconds
            and on (cluster, workload) (outrigger_workload_down unless on (cluster, instance) outrigger:collector_ignored{collector="workloads"})
          )
          or (outrigger:workload_down_since_timestamp_seconds and on (cluster) outrigger:collector_seen{collector="workloads"} unless on (cluster) outrigger_workloads)
          or on (cluster, workload) (outrigger_workload_down{node!=""} unless on (cluster, instance) outrigger:collector_ignored{collector="workloads"}) * time()
        )
      record: outrigger:workload_down_since_timestamp_seconds
    - alert: OutriggerWorkloadDown
      annotations:
        description: 'Since node {{ $labels.node }} was lost, these workloads have had
          no Ready pod: {{ with printf "outrigger:workload_down_since_timestamp_seconds{cluster=%q,
          node=%q}" $labels.cluster $labels.node | query | sortByLabel "workload" }}
          {{- range $i, $s := . }}{{ if lt $i 10 }}{{ if $i }}, {{ end }}{{ $s.Labels.workload
          }}{{ end }}{{ end }}{{ if gt (len .) 10 }} and others, {{ len . }} in all{{
          end }} {{- end }}.'
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerWorkloadDown.md
        summary: Workloads have stopped with their node.
      expr: count by (cluster, node) (outrigger:workload_down_since_timestamp_seconds)
      for: 30s
      labels:
        namespace: outrigger
        severity: critical
  - name: outrigger-two-node-setup.alerts
    rules:
    - expr: |
        group by (cluster, state) (
          outrigger_two_node_setup_state{state!~"done|operator_managed|too_few_nodes"} == 1
          and on (cluster, instance) outrigger:collector_view{collector="setup"}
        )
      record: outrigger:two_node_setup_unfinished
    - expr: |
        group by (cluster) (
          outrigger_nodes_ready{role="control-plane"} == 2
          and on (cluster, instance) outrigger_control_plane_topology_info{topology="DualReplica"}
        )
        unless on (cluster) outrigger:fault{name="control-plane", reason=~"NodeNotReady|NodeCountMismatch"}
      record: outrigger:two_node_pair_ready
    - expr: |
        max by (cluster) (
          outrigger_collector_last_success_timestamp_seconds{collector="pacemaker"}
          or last_over_time(outrigger:pacemaker_last_read_timestamp_seconds[1h])
        ) > time() - 1440 * 60
      record: outrigger:pacemaker_last_read_timestamp_seconds
    - expr: |
        group by (cluster) (
          count by (cluster) (
            group by (cluster, instance) (
              timestamp(outrigger_collector_failure{collector="pacemaker", reason=~"not_running|not_installed"}) > time() - 2 * 60
            )
          ) >= 2
          == on (cluster) outrigger:collector_exporters{collector="pacemaker"}
        )
        unless on (cluster) outrigger:pacemaker_last_read_timestamp_seconds
      record: outrigger:pacemaker_absent
    - alert: OutriggerTwoNodeSetupNeeded
      annotations:
        description: Two-node setup is not done for the current pair of nodes. The remediator's
          two-node-setup action takes this alert.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerTwoNodeSetupNeeded.md
        summary: Two control-plane nodes are Ready and not yet set up.
      expr: |
        group by (cluster, state) (
          (
            outrigger:two_node_setup_unfinished{state!~"not_started|too_many_nodes"}
            or (outrigger:two_node_setup_unfinished{state="not_started"} and on (cluster) outrigger:pacemaker_absent)
          )
          and on (cluster) outrigger:two_node_pair_ready
        )
      for: 1m
      labels:
        namespace: outrigger
        severity: info
    - alert: OutriggerTwoNodeSetupUndecided
      annotations:
        description: The remediator has no record of a setup, and the exporters cannot
          tell whether a Pacemaker cluster exists. Setup does not start.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerTwoNodeSetupUndecided.md
        summary: Setup cannot tell whether the nodes are a cluster already.
      expr: |
        group by (cluster) (
          outrigger:two_node_setup_unfinished{state="not_started"}
          and on (cluster) outrigger:two_node_pair_ready
          and on (cluster) outrigger_remediator_action_enabled{action="two-node-setup"} == 1
          unless on (cluster) (outrigger:pacemaker_absent or last_over_time(outrigger_pacemaker_members[30m]) >= 2)
        )
      for: 30m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerTwoNodeSetupApprovalNeeded
      annotations:
        description: The next step removes the old node from Pacemaker and etcd. It
          runs only once an admin approves it.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerTwoNodeSetupApprovalNeeded.md
        summary: Setup of a replaced node waits for approval.
      expr: group by (cluster) (outrigger:two_node_setup_unfinished{state="awaiting_approval"})
      for: 1m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerTwoNodeSetupTooManyNodes
      annotations:
        description: Setup starts nothing while there are more than two control-plane
          nodes.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerTwoNodeSetupTooManyNodes.md
        summary: A two-node cluster has more than two control-plane nodes.
      expr: group by (cluster) (outrigger:two_node_setup_unfinished{state="too_many_nodes"})
      for: 5m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerTwoNodeSetupPairRefused
      annotations:
        description: The control plane changed to a different pair without first going
          down to one original node, so setup could lose etcd's data.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerTwoNodeSetupPairRefused.md
        summary: Setup refuses the current pair of nodes.
      expr: group by (cluster) (outrigger:two_node_setup_unfinished{state="pair_refused"})
      for: 5m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerTwoNodeSetupFailed
      annotations:
        description: A Job of phase {{ $labels.phase }} failed. Setup is not complete
          until a retry succeeds.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerTwoNodeSetupFailed.md
        summary: A two-node setup Job failed.
      expr: group by (cluster, phase) (outrigger:fault_held{reason="SetupFailed"})
      for: 1m
      labels:
        namespace: outrigger
        severity: warning
  - name: outrigger-upgrade.alerts
    rules:
    - alert: OutriggerClusterNotUpgradeable
      annotations:
        description: Upgradeable has been False for {{ $labels.name }} for an hour,
          with reason {{ $labels.reason }}.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerClusterNotUpgradeable.md
        summary: The cluster should not be upgraded.
      expr: group by (cluster, name, reason) (outrigger:fault_held{condition="Upgradeable",
        name!="workloads", cause!="UpdateInProgress"})
      for: 1h
      labels:
        namespace: outrigger
        severity: info
    - alert: OutriggerUpgradePrecheckFailed
      annotations:
        description: Upgradeable is False for {{ $labels.name }}, with reason {{ $labels.reason
          }}.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerUpgradePrecheckFailed.md
        summary: An upgrade should not be started now.
      expr: |
        group by (cluster, name, reason) (
          outrigger:fault_held{condition="Upgradeable", name!~"operators|pacemaker|ingress|workloads"}
          or (outrigger:fault_held{condition="Upgradeable", name=~"pacemaker|ingress"} unless on (cluster) outrigger:node_update_recent)
        )
        and on (cluster) outrigger:collector_seen{collector="operators"}
      for: 2m
      labels:
        namespace: outrigger
        openShiftUpdatePrecheck: "true"
        severity: info
  - name: outrigger-workloads.alerts
    rules:
    - expr: |
        min by (cluster, node) (
          (outrigger:node_away_since_timestamp_seconds and on (cluster, node) last_over_time(outrigger_workload_forecast_node_away[10m]))
          or (outrigger:node_away_since_timestamp_seconds and on (cluster) outrigger:collector_blind{collector="workloads"})
          or on (cluster, node) outrigger_workload_forecast_node_away * time()
        )
      record: outrigger:node_away_since_timestamp_seconds
    - expr: group by (cluster) (outrigger:node_away_since_timestamp_seconds > time()
        - 60 * 60)
      record: outrigger:nodes_unsettled
    - expr: |
        group by (cluster, reason) (
          (outrigger:fault_held{name="workloads"} unless on (cluster) outrigger:nodes_unsettled)
          or (outrigger:fault_held{name="workloads"} and on (cluster, reason, workload) outrigger:fault_held{name="workloads"} offset 6h)
        )
      record: outrigger:workload_faults
    - alert: OutriggerWorkloadWouldStop
      annotations:
        description: If a node fails, at least one workload that serves now will have
          no Ready pod until a person acts. The Workloads board names each, with its
          cause.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerWorkloadWouldStop.md
        summary: A workload would not survive the loss of a node.
      expr: |
        group by (cluster) (
          outrigger:workload_faults{reason="WorkloadWouldStop"}
          or (
            ALERTS{alertname="OutriggerWorkloadWouldStop", alertstate="firing"}
            and on (cluster) outrigger:nodes_unsettled
            and on (cluster) last_over_time(outrigger:fault_held{reason="WorkloadWouldStop"}[2h])
          )
        )
        or group by (cluster) (ALERTS{alertname="OutriggerWorkloadWouldStop", alertstate="firing"} and on (cluster) outrigger:fault_held{reason="NodeNotReady"})
      for: 15m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerDrainWouldBlock
      annotations:
        description: At least one workload would refuse its eviction for good, so an
          upgrade would hang. The Workloads board names each, with its cause.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerDrainWouldBlock.md
        summary: The drain of a node would never end.
      expr: |
        group by (cluster) (
          outrigger:workload_faults{reason="DrainWouldBlock"}
          or (
            ALERTS{alertname="OutriggerDrainWouldBlock", alertstate="firing"}
            and on (cluster) outrigger:nodes_unsettled
            and on (cluster) last_over_time(outrigger:fault_held{reason="DrainWouldBlock"}[2h])
          )
        )
      for: 15m
      labels:
        namespace: outrigger
        openShiftUpdatePrecheck: "true"
        severity: warning
    - alert: OutriggerWorkloadPodsColocated
      annotations:
        description: Several pods of {{ $labels.workload }} run on {{ $labels.node }},
          though it asks to be spread and another node could take one.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerWorkloadPodsColocated.md
        summary: A workload's pods share a node.
      expr: |
        group by (cluster, workload, node) (
          outrigger:fault_held{reason="WorkloadColocated"}
          or (ALERTS{alertname="OutriggerWorkloadPodsColocated", alertstate="firing"} and on (cluster, node) outrigger_workload_forecast_node_away)
          or (
            ALERTS{alertname="OutriggerWorkloadPodsColocated", alertstate="firing"}
            and on (cluster, workload, node) outrigger_workload_duplicate_pods
            and on (cluster) outrigger_workload_forecast_node_away
          )
        )
      for: 2m
      labels:
        namespace: outrigger
        severity: warning
    - expr: |
        group by (cluster, node) (
          outrigger:pacemaker_node_fenced
          unless on (cluster, node) outrigger:pacemaker_node_away{status="shutdown"}
          unless on (cluster) outrigger:planned_outage
        )
      record: outrigger:node_fenced_and_off
    - alert: OutriggerFencedNodeNotTainted
      annotations:
        description: Pacemaker fenced {{ $labels.node }}, and its alert agent has not
          tainted it. Its StatefulSet pods and attached volumes cannot move.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerFencedNodeNotTainted.md
        summary: A fenced node has not been given the out-of-service taint.
      expr: |
        group by (cluster, node) (
          (
            outrigger_control_plane_node_ready == 0
            unless on (cluster, instance, node) outrigger_node_out_of_service
            and on (cluster) outrigger:taints_fenced_nodes
            and on (cluster, node) (
              outrigger:node_fenced_and_off
              or outrigger:node_spelling and on (cluster, host) (outrigger:node_spelling and on (cluster, node) outrigger:node_fenced_and_off)
            )
          )
          or (ALERTS{alertname="OutriggerFencedNodeNotTainted", alertstate="firing"} and on (cluster) outrigger:collector_blind{collector=~"nodes|pacemaker"})
        )
      for: 5m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerReadyNodeStillTainted
      annotations:
        description: Node {{ $labels.node }} is Ready, and has kept the out-of-service
          taint for 15 minutes. It takes no pod that does not tolerate it.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerReadyNodeStillTainted.md
        summary: A Ready node has the out-of-service taint.
      expr: group by (cluster, node) (outrigger:fault_held{reason="TaintLeftBehind"})
      for: 15m
      labels:
        namespace: outrigger
        severity: warning
  - name: outrigger-heartbeat.alerts
    rules:
    - alert: OutriggerHeartbeat
      annotations:
        description: This alert always fires. Send it to a service that pages when it
          stops, and to no person.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerHeartbeat.md
        summary: Outrigger's alerts are being delivered.
      expr: group by (cluster) (outrigger:site_expected)
      labels:
        namespace: outrigger
        severity: info

---
# Source: outrigger/templates/services.yaml
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: outrigger-exporter
  namespace: "outrigger"
  labels:
    app.kubernetes.io/component: exporter
    app.kubernetes.io/name: outrigger
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: outrigger
      app.kubernetes.io/component: exporter
  endpoints:
    - port: web
      interval: 5s
      scheme: https
      tlsConfig:
        serverName: outrigger-exporter.outrigger.svc
        ca:
          configMap: {name: openshift-service-ca.crt, key: service-ca.crt}
      relabelings:
        # A node's name outlasts its pod's address, and tells an admin where to look.
        - {action: replace, sourceLabels: [__meta_kubernetes_pod_node_name], targetLabel: instance}
---
# Source: outrigger/templates/services.yaml
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: outrigger-pacemaker
  namespace: "outrigger"
  labels:
    app.kubernetes.io/component: pacemaker
    app.kubernetes.io/name: outrigger
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: outrigger
      app.kubernetes.io/component: pacemaker
  endpoints:
    - port: web
      interval: 10s
      scheme: https
      tlsConfig:
        serverName: outrigger-pacemaker.outrigger.svc
        ca:
          configMap: {name: openshift-service-ca.crt, key: service-ca.crt}
      relabelings:
        # A node's name outlasts its pod's address, and tells an admin where to look.
        - {action: replace, sourceLabels: [__meta_kubernetes_pod_node_name], targetLabel: instance}
---
# Source: outrigger/templates/services.yaml
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: outrigger-remediator
  namespace: "outrigger"
  labels:
    app.kubernetes.io/component: remediator
    app.kubernetes.io/name: outrigger
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: outrigger
      app.kubernetes.io/component: remediator
  endpoints:
    - port: web
      interval: 15s
      scheme: https
      tlsConfig:
        serverName: outrigger-remediator.outrigger.svc
        ca:
          configMap: {name: openshift-service-ca.crt, key: service-ca.crt}
      relabelings:
        # A node's name outlasts its pod's address, and tells an admin where to look.
        - {action: replace, sourceLabels: [__meta_kubernetes_pod_node_name], targetLabel: instance}
