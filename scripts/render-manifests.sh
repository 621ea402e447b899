#!/bin/bash
# Renders the chart into deploy/manifests, once for each file of worked values.
set -euo pipefail
cd "$(dirname "$0")/../deploy"

render() {
	echo "# Generated from deploy/chart by \`make generate\`. DO NOT EDIT."
	../.tools/bin/helm template outrigger chart --namespace outrigger --kube-version 1.30.0 \
		--set image.repository=localhost/outrigger "$@"
}

# namespace LEVEL: the namespace, at the strictest Pod Security level that admits its pods.
namespace() {
	cat <<EOF
apiVersion: v1
kind: Namespace
metadata:
  name: outrigger
  labels:
    pod-security.kubernetes.io/enforce: $1
EOF
}

# manifest VALUES LEVEL [HELM ARGUMENT]...: a published file must hold no secret, so the admin makes the token.
manifest() {
	{
		namespace "$2"
		render --values "values/$1.yaml" --set remediator.existingTokenSecret=outrigger-webhook,dashboards.enabled=false "${@:3}"
	} >"manifests/$1.yaml"
}

manifest openshift-two-node privileged
manifest openshift-single-node restricted
manifest kube-prometheus-stack restricted --set tls.source=none
render --show-only templates/dashboards.yaml >manifests/dashboards.yaml
