#!/bin/sh
# Makes the exporter's user. A machine that only needs the rules has no Pacemaker, and so no group haclient.
set -e

if getent passwd outrigger >/dev/null; then
	exit 0
elif getent group haclient >/dev/null; then
	group=--gid=haclient
else
	group=--user-group
fi
useradd --system "$group" --no-create-home --home-dir=/nonexistent --shell=/usr/sbin/nologin outrigger
