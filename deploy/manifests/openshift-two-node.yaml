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
    {}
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
  - {apiGroups: [""], resources: [nodes], verbs: [list, watch]}
  - {apiGroups: [config.openshift.io], resources: [infrastructures], resourceNames: [cluster], verbs: [list, watch]}
  - {apiGroups: [machineconfiguration.openshift.io], resources: [machineconfigpools], verbs: [list, watch]}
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
  - {apiGroups: [config.openshift.io], resources: [clusteroperators], resourceNames: [etcd], verbs: [list, watch]}
  - {apiGroups: [""], resources: [namespaces], resourceNames: [openshift-etcd, openshift-etcd-operator], verbs: [list, watch]}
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
  - {apiGroups: [""], resources: [pods], verbs: [list]}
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
  name: outrigger-exporter-setup
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: outrigger-exporter-setup}
subjects:
  - {kind: ServiceAccount, name: outrigger-exporter, namespace: "outrigger"}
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
  - {apiGroups: [""], resources: [pods], verbs: [list, watch]}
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
  - {apiGroups: [batch], resources: [jobs], verbs: [list, watch]}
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
  - {apiGroups: [""], resources: [pods], verbs: [watch]}
  - {apiGroups: [""], resources: [events], verbs: [create]}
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
              memory: 48Mi
          ports:
            - {name: web, containerPort: 9790}
          livenessProbe:
            httpGet: {path: /-/healthy, port: web, scheme: HTTPS}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /-/ready, port: web, scheme: HTTPS}
            timeoutSeconds: 5
            periodSeconds: 5
          volumeMounts:
            - {name: files, mountPath: /etc/outrigger, readOnly: true}
          args:
            - --web.listen-address=:9790
            - --web.config.file=/etc/outrigger/web.yaml
            # The host's own crm_mon always knows the host's CIB schema.
            - --pacemaker.command=nsenter --target 1 --mount --net --ipc --uts -- crm_mon --one-shot --inactive --output-as=xml
            - --pacemaker.profile=two-node
            # Neither readiness nor a scrape may depend on the API server.
            - --no-collector.nodes
            - --no-collector.pools
            - --no-collector.routers
            - --pacemaker.timeline
      # The servers give requests in flight 10 s to finish.
      terminationGracePeriodSeconds: 20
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
              memory: 48Mi
          ports:
            - {name: web, containerPort: 9790}
          livenessProbe:
            httpGet: {path: /-/healthy, port: web, scheme: HTTPS}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /-/ready, port: web, scheme: HTTPS}
            timeoutSeconds: 5
            periodSeconds: 5
          volumeMounts:
            - {name: files, mountPath: /etc/outrigger, readOnly: true}
          args:
            - --web.listen-address=:9790
            - --web.config.file=/etc/outrigger/web.yaml
            - --no-collector.pacemaker
            - --collector.nodes
            - --collector.routers
            - --namespace=outrigger
            - --control-plane.topology=DualReplica
            - --routers.namespace=openshift-ingress
      # The servers give requests in flight 10 s to finish.
      terminationGracePeriodSeconds: 20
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
        outrigger.local/config-checksum: 44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a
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
              memory: 48Mi
          ports:
            - {name: web, containerPort: 9791}
          livenessProbe:
            httpGet: {path: /-/healthy, port: web, scheme: HTTPS}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /-/ready, port: web, scheme: HTTPS}
            timeoutSeconds: 5
            periodSeconds: 5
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
      # The servers give requests in flight 10 s to finish.
      terminationGracePeriodSeconds: 20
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
    matchers:
      - {name: alertname, matchType: "=~", value: "OutriggerSingleNodeRebootPending|OutriggerRouterPodsColocated|OutriggerTwoNodeSetupNeeded"}
    # One group to an alert: none waits for another, and none is truncated.
    groupBy: ["..."]
    groupWait: 0s
    groupInterval: 30s
    # A refusal counts as delivered, so this is when the alert is next considered.
    repeatInterval: 1m
    routes:
      # This alert races a reboot, even when its group lingers from the update before.
      - matchers:
          - {name: alertname, matchType: "=", value: OutriggerSingleNodeRebootPending}
        groupInterval: 3s
        repeatInterval: 15s
  receivers:
    - name: remediator
      webhookConfigs:
        - url: https://outrigger-remediator.outrigger.svc:9791/alerts
          sendResolved: false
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
      - node
      sourceMatch:
      - matchType: =~
        name: alertname
        value: OutriggerPacemakerNode(Offline|Unclean)
      targetMatch:
      - matchType: =
        name: alertname
        value: OutriggerPacemakerNodeFenced
      - matchType: '!~'
        name: alertname
        value: OutriggerSingleNodeRebootPending|OutriggerRouterPodsColocated|OutriggerTwoNodeSetupNeeded
    - equal:
      - cluster
      sourceMatch:
      - matchType: =~
        name: alertname
        value: OutriggerPacemaker.+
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
        value: OutriggerSingleNodeRebootPending|OutriggerRouterPodsColocated|OutriggerTwoNodeSetupNeeded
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
        value: OutriggerSingleNodeRebootPending|OutriggerRouterPodsColocated|OutriggerTwoNodeSetupNeeded
    - equal:
      - cluster
      sourceMatch:
      - matchType: =~
        name: alertname
        value: OutriggerPacemaker(NoQuorum|SplitBrain|NodeUnclean|FencingFailed)
      targetMatch:
      - matchType: =
        name: alertname
        value: OutriggerCollectorFailing
      - matchType: =
        name: collector
        value: nodes
      - matchType: '!~'
        name: alertname
        value: OutriggerSingleNodeRebootPending|OutriggerRouterPodsColocated|OutriggerTwoNodeSetupNeeded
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
        value: OutriggerSingleNodeRebootPending|OutriggerRouterPodsColocated|OutriggerTwoNodeSetupNeeded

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
  - name: outrigger-collectors.rules
    rules:
    - expr: |
        count by (cluster, collector) (
          group by (cluster, collector, instance) (timestamp(outrigger_collector_success) > time() - 2 * 60)
        )
      record: outrigger:collector_exporters
    - expr: |
        count by (cluster, collector) (
          group by (cluster, collector, instance) (
            outrigger_collector_success{collector="nodes"} == 0
            or on (cluster, instance) outrigger_collector_success{collector!~"nodes|pacemaker"} == 0
            or (
              outrigger_collector_success{collector="pacemaker"} == 0
              and on (cluster) outrigger:collector_readable{collector="pacemaker"}
              unless on (cluster) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean"}
            )
          )
        )
      record: outrigger:collector_failing
  - name: outrigger-collectors.alerts
    rules:
    - alert: OutriggerCollectorFailing
      annotations:
        description: The {{ $labels.collector }} collector is failing on {{ $value }}
          exporter(s). Faults that only it can see go unreported.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerCollectorFailing.md
        summary: An Outrigger collector cannot read its source.
      expr: |
        max by (cluster, collector) (outrigger:collector_failing)
        unless on (cluster) (outrigger:site_silent or outrigger:single_node_rebooting)
      for: 5m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerExporterGone
      annotations:
        description: An exporter that ran the {{ $labels.collector }} collector in the
          last day is no longer scraped.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerExporterGone.md
        summary: An Outrigger exporter has stopped reporting.
      expr: |
        group by (cluster, collector) (
          (
            (outrigger:collector_seen{collector="nodes"} unless on (cluster) outrigger:collector_exporters{collector="nodes"})
            or on (cluster) (
              outrigger:collector_seen{collector!~"nodes|pacemaker"}
              unless on (cluster, collector) outrigger:collector_exporters{collector!~"nodes|pacemaker"}
            )
            or (
              max by (cluster, collector) (outrigger:collector_exporters{collector="pacemaker"})
              < max by (cluster, collector) (outrigger:collector_seen{collector="pacemaker"})
              < on (cluster) group_left () max by (cluster) (outrigger_pacemaker_members)
              unless on (cluster) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean|NodeNotReady"}
              unless on (cluster) outrigger:planned_outage
            )
          )
          unless on (cluster) (outrigger:site_silent or outrigger:single_node_rebooting)
        )
      for: 5m
      labels:
        namespace: outrigger
        severity: warning
  - name: outrigger-control-plane.rules
    rules:
    - expr: |
        group by (cluster, instance) (
          outrigger_collector_success{collector="nodes"} == 1
          and timestamp(outrigger_collector_success{collector="nodes"}) > time() - 2 * 60
        )
      labels:
        collector: nodes
      record: outrigger:collector_view
    - expr: |
        group by (cluster, instance) (
          outrigger_collector_success{collector="setup"} == 1
          and timestamp(outrigger_collector_success{collector="setup"}) > time() - 2 * 60
        )
      labels:
        collector: setup
      record: outrigger:collector_view
    - expr: |
        group by (cluster, node) (
          outrigger_control_plane_node_ready == 0
          and on (cluster, instance) outrigger:collector_view{collector="nodes"}
        )
      labels:
        condition: Degraded
        name: control-plane
        reason: NodeNotReady
      record: outrigger:fault
    - expr: |
        group by (cluster) (
          (
            outrigger_nodes{role="control-plane"} != ignoring (role) outrigger_control_plane_nodes_expected
            unless on (cluster, instance) outrigger_control_plane_topology_info{topology!~"SingleReplica|DualReplica"}
            or outrigger_nodes{role="control-plane"} < ignoring (role) outrigger_control_plane_nodes_expected
          )
          and on (cluster, instance) outrigger:collector_view{collector="nodes"}
        )
      labels:
        condition: Degraded
        name: control-plane
        reason: NodeCountMismatch
      record: outrigger:fault
    - expr: |
        group by (cluster, phase) (
          outrigger_two_node_setup_jobs{state="failed"}
          and on (cluster, instance) outrigger_two_node_setup_state{state=~"failed|operator_managed"} == 1
          and on (cluster, instance) outrigger:collector_view{collector="setup"}
        )
      labels:
        condition: Degraded
        name: control-plane
        reason: SetupFailed
      record: outrigger:fault
    - expr: |
        group by (cluster) (
          outrigger:collector_view{collector="nodes"}
          and on (cluster, instance) outrigger_collector_success{collector="nodes"} == 1
        )
      labels:
        collector: nodes
      record: outrigger:collector_readable
    - expr: |
        group by (cluster) (
          outrigger:collector_view{collector="setup"}
          and on (cluster, instance) outrigger_collector_success{collector="setup"} == 1
        )
      labels:
        collector: setup
      record: outrigger:collector_readable
    - expr: |
        group by (cluster, reason, node, phase) (
          outrigger:fault{name="control-plane"}
          or (
            (
              outrigger:fault_held{name="control-plane", reason!="SetupFailed"} unless on (cluster) outrigger:collector_readable{collector="nodes"}
              or outrigger:fault_held{reason="SetupFailed"} unless on (cluster) outrigger:collector_readable{collector="setup"}
            )
            and on (cluster, reason, node, phase) last_over_time(outrigger:fault{name="control-plane"}[5m])
          )
        )
      labels:
        name: control-plane
      record: outrigger:fault_held
    - expr: group by (cluster, reason) (outrigger:fault{name="control-plane"})
      labels:
        condition: Degraded
        name: control-plane
      record: outrigger:condition
    - expr: |
        0 * group by (cluster) (
          outrigger:collector_readable{collector="nodes"}
          unless on (cluster) outrigger:fault{name="control-plane"}
          unless on (cluster) (
            outrigger_collector_success{collector="setup"}
            unless on (cluster) outrigger:collector_readable{collector="setup"}
          )
        )
      labels:
        condition: Degraded
        name: control-plane
        reason: AsExpected
      record: outrigger:condition
    - expr: group by (cluster) (outrigger:collector_readable{collector="nodes"})
      labels:
        condition: Upgradeable
        name: control-plane
        reason: AsExpected
      record: outrigger:condition
  - name: outrigger-control-plane.alerts
    rules:
    - alert: OutriggerControlPlaneNodeNotReady
      annotations:
        description: Control-plane node {{ $labels.node }} is not Ready, and no planned
          reboot explains it.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerControlPlaneNodeNotReady.md
        summary: A control-plane node is not Ready.
      expr: |
        group by (cluster, node) (
          outrigger:fault_held{reason="NodeNotReady"}
          unless on (cluster, node) (
            outrigger:planned_outage
            or outrigger:fault_held{reason=~"NodeOffline|NodeUnclean|NodeOutOfService|ResourceUnhealthy"}
          )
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
      for: 30m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerClusterNotUpgradeable
      annotations:
        description: Upgradeable has been False for {{ $labels.name }} for an hour,
          with reason {{ $labels.reason }}.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerClusterNotUpgradeable.md
        summary: The cluster should not be upgraded.
      expr: group by (cluster, name, reason) (outrigger:condition{condition="Upgradeable",
        reason!="AsExpected"})
      for: 1h
      labels:
        namespace: outrigger
        severity: info
  - interval: 10m
    name: outrigger-fleet-history.rules
    rules:
    - expr: max by (cluster, collector) (max_over_time(outrigger:collector_exporters[15m]))
      record: outrigger:collector_exporters:max15m
    - expr: max by (cluster, collector) (max_over_time(outrigger:collector_exporters:max15m[1d]))
      record: outrigger:collector_exporters:max1d
  - name: outrigger-fleet.rules
    rules:
    - expr: |
        max by (cluster, collector) (
          last_over_time(outrigger:collector_exporters:max1d[15m])
          or label_replace(max_over_time(outrigger:collector_exporters[15m]), "window", "recent", "", "")
        )
      record: outrigger:collector_seen
    - expr: |
        group by (cluster) (
          outrigger:collector_seen{cluster!=""}
          unless on (cluster) timestamp(outrigger:collector_exporters) > time() - 2 * 60
        )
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
  - name: outrigger-ingress.rules
    rules:
    - expr: |
        group by (cluster, instance) (
          outrigger_collector_success{collector="routers"} == 1
          and timestamp(outrigger_collector_success{collector="routers"}) > time() - 2 * 60
        )
      labels:
        collector: routers
      record: outrigger:collector_view
    - expr: |
        group by (cluster, ingresscontroller, node) (
          outrigger_router_duplicate_movable == 1
          and on (cluster, instance) outrigger:collector_view{collector="routers"}
        )
      labels:
        condition: Degraded
        name: ingress
        reason: RoutersColocated
      record: outrigger:fault
    - expr: |
        group by (cluster) (
          outrigger:collector_view{collector="routers"}
          and on (cluster, instance) outrigger_collector_success{collector="routers"} == 1
        )
      labels:
        collector: routers
      record: outrigger:collector_readable
    - expr: group by (cluster, reason) (outrigger:fault{name="ingress"})
      labels:
        condition: Degraded
        name: ingress
      record: outrigger:condition
    - expr: |
        0 * group by (cluster) (
          outrigger:collector_readable{collector="routers"}
          unless on (cluster) outrigger:fault{name="ingress"}
        )
      labels:
        condition: Degraded
        name: ingress
        reason: AsExpected
      record: outrigger:condition
    - expr: group by (cluster) (outrigger:collector_readable{collector="routers"})
      labels:
        condition: Upgradeable
        name: ingress
        reason: AsExpected
      record: outrigger:condition
  - name: outrigger-ingress.alerts
    rules:
    - alert: OutriggerRouterPodsColocated
      annotations:
        description: Several pods of ingress controller {{ $labels.ingresscontroller
          }} run on {{ $labels.node }}, though another node could take one.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRouterPodsColocated.md
        summary: Router pods share a node.
      expr: group by (cluster, ingresscontroller, node) (outrigger:fault{reason="RoutersColocated"})
      for: 2m
      labels:
        namespace: outrigger
        severity: warning
  - name: outrigger-machine-config.rules
    rules:
    - expr: |
        group by (cluster, instance) (
          outrigger_collector_success{collector="pools"} == 1
          and timestamp(outrigger_collector_success{collector="pools"}) > time() - 2 * 60
        )
      labels:
        collector: pools
      record: outrigger:collector_view
    - expr: |
        group by (cluster, pool, condition, status) (
          outrigger_pool_condition{condition=~"Degraded|BuildInterrupted", status!="false"} == 1
          and on (cluster, instance) outrigger:collector_view{collector="pools"}
        )
      record: outrigger:pool_trouble
    - expr: |
        group by (cluster, pool, activity) (
          outrigger_pool_activity{activity=~"rollout|paused_behind"} == 1
          and on (cluster, instance) outrigger:collector_view{collector="pools"}
        )
      record: outrigger:pool_activity
    - expr: |
        max by (cluster, pool) (
          outrigger_pool_status_machines{status="updated"}
          and on (cluster, pool) outrigger:pool_activity{activity="rollout"}
        )
      record: outrigger:pool_rollout_updated_machines
    - expr: |
        group by (cluster) (
          outrigger:collector_view{collector="pools"}
          and on (cluster, instance) outrigger_collector_success{collector="pools"} == 1
        )
      labels:
        collector: pools
      record: outrigger:collector_readable
    - expr: group by (cluster, pool) (outrigger:pool_trouble{condition="Degraded", status="true"})
      labels:
        condition: Degraded
        name: machine-config
        reason: DegradedPool
      record: outrigger:fault
    - expr: group by (cluster, pool) (outrigger:pool_trouble{condition="Degraded", status="true"})
      labels:
        condition: Upgradeable
        name: machine-config
        reason: DegradedPool
      record: outrigger:fault
    - expr: group by (cluster, pool) (outrigger:pool_trouble{condition="BuildInterrupted",
        status="true"})
      labels:
        condition: Upgradeable
        name: machine-config
        reason: InterruptedBuild
      record: outrigger:fault
    - expr: |
        group by (cluster, reason, pool) (
          outrigger:fault{name="machine-config"}
          or (
            outrigger:fault_held{name="machine-config"}
            and on (cluster, reason, pool) last_over_time(outrigger:fault{name="machine-config"}[5m])
            unless on (cluster) outrigger:collector_readable{collector="pools"}
          )
        )
      labels:
        name: machine-config
      record: outrigger:fault_held
    - expr: group by (cluster, reason) (outrigger:fault{name="machine-config", condition="Degraded"})
      labels:
        condition: Degraded
        name: machine-config
      record: outrigger:condition
    - expr: |
        0 * group by (cluster) (
          outrigger:collector_readable{collector="pools"}
          unless on (cluster) outrigger:pool_trouble{condition="Degraded"}
        )
      labels:
        condition: Degraded
        name: machine-config
        reason: AsExpected
      record: outrigger:condition
    - expr: 0 * group by (cluster, reason) (outrigger:fault{name="machine-config", condition="Upgradeable"})
      labels:
        condition: Upgradeable
        name: machine-config
      record: outrigger:condition
    - expr: |
        group by (cluster) (
          outrigger:collector_readable{collector="pools"}
          unless on (cluster) (outrigger:pool_trouble{condition="Degraded"} or outrigger:fault{name="machine-config"})
        )
      labels:
        condition: Upgradeable
        name: machine-config
        reason: AsExpected
      record: outrigger:condition
    - expr: group by (cluster) (outrigger:pool_activity{activity="rollout"})
      labels:
        condition: Progressing
        name: machine-config
        reason: Rollout
      record: outrigger:condition
    - expr: |
        0 * group by (cluster) (
          outrigger:collector_readable{collector="pools"}
          unless on (cluster) outrigger:pool_activity{activity="rollout"}
        )
      labels:
        condition: Progressing
        name: machine-config
        reason: AsExpected
      record: outrigger:condition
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
    - alert: OutriggerPoolRolloutStalled
      annotations:
        description: No machine of pool {{ $labels.pool }} has finished its update for
          an hour.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPoolRolloutStalled.md
        summary: A machine config rollout has stopped advancing.
      expr: |
        group by (cluster, pool) (
          changes(outrigger:pool_rollout_updated_machines[5m]) == 0
          unless on (cluster, pool) outrigger_pool_activity{activity="rollout"} == 0
          unless on (cluster, pool) (outrigger:fault_held{reason="DegradedPool"} or outrigger_pool_node_state{state="draining"})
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
        group by (cluster, pool, node) (
          outrigger_pool_node_state{state="draining"}
          unless on (cluster, node) outrigger_pool_node_state{state="degraded"}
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
      expr: |
        group by (cluster, pool) (
          outrigger:pool_activity{activity="paused_behind"}
          or (
            last_over_time(outrigger:pool_activity{activity="paused_behind"}[30m])
            unless on (cluster) outrigger:collector_readable{collector="pools"}
          )
        )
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
  - name: outrigger-pacemaker.rules
    rules:
    - expr: |
        group by (cluster, instance) (
          outrigger_collector_success{collector="pacemaker"} == 1
          and timestamp(outrigger_collector_success{collector="pacemaker"}) > time() - 2 * 60
          unless on (cluster, instance) (
            outrigger_pacemaker_quorate == 0
            and on (cluster) (
              (outrigger_pacemaker_node_status{status="online"} == 0 or outrigger_pacemaker_node_status{status="pending"} == 1)
              unless on (cluster, node) outrigger_pacemaker_node_info{type!="member"}
              and on (cluster, instance) (
                outrigger_pacemaker_quorate == 1 and timestamp(outrigger_pacemaker_quorate) > time() - 2 * 60
              )
            )
          )
        )
      labels:
        collector: pacemaker
      record: outrigger:collector_view
    - expr: |
        max by (cluster, node, status) (
          label_replace(outrigger_pacemaker_last_fence_timestamp_seconds, "node", "$1", "target", "(.*)")
          and on (cluster, instance) outrigger:collector_view{collector="pacemaker"}
        )
      record: outrigger:pacemaker_last_fence_timestamp_seconds
    - expr: |
        group by (cluster, node, status) (
          (
            outrigger_pacemaker_node_status{status=~"unclean|standby|standby_onfail|maintenance|pending|shutdown"} == 1
            or label_replace(outrigger_pacemaker_node_status{status="online"} == 0, "status", "offline", "", "")
          )
          and on (cluster, instance) outrigger:collector_view{collector="pacemaker"}
        )
      record: outrigger:pacemaker_node_away
    - expr: group by (cluster, node) (outrigger:pacemaker_node_away{status="unclean"})
      labels:
        condition: Degraded
        name: pacemaker
        reason: NodeUnclean
      record: outrigger:fault
    - expr: |
        group by (cluster, node) (
          outrigger:pacemaker_node_away{status="offline"}
          unless on (cluster, node) (
            outrigger:pacemaker_node_away{status="unclean"}
            or outrigger_pacemaker_node_info{type="ping"}
            or outrigger_pacemaker_node_status{status="disabled"} == 1
          )
        )
      labels:
        condition: Degraded
        name: pacemaker
        reason: NodeOffline
      record: outrigger:fault
    - expr: |
        group by (cluster, node) (
          outrigger:pacemaker_node_away{status=~"standby|standby_onfail|maintenance|pending"}
          or (
            outrigger:pacemaker_node_away{status="shutdown"}
            unless on (cluster, node) outrigger:pacemaker_node_away{status="offline"}
          )
        )
      labels:
        condition: Degraded
        name: pacemaker
        reason: NodeOutOfService
      record: outrigger:fault
    - expr: |
        group by (cluster) (
          outrigger_pacemaker_option_enabled{option="maintenance_mode"} == 1
          and on (cluster, instance) outrigger:collector_view{collector="pacemaker"}
        )
      labels:
        condition: Degraded
        name: pacemaker
        reason: InMaintenance
      record: outrigger:fault
    - expr: |
        group by (cluster) (
          outrigger_pacemaker_members != outrigger_pacemaker_members_expected
          and on (cluster, instance) outrigger:collector_view{collector="pacemaker"}
        )
      labels:
        condition: Degraded
        name: pacemaker
        reason: NodeCountMismatch
      record: outrigger:fault
    - expr: |
        group by (cluster) (
          outrigger_pacemaker_quorate == 0
          and on (cluster, instance) outrigger:collector_view{collector="pacemaker"}
        )
      labels:
        condition: Degraded
        name: pacemaker
        reason: NoQuorum
      record: outrigger:fault
    - expr: |
        group by (cluster) (
          count by (cluster) (
            group by (cluster, node) (
              timestamp(outrigger_pacemaker_coordinator) >= time() - 1 * 60
              and outrigger_pacemaker_coordinator offset 1m
            )
          ) > 1
        )
      labels:
        condition: Degraded
        name: pacemaker
        reason: SplitBrain
      record: outrigger:fault
    - expr: |
        group by (cluster, resource, node) (
          (
            outrigger_pacemaker_resource_fail_count >= (outrigger_pacemaker_resource_migration_threshold > 0)
            unless on (cluster, resource) outrigger_pacemaker_resource_info{kind="fence_device"}
            unless on (cluster, node) outrigger:pacemaker_node_away{status="offline"}
            and on (cluster, instance) outrigger:collector_view{collector="pacemaker"}
          )
          or (
            outrigger:pacemaker_failure_limit_reached
            and on (cluster, resource, node) outrigger:fault_held{reason="ResourceUnhealthy"}
            unless on (cluster) outrigger:collector_view{collector="pacemaker"}
          )
        )
      record: outrigger:pacemaker_failure_limit_reached
    - expr: |
        group by (cluster, resource, node) (
          (
            outrigger_pacemaker_resource_failed
            or outrigger_pacemaker_resource_flagged_instances{flag=~"blocked|multi_active"}
            or (outrigger_pacemaker_resource_running == 0 unless on (cluster, node) outrigger:pacemaker_node_away)
            or (
              (
                outrigger_pacemaker_resource_flagged_instances{flag="disabled"}
                or (
                  outrigger_pacemaker_resource_flagged_instances{flag=~"unmanaged|maintenance"}
                  unless on (cluster) (outrigger:fault{condition="Degraded", reason="InMaintenance"} or outrigger:pacemaker_node_away{status="maintenance"})
                )
              )
              and on (cluster, resource) outrigger_pacemaker_required_resource_configured
            )
            or (
              (
                outrigger_pacemaker_resource_flagged_instances{flag="none_promoted"}
                or outrigger_pacemaker_resource_instances{state="running"} == 0
                or (
                  outrigger_pacemaker_resource_fail_count
                  and on (cluster, resource, node) outrigger:pacemaker_failure_limit_reached
                  and on (cluster, instance, resource) outrigger_pacemaker_resource_instances{state="stopped"} > 0
                )
                or (
                  outrigger_pacemaker_resource_flagged_instances{flag="unmanaged"}
                  unless on (cluster, resource) outrigger_pacemaker_resource_flagged_instances{flag="maintenance"}
                  unless on (cluster) (outrigger:fault{condition="Degraded", reason="InMaintenance"} or outrigger:pacemaker_node_away{status="maintenance"})
                )
              )
              unless on (cluster, instance, resource) outrigger_pacemaker_resource_flagged_instances{flag=~"disabled|orphaned"}
            )
          )
          unless on (cluster, resource) outrigger_pacemaker_resource_info{kind="fence_device"}
          and on (cluster, instance) outrigger:collector_view{collector="pacemaker"}
        )
      labels:
        condition: Degraded
        name: pacemaker
        reason: ResourceUnhealthy
      record: outrigger:fault
    - expr: |
        group by (cluster, node) (
          (
            outrigger_pacemaker_option_enabled{option="fencing"} == 0
            or (
              outrigger_pacemaker_fence_devices_healthy == 0
              unless on (cluster, instance) outrigger_pacemaker_untargeted_fence_devices{health="healthy"}
            )
          )
          and on (cluster, instance) outrigger:collector_view{collector="pacemaker"}
        )
      labels:
        condition: Degraded
        name: pacemaker
        reason: FencingUnavailable
      record: outrigger:fault
    - expr: |
        group by (cluster, node) (
          outrigger_pacemaker_etcd_mark
          and on (cluster, instance) outrigger:collector_view{collector="pacemaker"}
        )
      labels:
        condition: Upgradeable
        name: pacemaker
        reason: EtcdRecovering
      record: outrigger:fault
    - expr: |
        group by (cluster) (
          outrigger:collector_view{collector="pacemaker"}
          and on (cluster, instance) outrigger_collector_success{collector="pacemaker"} == 1
        )
      labels:
        collector: pacemaker
      record: outrigger:collector_readable
    - expr: |
        max by (cluster, node) (
          (
            outrigger:pacemaker_last_fence_timestamp_seconds{status="failed"}
            unless on (cluster, node) outrigger:pacemaker_node_away{status=~"offline|unclean"}
            and on (cluster) outrigger:collector_readable{collector="pacemaker"}
          )
          or (
            last_over_time(outrigger:pacemaker_settled_fence_failure_timestamp_seconds[1h])
            and on (cluster, node) outrigger:pacemaker_last_fence_timestamp_seconds{status="failed"}
          )
        )
      record: outrigger:pacemaker_settled_fence_failure_timestamp_seconds
    - expr: |
        group by (cluster, node) (
          outrigger:pacemaker_last_fence_timestamp_seconds{status="failed"}
          unless on (cluster, node) (
            max by (cluster, node) (
              outrigger:pacemaker_last_fence_timestamp_seconds{status="success"}
              or outrigger:pacemaker_settled_fence_failure_timestamp_seconds
            )
            >= max by (cluster, node) (outrigger:pacemaker_last_fence_timestamp_seconds{status="failed"})
          )
        )
      labels:
        condition: Degraded
        name: pacemaker
        reason: FencingFailed
      record: outrigger:fault
    - expr: |
        group by (cluster) (
          (
            outrigger:collector_seen{collector="pacemaker"} offset 5m
            or on (cluster) outrigger_collector_success{collector="pacemaker"} offset 5m
            or on (cluster) max by (cluster) (outrigger_collector_last_success_timestamp_seconds{collector="pacemaker"}) <= time() - 5 * 60
          )
          unless on (cluster) max_over_time(outrigger_collector_success{collector="pacemaker"}[5m]) == 1
        )
      labels:
        condition: Degraded
        name: pacemaker
        reason: StatusStale
      record: outrigger:fault
    - expr: group by (cluster) (outrigger:fault{name="pacemaker", condition="Degraded"})
      labels:
        condition: Upgradeable
        name: pacemaker
        reason: PacemakerDegraded
      record: outrigger:fault
    - expr: |
        group by (cluster, reason, node, resource) (
          (
            outrigger:fault{name="pacemaker", condition!="FailoverReady", reason!~"ResourceUnhealthy|StatusStale|PacemakerDegraded"}
            unless on (cluster, node) outrigger_pacemaker_node_info{type!="member"}
          )
          or (
            outrigger:fault{condition="Degraded", reason="ResourceUnhealthy"}
            and on (cluster, resource) outrigger_pacemaker_required_resource_configured
          )
          or (
            label_replace(group by (cluster) (outrigger_pacemaker_members < 2), "reason", "NodeCountMismatch", "", "")
            and on (cluster) outrigger:collector_readable{collector="pacemaker"}
          )
        )
      labels:
        condition: FailoverReady
        name: pacemaker
      record: outrigger:fault
    - expr: |
        group by (cluster, reason, node, resource) (
          outrigger:fault{name="pacemaker", condition!="FailoverReady", reason!="PacemakerDegraded"}
          or (
            outrigger:fault_held{name="pacemaker"}
            and on (cluster, reason, node, resource) last_over_time(outrigger:fault{name="pacemaker"}[5m])
            unless on (cluster) outrigger:collector_readable{collector="pacemaker"}
          )
        )
      labels:
        name: pacemaker
      record: outrigger:fault_held
    - expr: |
        group by (cluster, node) (
          outrigger_pacemaker_bans
          and on (cluster, resource) outrigger_pacemaker_resource_info{kind="fence_device"}
          and on (cluster) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean|NodeOutOfService"}
          unless on (cluster, node) outrigger:pacemaker_node_away
        )
      record: outrigger:pacemaker_fence_device_stranded
    - expr: group by (cluster, reason) (outrigger:fault{name="pacemaker", condition="Degraded"})
      labels:
        condition: Degraded
        name: pacemaker
      record: outrigger:condition
    - expr: 0 * group by (cluster, condition, reason) (outrigger:fault{name="pacemaker",
        condition!="Degraded"})
      labels:
        name: pacemaker
      record: outrigger:condition
    - expr: |
        0 * group by (cluster) (
          outrigger:collector_readable{collector="pacemaker"}
          unless on (cluster) outrigger:fault{name="pacemaker", condition="Degraded"}
        )
      labels:
        condition: Degraded
        name: pacemaker
        reason: AsExpected
      record: outrigger:condition
    - expr: |
        group by (cluster) (
          outrigger:collector_view{collector="pacemaker"}
          unless on (cluster, instance) outrigger_pacemaker_config_success == 0
          and on (cluster) outrigger:collector_readable{collector="pacemaker"}
          unless on (cluster) outrigger:fault{name="pacemaker", condition="Upgradeable"}
        )
      labels:
        condition: Upgradeable
        name: pacemaker
        reason: AsExpected
      record: outrigger:condition
    - expr: |
        group by (cluster) (
          outrigger:collector_view{collector="pacemaker"}
          and on (cluster, instance) outrigger_pacemaker_quorate == 1
          and on (cluster, instance) outrigger_pacemaker_option_enabled{option="fencing"} == 1
          unless on (cluster, instance) outrigger_pacemaker_config_success == 0
          unless on (cluster, instance) outrigger_pacemaker_fence_devices_healthy == 0
          and on (cluster) outrigger:collector_readable{collector="pacemaker"}
          unless on (cluster) outrigger:fault{name="pacemaker", condition="FailoverReady"}
        )
      labels:
        condition: FailoverReady
        name: pacemaker
        reason: AsExpected
      record: outrigger:condition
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
          nothing.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNoQuorum.md
        summary: Pacemaker has no quorum.
      expr: |
        group by (cluster) (
          outrigger:fault_held{reason="NoQuorum"}
          unless on (cluster) outrigger:fault_held{reason="SplitBrain"}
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
        group by (cluster) (
          outrigger:fault_held{reason="StatusStale"}
          unless on (cluster) outrigger:site_silent
        )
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
      for: 1m
      labels:
        namespace: outrigger
        severity: critical
    - alert: OutriggerPacemakerNodeOffline
      annotations:
        description: Node {{ $labels.node }} is offline. A two-node cluster cannot survive
          another failure until it is back.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeOffline.md
        summary: A Pacemaker node is offline.
      expr: |
        group by (cluster, node) (
          outrigger:fault_held{reason="NodeOffline"}
          unless on (cluster, node) (outrigger:planned_outage or outrigger:fault_held{reason="FencingFailed"})
        )
      for: 5m
      labels:
        namespace: outrigger
        severity: critical
    - alert: OutriggerPacemakerNodeOutOfService
      annotations:
        description: Node {{ $labels.node }} is in standby or maintenance, or is stuck
          joining or leaving. It cannot take over from another node.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeOutOfService.md
        summary: A Pacemaker node is out of service.
      expr: |
        group by (cluster, node) (
          outrigger:fault_held{reason="NodeOutOfService"}
          unless on (cluster, node) (outrigger:planned_outage or outrigger:fault_held{reason=~"NodeOffline|NodeUnclean"})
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
          unmanaged{{ with $labels.node }} on {{ . }}{{ end }}.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerResourceUnhealthy.md
        summary: A Pacemaker resource is unhealthy.
      expr: |
        group by (cluster, resource, node) (
          (
            outrigger:fault_held{reason="ResourceUnhealthy", node=""}
            or on (cluster, resource) outrigger:fault_held{reason="ResourceUnhealthy", node!=""}
          )
          unless on (cluster, resource) (
            outrigger:pacemaker_failure_limit_reached
            and on (cluster, resource, node) outrigger:fault_held{reason="ResourceUnhealthy"}
          )
          unless on (cluster, node) outrigger:planned_outage
          unless on (cluster) outrigger:fault_held{reason=~"NoQuorum|SplitBrain"}
        )
      for: 5m
      labels:
        namespace: outrigger
        severity: critical
    - alert: OutriggerPacemakerFailureLimitReached
      annotations:
        description: Resource {{ $labels.resource }} is down, and Pacemaker will not
          start it on {{ $labels.node }} until its failures are cleaned up.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFailureLimitReached.md
        summary: A Pacemaker resource has reached its failure limit.
      expr: |
        group by (cluster, resource, node) (
          outrigger:pacemaker_failure_limit_reached
          and on (cluster, resource, node) outrigger:fault_held{reason="ResourceUnhealthy"}
        )
      for: 2m
      labels:
        namespace: outrigger
        severity: critical
    - alert: OutriggerPacemakerFailureLimitReached
      annotations:
        description: Resource {{ $labels.resource }} cannot move back to {{ $labels.node
          }} until its failures are cleaned up.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFailureLimitReached.md
        summary: A Pacemaker resource has reached its failure limit.
      expr: |
        group by (cluster, resource, node) (
          outrigger:pacemaker_failure_limit_reached
          unless on (cluster, resource, node) outrigger:fault_held{reason="ResourceUnhealthy"}
        )
      for: 5m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerPacemakerResourceFlapping
      annotations:
        description: Resource {{ $labels.resource }} has failed {{ $value }} times on
          {{ $labels.node }} in the last hour.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerResourceFlapping.md
        summary: A Pacemaker resource keeps failing.
      expr: |
        max by (cluster, resource, node) (
          changes(outrigger_pacemaker_resource_last_failure_timestamp_seconds[1h])
          + (min_over_time(outrigger_pacemaker_resource_last_failure_timestamp_seconds[1h]) > bool time() - 60 * 60)
        ) >= 3
        unless on (cluster, resource, node) outrigger:pacemaker_failure_limit_reached
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerPacemakerFencingUnavailable
      annotations:
        description: '{{ with $labels.node }}No working device can fence {{ . }}{{ else
          }}Fencing is switched off{{ end }}, so the cluster cannot recover safely from
          the loss of a node.'
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFencingUnavailable.md
        summary: Pacemaker cannot fence a node.
      expr: |
        group by (cluster, node) (
          (
            outrigger:fault_held{reason="FencingUnavailable", node=""}
            or on (cluster) outrigger:fault_held{reason="FencingUnavailable", node!=""}
          )
          unless on (cluster, node) (
            outrigger:planned_outage
            or outrigger:pacemaker_fence_device_stranded
            or outrigger:fault_held{reason=~"NodeUnclean|FencingFailed"}
          )
          unless on (cluster) outrigger:fault_held{reason=~"NoQuorum|SplitBrain"}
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
          (
            (outrigger_pacemaker_fence_devices_healthy > 0) < outrigger_pacemaker_fence_devices
            or (
              outrigger_pacemaker_untargeted_fence_devices{health="unhealthy"}
              unless on (cluster) outrigger:fault_held{reason="FencingUnavailable"}
            )
          )
          and on (cluster, instance) outrigger:collector_view{collector="pacemaker"}
          unless on (cluster) outrigger:fault_held{reason=~"NodeUnclean|NoQuorum|SplitBrain"}
          unless on (cluster, node) (outrigger:planned_outage or outrigger:pacemaker_fence_device_stranded)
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
        max by (cluster, node) (last_over_time(outrigger:pacemaker_last_fence_timestamp_seconds{status="failed"}[5m])) > time() - 180 * 60
        unless on (cluster, node) outrigger:fault_held{reason="FencingFailed"}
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
      expr: max by (cluster, node) (last_over_time(outrigger:pacemaker_last_fence_timestamp_seconds{status="success"}[5m]))
        > time() - 180 * 60
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerPacemakerEtcdRecovering
      annotations:
        description: Both nodes run etcd, but one has been marked learner, standalone
          or force-new-cluster for 15 minutes. The cluster cannot lose a node yet.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerEtcdRecovering.md
        summary: etcd has not regained its second voter.
      expr: |
        group by (cluster) (
          outrigger:fault_held{reason="EtcdRecovering"}
          unless on (cluster) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean|NodeOutOfService|ResourceUnhealthy|NoQuorum|SplitBrain"}
        )
      for: 15m
      labels:
        namespace: outrigger
        severity: warning
    - alert: OutriggerPacemakerConfigurationUnreadable
      annotations:
        description: An exporter reads the status but not the configuration, which holds
          fence targets and etcd's marks. FailoverReady and Upgradeable are Unknown
          unless another exporter reads it.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerConfigurationUnreadable.md
        summary: Pacemaker's configuration cannot be read.
      expr: |
        group by (cluster) (
          outrigger_pacemaker_config_success == 0
          and on (cluster, instance) outrigger:collector_view{collector="pacemaker"}
        )
      for: 15m
      labels:
        namespace: outrigger
        severity: warning
  - name: outrigger-planned-outage.rules
    rules:
    - expr: |
        group by (cluster, node) (
          (
            outrigger_pool_node_state{state="updating"}
            and timestamp(outrigger_pool_node_state{state="updating"}) > time() - 2 * 60
          )
          or (
            outrigger:node_updating
            and on (cluster, node) last_over_time(outrigger_pool_node_state{state="updating"}[1h])
            unless on (cluster) (
              outrigger_collector_success{collector="pools"} == 1
              and timestamp(outrigger_collector_success{collector="pools"}) > time() - 2 * 60
            )
          )
        )
      record: outrigger:node_updating
    - expr: |
        group by (cluster, node) (
          outrigger:pacemaker_node_away{status=~"offline|shutdown|pending"}
          or (outrigger:fault{reason="NodeNotReady"} unless on (cluster) outrigger:collector_seen{collector="pacemaker"})
        )
      record: outrigger:node_stopped
    - expr: |
        min by (cluster, node) (
          (
            outrigger:planned_outage_start_timestamp_seconds
            or on (cluster, node) outrigger:node_stopped * time()
          )
          and on (cluster, node) outrigger:node_updating
        )
      record: outrigger:planned_outage_start_timestamp_seconds
    - expr: |
        group by (cluster, node) (
          outrigger:planned_outage_start_timestamp_seconds > time() - 25 * 60
          unless on (cluster) outrigger:fault_held{reason="NodeUnclean"}
          unless on (cluster) count by (cluster) (
            group by (cluster, node) (
              outrigger:planned_outage_start_timestamp_seconds
              or outrigger:fault_held{reason=~"NodeOffline|NodeNotReady"}
            )
          ) > 1
          unless on (cluster, node) (
            max by (cluster, node) (outrigger:pacemaker_last_fence_timestamp_seconds)
            > max by (cluster, node) (outrigger:planned_outage_start_timestamp_seconds) - 30 * 60
          )
        )
      record: outrigger:planned_outage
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
    - alert: OutriggerRouterEvictionGivenUp
      annotations:
        description: The scheduler keeps putting the pods of ingress controller {{ $labels.ingresscontroller
          }} on {{ $labels.node }}. The remediator has stopped evicting them.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRouterEvictionGivenUp.md
        summary: Evicting a router pod did not spread the routers.
      expr: group by (cluster, ingresscontroller, node) (outrigger_remediator_eviction_given_up
        == 1)
      for: 1m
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
          increase(outrigger_remediator_decisions_total{result="failed", reason="APIError"}[5m]) > 0
          unless on (cluster) outrigger:collector_failing{collector="nodes"}
        )
      for: 15m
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
    - alert: OutriggerRemediatorLedgerUnusable
      annotations:
        description: The ConfigMap outrigger-ledger cannot be read or understood, so
          the remediator starts no repair.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediatorLedgerUnusable.md
        summary: The remediator cannot use its ledger.
      expr: |
        group by (cluster) (
          outrigger_remediator_ledger_success == 0
          unless on (cluster) outrigger:collector_failing{collector="nodes"}
        )
      for: 15m
      labels:
        namespace: outrigger
        severity: warning
  - name: outrigger-two-node-setup.alerts
    rules:
    - expr: |
        group by (cluster, state) (
          outrigger_two_node_setup_state{state!~"done|operator_managed|too_few_nodes"} == 1
          and on (cluster, instance) outrigger:collector_view{collector="setup"}
        )
      record: outrigger:two_node_setup_unfinished
    - alert: OutriggerTwoNodeSetupNeeded
      annotations:
        description: Two-node setup is not done for the current pair of nodes. The remediator's
          two-node-setup action takes this alert.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerTwoNodeSetupNeeded.md
        summary: Two control-plane nodes are Ready and not yet set up.
      expr: |
        group by (cluster) (
          (
            outrigger:two_node_setup_unfinished{state!~"not_started|too_many_nodes"}
            or (
              outrigger:two_node_setup_unfinished{state="not_started"}
              unless on (cluster) last_over_time(outrigger_pacemaker_members[30m]) >= 2
            )
          )
          and on (cluster) (
            outrigger_nodes_ready{role="control-plane"} == 2
            and on (cluster, instance) outrigger_control_plane_topology_info{topology="DualReplica"}
          )
          unless on (cluster) outrigger:fault{name="control-plane", reason=~"NodeNotReady|NodeCountMismatch"}
        )
      for: 1m
      labels:
        namespace: outrigger
        severity: info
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
        description: A Job of phase {{ $labels.phase }} failed. Setup stays stopped
          until it is retried.
        runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerTwoNodeSetupFailed.md
        summary: A two-node setup Job failed.
      expr: group by (cluster, phase) (outrigger:fault_held{reason="SetupFailed"})
      for: 1m
      labels:
        namespace: outrigger
        severity: warning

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
