# The .deb and the .rpm. scripts/package.sh runs nfpm in an unpacked archive, which the sources are relative to.
name: outrigger
arch: ${ARCH}
version: ${PACKAGE_VERSION}
section: admin
maintainer: Outrigger <https://github.com/outrigger/outrigger>
homepage: https://github.com/outrigger/outrigger
description: |-
  Prometheus exporter, rules and command line for Pacemaker clusters
  Says whether a cluster can lose a node right now, whether it is degraded,
  and whether it may be upgraded.
umask: 0o022

contents:
  - {src: outrigger, dst: /usr/bin/outrigger}
  - {src: exporter, dst: /usr/bin/outrigger-exporter}
  - {src: remediator, dst: /usr/bin/outrigger-remediator}
  - {src: packaged.service, dst: /usr/lib/systemd/system/outrigger-exporter.service}
  - {src: deploy/package/outrigger-exporter.default, dst: /etc/default/outrigger-exporter, type: config|noreplace}
  - {dst: /usr/share/outrigger, type: dir}
  - {src: rules.yaml, dst: /usr/share/outrigger/rules.yaml}
  - {src: heartbeat.yaml, dst: /usr/share/outrigger/heartbeat.yaml}
  - {src: deploy/host/prometheus.yml, dst: /usr/share/outrigger/prometheus.yml}
  - {src: deploy/host/alertmanager.yml, dst: /usr/share/outrigger/alertmanager.yml}
  - {src: rules/runbooks, dst: /usr/share/outrigger/runbooks, type: tree}
  - {src: dashboards, dst: /usr/share/outrigger/dashboards, type: tree}
  - {src: docs, dst: /usr/share/doc/outrigger, type: tree}

scripts:
  preinstall: deploy/package/add-user.sh
  postinstall: deploy/package/postinstall.sh
  preremove: deploy/package/preremove.sh

overrides:
  deb:
    depends: [passwd]
  rpm:
    depends: [/usr/sbin/useradd]
