apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
cgroupDriver: systemd
authentication: {anonymous: {enabled: true}, webhook: {enabled: false}}
authorization: {mode: AlwaysAllow}
# There is no cluster DNS and no kube-proxy.
resolvConf: ""
makeIPTablesUtilChains: false
runtimeRequestTimeout: 10m
# An emulated CPU has little time for looking around.
containerLogMonitorInterval: 10m
nodeStatusUpdateFrequency: 20s
volumeStatsAggPeriod: -1s
evictionHard: {}
localStorageCapacityIsolation: false
syncFrequency: 5m
