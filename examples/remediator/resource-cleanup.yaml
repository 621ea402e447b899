# Lets Pacemaker try a resource again after it has hit its failure limit on a node.
# Use with: remediator --config=resource-cleanup.yaml --act=job
#
# The remediator cannot read Pacemaker, so the Job looks again on the host before it acts.
jobs:
  - name: resource-cleanup
    alert: OutriggerPacemakerFailureLimitReached
    targetLabels: [resource, node]
    nodeLabel: node
    cooldown: 30m
    budget: {max: 3, window: 6h}
    template:
      spec:
        backoffLimit: 0
        activeDeadlineSeconds: 300
        template:
          metadata:
            annotations:
              openshift.io/required-scc: privileged
          spec:
            serviceAccountName: outrigger-jobs
            automountServiceAccountToken: false
            hostPID: true
            tolerations:
              - operator: Exists
            containers:
              - name: cleanup
                # Any image with nsenter will do. The Pacemaker tools are the host's, which match its CIB.
                image: docker.io/library/debian:12-slim
                securityContext:
                  privileged: true
                  runAsUser: 0
                resources:
                  requests: {cpu: 10m, memory: 32Mi}
                command: [nsenter, --target, "1", --mount, --uts, --ipc, --net, --pid, --, sh, -c]
                args:
                  - |
                    set -eu
                    status=$(crm_mon --one-shot --inactive --output-as=xml)
                    shows() { printf '%s\n' "$status" | grep -Eq "$1"; }
                    skip() { echo "Nothing done: $1."; exit 0; }

                    shows '<current_dc .*with_quorum="true"' || skip "no quorum"
                    shows '<fence_event .*status="pending"|<node .*unclean="true"' && skip "a node is being fenced"
                    shows '<node .*(online="false"|pending="true"|shutdown="true").*type="member"' && skip "a member is away"
                    shows 'maintenance(-mode)?="true"' && skip "maintenance is under way"

                    # The names are compared as text, never as patterns.
                    fault=$(printf '%s\n' "$status" | awk '
                      function attribute(name, rest) {
                        if (!(rest = index($0, " " name "=\""))) return ""
                        rest = substr($0, rest + length(name) + 3)
                        return substr(rest, 1, index(rest, "\"") - 1)
                      }
                      function ours(id) { id = attribute("id"); sub(/:[0-9]+$/, "", id); return id == ENVIRON["ALERT_RESOURCE"] }
                      function score(text) { return text == "INFINITY" ? 1000000 : text + 0 }
                      /<resource / && ours() && attribute("managed") == "false" { unmanaged = 1 }
                      /<node / { node = attribute("name") }
                      /<resource_history / && ours() && node == ENVIRON["ALERT_NODE"] {
                        limit = score(attribute("migration-threshold"))
                        if (limit > 0 && score(attribute("fail-count")) >= limit) reached = 1
                      }
                      END { print unmanaged ? "unmanaged" : reached ? "reached" : "gone" }')
                    [ "$fault" != unmanaged ] || skip "the resource is unmanaged"
                    [ "$fault" = reached ] || skip "the fault is gone"

                    crm_resource --cleanup --resource="$ALERT_RESOURCE" --node="$ALERT_NODE"
