#!/bin/sh
set -e

# An upgrade runs this too. For a removal, dpkg says "remove", and rpm that 0 versions will be left.
case $1 in
remove | 0)
	if [ -d /run/systemd/system ]; then
		systemctl disable --now outrigger-exporter.service
	fi
	;;
esac
