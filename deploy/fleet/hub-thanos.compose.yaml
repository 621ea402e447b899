# A small hub on Thanos: docker compose -f deploy/fleet/hub-thanos.compose.yaml up
# Nothing here authenticates, so put a proxy with TLS and credentials before port 19291.
name: outrigger-hub

x-thanos: &thanos
  image: quay.io/thanos/thanos:v0.42.4
  restart: unless-stopped
  # A new volume belongs to root.
  user: "0"

services:
  receive:
    <<: *thanos
    command:
      - receive
      - --tsdb.path=/data
      - --label=receive_replica="0"
    volumes: ["receive:/data"]
    ports: ["127.0.0.1:19291:19291"]

  # Grafana's data source.
  query:
    <<: *thanos
    command:
      - query
      - --endpoint=receive:10901
      # The rules read their own results.
      - --endpoint=rule:10901
      - --query.replica-label=prometheus_replica
      - --query.replica-label=receive_replica
      - --query.replica-label=rule_replica
    ports: ["127.0.0.1:10902:10902"]

  rule:
    <<: *thanos
    command:
      - rule
      - --data-dir=/data
      - --query=query:10902
      - --rule-file=/etc/outrigger/*.yaml
      - --eval-interval=30s
      # Never call this label `cluster`: it would replace the site's name.
      - --label=rule_replica="0"
      - --alert.label-drop=rule_replica
      - --alertmanagers.url=http://alertmanager:9093
    volumes:
      - rule:/data
      # To expect or retire sites, mount what `outrigger rules --hub --values FILE` prints in its place.
      - ../../rules/fleet.yaml:/etc/outrigger/fleet.yaml:ro
      - ../../rules/optional/heartbeat.yaml:/etc/outrigger/heartbeat.yaml:ro

  alertmanager:
    image: quay.io/prometheus/alertmanager:v0.31.1
    restart: unless-stopped
    volumes: ["alertmanager:/alertmanager", "../host/alertmanager.yml:/etc/alertmanager/alertmanager.yml:ro"]
    ports: ["127.0.0.1:9093:9093"]

volumes:
  receive:
  rule:
  alertmanager:
