// Package site runs Outrigger as it is installed: from its image, chart and packages, on two virtual machines with
// systemd, a kubelet, containerd, Pacemaker and SBD. `make site` runs it, and test/site/README.md describes it.
package site
