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
              desc: it links the cloud SDKs; use internal/ruleeval
        product:
          files: ["!$test", "!${config-path}/test/**"]
          deny:
            - pkg: github.com/outrigger/outrigger/test
              desc: product code does not import test code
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
