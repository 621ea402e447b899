{{- $right := include "outrigger.nodeRight" . }}
{{- if $right }}
# RBAC can only grant the whole of a node. This narrows it to the cordon.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: outrigger-cordon
  labels:
    {{- include "outrigger.labels" (list . "remediator") | nindent 4 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [nodes], operations: [UPDATE]}
  matchConditions:
    - name: remediator
      expression: request.userInfo.username == 'system:serviceaccount:{{ .Release.Namespace }}:outrigger-remediator'
  variables:
    - name: ours
      expression: >-
        ['outrigger.local/cordoned-for', 'outrigger.local/cordoned-at', 'outrigger.local/alert-cordon',
        'machineconfiguration.openshift.io/lastAppliedDrain']
    - name: annotations
      expression: "[oldObject.metadata.?annotations.orValue({}), object.metadata.?annotations.orValue({})]"
    # As maps, so that a field which Kubernetes adds later is refused too.
    - name: specs
      expression: "[dyn(oldObject.spec), dyn(object.spec)]"
  validations:
    - expression: >-
        variables.specs.all(spec, spec.all(field,
          field == 'unschedulable' || variables.specs.all(other, field in other && other[field] == spec[field])))
      message: The remediator may change nothing in a node's spec but unschedulable.
      reason: Forbidden
    - expression: >-
        variables.annotations.all(side, side.all(key,
          key in variables.ours || variables.annotations.all(other, key in other && other[key] == side[key])))
      message: The remediator may change only the cordon's annotations.
      reason: Forbidden
    - expression: >-
        object.metadata.?labels == oldObject.metadata.?labels &&
        object.metadata.?finalizers == oldObject.metadata.?finalizers &&
        dyn(object.metadata).?ownerReferences == dyn(oldObject.metadata).?ownerReferences
      message: The remediator may not change a node's labels, finalizers or owners.
      reason: Forbidden
    {{- if eq $right "lift" }}
    - expression: oldObject.spec.?unschedulable.orValue(false) || !object.spec.?unschedulable.orValue(false)
      message: The cordon action is off, so the remediator may only lift a cordon.
      reason: Forbidden
    {{- end }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: outrigger-cordon
  labels:
    {{- include "outrigger.labels" (list . "remediator") | nindent 4 }}
spec:
  policyName: outrigger-cordon
  validationActions: [Deny]
{{- end }}
