#!/bin/sh
# A running exporter takes up the new program. None is started: this machine may only need the rules.
set -e

if [ -d /run/systemd/system ]; then
	systemctl daemon-reload
	systemctl try-restart outrigger-exporter.service
fi
