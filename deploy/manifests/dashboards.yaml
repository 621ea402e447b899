# Generated from deploy/chart by `make generate`. DO NOT EDIT.
---
# Source: outrigger/templates/dashboards.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: outrigger-dashboard-fleet
  namespace: "outrigger"
  labels:
    app.kubernetes.io/component: dashboards
    app.kubernetes.io/name: outrigger
    grafana_dashboard: "1"
data:
  # Grafana's sidecar writes every ConfigMap's keys into one directory.
  outrigger-fleet.json: |
    {
      "uid": "outrigger-fleet",
      "title": "Outrigger / Fleet",
      "description": "Which clusters can lose a node, are degraded or must not be upgraded, and why.",
      "tags": [
        "outrigger"
      ],
      "timezone": "browser",
      "editable": true,
      "graphTooltip": 1,
      "time": {
        "from": "now-6h",
        "to": "now"
      },
      "fiscalYearStartMonth": 0,
      "refresh": "1m",
      "schemaVersion": 42,
      "panels": [
        {
          "type": "stat",
          "id": 1,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "count(group by (cluster) (label_replace(label_replace(label_replace(label_replace(label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"}[$__range]), \"name\", \"pacemaker\", \"collector\", \"pacemaker\"), \"name\", \"control-plane\", \"collector\", \"nodes\"), \"name\", \"machine-config\", \"collector\", \"pools\"), \"name\", \"ingress\", \"collector\", \"routers\"), \"name\", \"operators\", \"collector\", \"operators\")))",
              "instant": true,
              "legendFormat": "{{cluster}} ",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Clusters",
          "description": "Clusters with a collector seen in the time range or the day before it.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 4,
            "w": 4,
            "x": 0,
            "y": 0
          },
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 1,
                    "color": "blue"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              },
              "noValue": "No data"
            },
            "overrides": []
          }
        },
        {
          "type": "stat",
          "id": 2,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "sum((2 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster) (label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pacemaker\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pacemaker\"}[$__range]), \"name\", \"pacemaker\", \"collector\", \"pacemaker\") unless on (cluster, name) (outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60))\nor 0 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60))) == bool 2)",
              "instant": true,
              "legendFormat": "{{cluster}} ",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Cannot lose a node",
          "description": "Pacemaker clusters whose FailoverReady condition is False.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 4,
            "w": 5,
            "x": 4,
            "y": 0
          },
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 1,
                    "color": "red"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              },
              "noValue": "No data"
            },
            "overrides": []
          }
        },
        {
          "type": "stat",
          "id": 3,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "sum((2 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}) \u003e time() - 2 * 60) == 1)\nor 1 * group by (cluster) (label_replace(label_replace(label_replace(label_replace(label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"}[$__range]), \"name\", \"pacemaker\", \"collector\", \"pacemaker\"), \"name\", \"control-plane\", \"collector\", \"nodes\"), \"name\", \"machine-config\", \"collector\", \"pools\"), \"name\", \"ingress\", \"collector\", \"routers\"), \"name\", \"operators\", \"collector\", \"operators\") unless on (cluster, name) (outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}) \u003e time() - 2 * 60))\nor 0 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}) \u003e time() - 2 * 60))) == bool 2)",
              "instant": true,
              "legendFormat": "{{cluster}} ",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Degraded",
          "description": "Clusters with a component whose Degraded condition is True.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 4,
            "w": 5,
            "x": 9,
            "y": 0
          },
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 1,
                    "color": "red"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              },
              "noValue": "No data"
            },
            "overrides": []
          }
        },
        {
          "type": "stat",
          "id": 4,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "sum((2 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster) (label_replace(label_replace(label_replace(label_replace(label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"}[$__range]), \"name\", \"pacemaker\", \"collector\", \"pacemaker\"), \"name\", \"control-plane\", \"collector\", \"nodes\"), \"name\", \"machine-config\", \"collector\", \"pools\"), \"name\", \"ingress\", \"collector\", \"routers\"), \"name\", \"operators\", \"collector\", \"operators\") unless on (cluster, name) (outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60))\nor 0 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60))) == bool 2)",
              "instant": true,
              "legendFormat": "{{cluster}} ",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Not upgradeable",
          "description": "Clusters with a component whose Upgradeable condition is False.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 4,
            "w": 5,
            "x": 14,
            "y": 0
          },
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 1,
                    "color": "orange"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              },
              "noValue": "No data"
            },
            "overrides": []
          }
        },
        {
          "type": "stat",
          "id": 5,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "sum(group by (cluster) (label_replace(label_replace(label_replace(label_replace(label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"}[$__range]), \"name\", \"pacemaker\", \"collector\", \"pacemaker\"), \"name\", \"control-plane\", \"collector\", \"nodes\"), \"name\", \"machine-config\", \"collector\", \"pools\"), \"name\", \"ingress\", \"collector\", \"routers\"), \"name\", \"operators\", \"collector\", \"operators\") unless on (cluster, name) (outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}) \u003e time() - 2 * 60) or label_replace(label_replace(label_replace(label_replace(label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"}[$__range]), \"name\", \"pacemaker\", \"collector\", \"pacemaker\"), \"name\", \"control-plane\", \"collector\", \"nodes\"), \"name\", \"machine-config\", \"collector\", \"pools\"), \"name\", \"ingress\", \"collector\", \"routers\"), \"name\", \"operators\", \"collector\", \"operators\") unless on (cluster, name) (outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60) or label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pacemaker\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pacemaker\"}[$__range]), \"name\", \"pacemaker\", \"collector\", \"pacemaker\") unless on (cluster, name) (outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60)) or 0 * group by (cluster) (label_replace(label_replace(label_replace(label_replace(label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"}[$__range]), \"name\", \"pacemaker\", \"collector\", \"pacemaker\"), \"name\", \"control-plane\", \"collector\", \"nodes\"), \"name\", \"machine-config\", \"collector\", \"pools\"), \"name\", \"ingress\", \"collector\", \"routers\"), \"name\", \"operators\", \"collector\", \"operators\")))",
              "instant": true,
              "legendFormat": "{{cluster}} ",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Unknown",
          "description": "Clusters that are silent, wholly or in part. The other counts may be too low by this many.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 4,
            "w": 5,
            "x": 19,
            "y": 0
          },
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 1,
                    "color": "orange"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              },
              "noValue": "No data"
            },
            "overrides": []
          }
        },
        {
          "type": "table",
          "id": 6,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "2 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster) (label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pacemaker\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pacemaker\"}[$__range]), \"name\", \"pacemaker\", \"collector\", \"pacemaker\") unless on (cluster, name) (outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60))\nor 0 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60))",
              "format": "table",
              "instant": true,
              "legendFormat": "__auto",
              "range": false,
              "refId": "A",
              "interval": "30s"
            },
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "2 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}) \u003e time() - 2 * 60) == 1)\nor 1 * group by (cluster) (label_replace(label_replace(label_replace(label_replace(label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"}[$__range]), \"name\", \"pacemaker\", \"collector\", \"pacemaker\"), \"name\", \"control-plane\", \"collector\", \"nodes\"), \"name\", \"machine-config\", \"collector\", \"pools\"), \"name\", \"ingress\", \"collector\", \"routers\"), \"name\", \"operators\", \"collector\", \"operators\") unless on (cluster, name) (outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}) \u003e time() - 2 * 60))\nor 0 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}) \u003e time() - 2 * 60))",
              "format": "table",
              "instant": true,
              "legendFormat": "__auto",
              "range": false,
              "refId": "B",
              "interval": "30s"
            },
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "2 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster) (label_replace(label_replace(label_replace(label_replace(label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"}[$__range]), \"name\", \"pacemaker\", \"collector\", \"pacemaker\"), \"name\", \"control-plane\", \"collector\", \"nodes\"), \"name\", \"machine-config\", \"collector\", \"pools\"), \"name\", \"ingress\", \"collector\", \"routers\"), \"name\", \"operators\", \"collector\", \"operators\") unless on (cluster, name) (outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60))\nor 0 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60))",
              "format": "table",
              "instant": true,
              "legendFormat": "__auto",
              "range": false,
              "refId": "C",
              "interval": "30s"
            }
          ],
          "title": "Clusters",
          "description": "The worst answer of each cluster's components. A silent site is Unknown; a cluster without Pacemaker has no first answer.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 12,
            "w": 12,
            "x": 0,
            "y": 4
          },
          "repeatDirection": "h",
          "transformations": [
            {
              "id": "merge",
              "options": {}
            },
            {
              "id": "organize",
              "options": {
                "excludeByName": {
                  "Time": true
                },
                "indexByName": {
                  "Value #A": 1,
                  "Value #B": 2,
                  "Value #C": 3,
                  "cluster": 0
                },
                "renameByName": {
                  "Value #A": "Can lose a node",
                  "Value #B": "Degraded",
                  "Value #C": "Upgradeable"
                }
              }
            }
          ],
          "options": {
            "frameIndex": 0,
            "showHeader": true,
            "showTypeIcons": false,
            "sortBy": [
              {
                "displayName": "Degraded",
                "desc": true
              }
            ],
            "footer": {
              "show": false,
              "reducer": []
            },
            "cellHeight": "sm"
          },
          "fieldConfig": {
            "defaults": {
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "custom": {
                "align": "auto",
                "inspect": false,
                "filterable": true
              }
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byName",
                  "options": "cluster"
                },
                "properties": [
                  {
                    "id": "links",
                    "value": [
                      {
                        "title": "Pacemaker",
                        "url": "/d/outrigger-pacemaker?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      },
                      {
                        "title": "Pools and rollouts",
                        "url": "/d/outrigger-pools?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      },
                      {
                        "title": "Routers and remediation",
                        "url": "/d/outrigger-routers?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Can lose a node"
                },
                "properties": [
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "value",
                        "options": {
                          "0": {
                            "text": "Yes",
                            "color": "green",
                            "index": 0
                          },
                          "1": {
                            "text": "Unknown",
                            "color": "#8e8e8e",
                            "index": 1
                          },
                          "2": {
                            "text": "No",
                            "color": "red",
                            "index": 2
                          }
                        }
                      }
                    ]
                  },
                  {
                    "id": "custom.cellOptions",
                    "value": {
                      "type": "color-background"
                    }
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Degraded"
                },
                "properties": [
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "value",
                        "options": {
                          "0": {
                            "text": "No",
                            "color": "green",
                            "index": 0
                          },
                          "1": {
                            "text": "Unknown",
                            "color": "#8e8e8e",
                            "index": 1
                          },
                          "2": {
                            "text": "Yes",
                            "color": "red",
                            "index": 2
                          }
                        }
                      }
                    ]
                  },
                  {
                    "id": "custom.cellOptions",
                    "value": {
                      "type": "color-background"
                    }
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Upgradeable"
                },
                "properties": [
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "value",
                        "options": {
                          "0": {
                            "text": "Yes",
                            "color": "green",
                            "index": 0
                          },
                          "1": {
                            "text": "Unknown",
                            "color": "#8e8e8e",
                            "index": 1
                          },
                          "2": {
                            "text": "No",
                            "color": "orange",
                            "index": 2
                          }
                        }
                      }
                    ]
                  },
                  {
                    "id": "custom.cellOptions",
                    "value": {
                      "type": "color-background"
                    }
                  }
                ]
              }
            ]
          }
        },
        {
          "type": "table",
          "id": 7,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "group by (cluster, name, condition, reason, node, resource, phase, pool, cause, ingresscontroller, operator) ((outrigger:fault{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\"} and timestamp(outrigger:fault{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\"}) \u003e time() - 2 * 60) or on (cluster, name, condition, reason) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=~\"Degraded\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=~\"Degraded\"}) \u003e time() - 2 * 60) == 1 or (outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=~\"Upgradeable|FailoverReady\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=~\"Upgradeable|FailoverReady\"}) \u003e time() - 2 * 60) == 0))",
              "format": "table",
              "instant": true,
              "legendFormat": "__auto",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Why",
          "description": "The reason and object behind each bad condition. An Unknown condition has no row here.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 12,
            "w": 12,
            "x": 12,
            "y": 4
          },
          "repeatDirection": "h",
          "transformations": [
            {
              "id": "organize",
              "options": {
                "excludeByName": {
                  "Time": true,
                  "Value": true
                },
                "indexByName": {
                  "cause": 8,
                  "cluster": 0,
                  "condition": 2,
                  "ingresscontroller": 9,
                  "name": 1,
                  "node": 4,
                  "operator": 10,
                  "phase": 6,
                  "pool": 7,
                  "reason": 3,
                  "resource": 5
                },
                "renameByName": {}
              }
            }
          ],
          "options": {
            "frameIndex": 0,
            "showHeader": true,
            "showTypeIcons": false,
            "footer": {
              "show": false,
              "reducer": []
            },
            "cellHeight": "sm"
          },
          "fieldConfig": {
            "defaults": {
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No known fault",
              "custom": {
                "align": "auto",
                "inspect": false,
                "filterable": true
              }
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byName",
                  "options": "cluster"
                },
                "properties": [
                  {
                    "id": "links",
                    "value": [
                      {
                        "title": "Pacemaker",
                        "url": "/d/outrigger-pacemaker?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      },
                      {
                        "title": "Pools and rollouts",
                        "url": "/d/outrigger-pools?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      },
                      {
                        "title": "Routers and remediation",
                        "url": "/d/outrigger-routers?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(cluster|name|condition|reason|node|resource|phase|pool|cause|ingresscontroller|operator)$/"
                },
                "properties": [
                  {
                    "id": "noValue",
                    "value": "-"
                  }
                ]
              }
            ]
          }
        },
        {
          "type": "table",
          "id": 8,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "group by (cluster, name) (label_replace(label_replace(label_replace(label_replace(label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"}[$__range]), \"name\", \"pacemaker\", \"collector\", \"pacemaker\"), \"name\", \"control-plane\", \"collector\", \"nodes\"), \"name\", \"machine-config\", \"collector\", \"pools\"), \"name\", \"ingress\", \"collector\", \"routers\"), \"name\", \"operators\", \"collector\", \"operators\") unless on (cluster, name) (outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}) \u003e time() - 2 * 60) or label_replace(label_replace(label_replace(label_replace(label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"}[$__range]), \"name\", \"pacemaker\", \"collector\", \"pacemaker\"), \"name\", \"control-plane\", \"collector\", \"nodes\"), \"name\", \"machine-config\", \"collector\", \"pools\"), \"name\", \"ingress\", \"collector\", \"routers\"), \"name\", \"operators\", \"collector\", \"operators\") unless on (cluster, name) (outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60) or label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pacemaker\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pacemaker\"}[$__range]), \"name\", \"pacemaker\", \"collector\", \"pacemaker\") unless on (cluster, name) (outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60))",
              "format": "table",
              "instant": true,
              "legendFormat": "__auto",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Unknown components",
          "description": "Components that have reported before and have no current condition: the collector fails, or the site is silent.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 0,
            "y": 16
          },
          "repeatDirection": "h",
          "transformations": [
            {
              "id": "organize",
              "options": {
                "excludeByName": {
                  "Time": true,
                  "Value": true
                },
                "indexByName": {
                  "cluster": 0,
                  "name": 1
                },
                "renameByName": {}
              }
            }
          ],
          "options": {
            "frameIndex": 0,
            "showHeader": true,
            "showTypeIcons": false,
            "footer": {
              "show": false,
              "reducer": []
            },
            "cellHeight": "sm"
          },
          "fieldConfig": {
            "defaults": {
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "None",
              "custom": {
                "align": "auto",
                "inspect": false,
                "filterable": true
              }
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byName",
                  "options": "cluster"
                },
                "properties": [
                  {
                    "id": "links",
                    "value": [
                      {
                        "title": "Pacemaker",
                        "url": "/d/outrigger-pacemaker?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      },
                      {
                        "title": "Pools and rollouts",
                        "url": "/d/outrigger-pools?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      },
                      {
                        "title": "Routers and remediation",
                        "url": "/d/outrigger-routers?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(cluster|name)$/"
                },
                "properties": [
                  {
                    "id": "noValue",
                    "value": "-"
                  }
                ]
              }
            ]
          }
        },
        {
          "type": "table",
          "id": 9,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "group by (cluster, alertname, severity) ((ALERTS{cluster=~\"$cluster\", alertname=~\"Outrigger.+\", alertname!=\"OutriggerHeartbeat\", alertstate=\"firing\"} and timestamp(ALERTS{cluster=~\"$cluster\", alertname=~\"Outrigger.+\", alertname!=\"OutriggerHeartbeat\", alertstate=\"firing\"}) \u003e time() - 2 * 60))",
              "format": "table",
              "instant": true,
              "legendFormat": "__auto",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Firing alerts",
          "description": "Outrigger's alerts that this data source holds.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 12,
            "y": 16
          },
          "repeatDirection": "h",
          "transformations": [
            {
              "id": "organize",
              "options": {
                "excludeByName": {
                  "Time": true,
                  "Value": true
                },
                "indexByName": {
                  "alertname": 1,
                  "cluster": 0,
                  "severity": 2
                },
                "renameByName": {}
              }
            }
          ],
          "options": {
            "frameIndex": 0,
            "showHeader": true,
            "showTypeIcons": false,
            "footer": {
              "show": false,
              "reducer": []
            },
            "cellHeight": "sm"
          },
          "fieldConfig": {
            "defaults": {
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "None",
              "custom": {
                "align": "auto",
                "inspect": false,
                "filterable": true
              }
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byName",
                  "options": "cluster"
                },
                "properties": [
                  {
                    "id": "links",
                    "value": [
                      {
                        "title": "Pacemaker",
                        "url": "/d/outrigger-pacemaker?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      },
                      {
                        "title": "Pools and rollouts",
                        "url": "/d/outrigger-pools?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      },
                      {
                        "title": "Routers and remediation",
                        "url": "/d/outrigger-routers?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(cluster|alertname|severity)$/"
                },
                "properties": [
                  {
                    "id": "noValue",
                    "value": "-"
                  }
                ]
              }
            ]
          }
        },
        {
          "type": "state-timeline",
          "id": 10,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "2 * group by (cluster) (max_over_time(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}[$__rate_interval]) == 1)\nor 1 * group by (cluster) (label_replace(label_replace(label_replace(label_replace(label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"}[$__range]), \"name\", \"pacemaker\", \"collector\", \"pacemaker\"), \"name\", \"control-plane\", \"collector\", \"nodes\"), \"name\", \"machine-config\", \"collector\", \"pools\"), \"name\", \"ingress\", \"collector\", \"routers\"), \"name\", \"operators\", \"collector\", \"operators\") unless on (cluster, name) max_over_time(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}[$__rate_interval]))\nor 0 * group by (cluster) (max_over_time(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}[$__rate_interval]))",
              "instant": false,
              "legendFormat": "{{cluster}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Degraded over time",
          "description": "Whether any component of the cluster was Degraded.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 12,
            "w": 12,
            "x": 0,
            "y": 24
          },
          "repeatDirection": "h",
          "options": {
            "showValue": "auto",
            "rowHeight": 0.9,
            "mergeValues": true,
            "alignValue": "left",
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            },
            "perPage": 20
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "No",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Unknown",
                      "color": "#8e8e8e",
                      "index": 1
                    },
                    "2": {
                      "text": "Yes",
                      "color": "red",
                      "index": 2
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "custom": {
                "lineWidth": 0,
                "fillOpacity": 70,
                "spanNulls": false
              }
            },
            "overrides": []
          }
        },
        {
          "type": "state-timeline",
          "id": 11,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "2 * group by (cluster) (min_over_time(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"}[$__rate_interval]) == 0)\nor 1 * group by (cluster) (label_replace(label_replace(label_replace(label_replace(label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"}[$__range]), \"name\", \"pacemaker\", \"collector\", \"pacemaker\"), \"name\", \"control-plane\", \"collector\", \"nodes\"), \"name\", \"machine-config\", \"collector\", \"pools\"), \"name\", \"ingress\", \"collector\", \"routers\"), \"name\", \"operators\", \"collector\", \"operators\") unless on (cluster, name) min_over_time(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"}[$__rate_interval]))\nor 0 * group by (cluster) (min_over_time(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"}[$__rate_interval]))",
              "instant": false,
              "legendFormat": "{{cluster}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Upgradeable over time",
          "description": "Whether every component of the cluster was Upgradeable.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 12,
            "w": 12,
            "x": 12,
            "y": 24
          },
          "repeatDirection": "h",
          "options": {
            "showValue": "auto",
            "rowHeight": 0.9,
            "mergeValues": true,
            "alignValue": "left",
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            },
            "perPage": 20
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Yes",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Unknown",
                      "color": "#8e8e8e",
                      "index": 1
                    },
                    "2": {
                      "text": "No",
                      "color": "orange",
                      "index": 2
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "custom": {
                "lineWidth": 0,
                "fillOpacity": 70,
                "spanNulls": false
              }
            },
            "overrides": []
          }
        }
      ],
      "templating": {
        "list": [
          {
            "type": "datasource",
            "name": "datasource",
            "label": "Data source",
            "skipUrlSync": false,
            "query": "prometheus",
            "multi": false,
            "allowCustomValue": true,
            "includeAll": false,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30
          },
          {
            "type": "query",
            "name": "cluster",
            "label": "Cluster",
            "skipUrlSync": false,
            "description": "Leave this at All where series have no cluster label.",
            "query": "label_values(outrigger:collector_seen, cluster)",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "current": {
              "text": "All",
              "value": "$__all"
            },
            "multi": true,
            "allowCustomValue": true,
            "refresh": 2,
            "sort": 1,
            "includeAll": true,
            "allValue": ".*",
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "definition": "label_values(outrigger:collector_seen, cluster)"
          }
        ]
      },
      "annotations": {},
      "links": [
        {
          "title": "Outrigger",
          "type": "dashboards",
          "icon": "",
          "tooltip": "",
          "tags": [
            "outrigger"
          ],
          "asDropdown": false,
          "targetBlank": false,
          "includeVars": true,
          "keepTime": true
        }
      ]
    }
---
# Source: outrigger/templates/dashboards.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: outrigger-dashboard-pacemaker
  namespace: "outrigger"
  labels:
    app.kubernetes.io/component: dashboards
    app.kubernetes.io/name: outrigger
    grafana_dashboard: "1"
data:
  # Grafana's sidecar writes every ConfigMap's keys into one directory.
  outrigger-pacemaker.json: |
    {
      "uid": "outrigger-pacemaker",
      "title": "Outrigger / Pacemaker",
      "description": "The forecast, nodes, resources, fencing, Corosync and SBD. An empty stretch of a timeline has no data.",
      "tags": [
        "outrigger"
      ],
      "timezone": "browser",
      "editable": true,
      "graphTooltip": 1,
      "time": {
        "from": "now-6h",
        "to": "now"
      },
      "fiscalYearStartMonth": 0,
      "refresh": "1m",
      "schemaVersion": 42,
      "panels": [
        {
          "type": "stat",
          "id": 1,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max(2 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster) (label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pacemaker\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pacemaker\"}[$__range]), \"name\", \"pacemaker\", \"collector\", \"pacemaker\") unless on (cluster, name) (outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60))\nor 0 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60)))",
              "instant": true,
              "legendFormat": "{{cluster}} ",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Can lose a node",
          "description": "The FailoverReady condition: whichever node fails, another can fence it, keeps quorum, and runs every service. It takes Pacemaker.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 4,
            "w": 8,
            "x": 0,
            "y": 0
          },
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Yes",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Unknown",
                      "color": "#8e8e8e",
                      "index": 1
                    },
                    "2": {
                      "text": "No",
                      "color": "red",
                      "index": 2
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No data"
            },
            "overrides": []
          }
        },
        {
          "type": "stat",
          "id": 2,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max(2 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}) \u003e time() - 2 * 60) == 1)\nor 1 * group by (cluster) (label_replace(label_replace(label_replace(label_replace(label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"}[$__range]), \"name\", \"pacemaker\", \"collector\", \"pacemaker\"), \"name\", \"control-plane\", \"collector\", \"nodes\"), \"name\", \"machine-config\", \"collector\", \"pools\"), \"name\", \"ingress\", \"collector\", \"routers\"), \"name\", \"operators\", \"collector\", \"operators\") unless on (cluster, name) (outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}) \u003e time() - 2 * 60))\nor 0 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}) \u003e time() - 2 * 60)))",
              "instant": true,
              "legendFormat": "{{cluster}} ",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Degraded",
          "description": "Whether any component's Degraded condition is True.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 4,
            "w": 8,
            "x": 8,
            "y": 0
          },
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "No",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Unknown",
                      "color": "#8e8e8e",
                      "index": 1
                    },
                    "2": {
                      "text": "Yes",
                      "color": "red",
                      "index": 2
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No data"
            },
            "overrides": []
          }
        },
        {
          "type": "stat",
          "id": 3,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max(2 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster) (label_replace(label_replace(label_replace(label_replace(label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"}[$__range]), \"name\", \"pacemaker\", \"collector\", \"pacemaker\"), \"name\", \"control-plane\", \"collector\", \"nodes\"), \"name\", \"machine-config\", \"collector\", \"pools\"), \"name\", \"ingress\", \"collector\", \"routers\"), \"name\", \"operators\", \"collector\", \"operators\") unless on (cluster, name) (outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60))\nor 0 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60)))",
              "instant": true,
              "legendFormat": "{{cluster}} ",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "May upgrade",
          "description": "Whether every component's Upgradeable condition is True.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 4,
            "w": 8,
            "x": 16,
            "y": 0
          },
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Yes",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Unknown",
                      "color": "#8e8e8e",
                      "index": 1
                    },
                    "2": {
                      "text": "No",
                      "color": "orange",
                      "index": 2
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No data"
            },
            "overrides": []
          }
        },
        {
          "type": "table",
          "id": 4,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "group by (cluster, name, condition, reason, node, resource, phase, pool, cause, ingresscontroller, operator) ((outrigger:fault{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\"} and timestamp(outrigger:fault{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\"}) \u003e time() - 2 * 60) or on (cluster, name, condition, reason) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=~\"Degraded\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=~\"Degraded\"}) \u003e time() - 2 * 60) == 1 or (outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=~\"Upgradeable|FailoverReady\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=~\"Upgradeable|FailoverReady\"}) \u003e time() - 2 * 60) == 0))",
              "format": "table",
              "instant": true,
              "legendFormat": "__auto",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Why",
          "description": "The reason and object behind each bad condition. An Unknown condition has no row here.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 6,
            "w": 24,
            "x": 0,
            "y": 4
          },
          "repeatDirection": "h",
          "transformations": [
            {
              "id": "organize",
              "options": {
                "excludeByName": {
                  "Time": true,
                  "Value": true
                },
                "indexByName": {
                  "cause": 8,
                  "cluster": 0,
                  "condition": 2,
                  "ingresscontroller": 9,
                  "name": 1,
                  "node": 4,
                  "operator": 10,
                  "phase": 6,
                  "pool": 7,
                  "reason": 3,
                  "resource": 5
                },
                "renameByName": {}
              }
            }
          ],
          "options": {
            "frameIndex": 0,
            "showHeader": true,
            "showTypeIcons": false,
            "footer": {
              "show": false,
              "reducer": []
            },
            "cellHeight": "sm"
          },
          "fieldConfig": {
            "defaults": {
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No known fault",
              "custom": {
                "align": "auto",
                "inspect": false,
                "filterable": true
              }
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byName",
                  "options": "cluster"
                },
                "properties": [
                  {
                    "id": "links",
                    "value": [
                      {
                        "title": "Pacemaker",
                        "url": "/d/outrigger-pacemaker?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      },
                      {
                        "title": "Pools and rollouts",
                        "url": "/d/outrigger-pools?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      },
                      {
                        "title": "Routers and remediation",
                        "url": "/d/outrigger-routers?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(cluster|name|condition|reason|node|resource|phase|pool|cause|ingresscontroller|operator)$/"
                },
                "properties": [
                  {
                    "id": "noValue",
                    "value": "-"
                  }
                ]
              }
            ]
          }
        },
        {
          "type": "state-timeline",
          "id": 5,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "2 * group by (cluster) (min_over_time(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"}[$__rate_interval]) == 0)\nor 1 * group by (cluster) (label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pacemaker\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pacemaker\"}[$__range]), \"name\", \"pacemaker\", \"collector\", \"pacemaker\") unless on (cluster, name) min_over_time(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"}[$__rate_interval]))\nor 0 * group by (cluster) (min_over_time(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"}[$__rate_interval]))",
              "instant": false,
              "legendFormat": "{{cluster}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Could lose a node",
          "description": "The FailoverReady condition over time.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 5,
            "w": 24,
            "x": 0,
            "y": 10
          },
          "repeatDirection": "h",
          "options": {
            "showValue": "auto",
            "rowHeight": 0.9,
            "mergeValues": true,
            "alignValue": "left",
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            },
            "perPage": 20
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Yes",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Unknown",
                      "color": "#8e8e8e",
                      "index": 1
                    },
                    "2": {
                      "text": "No",
                      "color": "red",
                      "index": 2
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "custom": {
                "lineWidth": 0,
                "fillOpacity": 70,
                "spanNulls": false
              }
            },
            "overrides": []
          }
        },
        {
          "type": "table",
          "id": 6,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "group by (cluster, node, resource, role, outcome, survivor, cause, object) ((label_replace((outrigger_pacemaker_forecast_stop_cause{cluster=~\"$cluster\"} and timestamp(outrigger_pacemaker_forecast_stop_cause{cluster=~\"$cluster\"}) \u003e time() - 2 * 60), \"outcome\", \"STOPS\", \"\", \"\") or on (cluster, node, resource, role) label_replace((outrigger_pacemaker_forecast_resource_stops{cluster=~\"$cluster\"} and timestamp(outrigger_pacemaker_forecast_resource_stops{cluster=~\"$cluster\"}) \u003e time() - 2 * 60), \"outcome\", \"STOPS\", \"\", \"\")) or label_replace((outrigger_pacemaker_forecast_resource_excused{cluster=~\"$cluster\"} and timestamp(outrigger_pacemaker_forecast_resource_excused{cluster=~\"$cluster\"}) \u003e time() - 2 * 60), \"outcome\", \"stops, as expected\", \"\", \"\") or label_replace((outrigger_pacemaker_forecast_resource_moves{cluster=~\"$cluster\"} and timestamp(outrigger_pacemaker_forecast_resource_moves{cluster=~\"$cluster\"}) \u003e time() - 2 * 60), \"outcome\", \"moves\", \"\", \"\"))",
              "format": "table",
              "instant": true,
              "legendFormat": "__auto",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "If this node fails",
          "description": "What Pacemaker's scheduler would do.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 24,
            "x": 0,
            "y": 15
          },
          "repeatDirection": "h",
          "transformations": [
            {
              "id": "organize",
              "options": {
                "excludeByName": {
                  "Time": true,
                  "Value": true
                },
                "indexByName": {
                  "cause": 6,
                  "cluster": 0,
                  "node": 1,
                  "object": 7,
                  "outcome": 4,
                  "resource": 2,
                  "role": 3,
                  "survivor": 5
                },
                "renameByName": {}
              }
            }
          ],
          "options": {
            "frameIndex": 0,
            "showHeader": true,
            "showTypeIcons": false,
            "footer": {
              "show": false,
              "reducer": []
            },
            "cellHeight": "sm"
          },
          "fieldConfig": {
            "defaults": {
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "Nothing would move or stop, or there is no forecast",
              "custom": {
                "align": "auto",
                "inspect": false,
                "filterable": true
              }
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byName",
                  "options": "cluster"
                },
                "properties": [
                  {
                    "id": "links",
                    "value": [
                      {
                        "title": "Pacemaker",
                        "url": "/d/outrigger-pacemaker?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      },
                      {
                        "title": "Pools and rollouts",
                        "url": "/d/outrigger-pools?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      },
                      {
                        "title": "Routers and remediation",
                        "url": "/d/outrigger-routers?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(cluster|node|resource|role|outcome|survivor|cause|object)$/"
                },
                "properties": [
                  {
                    "id": "noValue",
                    "value": "-"
                  }
                ]
              }
            ]
          }
        },
        {
          "type": "state-timeline",
          "id": 7,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "1 * group by (cluster, instance) (max_over_time(outrigger_pacemaker_forecast_success{cluster=~\"$cluster\"}[$__rate_interval]) == 0)\nor 0 * group by (cluster, instance) (max_over_time(outrigger_pacemaker_forecast_success{cluster=~\"$cluster\"}[$__rate_interval]) == 1)",
              "instant": false,
              "legendFormat": "{{cluster}} {{instance}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Forecast",
          "description": "Whether each node's exporter had a forecast for the current state.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 0,
            "y": 23
          },
          "repeatDirection": "h",
          "options": {
            "showValue": "auto",
            "rowHeight": 0.9,
            "mergeValues": true,
            "alignValue": "left",
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            },
            "perPage": 20
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Current",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "None for a while",
                      "color": "orange",
                      "index": 1
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "custom": {
                "lineWidth": 0,
                "fillOpacity": 70,
                "spanNulls": false
              }
            },
            "overrides": []
          }
        },
        {
          "type": "state-timeline",
          "id": 8,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "2 * group by (cluster, node) (max_over_time(outrigger_pacemaker_node_health{cluster=~\"$cluster\", health=\"red\"}[$__rate_interval]) == 1 and on (cluster, instance) max_over_time(outrigger:collector_view{cluster=~\"$cluster\", collector=\"pacemaker\"}[$__rate_interval]))\nor 1 * group by (cluster, node) (max_over_time(outrigger_pacemaker_node_health{cluster=~\"$cluster\", health=\"yellow\"}[$__rate_interval]) == 1 and on (cluster, instance) max_over_time(outrigger:collector_view{cluster=~\"$cluster\", collector=\"pacemaker\"}[$__rate_interval]))\nor 0 * group by (cluster, node) (max_over_time(outrigger_pacemaker_node_health{cluster=~\"$cluster\", health=\"green\"}[$__rate_interval]) == 1 and on (cluster, instance) max_over_time(outrigger:collector_view{cluster=~\"$cluster\", collector=\"pacemaker\"}[$__rate_interval]))",
              "instant": false,
              "legendFormat": "{{cluster}} {{node}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Node health",
          "description": "What the health attributes make of each node. With no node-health-strategy it is always green.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 12,
            "y": 23
          },
          "repeatDirection": "h",
          "options": {
            "showValue": "auto",
            "rowHeight": 0.9,
            "mergeValues": true,
            "alignValue": "left",
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            },
            "perPage": 20
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Green",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Yellow",
                      "color": "yellow",
                      "index": 1
                    },
                    "2": {
                      "text": "Red",
                      "color": "red",
                      "index": 2
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "custom": {
                "lineWidth": 0,
                "fillOpacity": 70,
                "spanNulls": false
              }
            },
            "overrides": []
          }
        },
        {
          "type": "state-timeline",
          "id": 9,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "5 * group by (cluster, node) (max_over_time(outrigger_pacemaker_node_status{cluster=~\"$cluster\", status=\"unclean\"}[$__rate_interval]) == 1 and on (cluster, instance) max_over_time(outrigger:collector_view{cluster=~\"$cluster\", collector=\"pacemaker\"}[$__rate_interval]))\nor 4 * group by (cluster, node) (max_over_time(outrigger_pacemaker_node_status{cluster=~\"$cluster\", status=\"pending\"}[$__rate_interval]) == 1 and on (cluster, instance) max_over_time(outrigger:collector_view{cluster=~\"$cluster\", collector=\"pacemaker\"}[$__rate_interval]))\nor 3 * group by (cluster, node) (min_over_time(outrigger_pacemaker_node_status{cluster=~\"$cluster\", status=\"online\"}[$__rate_interval]) == 0 and on (cluster, instance) max_over_time(outrigger:collector_view{cluster=~\"$cluster\", collector=\"pacemaker\"}[$__rate_interval]))\nor 2 * group by (cluster, node) (max_over_time(outrigger_pacemaker_node_status{cluster=~\"$cluster\", status=\"maintenance\"}[$__rate_interval]) == 1 and on (cluster, instance) max_over_time(outrigger:collector_view{cluster=~\"$cluster\", collector=\"pacemaker\"}[$__rate_interval]))\nor 1 * group by (cluster, node) (max_over_time(outrigger_pacemaker_node_status{cluster=~\"$cluster\", status=\"standby\"}[$__rate_interval]) == 1 and on (cluster, instance) max_over_time(outrigger:collector_view{cluster=~\"$cluster\", collector=\"pacemaker\"}[$__rate_interval]))\nor 0 * group by (cluster, node) (max_over_time(outrigger_pacemaker_node_status{cluster=~\"$cluster\", status=\"online\"}[$__rate_interval]) == 1 and on (cluster, instance) max_over_time(outrigger:collector_view{cluster=~\"$cluster\", collector=\"pacemaker\"}[$__rate_interval]))",
              "instant": false,
              "legendFormat": "{{cluster}} {{node}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Nodes",
          "description": "The worst that any trusted view says of each node.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 0,
            "y": 31
          },
          "repeatDirection": "h",
          "options": {
            "showValue": "auto",
            "rowHeight": 0.9,
            "mergeValues": true,
            "alignValue": "left",
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            },
            "perPage": 20
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Online",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Standby",
                      "color": "yellow",
                      "index": 1
                    },
                    "2": {
                      "text": "Maintenance",
                      "color": "blue",
                      "index": 2
                    },
                    "3": {
                      "text": "Offline",
                      "color": "orange",
                      "index": 3
                    },
                    "4": {
                      "text": "Pending",
                      "color": "purple",
                      "index": 4
                    },
                    "5": {
                      "text": "Unclean",
                      "color": "red",
                      "index": 5
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "custom": {
                "lineWidth": 0,
                "fillOpacity": 70,
                "spanNulls": false
              }
            },
            "overrides": []
          }
        },
        {
          "type": "state-timeline",
          "id": 10,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "3 * group by (cluster) (min_over_time(outrigger_pacemaker_quorate{cluster=~\"$cluster\"}[$__rate_interval]) == 0 and on (cluster, instance) max_over_time(outrigger:collector_view{cluster=~\"$cluster\", collector=\"pacemaker\"}[$__rate_interval]))\nor 2 * group by (cluster) (min_over_time(outrigger_pacemaker_option_enabled{cluster=~\"$cluster\", option=\"fencing\"}[$__rate_interval]) == 0 and on (cluster, instance) max_over_time(outrigger:collector_view{cluster=~\"$cluster\", collector=\"pacemaker\"}[$__rate_interval]))\nor 1 * group by (cluster) (max_over_time(outrigger_pacemaker_option_enabled{cluster=~\"$cluster\", option=\"maintenance_mode\"}[$__rate_interval]) == 1 and on (cluster, instance) max_over_time(outrigger:collector_view{cluster=~\"$cluster\", collector=\"pacemaker\"}[$__rate_interval]))\nor 0 * group by (cluster) (min_over_time(outrigger_pacemaker_quorate{cluster=~\"$cluster\"}[$__rate_interval]) == 1 and on (cluster, instance) max_over_time(outrigger:collector_view{cluster=~\"$cluster\", collector=\"pacemaker\"}[$__rate_interval]))",
              "instant": false,
              "legendFormat": "{{cluster}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Cluster",
          "description": "Quorum, and the options that keep Pacemaker from recovering.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 12,
            "y": 31
          },
          "repeatDirection": "h",
          "options": {
            "showValue": "auto",
            "rowHeight": 0.9,
            "mergeValues": true,
            "alignValue": "left",
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            },
            "perPage": 20
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Quorate",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Maintenance mode",
                      "color": "blue",
                      "index": 1
                    },
                    "2": {
                      "text": "Fencing disabled",
                      "color": "orange",
                      "index": 2
                    },
                    "3": {
                      "text": "No quorum",
                      "color": "red",
                      "index": 3
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "custom": {
                "lineWidth": 0,
                "fillOpacity": 70,
                "spanNulls": false
              }
            },
            "overrides": []
          }
        },
        {
          "type": "state-timeline",
          "id": 11,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "4 * group by (cluster, resource) (max_over_time(outrigger_pacemaker_resource_instances{cluster=~\"$cluster\", state=\"failed\"}[$__rate_interval]) \u003e 0 and on (cluster, instance) max_over_time(outrigger:collector_view{cluster=~\"$cluster\", collector=\"pacemaker\"}[$__rate_interval]))\nor 3 * group by (cluster, resource) (max_over_time(outrigger_pacemaker_resource_instances{cluster=~\"$cluster\", state=\"lost\"}[$__rate_interval]) \u003e 0 and on (cluster, instance) max_over_time(outrigger:collector_view{cluster=~\"$cluster\", collector=\"pacemaker\"}[$__rate_interval]))\nor 2 * group by (cluster, resource) (max_over_time(outrigger_pacemaker_resource_instances{cluster=~\"$cluster\", state=\"stopped\"}[$__rate_interval]) \u003e 0 and on (cluster, instance) max_over_time(outrigger:collector_view{cluster=~\"$cluster\", collector=\"pacemaker\"}[$__rate_interval]))\nor 1 * group by (cluster, resource) (max_over_time(outrigger_pacemaker_resource_instances{cluster=~\"$cluster\", state=\"starting\"}[$__rate_interval]) \u003e 0 and on (cluster, instance) max_over_time(outrigger:collector_view{cluster=~\"$cluster\", collector=\"pacemaker\"}[$__rate_interval]))\nor 0 * group by (cluster, resource) (max_over_time(outrigger_pacemaker_resource_instances{cluster=~\"$cluster\", state=\"running\"}[$__rate_interval]) \u003e 0 and on (cluster, instance) max_over_time(outrigger:collector_view{cluster=~\"$cluster\", collector=\"pacemaker\"}[$__rate_interval]))",
              "instant": false,
              "legendFormat": "{{cluster}} {{resource}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Resources",
          "description": "The worst state among each resource's instances. Lost means that its node died.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 0,
            "y": 39
          },
          "repeatDirection": "h",
          "options": {
            "showValue": "auto",
            "rowHeight": 0.9,
            "mergeValues": true,
            "alignValue": "left",
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            },
            "perPage": 20
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Running",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Starting",
                      "color": "blue",
                      "index": 1
                    },
                    "2": {
                      "text": "Stopped",
                      "color": "yellow",
                      "index": 2
                    },
                    "3": {
                      "text": "Lost",
                      "color": "orange",
                      "index": 3
                    },
                    "4": {
                      "text": "Failed",
                      "color": "red",
                      "index": 4
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "custom": {
                "lineWidth": 0,
                "fillOpacity": 70,
                "spanNulls": false
              }
            },
            "overrides": []
          }
        },
        {
          "type": "state-timeline",
          "id": 12,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "1 * group by (cluster, resource, node) (min_over_time(outrigger_pacemaker_resource_running{cluster=~\"$cluster\"}[$__rate_interval]) == 0 and on (cluster, instance) max_over_time(outrigger:collector_view{cluster=~\"$cluster\", collector=\"pacemaker\"}[$__rate_interval]))\nor 0 * group by (cluster, resource, node) (min_over_time(outrigger_pacemaker_resource_running{cluster=~\"$cluster\"}[$__rate_interval]) \u003e 0 and on (cluster, instance) max_over_time(outrigger:collector_view{cluster=~\"$cluster\", collector=\"pacemaker\"}[$__rate_interval]))",
              "instant": false,
              "legendFormat": "{{cluster}} {{resource}} {{node}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Where resources run",
          "description": "Only the two-node profile's kubelet and etcd are shown where they do not run.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 12,
            "y": 39
          },
          "repeatDirection": "h",
          "options": {
            "showValue": "auto",
            "rowHeight": 0.9,
            "mergeValues": true,
            "alignValue": "left",
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            },
            "perPage": 20
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Running",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Not running",
                      "color": "red",
                      "index": 1
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "custom": {
                "lineWidth": 0,
                "fillOpacity": 70,
                "spanNulls": false
              }
            },
            "overrides": []
          }
        },
        {
          "type": "state-timeline",
          "id": 13,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "2 * group by (cluster, node) (min_over_time(outrigger_pacemaker_fence_devices_healthy{cluster=~\"$cluster\"}[$__rate_interval]) == 0 and on (cluster, instance) max_over_time(outrigger:collector_view{cluster=~\"$cluster\", collector=\"pacemaker\"}[$__rate_interval]))\nor 1 * group by (cluster, node) (min_over_time(outrigger_pacemaker_fence_devices_healthy{cluster=~\"$cluster\"}[$__rate_interval]) \u003c min_over_time(outrigger_pacemaker_fence_devices{cluster=~\"$cluster\"}[$__rate_interval]) and on (cluster, instance) max_over_time(outrigger:collector_view{cluster=~\"$cluster\", collector=\"pacemaker\"}[$__rate_interval]))\nor 0 * group by (cluster, node) (min_over_time(outrigger_pacemaker_fence_devices_healthy{cluster=~\"$cluster\"}[$__rate_interval]) and on (cluster, instance) max_over_time(outrigger:collector_view{cluster=~\"$cluster\", collector=\"pacemaker\"}[$__rate_interval]))",
              "instant": false,
              "legendFormat": "{{cluster}} {{node}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Fence devices",
          "description": "The devices that are known to be able to fence each member.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 0,
            "y": 47
          },
          "repeatDirection": "h",
          "options": {
            "showValue": "auto",
            "rowHeight": 0.9,
            "mergeValues": true,
            "alignValue": "left",
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            },
            "perPage": 20
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "All healthy",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Some unhealthy",
                      "color": "orange",
                      "index": 1
                    },
                    "2": {
                      "text": "None known to work",
                      "color": "red",
                      "index": 2
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "custom": {
                "lineWidth": 0,
                "fillOpacity": 70,
                "spanNulls": false
              }
            },
            "overrides": []
          }
        },
        {
          "type": "state-timeline",
          "id": 14,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "2 * group by (cluster, target) (max_over_time(outrigger_pacemaker_last_fence_timestamp_seconds{cluster=~\"$cluster\", status=\"failed\"}[$__rate_interval]) \u003e time() - 2 * 60 - $__interval_ms / 1000)\nor 1 * group by (cluster, target) (max_over_time(outrigger_pacemaker_last_fence_timestamp_seconds{cluster=~\"$cluster\", status=\"success\"}[$__rate_interval]) \u003e time() - 2 * 60 - $__interval_ms / 1000)\nor 0 * group by (cluster, target) (max_over_time(outrigger_pacemaker_fence_events{cluster=~\"$cluster\", status=\"pending\"}[$__rate_interval]) \u003e 0)",
              "instant": false,
              "legendFormat": "{{cluster}} {{target}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Fencings",
          "description": "A finished fencing is drawn for about two minutes.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 12,
            "y": 47
          },
          "repeatDirection": "h",
          "options": {
            "showValue": "auto",
            "rowHeight": 0.9,
            "mergeValues": true,
            "alignValue": "left",
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            },
            "perPage": 20
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Pending",
                      "color": "yellow",
                      "index": 0
                    },
                    "1": {
                      "text": "Fenced",
                      "color": "orange",
                      "index": 1
                    },
                    "2": {
                      "text": "Fencing failed",
                      "color": "red",
                      "index": 2
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No fencing",
              "custom": {
                "lineWidth": 0,
                "fillOpacity": 70,
                "spanNulls": false
              }
            },
            "overrides": []
          }
        },
        {
          "type": "state-timeline",
          "id": 15,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "1 * group by (cluster, resource, node) (max_over_time(outrigger:pacemaker_failure_limit_reached{cluster=~\"$cluster\"}[$__rate_interval]))\nor 0 * group by (cluster, resource, node) (max_over_time(outrigger_pacemaker_resource_fail_count{cluster=~\"$cluster\"}[$__rate_interval]))",
              "instant": false,
              "legendFormat": "{{cluster}} {{resource}} {{node}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Failures",
          "description": "Resources with a fail count. At its limit, a resource is barred from the node until it is cleaned up.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 0,
            "y": 55
          },
          "repeatDirection": "h",
          "options": {
            "showValue": "auto",
            "rowHeight": 0.9,
            "mergeValues": true,
            "alignValue": "left",
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            },
            "perPage": 20
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Has failed",
                      "color": "yellow",
                      "index": 0
                    },
                    "1": {
                      "text": "Limit reached",
                      "color": "red",
                      "index": 1
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No failures",
              "custom": {
                "lineWidth": 0,
                "fillOpacity": 70,
                "spanNulls": false
              }
            },
            "overrides": []
          }
        },
        {
          "type": "state-timeline",
          "id": 16,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "1 * group by (cluster, instance) (min_over_time(outrigger_collector_success{cluster=~\"$cluster\", collector=\"pacemaker\"}[$__rate_interval]) == 0)\nor 0 * group by (cluster, instance) (min_over_time(outrigger_collector_success{cluster=~\"$cluster\", collector=\"pacemaker\"}[$__rate_interval]) == 1)",
              "instant": false,
              "legendFormat": "{{cluster}} {{instance}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Exporters",
          "description": "Whether each node's exporter could read Pacemaker.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 12,
            "y": 55
          },
          "repeatDirection": "h",
          "options": {
            "showValue": "auto",
            "rowHeight": 0.9,
            "mergeValues": true,
            "alignValue": "left",
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            },
            "perPage": 20
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Reading",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Failing",
                      "color": "red",
                      "index": 1
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "custom": {
                "lineWidth": 0,
                "fillOpacity": 70,
                "spanNulls": false
              }
            },
            "overrides": []
          }
        },
        {
          "type": "table",
          "id": 17,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max by (cluster, resource, node) (clamp_max((outrigger_pacemaker_resource_fail_count{cluster=~\"$cluster\"} and timestamp(outrigger_pacemaker_resource_fail_count{cluster=~\"$cluster\"}) \u003e time() - 2 * 60), 1000000))",
              "format": "table",
              "instant": true,
              "legendFormat": "__auto",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Fail counts",
          "description": "Failures since the last clean-up.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 0,
            "y": 63
          },
          "repeatDirection": "h",
          "transformations": [
            {
              "id": "organize",
              "options": {
                "excludeByName": {
                  "Time": true
                },
                "indexByName": {
                  "Value": 3,
                  "cluster": 0,
                  "node": 2,
                  "resource": 1
                },
                "renameByName": {
                  "Value": "Failures"
                }
              }
            }
          ],
          "options": {
            "frameIndex": 0,
            "showHeader": true,
            "showTypeIcons": false,
            "footer": {
              "show": false,
              "reducer": []
            },
            "cellHeight": "sm"
          },
          "fieldConfig": {
            "defaults": {
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No failures",
              "custom": {
                "align": "auto",
                "inspect": false,
                "filterable": true
              }
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byName",
                  "options": "cluster"
                },
                "properties": [
                  {
                    "id": "links",
                    "value": [
                      {
                        "title": "Pacemaker",
                        "url": "/d/outrigger-pacemaker?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      },
                      {
                        "title": "Pools and rollouts",
                        "url": "/d/outrigger-pools?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      },
                      {
                        "title": "Routers and remediation",
                        "url": "/d/outrigger-routers?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(cluster|resource|node)$/"
                },
                "properties": [
                  {
                    "id": "noValue",
                    "value": "-"
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Failures"
                },
                "properties": [
                  {
                    "id": "unit",
                    "value": "none"
                  },
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "value",
                        "options": {
                          "1000000": {
                            "text": "INFINITY"
                          }
                        }
                      }
                    ]
                  }
                ]
              }
            ]
          }
        },
        {
          "type": "table",
          "id": 18,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max by (cluster, target, status) (1000 * (outrigger_pacemaker_last_fence_timestamp_seconds{cluster=~\"$cluster\"} and timestamp(outrigger_pacemaker_last_fence_timestamp_seconds{cluster=~\"$cluster\"}) \u003e time() - 2 * 60))",
              "format": "table",
              "instant": true,
              "legendFormat": "__auto",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Last fencings",
          "description": "The newest fencing of each node that Pacemaker still lists.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 12,
            "y": 63
          },
          "repeatDirection": "h",
          "transformations": [
            {
              "id": "organize",
              "options": {
                "excludeByName": {
                  "Time": true
                },
                "indexByName": {
                  "Value": 3,
                  "cluster": 0,
                  "status": 2,
                  "target": 1
                },
                "renameByName": {
                  "Value": "When"
                }
              }
            }
          ],
          "options": {
            "frameIndex": 0,
            "showHeader": true,
            "showTypeIcons": false,
            "footer": {
              "show": false,
              "reducer": []
            },
            "cellHeight": "sm"
          },
          "fieldConfig": {
            "defaults": {
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No fencing",
              "custom": {
                "align": "auto",
                "inspect": false,
                "filterable": true
              }
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byName",
                  "options": "cluster"
                },
                "properties": [
                  {
                    "id": "links",
                    "value": [
                      {
                        "title": "Pacemaker",
                        "url": "/d/outrigger-pacemaker?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      },
                      {
                        "title": "Pools and rollouts",
                        "url": "/d/outrigger-pools?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      },
                      {
                        "title": "Routers and remediation",
                        "url": "/d/outrigger-routers?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(cluster|target|status)$/"
                },
                "properties": [
                  {
                    "id": "noValue",
                    "value": "-"
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "When"
                },
                "properties": [
                  {
                    "id": "unit",
                    "value": "dateTimeAsIso"
                  }
                ]
              }
            ]
          }
        },
        {
          "type": "state-timeline",
          "id": 19,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "2 * group by (cluster, instance, node, link) (min_over_time(outrigger_corosync_link_connected{cluster=~\"$cluster\"}[$__rate_interval]) == 0)\nor 1 * group by (cluster, instance, node, link) (increase(outrigger_corosync_link_downs_total{cluster=~\"$cluster\"}[$__rate_interval]) \u003e 0)\nor 0 * group by (cluster, instance, node, link) (min_over_time(outrigger_corosync_link_connected{cluster=~\"$cluster\"}[$__rate_interval]) == 1)",
              "instant": false,
              "legendFormat": "{{cluster}} {{instance}} {{node}} {{link}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Corosync links",
          "description": "Each link from an exporter's node to a peer.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 0,
            "y": 71
          },
          "repeatDirection": "h",
          "options": {
            "showValue": "auto",
            "rowHeight": 0.9,
            "mergeValues": true,
            "alignValue": "left",
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            },
            "perPage": 20
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Up",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Went down briefly",
                      "color": "orange",
                      "index": 1
                    },
                    "2": {
                      "text": "Down",
                      "color": "red",
                      "index": 2
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No Corosync links are read",
              "custom": {
                "lineWidth": 0,
                "fillOpacity": 70,
                "spanNulls": false
              }
            },
            "overrides": []
          }
        },
        {
          "type": "timeseries",
          "id": 20,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max by (cluster, node, link) ((outrigger_corosync_link_latency_seconds{cluster=~\"$cluster\"} and timestamp(outrigger_corosync_link_latency_seconds{cluster=~\"$cluster\"}) \u003e time() - 2 * 60))",
              "instant": false,
              "legendFormat": "{{cluster}} {{node}} {{link}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Link latency",
          "description": "The average that Corosync measures on each link that is up.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 12,
            "y": 71
          },
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            }
          },
          "fieldConfig": {
            "defaults": {
              "unit": "s",
              "min": 0,
              "custom": {
                "lineInterpolation": "stepAfter"
              }
            },
            "overrides": []
          }
        },
        {
          "type": "timeseries",
          "id": 21,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max by (cluster, type) ((outrigger_corosync_votes{cluster=~\"$cluster\"} and timestamp(outrigger_corosync_votes{cluster=~\"$cluster\"}) \u003e time() - 2 * 60))",
              "instant": false,
              "legendFormat": "{{cluster}} {{type}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Votes",
          "description": "Quorum holds while the total is at least what is needed.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 0,
            "y": 79
          },
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            }
          },
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "min": 0,
              "custom": {
                "lineInterpolation": "stepAfter"
              }
            },
            "overrides": []
          }
        },
        {
          "type": "state-timeline",
          "id": 22,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "2 * group by (cluster, instance) (min_over_time(outrigger_corosync_quorum_device_status{cluster=~\"$cluster\", status=\"alive\"}[$__rate_interval]) == 0)\nor 1 * group by (cluster, instance) (min_over_time(outrigger_corosync_quorum_device_status{cluster=~\"$cluster\", status=\"voting\"}[$__rate_interval]) == 0)\nor 0 * group by (cluster, instance) (min_over_time(outrigger_corosync_quorum_device_status{cluster=~\"$cluster\", status=\"voting\"}[$__rate_interval]) == 1)",
              "instant": false,
              "legendFormat": "{{cluster}} {{instance}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Quorum device",
          "description": "Whether each exporter's node has the device's vote.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 12,
            "y": 79
          },
          "repeatDirection": "h",
          "options": {
            "showValue": "auto",
            "rowHeight": 0.9,
            "mergeValues": true,
            "alignValue": "left",
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            },
            "perPage": 20
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Voting",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "No vote",
                      "color": "red",
                      "index": 1
                    },
                    "2": {
                      "text": "Not running here",
                      "color": "purple",
                      "index": 2
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No quorum device",
              "custom": {
                "lineWidth": 0,
                "fillOpacity": 70,
                "spanNulls": false
              }
            },
            "overrides": []
          }
        },
        {
          "type": "state-timeline",
          "id": 23,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "2 * group by (cluster, instance, device) (min_over_time(outrigger_sbd_device_readable{cluster=~\"$cluster\"}[$__rate_interval]) == 0)\nor 1 * group by (cluster, instance, device) (max_over_time(outrigger_sbd_slot_message{cluster=~\"$cluster\"}[$__rate_interval]))\nor 0 * group by (cluster, instance, device) (min_over_time(outrigger_sbd_device_readable{cluster=~\"$cluster\"}[$__rate_interval]) == 1)",
              "instant": false,
              "legendFormat": "{{cluster}} {{instance}} {{device}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "SBD devices",
          "description": "Whether each exporter's node can read each device. Fencing needs more than half of them.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 0,
            "y": 87
          },
          "repeatDirection": "h",
          "options": {
            "showValue": "auto",
            "rowHeight": 0.9,
            "mergeValues": true,
            "alignValue": "left",
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            },
            "perPage": 20
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Readable",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Message waiting",
                      "color": "orange",
                      "index": 1
                    },
                    "2": {
                      "text": "Unreadable",
                      "color": "red",
                      "index": 2
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No SBD device",
              "custom": {
                "lineWidth": 0,
                "fillOpacity": 70,
                "spanNulls": false
              }
            },
            "overrides": []
          }
        },
        {
          "type": "table",
          "id": 24,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max by (cluster, device, type) ((outrigger_sbd_device_timeout_seconds{cluster=~\"$cluster\"} and timestamp(outrigger_sbd_device_timeout_seconds{cluster=~\"$cluster\"}) \u003e time() - 2 * 60))",
              "format": "table",
              "instant": true,
              "legendFormat": "__auto",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "SBD timeouts",
          "description": "The timeouts in each device's header.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 12,
            "y": 87
          },
          "repeatDirection": "h",
          "transformations": [
            {
              "id": "organize",
              "options": {
                "excludeByName": {
                  "Time": true
                },
                "indexByName": {
                  "Value": 3,
                  "cluster": 0,
                  "device": 1,
                  "type": 2
                },
                "renameByName": {
                  "Value": "Timeout"
                }
              }
            }
          ],
          "options": {
            "frameIndex": 0,
            "showHeader": true,
            "showTypeIcons": false,
            "footer": {
              "show": false,
              "reducer": []
            },
            "cellHeight": "sm"
          },
          "fieldConfig": {
            "defaults": {
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No SBD device",
              "custom": {
                "align": "auto",
                "inspect": false,
                "filterable": true
              }
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byName",
                  "options": "cluster"
                },
                "properties": [
                  {
                    "id": "links",
                    "value": [
                      {
                        "title": "Pacemaker",
                        "url": "/d/outrigger-pacemaker?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      },
                      {
                        "title": "Pools and rollouts",
                        "url": "/d/outrigger-pools?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      },
                      {
                        "title": "Routers and remediation",
                        "url": "/d/outrigger-routers?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(cluster|device|type)$/"
                },
                "properties": [
                  {
                    "id": "noValue",
                    "value": "-"
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Timeout"
                },
                "properties": [
                  {
                    "id": "unit",
                    "value": "s"
                  }
                ]
              }
            ]
          }
        }
      ],
      "templating": {
        "list": [
          {
            "type": "datasource",
            "name": "datasource",
            "label": "Data source",
            "skipUrlSync": false,
            "query": "prometheus",
            "multi": false,
            "allowCustomValue": true,
            "includeAll": false,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30
          },
          {
            "type": "query",
            "name": "cluster",
            "label": "Cluster",
            "skipUrlSync": false,
            "description": "Leave this at All where series have no cluster label.",
            "query": "label_values(outrigger:collector_seen, cluster)",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "current": {
              "text": "All",
              "value": "$__all"
            },
            "multi": true,
            "allowCustomValue": true,
            "refresh": 2,
            "sort": 1,
            "includeAll": true,
            "allValue": ".*",
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "definition": "label_values(outrigger:collector_seen, cluster)"
          }
        ]
      },
      "annotations": {},
      "links": [
        {
          "title": "Outrigger",
          "type": "dashboards",
          "icon": "",
          "tooltip": "",
          "tags": [
            "outrigger"
          ],
          "asDropdown": false,
          "targetBlank": false,
          "includeVars": true,
          "keepTime": true
        }
      ]
    }
---
# Source: outrigger/templates/dashboards.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: outrigger-dashboard-pools
  namespace: "outrigger"
  labels:
    app.kubernetes.io/component: dashboards
    app.kubernetes.io/name: outrigger
    grafana_dashboard: "1"
data:
  # Grafana's sidecar writes every ConfigMap's keys into one directory.
  outrigger-pools.json: |
    {
      "uid": "outrigger-pools",
      "title": "Outrigger / Pools and rollouts",
      "description": "What each machine config pool is really doing, and the nodes behind it.",
      "tags": [
        "outrigger"
      ],
      "timezone": "browser",
      "editable": true,
      "graphTooltip": 1,
      "time": {
        "from": "now-6h",
        "to": "now"
      },
      "fiscalYearStartMonth": 0,
      "refresh": "1m",
      "schemaVersion": 42,
      "panels": [
        {
          "type": "stat",
          "id": 1,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max(2 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster) (label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pacemaker\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pacemaker\"}[$__range]), \"name\", \"pacemaker\", \"collector\", \"pacemaker\") unless on (cluster, name) (outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60))\nor 0 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60)))",
              "instant": true,
              "legendFormat": "{{cluster}} ",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Can lose a node",
          "description": "The FailoverReady condition: whichever node fails, another can fence it, keeps quorum, and runs every service. It takes Pacemaker.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 4,
            "w": 8,
            "x": 0,
            "y": 0
          },
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Yes",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Unknown",
                      "color": "#8e8e8e",
                      "index": 1
                    },
                    "2": {
                      "text": "No",
                      "color": "red",
                      "index": 2
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No data"
            },
            "overrides": []
          }
        },
        {
          "type": "stat",
          "id": 2,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max(2 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}) \u003e time() - 2 * 60) == 1)\nor 1 * group by (cluster) (label_replace(label_replace(label_replace(label_replace(label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"}[$__range]), \"name\", \"pacemaker\", \"collector\", \"pacemaker\"), \"name\", \"control-plane\", \"collector\", \"nodes\"), \"name\", \"machine-config\", \"collector\", \"pools\"), \"name\", \"ingress\", \"collector\", \"routers\"), \"name\", \"operators\", \"collector\", \"operators\") unless on (cluster, name) (outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}) \u003e time() - 2 * 60))\nor 0 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}) \u003e time() - 2 * 60)))",
              "instant": true,
              "legendFormat": "{{cluster}} ",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Degraded",
          "description": "Whether any component's Degraded condition is True.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 4,
            "w": 8,
            "x": 8,
            "y": 0
          },
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "No",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Unknown",
                      "color": "#8e8e8e",
                      "index": 1
                    },
                    "2": {
                      "text": "Yes",
                      "color": "red",
                      "index": 2
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No data"
            },
            "overrides": []
          }
        },
        {
          "type": "stat",
          "id": 3,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max(2 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster) (label_replace(label_replace(label_replace(label_replace(label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"}[$__range]), \"name\", \"pacemaker\", \"collector\", \"pacemaker\"), \"name\", \"control-plane\", \"collector\", \"nodes\"), \"name\", \"machine-config\", \"collector\", \"pools\"), \"name\", \"ingress\", \"collector\", \"routers\"), \"name\", \"operators\", \"collector\", \"operators\") unless on (cluster, name) (outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60))\nor 0 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60)))",
              "instant": true,
              "legendFormat": "{{cluster}} ",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "May upgrade",
          "description": "Whether every component's Upgradeable condition is True.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 4,
            "w": 8,
            "x": 16,
            "y": 0
          },
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Yes",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Unknown",
                      "color": "#8e8e8e",
                      "index": 1
                    },
                    "2": {
                      "text": "No",
                      "color": "orange",
                      "index": 2
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No data"
            },
            "overrides": []
          }
        },
        {
          "type": "table",
          "id": 4,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "group by (cluster, name, condition, reason, node, resource, phase, pool, cause, ingresscontroller, operator) ((outrigger:fault{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\"} and timestamp(outrigger:fault{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\"}) \u003e time() - 2 * 60) or on (cluster, name, condition, reason) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=~\"Degraded\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=~\"Degraded\"}) \u003e time() - 2 * 60) == 1 or (outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=~\"Upgradeable|FailoverReady\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=~\"Upgradeable|FailoverReady\"}) \u003e time() - 2 * 60) == 0))",
              "format": "table",
              "instant": true,
              "legendFormat": "__auto",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Why",
          "description": "The reason and object behind each bad condition. An Unknown condition has no row here.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 6,
            "w": 24,
            "x": 0,
            "y": 4
          },
          "repeatDirection": "h",
          "transformations": [
            {
              "id": "organize",
              "options": {
                "excludeByName": {
                  "Time": true,
                  "Value": true
                },
                "indexByName": {
                  "cause": 8,
                  "cluster": 0,
                  "condition": 2,
                  "ingresscontroller": 9,
                  "name": 1,
                  "node": 4,
                  "operator": 10,
                  "phase": 6,
                  "pool": 7,
                  "reason": 3,
                  "resource": 5
                },
                "renameByName": {}
              }
            }
          ],
          "options": {
            "frameIndex": 0,
            "showHeader": true,
            "showTypeIcons": false,
            "footer": {
              "show": false,
              "reducer": []
            },
            "cellHeight": "sm"
          },
          "fieldConfig": {
            "defaults": {
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No known fault",
              "custom": {
                "align": "auto",
                "inspect": false,
                "filterable": true
              }
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byName",
                  "options": "cluster"
                },
                "properties": [
                  {
                    "id": "links",
                    "value": [
                      {
                        "title": "Pacemaker",
                        "url": "/d/outrigger-pacemaker?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      },
                      {
                        "title": "Pools and rollouts",
                        "url": "/d/outrigger-pools?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      },
                      {
                        "title": "Routers and remediation",
                        "url": "/d/outrigger-routers?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(cluster|name|condition|reason|node|resource|phase|pool|cause|ingresscontroller|operator)$/"
                },
                "properties": [
                  {
                    "id": "noValue",
                    "value": "-"
                  }
                ]
              }
            ]
          }
        },
        {
          "type": "stat",
          "id": 5,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max(2 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"machine-config\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"machine-config\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster) (label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pools\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pools\"}[$__range]), \"name\", \"machine-config\", \"collector\", \"pools\") unless on (cluster, name) (outrigger:condition{cluster=~\"$cluster\", name=~\"machine-config\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"machine-config\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60))\nor 0 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"machine-config\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"machine-config\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60)))",
              "instant": true,
              "legendFormat": "{{cluster}} ",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Pools upgradeable",
          "description": "False for a degraded pool or an interrupted build, never for an update or a joining node.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 4,
            "w": 8,
            "x": 0,
            "y": 10
          },
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Yes",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Unknown",
                      "color": "#8e8e8e",
                      "index": 1
                    },
                    "2": {
                      "text": "No",
                      "color": "orange",
                      "index": 2
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No data"
            },
            "overrides": []
          }
        },
        {
          "type": "stat",
          "id": 6,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max(2 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"machine-config\", condition=\"Degraded\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"machine-config\", condition=\"Degraded\"}) \u003e time() - 2 * 60) == 1)\nor 1 * group by (cluster) (label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pools\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pools\"}[$__range]), \"name\", \"machine-config\", \"collector\", \"pools\") unless on (cluster, name) (outrigger:condition{cluster=~\"$cluster\", name=~\"machine-config\", condition=\"Degraded\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"machine-config\", condition=\"Degraded\"}) \u003e time() - 2 * 60))\nor 0 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"machine-config\", condition=\"Degraded\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"machine-config\", condition=\"Degraded\"}) \u003e time() - 2 * 60)))",
              "instant": true,
              "legendFormat": "{{cluster}} ",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Pools degraded",
          "description": "The Degraded condition of machine-config.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 4,
            "w": 8,
            "x": 8,
            "y": 10
          },
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "No",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Unknown",
                      "color": "#8e8e8e",
                      "index": 1
                    },
                    "2": {
                      "text": "Yes",
                      "color": "red",
                      "index": 2
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No data"
            },
            "overrides": []
          }
        },
        {
          "type": "stat",
          "id": 7,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max(2 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"machine-config\", condition=\"Progressing\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"machine-config\", condition=\"Progressing\"}) \u003e time() - 2 * 60) == 1)\nor 1 * group by (cluster) (label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pools\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pools\"}[$__range]), \"name\", \"machine-config\", \"collector\", \"pools\") unless on (cluster, name) (outrigger:condition{cluster=~\"$cluster\", name=~\"machine-config\", condition=\"Progressing\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"machine-config\", condition=\"Progressing\"}) \u003e time() - 2 * 60))\nor 0 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"machine-config\", condition=\"Progressing\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"machine-config\", condition=\"Progressing\"}) \u003e time() - 2 * 60)))",
              "instant": true,
              "legendFormat": "{{cluster}} ",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Rolling out",
          "description": "The Progressing condition of machine-config: a new configuration is going out.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 4,
            "w": 8,
            "x": 16,
            "y": 10
          },
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "No",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Unknown",
                      "color": "#8e8e8e",
                      "index": 1
                    },
                    "2": {
                      "text": "Yes",
                      "color": "blue",
                      "index": 2
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No data"
            },
            "overrides": []
          }
        },
        {
          "type": "stat",
          "id": 8,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max(2 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"control-plane\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"control-plane\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster) (label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"nodes\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"nodes\"}[$__range]), \"name\", \"control-plane\", \"collector\", \"nodes\") unless on (cluster, name) (outrigger:condition{cluster=~\"$cluster\", name=~\"control-plane\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"control-plane\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60))\nor 0 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"control-plane\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"control-plane\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60)))",
              "instant": true,
              "legendFormat": "{{cluster}} ",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Control plane upgradeable",
          "description": "False while it is Degraded for a cause that no update or scaling explains.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 4,
            "w": 8,
            "x": 0,
            "y": 14
          },
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Yes",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Unknown",
                      "color": "#8e8e8e",
                      "index": 1
                    },
                    "2": {
                      "text": "No",
                      "color": "orange",
                      "index": 2
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No data"
            },
            "overrides": []
          }
        },
        {
          "type": "stat",
          "id": 9,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max(2 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"nodes\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"nodes\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster) (label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"nodes\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"nodes\"}[$__range]), \"name\", \"nodes\", \"collector\", \"nodes\") unless on (cluster, name) (outrigger:condition{cluster=~\"$cluster\", name=~\"nodes\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"nodes\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60))\nor 0 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"nodes\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"nodes\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60)))",
              "instant": true,
              "legendFormat": "{{cluster}} ",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Nodes upgradeable",
          "description": "False when unavailable nodes would stall a rollout, or a kubelet is too old for the next release.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 4,
            "w": 8,
            "x": 8,
            "y": 14
          },
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Yes",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Unknown",
                      "color": "#8e8e8e",
                      "index": 1
                    },
                    "2": {
                      "text": "No",
                      "color": "orange",
                      "index": 2
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No data"
            },
            "overrides": []
          }
        },
        {
          "type": "stat",
          "id": 10,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max(2 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"operators\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"operators\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster) (label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"operators\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"operators\"}[$__range]), \"name\", \"operators\", \"collector\", \"operators\") unless on (cluster, name) (outrigger:condition{cluster=~\"$cluster\", name=~\"operators\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"operators\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60))\nor 0 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"operators\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"operators\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60)))",
              "instant": true,
              "legendFormat": "{{cluster}} ",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Operators upgradeable",
          "description": "False for a ClusterOperator that is Degraded, unavailable or not Upgradeable.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 4,
            "w": 8,
            "x": 16,
            "y": 14
          },
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Yes",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Unknown",
                      "color": "#8e8e8e",
                      "index": 1
                    },
                    "2": {
                      "text": "No",
                      "color": "orange",
                      "index": 2
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No data"
            },
            "overrides": []
          }
        },
        {
          "type": "state-timeline",
          "id": 11,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "2 * group by (cluster, name) (min_over_time(outrigger:condition{cluster=~\"$cluster\", name=~\"machine-config|control-plane|nodes|operators\", condition=\"Upgradeable\"}[$__rate_interval]) == 0)\nor 1 * group by (cluster, name) (label_replace(label_replace(label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pools|nodes|operators\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pools|nodes|operators\"}[$__range]), \"name\", \"machine-config\", \"collector\", \"pools\"), \"name\", \"control-plane\", \"collector\", \"nodes\"), \"name\", \"operators\", \"collector\", \"operators\") unless on (cluster, name) min_over_time(outrigger:condition{cluster=~\"$cluster\", name=~\"machine-config|control-plane|nodes|operators\", condition=\"Upgradeable\"}[$__rate_interval]))\nor 0 * group by (cluster, name) (min_over_time(outrigger:condition{cluster=~\"$cluster\", name=~\"machine-config|control-plane|nodes|operators\", condition=\"Upgradeable\"}[$__rate_interval]))",
              "instant": false,
              "legendFormat": "{{cluster}} {{name}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Upgradeable over time",
          "description": "The Upgradeable conditions of this dashboard.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 24,
            "x": 0,
            "y": 18
          },
          "repeatDirection": "h",
          "options": {
            "showValue": "auto",
            "rowHeight": 0.9,
            "mergeValues": true,
            "alignValue": "left",
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            },
            "perPage": 20
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Yes",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Unknown",
                      "color": "#8e8e8e",
                      "index": 1
                    },
                    "2": {
                      "text": "No",
                      "color": "orange",
                      "index": 2
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "custom": {
                "lineWidth": 0,
                "fillOpacity": 70,
                "spanNulls": false
              }
            },
            "overrides": []
          }
        },
        {
          "type": "state-timeline",
          "id": 12,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "6 * group by (cluster, pool) (max_over_time(outrigger_pool_condition{cluster=~\"$cluster\", condition=\"Degraded\", status=\"true\"}[$__rate_interval]) == 1)\nor 5 * group by (cluster, pool) (max_over_time(outrigger_pool_activity{cluster=~\"$cluster\", activity=\"paused_behind\"}[$__rate_interval]) == 1)\nor 4 * group by (cluster, pool) (max_over_time(outrigger_pool_activity{cluster=~\"$cluster\", activity=\"rollout\"}[$__rate_interval]) == 1)\nor 3 * group by (cluster, pool) (max_over_time(outrigger_pool_activity{cluster=~\"$cluster\", activity=\"node_not_ready\"}[$__rate_interval]) == 1)\nor 2 * group by (cluster, pool) (max_over_time(outrigger_pool_activity{cluster=~\"$cluster\", activity=\"node_cordoned\"}[$__rate_interval]) == 1)\nor 1 * group by (cluster, pool) (max_over_time(outrigger_pool_activity{cluster=~\"$cluster\", activity=\"node_joining\"}[$__rate_interval]) == 1)\nor 0 * group by (cluster, pool) (max_over_time(outrigger_pool_machines{cluster=~\"$cluster\"}[$__rate_interval]))",
              "instant": false,
              "legendFormat": "{{cluster}} {{pool}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Pools",
          "description": "A pool says Updating for a joining or cordoned node too. This tells those from a rollout.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 0,
            "y": 26
          },
          "repeatDirection": "h",
          "options": {
            "showValue": "auto",
            "rowHeight": 0.9,
            "mergeValues": true,
            "alignValue": "left",
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            },
            "perPage": 20
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Settled",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Node joining",
                      "color": "light-blue",
                      "index": 1
                    },
                    "2": {
                      "text": "Node cordoned",
                      "color": "yellow",
                      "index": 2
                    },
                    "3": {
                      "text": "Node not ready",
                      "color": "orange",
                      "index": 3
                    },
                    "4": {
                      "text": "Rollout",
                      "color": "blue",
                      "index": 4
                    },
                    "5": {
                      "text": "Paused while behind",
                      "color": "purple",
                      "index": 5
                    },
                    "6": {
                      "text": "Degraded",
                      "color": "red",
                      "index": 6
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "custom": {
                "lineWidth": 0,
                "fillOpacity": 70,
                "spanNulls": false
              }
            },
            "overrides": []
          }
        },
        {
          "type": "state-timeline",
          "id": 13,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "6 * group by (cluster, pool, node) (max_over_time(outrigger_pool_node_state{cluster=~\"$cluster\", state=\"degraded\"}[$__rate_interval]))\nor 5 * group by (cluster, pool, node) (max_over_time(outrigger_pool_node_state{cluster=~\"$cluster\", state=\"rebooting\"}[$__rate_interval]))\nor 4 * group by (cluster, pool, node) (max_over_time(outrigger_pool_node_state{cluster=~\"$cluster\", state=\"draining\"}[$__rate_interval]))\nor 3 * group by (cluster, pool, node) (max_over_time(outrigger_pool_node_state{cluster=~\"$cluster\", state=\"updating\"}[$__rate_interval]))\nor 2 * group by (cluster, pool, node) (max_over_time(outrigger_pool_node_state{cluster=~\"$cluster\", state=\"joining\"}[$__rate_interval]))\nor 1 * group by (cluster, pool, node) (max_over_time(outrigger_pool_node_state{cluster=~\"$cluster\", state=\"not_ready\"}[$__rate_interval]))\nor 0 * group by (cluster, pool, node) (max_over_time(outrigger_pool_node_state{cluster=~\"$cluster\", state=\"cordoned\"}[$__rate_interval]))",
              "instant": false,
              "legendFormat": "{{cluster}} {{pool}} {{node}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Unsettled nodes",
          "description": "A settled node is not drawn.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 12,
            "y": 26
          },
          "repeatDirection": "h",
          "options": {
            "showValue": "auto",
            "rowHeight": 0.9,
            "mergeValues": true,
            "alignValue": "left",
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            },
            "perPage": 20
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Cordoned",
                      "color": "yellow",
                      "index": 0
                    },
                    "1": {
                      "text": "Not ready",
                      "color": "orange",
                      "index": 1
                    },
                    "2": {
                      "text": "Joining",
                      "color": "light-blue",
                      "index": 2
                    },
                    "3": {
                      "text": "Updating",
                      "color": "blue",
                      "index": 3
                    },
                    "4": {
                      "text": "Draining",
                      "color": "dark-blue",
                      "index": 4
                    },
                    "5": {
                      "text": "Rebooting",
                      "color": "purple",
                      "index": 5
                    },
                    "6": {
                      "text": "Degraded",
                      "color": "red",
                      "index": 6
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No unsettled node",
              "custom": {
                "lineWidth": 0,
                "fillOpacity": 70,
                "spanNulls": false
              }
            },
            "overrides": []
          }
        },
        {
          "type": "timeseries",
          "id": 14,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max by (cluster, pool) ((outrigger_pool_status_machines{cluster=~\"$cluster\", status=\"updated\"} and timestamp(outrigger_pool_status_machines{cluster=~\"$cluster\", status=\"updated\"}) \u003e time() - 2 * 60)) / max by (cluster, pool) ((outrigger_pool_machines{cluster=~\"$cluster\"} and timestamp(outrigger_pool_machines{cluster=~\"$cluster\"}) \u003e time() - 2 * 60) \u003e 0)",
              "instant": false,
              "legendFormat": "{{cluster}} {{pool}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Rollout progress",
          "description": "The share of each pool's machines that have its newest configuration.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 0,
            "y": 34
          },
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            }
          },
          "fieldConfig": {
            "defaults": {
              "unit": "percentunit",
              "min": 0,
              "max": 1,
              "custom": {
                "lineInterpolation": "stepAfter"
              }
            },
            "overrides": []
          }
        },
        {
          "type": "timeseries",
          "id": 15,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max by (cluster, pool, status) ((outrigger_pool_status_machines{cluster=~\"$cluster\"} and timestamp(outrigger_pool_status_machines{cluster=~\"$cluster\"}) \u003e time() - 2 * 60))",
              "instant": false,
              "legendFormat": "{{cluster}} {{pool}} {{status}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Machines",
          "description": "Machines that each pool counts as updated, ready, unavailable or degraded.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 12,
            "y": 34
          },
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            }
          },
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "min": 0,
              "custom": {
                "lineInterpolation": "stepAfter"
              }
            },
            "overrides": []
          }
        },
        {
          "type": "timeseries",
          "id": 16,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max by (cluster, role) ((outrigger_nodes{cluster=~\"$cluster\"} and timestamp(outrigger_nodes{cluster=~\"$cluster\"}) \u003e time() - 2 * 60))",
              "instant": false,
              "legendFormat": "{{cluster}} {{role}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            },
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max by (cluster, role) ((outrigger_nodes_ready{cluster=~\"$cluster\"} and timestamp(outrigger_nodes_ready{cluster=~\"$cluster\"}) \u003e time() - 2 * 60))",
              "instant": false,
              "legendFormat": "{{cluster}} {{role}} ready",
              "range": true,
              "refId": "B",
              "interval": "30s"
            }
          ],
          "title": "Nodes",
          "description": "Nodes by role, and how many of them are Ready.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 0,
            "y": 42
          },
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            }
          },
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "min": 0,
              "custom": {
                "lineInterpolation": "stepAfter"
              }
            },
            "overrides": []
          }
        },
        {
          "type": "state-timeline",
          "id": 17,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "2 * group by (cluster) (max_over_time(outrigger:condition{cluster=~\"$cluster\", name=~\"control-plane\", condition=\"Degraded\"}[$__rate_interval]) == 1)\nor 1 * group by (cluster) (label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"nodes\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"nodes\"}[$__range]), \"name\", \"control-plane\", \"collector\", \"nodes\") unless on (cluster, name) max_over_time(outrigger:condition{cluster=~\"$cluster\", name=~\"control-plane\", condition=\"Degraded\"}[$__rate_interval]))\nor 0 * group by (cluster) (max_over_time(outrigger:condition{cluster=~\"$cluster\", name=~\"control-plane\", condition=\"Degraded\"}[$__rate_interval]))",
              "instant": false,
              "legendFormat": "{{cluster}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Control plane degraded",
          "description": "The Degraded condition of control-plane.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 12,
            "y": 42
          },
          "repeatDirection": "h",
          "options": {
            "showValue": "auto",
            "rowHeight": 0.9,
            "mergeValues": true,
            "alignValue": "left",
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            },
            "perPage": 20
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "No",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Unknown",
                      "color": "#8e8e8e",
                      "index": 1
                    },
                    "2": {
                      "text": "Yes",
                      "color": "red",
                      "index": 2
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "custom": {
                "lineWidth": 0,
                "fillOpacity": 70,
                "spanNulls": false
              }
            },
            "overrides": []
          }
        }
      ],
      "templating": {
        "list": [
          {
            "type": "datasource",
            "name": "datasource",
            "label": "Data source",
            "skipUrlSync": false,
            "query": "prometheus",
            "multi": false,
            "allowCustomValue": true,
            "includeAll": false,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30
          },
          {
            "type": "query",
            "name": "cluster",
            "label": "Cluster",
            "skipUrlSync": false,
            "description": "Leave this at All where series have no cluster label.",
            "query": "label_values(outrigger:collector_seen, cluster)",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "current": {
              "text": "All",
              "value": "$__all"
            },
            "multi": true,
            "allowCustomValue": true,
            "refresh": 2,
            "sort": 1,
            "includeAll": true,
            "allValue": ".*",
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "definition": "label_values(outrigger:collector_seen, cluster)"
          }
        ]
      },
      "annotations": {},
      "links": [
        {
          "title": "Outrigger",
          "type": "dashboards",
          "icon": "",
          "tooltip": "",
          "tags": [
            "outrigger"
          ],
          "asDropdown": false,
          "targetBlank": false,
          "includeVars": true,
          "keepTime": true
        }
      ]
    }
---
# Source: outrigger/templates/dashboards.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: outrigger-dashboard-routers
  namespace: "outrigger"
  labels:
    app.kubernetes.io/component: dashboards
    app.kubernetes.io/name: outrigger
    grafana_dashboard: "1"
data:
  # Grafana's sidecar writes every ConfigMap's keys into one directory.
  outrigger-routers.json: |
    {
      "uid": "outrigger-routers",
      "title": "Outrigger / Routers and remediation",
      "description": "Where the router pods are, and what the remediator decided.",
      "tags": [
        "outrigger"
      ],
      "timezone": "browser",
      "editable": true,
      "graphTooltip": 1,
      "time": {
        "from": "now-6h",
        "to": "now"
      },
      "fiscalYearStartMonth": 0,
      "refresh": "1m",
      "schemaVersion": 42,
      "panels": [
        {
          "type": "stat",
          "id": 1,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max(2 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster) (label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pacemaker\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pacemaker\"}[$__range]), \"name\", \"pacemaker\", \"collector\", \"pacemaker\") unless on (cluster, name) (outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60))\nor 0 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker\", condition=\"FailoverReady\"}) \u003e time() - 2 * 60)))",
              "instant": true,
              "legendFormat": "{{cluster}} ",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Can lose a node",
          "description": "The FailoverReady condition: whichever node fails, another can fence it, keeps quorum, and runs every service. It takes Pacemaker.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 4,
            "w": 8,
            "x": 0,
            "y": 0
          },
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Yes",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Unknown",
                      "color": "#8e8e8e",
                      "index": 1
                    },
                    "2": {
                      "text": "No",
                      "color": "red",
                      "index": 2
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No data"
            },
            "overrides": []
          }
        },
        {
          "type": "stat",
          "id": 2,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max(2 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}) \u003e time() - 2 * 60) == 1)\nor 1 * group by (cluster) (label_replace(label_replace(label_replace(label_replace(label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"}[$__range]), \"name\", \"pacemaker\", \"collector\", \"pacemaker\"), \"name\", \"control-plane\", \"collector\", \"nodes\"), \"name\", \"machine-config\", \"collector\", \"pools\"), \"name\", \"ingress\", \"collector\", \"routers\"), \"name\", \"operators\", \"collector\", \"operators\") unless on (cluster, name) (outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}) \u003e time() - 2 * 60))\nor 0 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|ingress|operators\", condition=\"Degraded\"}) \u003e time() - 2 * 60)))",
              "instant": true,
              "legendFormat": "{{cluster}} ",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Degraded",
          "description": "Whether any component's Degraded condition is True.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 4,
            "w": 8,
            "x": 8,
            "y": 0
          },
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "No",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Unknown",
                      "color": "#8e8e8e",
                      "index": 1
                    },
                    "2": {
                      "text": "Yes",
                      "color": "red",
                      "index": 2
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No data"
            },
            "overrides": []
          }
        },
        {
          "type": "stat",
          "id": 3,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max(2 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster) (label_replace(label_replace(label_replace(label_replace(label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"pacemaker|nodes|pools|routers|operators\"}[$__range]), \"name\", \"pacemaker\", \"collector\", \"pacemaker\"), \"name\", \"control-plane\", \"collector\", \"nodes\"), \"name\", \"machine-config\", \"collector\", \"pools\"), \"name\", \"ingress\", \"collector\", \"routers\"), \"name\", \"operators\", \"collector\", \"operators\") unless on (cluster, name) (outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60))\nor 0 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=\"Upgradeable\"}) \u003e time() - 2 * 60)))",
              "instant": true,
              "legendFormat": "{{cluster}} ",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "May upgrade",
          "description": "Whether every component's Upgradeable condition is True.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 4,
            "w": 8,
            "x": 16,
            "y": 0
          },
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Yes",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Unknown",
                      "color": "#8e8e8e",
                      "index": 1
                    },
                    "2": {
                      "text": "No",
                      "color": "orange",
                      "index": 2
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No data"
            },
            "overrides": []
          }
        },
        {
          "type": "table",
          "id": 4,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "group by (cluster, name, condition, reason, node, resource, phase, pool, cause, ingresscontroller, operator) ((outrigger:fault{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\"} and timestamp(outrigger:fault{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\"}) \u003e time() - 2 * 60) or on (cluster, name, condition, reason) ((outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=~\"Degraded\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=~\"Degraded\"}) \u003e time() - 2 * 60) == 1 or (outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=~\"Upgradeable|FailoverReady\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"pacemaker|control-plane|machine-config|nodes|ingress|operators\", condition=~\"Upgradeable|FailoverReady\"}) \u003e time() - 2 * 60) == 0))",
              "format": "table",
              "instant": true,
              "legendFormat": "__auto",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Why",
          "description": "The reason and object behind each bad condition. An Unknown condition has no row here.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 6,
            "w": 24,
            "x": 0,
            "y": 4
          },
          "repeatDirection": "h",
          "transformations": [
            {
              "id": "organize",
              "options": {
                "excludeByName": {
                  "Time": true,
                  "Value": true
                },
                "indexByName": {
                  "cause": 8,
                  "cluster": 0,
                  "condition": 2,
                  "ingresscontroller": 9,
                  "name": 1,
                  "node": 4,
                  "operator": 10,
                  "phase": 6,
                  "pool": 7,
                  "reason": 3,
                  "resource": 5
                },
                "renameByName": {}
              }
            }
          ],
          "options": {
            "frameIndex": 0,
            "showHeader": true,
            "showTypeIcons": false,
            "footer": {
              "show": false,
              "reducer": []
            },
            "cellHeight": "sm"
          },
          "fieldConfig": {
            "defaults": {
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No known fault",
              "custom": {
                "align": "auto",
                "inspect": false,
                "filterable": true
              }
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byName",
                  "options": "cluster"
                },
                "properties": [
                  {
                    "id": "links",
                    "value": [
                      {
                        "title": "Pacemaker",
                        "url": "/d/outrigger-pacemaker?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      },
                      {
                        "title": "Pools and rollouts",
                        "url": "/d/outrigger-pools?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      },
                      {
                        "title": "Routers and remediation",
                        "url": "/d/outrigger-routers?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(cluster|name|condition|reason|node|resource|phase|pool|cause|ingresscontroller|operator)$/"
                },
                "properties": [
                  {
                    "id": "noValue",
                    "value": "-"
                  }
                ]
              }
            ]
          }
        },
        {
          "type": "stat",
          "id": 5,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max(2 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"ingress\", condition=\"Degraded\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"ingress\", condition=\"Degraded\"}) \u003e time() - 2 * 60) == 1)\nor 1 * group by (cluster) (label_replace(outrigger:collector_seen{cluster=~\"$cluster\", collector=~\"routers\"} or last_over_time(outrigger:collector_exporters:max1d{cluster=~\"$cluster\", collector=~\"routers\"}[$__range]), \"name\", \"ingress\", \"collector\", \"routers\") unless on (cluster, name) (outrigger:condition{cluster=~\"$cluster\", name=~\"ingress\", condition=\"Degraded\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"ingress\", condition=\"Degraded\"}) \u003e time() - 2 * 60))\nor 0 * group by (cluster) ((outrigger:condition{cluster=~\"$cluster\", name=~\"ingress\", condition=\"Degraded\"} and timestamp(outrigger:condition{cluster=~\"$cluster\", name=~\"ingress\", condition=\"Degraded\"}) \u003e time() - 2 * 60)))",
              "instant": true,
              "legendFormat": "{{cluster}} ",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Ingress degraded",
          "description": "No router is Ready, one is not coming up, or pods share a node although they could be spread.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 4,
            "w": 8,
            "x": 0,
            "y": 10
          },
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "No",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Unknown",
                      "color": "#8e8e8e",
                      "index": 1
                    },
                    "2": {
                      "text": "Yes",
                      "color": "red",
                      "index": 2
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No data"
            },
            "overrides": []
          }
        },
        {
          "type": "stat",
          "id": 6,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max(4 * group by (cluster) ((outrigger:remediator_gone{cluster=~\"$cluster\"} and timestamp(outrigger:remediator_gone{cluster=~\"$cluster\"}) \u003e time() - 2 * 60))\nor 3 * group by (cluster) ((outrigger_remediator_ledger_success{cluster=~\"$cluster\"} and timestamp(outrigger_remediator_ledger_success{cluster=~\"$cluster\"}) \u003e time() - 2 * 60) == 0)\nor 2 * group by (cluster) ((outrigger_remediator_token_success{cluster=~\"$cluster\"} and timestamp(outrigger_remediator_token_success{cluster=~\"$cluster\"}) \u003e time() - 2 * 60) == 0)\nor 1 * group by (cluster) ((outrigger_remediator_paused{cluster=~\"$cluster\"} and timestamp(outrigger_remediator_paused{cluster=~\"$cluster\"}) \u003e time() - 2 * 60) == 1)\nor 0 * group by (cluster) ((outrigger_remediator_paused{cluster=~\"$cluster\"} and timestamp(outrigger_remediator_paused{cluster=~\"$cluster\"}) \u003e time() - 2 * 60) == 0))",
              "instant": true,
              "legendFormat": "{{cluster}} ",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Remediator",
          "description": "Whether the remediator is free to act. It starts nothing while paused, or without its ledger or its token.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 4,
            "w": 8,
            "x": 8,
            "y": 10
          },
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Running",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Paused",
                      "color": "orange",
                      "index": 1
                    },
                    "2": {
                      "text": "No token",
                      "color": "red",
                      "index": 2
                    },
                    "3": {
                      "text": "Ledger unusable",
                      "color": "red",
                      "index": 3
                    },
                    "4": {
                      "text": "Down",
                      "color": "red",
                      "index": 4
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No data"
            },
            "overrides": []
          }
        },
        {
          "type": "stat",
          "id": 7,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "round(sum(sum by (cluster) (max without (prometheus_replica, replica) (increase(outrigger_remediator_decisions_total{cluster=~\"$cluster\", result=\"acted\"}[$__range])))))",
              "instant": true,
              "legendFormat": "{{cluster}} ",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Actions taken",
          "description": "Cordons, evictions, Jobs and the like in the time range.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 4,
            "w": 8,
            "x": 16,
            "y": 10
          },
          "repeatDirection": "h",
          "options": {
            "graphMode": "none",
            "colorMode": "background",
            "justifyMode": "auto",
            "textMode": "value",
            "wideLayout": true,
            "showPercentChange": false,
            "reduceOptions": {
              "calcs": [
                "last"
              ]
            },
            "percentChangeColorMode": "standard",
            "orientation": "auto"
          },
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {
                    "value": null,
                    "color": "#8e8e8e"
                  },
                  {
                    "value": 1,
                    "color": "blue"
                  }
                ]
              },
              "color": {
                "mode": "thresholds"
              },
              "noValue": "No data"
            },
            "overrides": []
          }
        },
        {
          "type": "timeseries",
          "id": 8,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max by (cluster, ingresscontroller) ((outrigger_router_pods_ready{cluster=~\"$cluster\"} and timestamp(outrigger_router_pods_ready{cluster=~\"$cluster\"}) \u003e time() - 2 * 60))",
              "instant": false,
              "legendFormat": "{{cluster}} {{ingresscontroller}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            },
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max by (cluster, ingresscontroller) ((outrigger_router_pods_wanted{cluster=~\"$cluster\"} and timestamp(outrigger_router_pods_wanted{cluster=~\"$cluster\"}) \u003e time() - 2 * 60))",
              "instant": false,
              "legendFormat": "{{cluster}} {{ingresscontroller}} wanted",
              "range": true,
              "refId": "B",
              "interval": "30s"
            }
          ],
          "title": "Ready routers",
          "description": "Each ingress controller's Ready pods, and how many it wants.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 24,
            "x": 0,
            "y": 14
          },
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            }
          },
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "min": 0,
              "custom": {
                "lineInterpolation": "stepAfter"
              }
            },
            "overrides": []
          }
        },
        {
          "type": "timeseries",
          "id": 9,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max by (cluster, ingresscontroller, node) ((outrigger_router_pods{cluster=~\"$cluster\"} and timestamp(outrigger_router_pods{cluster=~\"$cluster\"}) \u003e time() - 2 * 60))",
              "instant": false,
              "legendFormat": "{{cluster}} {{ingresscontroller}} {{node}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Router pods",
          "description": "Live pods of each ingress controller on each node.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 0,
            "y": 22
          },
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            }
          },
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "decimals": 0,
              "min": 0,
              "custom": {
                "lineInterpolation": "stepAfter"
              }
            },
            "overrides": []
          }
        },
        {
          "type": "state-timeline",
          "id": 10,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "3 * group by (cluster, ingresscontroller) (max_over_time(outrigger_remediator_eviction_given_up{cluster=~\"$cluster\"}[$__rate_interval]))\nor 2 * group by (cluster, ingresscontroller) (max_over_time(outrigger_router_duplicate_movable{cluster=~\"$cluster\"}[$__rate_interval]) == 1)\nor 1 * group by (cluster, ingresscontroller) (max_over_time(outrigger_router_duplicate_movable{cluster=~\"$cluster\"}[$__rate_interval]) == 0)\nor 0 * group by (cluster, ingresscontroller) (max_over_time(outrigger_router_nodes{cluster=~\"$cluster\"}[$__rate_interval]) \u003e 0)",
              "instant": false,
              "legendFormat": "{{cluster}} {{ingresscontroller}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Placement",
          "description": "Whether a controller has more than one pod on a node, and whether one could move.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 12,
            "y": 22
          },
          "repeatDirection": "h",
          "options": {
            "showValue": "auto",
            "rowHeight": 0.9,
            "mergeValues": true,
            "alignValue": "left",
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            },
            "perPage": 20
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Spread",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Doubled up, nowhere better",
                      "color": "yellow",
                      "index": 1
                    },
                    "2": {
                      "text": "Could be spread",
                      "color": "orange",
                      "index": 2
                    },
                    "3": {
                      "text": "Remediator gave up",
                      "color": "red",
                      "index": 3
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "custom": {
                "lineWidth": 0,
                "fillOpacity": 70,
                "spanNulls": false
              }
            },
            "overrides": []
          }
        },
        {
          "type": "timeseries",
          "id": 11,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "60 * sum by (cluster, action, result) (max without (prometheus_replica, replica) (rate(outrigger_remediator_decisions_total{cluster=~\"$cluster\"}[$__rate_interval]))) \u003e 0",
              "instant": false,
              "legendFormat": "{{cluster}} {{action}} {{result}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Decisions",
          "description": "Decisions a minute, by action and result.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 0,
            "y": 30
          },
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            }
          },
          "fieldConfig": {
            "defaults": {
              "unit": "opm",
              "min": 0,
              "noValue": "No decision",
              "custom": {
                "drawStyle": "bars",
                "lineInterpolation": "stepAfter",
                "fillOpacity": 80
              }
            },
            "overrides": []
          }
        },
        {
          "type": "table",
          "id": 12,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max by (cluster, action, result, reason) (round(sum by (cluster, action, result, reason) (max without (prometheus_replica, replica) (increase(outrigger_remediator_decisions_total{cluster=~\"$cluster\"}[$__range])))) \u003e 0)",
              "format": "table",
              "instant": true,
              "legendFormat": "__auto",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Reasons",
          "description": "Decisions in the time range, and why they were taken.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 12,
            "y": 30
          },
          "repeatDirection": "h",
          "transformations": [
            {
              "id": "organize",
              "options": {
                "excludeByName": {
                  "Time": true
                },
                "indexByName": {
                  "Value": 4,
                  "action": 1,
                  "cluster": 0,
                  "reason": 3,
                  "result": 2
                },
                "renameByName": {
                  "Value": "Decisions"
                }
              }
            }
          ],
          "options": {
            "frameIndex": 0,
            "showHeader": true,
            "showTypeIcons": false,
            "footer": {
              "show": false,
              "reducer": []
            },
            "cellHeight": "sm"
          },
          "fieldConfig": {
            "defaults": {
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "No decision",
              "custom": {
                "align": "auto",
                "inspect": false,
                "filterable": true
              }
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byName",
                  "options": "cluster"
                },
                "properties": [
                  {
                    "id": "links",
                    "value": [
                      {
                        "title": "Pacemaker",
                        "url": "/d/outrigger-pacemaker?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      },
                      {
                        "title": "Pools and rollouts",
                        "url": "/d/outrigger-pools?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      },
                      {
                        "title": "Routers and remediation",
                        "url": "/d/outrigger-routers?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(cluster|action|result|reason)$/"
                },
                "properties": [
                  {
                    "id": "noValue",
                    "value": "-"
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Decisions"
                },
                "properties": [
                  {
                    "id": "unit",
                    "value": "none"
                  }
                ]
              }
            ]
          }
        },
        {
          "type": "table",
          "id": 13,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "max by (cluster, action) (1 * group by (cluster, action) ((outrigger_remediator_action_enabled{cluster=~\"$cluster\"} and timestamp(outrigger_remediator_action_enabled{cluster=~\"$cluster\"}) \u003e time() - 2 * 60) == 1)\nor 0 * group by (cluster, action) ((outrigger_remediator_action_enabled{cluster=~\"$cluster\"} and timestamp(outrigger_remediator_action_enabled{cluster=~\"$cluster\"}) \u003e time() - 2 * 60) == 0))",
              "format": "table",
              "instant": true,
              "legendFormat": "__auto",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Actions",
          "description": "An action that --act does not name decides and reports, and changes nothing.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 0,
            "y": 38
          },
          "repeatDirection": "h",
          "transformations": [
            {
              "id": "organize",
              "options": {
                "excludeByName": {
                  "Time": true
                },
                "indexByName": {
                  "Value": 2,
                  "action": 1,
                  "cluster": 0
                },
                "renameByName": {
                  "Value": "Mode"
                }
              }
            }
          ],
          "options": {
            "frameIndex": 0,
            "showHeader": true,
            "showTypeIcons": false,
            "footer": {
              "show": false,
              "reducer": []
            },
            "cellHeight": "sm"
          },
          "fieldConfig": {
            "defaults": {
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "custom": {
                "align": "auto",
                "inspect": false,
                "filterable": true
              }
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byName",
                  "options": "cluster"
                },
                "properties": [
                  {
                    "id": "links",
                    "value": [
                      {
                        "title": "Pacemaker",
                        "url": "/d/outrigger-pacemaker?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      },
                      {
                        "title": "Pools and rollouts",
                        "url": "/d/outrigger-pools?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      },
                      {
                        "title": "Routers and remediation",
                        "url": "/d/outrigger-routers?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(cluster|action)$/"
                },
                "properties": [
                  {
                    "id": "noValue",
                    "value": "-"
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byName",
                  "options": "Mode"
                },
                "properties": [
                  {
                    "id": "mappings",
                    "value": [
                      {
                        "type": "value",
                        "options": {
                          "0": {
                            "text": "Dry run",
                            "color": "#8e8e8e",
                            "index": 0
                          },
                          "1": {
                            "text": "Acts",
                            "color": "blue",
                            "index": 1
                          }
                        }
                      }
                    ]
                  },
                  {
                    "id": "custom.cellOptions",
                    "value": {
                      "type": "color-background"
                    }
                  }
                ]
              }
            ]
          }
        },
        {
          "type": "state-timeline",
          "id": 14,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "6 * group by (cluster) (max_over_time(outrigger_two_node_setup_state{cluster=~\"$cluster\", state=~\"failed\"}[$__rate_interval]) == 1)\nor 5 * group by (cluster) (max_over_time(outrigger_two_node_setup_state{cluster=~\"$cluster\", state=~\"awaiting_approval|pair_refused|too_many_nodes\"}[$__rate_interval]) == 1)\nor 4 * group by (cluster) (max_over_time(outrigger_two_node_setup_state{cluster=~\"$cluster\", state=~\"not_started|node_replaced\"}[$__rate_interval]) == 1)\nor 3 * group by (cluster) (max_over_time(outrigger_two_node_setup_state{cluster=~\"$cluster\", state=~\"running\"}[$__rate_interval]) == 1)\nor 2 * group by (cluster) (max_over_time(outrigger_two_node_setup_state{cluster=~\"$cluster\", state=~\"too_few_nodes\"}[$__rate_interval]) == 1)\nor 1 * group by (cluster) (max_over_time(outrigger_two_node_setup_state{cluster=~\"$cluster\", state=~\"operator_managed\"}[$__rate_interval]) == 1)\nor 0 * group by (cluster) (max_over_time(outrigger_two_node_setup_state{cluster=~\"$cluster\", state=~\"done\"}[$__rate_interval]) == 1)",
              "instant": false,
              "legendFormat": "{{cluster}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Two-node setup",
          "description": "The setup sequence of the current pair of control-plane nodes.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 12,
            "y": 38
          },
          "repeatDirection": "h",
          "options": {
            "showValue": "auto",
            "rowHeight": 0.9,
            "mergeValues": true,
            "alignValue": "left",
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            },
            "perPage": 20
          },
          "fieldConfig": {
            "defaults": {
              "mappings": [
                {
                  "type": "value",
                  "options": {
                    "0": {
                      "text": "Done",
                      "color": "green",
                      "index": 0
                    },
                    "1": {
                      "text": "Left to the etcd operator",
                      "color": "light-green",
                      "index": 1
                    },
                    "2": {
                      "text": "Waiting for nodes",
                      "color": "#8e8e8e",
                      "index": 2
                    },
                    "3": {
                      "text": "Running",
                      "color": "blue",
                      "index": 3
                    },
                    "4": {
                      "text": "Needed",
                      "color": "yellow",
                      "index": 4
                    },
                    "5": {
                      "text": "Needs an admin",
                      "color": "orange",
                      "index": 5
                    },
                    "6": {
                      "text": "Failed",
                      "color": "red",
                      "index": 6
                    }
                  }
                }
              ],
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "Not a two-node cluster",
              "custom": {
                "lineWidth": 0,
                "fillOpacity": 70,
                "spanNulls": false
              }
            },
            "overrides": []
          }
        },
        {
          "type": "table",
          "id": 15,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "group by (cluster, alertname, action, reason, node) ((ALERTS{cluster=~\"$cluster\", alertname=~\"Outrigger(Remediat.+|CordonOverdue|RouterEvictionGivenUp)\", alertstate=\"firing\"} and timestamp(ALERTS{cluster=~\"$cluster\", alertname=~\"Outrigger(Remediat.+|CordonOverdue|RouterEvictionGivenUp)\", alertstate=\"firing\"}) \u003e time() - 2 * 60))",
              "format": "table",
              "instant": true,
              "legendFormat": "__auto",
              "range": false,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Stuck",
          "description": "What will not mend without a person. The command outrigger remediations says more.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 0,
            "y": 46
          },
          "repeatDirection": "h",
          "transformations": [
            {
              "id": "organize",
              "options": {
                "excludeByName": {
                  "Time": true,
                  "Value": true
                },
                "indexByName": {
                  "action": 2,
                  "alertname": 1,
                  "cluster": 0,
                  "node": 4,
                  "reason": 3
                },
                "renameByName": {}
              }
            }
          ],
          "options": {
            "frameIndex": 0,
            "showHeader": true,
            "showTypeIcons": false,
            "footer": {
              "show": false,
              "reducer": []
            },
            "cellHeight": "sm"
          },
          "fieldConfig": {
            "defaults": {
              "color": {
                "mode": "fixed",
                "fixedColor": "#8e8e8e"
              },
              "noValue": "Nothing",
              "custom": {
                "align": "auto",
                "inspect": false,
                "filterable": true
              }
            },
            "overrides": [
              {
                "matcher": {
                  "id": "byName",
                  "options": "cluster"
                },
                "properties": [
                  {
                    "id": "links",
                    "value": [
                      {
                        "title": "Pacemaker",
                        "url": "/d/outrigger-pacemaker?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      },
                      {
                        "title": "Pools and rollouts",
                        "url": "/d/outrigger-pools?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      },
                      {
                        "title": "Routers and remediation",
                        "url": "/d/outrigger-routers?${datasource:queryparam}\u0026var-cluster=${__value.text:percentencode}\u0026${__url_time_range}"
                      }
                    ]
                  }
                ]
              },
              {
                "matcher": {
                  "id": "byRegexp",
                  "options": "/^(cluster|alertname|action|reason|node)$/"
                },
                "properties": [
                  {
                    "id": "noValue",
                    "value": "-"
                  }
                ]
              }
            ]
          }
        },
        {
          "type": "timeseries",
          "id": 16,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "60 * sum by (cluster, alert) (max without (prometheus_replica, replica) (rate(outrigger_remediator_alerts_received_total{cluster=~\"$cluster\"}[$__rate_interval])))",
              "instant": false,
              "legendFormat": "{{cluster}} {{alert}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Alerts received",
          "description": "Alerts for this cluster that reach the remediator. The heartbeat should never fall to zero.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 12,
            "y": 46
          },
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            }
          },
          "fieldConfig": {
            "defaults": {
              "unit": "opm",
              "min": 0,
              "custom": {
                "lineInterpolation": "stepAfter"
              }
            },
            "overrides": []
          }
        },
        {
          "type": "timeseries",
          "id": 17,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "sum by (cluster, code) (max without (prometheus_replica, replica) (rate(outrigger_remediator_webhook_requests_total{cluster=~\"$cluster\"}[$__rate_interval])))",
              "instant": false,
              "legendFormat": "{{cluster}} {{code}} ",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Webhook requests",
          "description": "Alertmanager's requests by status code. 401 means that the tokens differ.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 0,
            "y": 54
          },
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            }
          },
          "fieldConfig": {
            "defaults": {
              "unit": "reqps",
              "min": 0,
              "custom": {
                "lineInterpolation": "stepAfter"
              }
            },
            "overrides": []
          }
        },
        {
          "type": "timeseries",
          "id": 18,
          "targets": [
            {
              "datasource": {
                "type": "prometheus",
                "uid": "${datasource}"
              },
              "editorMode": "code",
              "expr": "histogram_quantile(0.99, sum by (cluster, le) (max without (prometheus_replica, replica) (rate(outrigger_remediator_webhook_duration_seconds_bucket{cluster=~\"$cluster\"}[$__rate_interval]))))",
              "instant": false,
              "legendFormat": "{{cluster}} p99",
              "range": true,
              "refId": "A",
              "interval": "30s"
            }
          ],
          "title": "Webhook latency",
          "description": "The 99th percentile of the time to decide, act and answer.",
          "transparent": false,
          "datasource": {
            "type": "prometheus",
            "uid": "${datasource}"
          },
          "gridPos": {
            "h": 8,
            "w": 12,
            "x": 12,
            "y": 54
          },
          "repeatDirection": "h",
          "options": {
            "legend": {
              "displayMode": "list",
              "placement": "bottom",
              "showLegend": true,
              "calcs": []
            },
            "tooltip": {
              "mode": "single",
              "sort": "none"
            }
          },
          "fieldConfig": {
            "defaults": {
              "unit": "s",
              "min": 0,
              "custom": {
                "lineInterpolation": "stepAfter"
              }
            },
            "overrides": []
          }
        }
      ],
      "templating": {
        "list": [
          {
            "type": "datasource",
            "name": "datasource",
            "label": "Data source",
            "skipUrlSync": false,
            "query": "prometheus",
            "multi": false,
            "allowCustomValue": true,
            "includeAll": false,
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30
          },
          {
            "type": "query",
            "name": "cluster",
            "label": "Cluster",
            "skipUrlSync": false,
            "description": "Leave this at All where series have no cluster label.",
            "query": "label_values(outrigger:collector_seen, cluster)",
            "datasource": {
              "type": "prometheus",
              "uid": "${datasource}"
            },
            "current": {
              "text": "All",
              "value": "$__all"
            },
            "multi": true,
            "allowCustomValue": true,
            "refresh": 2,
            "sort": 1,
            "includeAll": true,
            "allValue": ".*",
            "auto": false,
            "auto_min": "10s",
            "auto_count": 30,
            "definition": "label_values(outrigger:collector_seen, cluster)"
          }
        ]
      },
      "annotations": {},
      "links": [
        {
          "title": "Outrigger",
          "type": "dashboards",
          "icon": "",
          "tooltip": "",
          "tags": [
            "outrigger"
          ],
          "asDropdown": false,
          "targetBlank": false,
          "includeVars": true,
          "keepTime": true
        }
      ]
    }
