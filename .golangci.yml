version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - misspell
    - nolintlint
    - revive
    - sloglint
    - unconvert
    - usestdlibvars
  settings:
    depguard:
      rules:
        everywhere:
          deny:
            - pkg: k8s.io/client-go/kubernetes
              desc: the clientset links every API group; use internal/kube
            - pkg: github.com/prometheus/prometheus/rules
              desc: it links the cloud SDKs; use internal/prom/eval
        product:
          files: ["!$test", "!${config-path}/test/**"]
          deny:
            - pkg: k8s.io/client-go/gentype
              desc: it links client-go's fakes and OpenAPI, which take memory on every node; use internal/kube
            - pkg: github.com/outrigger/outrigger/test
              desc: product code does not import test code
            - pkg: github.com/outrigger/outrigger/tools
              desc: nothing under tools is shipped
        models:
          files:
            - "!$test"
            - "${config-path}/collectors/**"
            - "${config-path}/internal/kube/*/**"
            - "${config-path}/internal/ledger/**"
            - "${config-path}/internal/pacemaker/**"
            - "${config-path}/internal/verdict/**"
            - "${config-path}/remediator/*/**"
          deny:
            - pkg: k8s.io/client-go
              desc: models, collectors and planners import no client
            - pkg: github.com/outrigger/outrigger/internal/kube$
              desc: models, collectors and planners import no client
            - pkg: github.com/outrigger/outrigger/internal/prom/client
              desc: models, collectors and planners import no client
            - pkg: github.com/outrigger/outrigger/internal/exporter
              desc: the exporter calls the models, never the reverse
        verdict:
          files: ["!$test", "${config-path}/internal/verdict/**"]
          deny:
            - pkg: github.com/outrigger/outrigger/collectors
              desc: a verdict rests on the series that a collector gives, and whoever words one need not link every collector
        below-the-command-line:
          files: ["!$test", "!${config-path}/test/**", "!${config-path}/tools/**", "!${config-path}/cmd/outrigger/**", "!${config-path}/internal/cli/**"]
          deny:
            - pkg: github.com/outrigger/outrigger/internal/cli
              desc: only the command line imports it, and the servers do not link it
        plumbing:
          files: ["!$test", "${config-path}/internal/sys/**"]
          list-mode: lax
          allow: [github.com/outrigger/outrigger/internal/sys]
          deny:
            - pkg: github.com/outrigger/outrigger
              desc: internal/sys knows nothing of the product
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/outrigger/outrigger

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
