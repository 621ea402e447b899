# Runs in the guests' root while it is built, and leaves a bare node: nothing is set up, and only SSH starts.
# shellcheck shell=sh

# Debian ships a sample cluster, and enables what it installs. RHEL does neither.
rm -f /etc/corosync/corosync.conf /etc/corosync/authkey /etc/hostname /etc/resolv.conf
systemctl disable corosync pacemaker pcsd pcsd-ruby sbd containerd
systemctl enable site-network site-ssh site-pcs.socket
# Emulation is slow, so nothing runs that a test does not need.
rm -f /etc/systemd/system/timers.target.wants/*
grep -q PCSD_WORKER_COUNT= /etc/default/pcsd || echo PCSD_WORKER_COUNT=1 >>/etc/default/pcsd
ln -sf /usr/sbin/pcs /usr/share/pcs/pcs_internal
sed -i 's/^default_request_timeout = .*/default_request_timeout = 600/' /usr/lib/python3/dist-packages/pcs/settings.py
[ -e /var/lib/pcsd/pcsd.key ] ||
	openssl req -x509 -newkey rsa:2048 -noenc -days 3650 -subj /CN=site -keyout /var/lib/pcsd/pcsd.key -out /var/lib/pcsd/pcsd.crt 2>/dev/null
mkdir -p /usr/lib/site/agents
for agent in fence_redfish fence_sbd; do
	[ -L /usr/sbin/$agent ] || mv /usr/sbin/$agent /usr/lib/site/agents
	/usr/lib/site/agents/$agent -o metadata </dev/null >/usr/lib/site/agents/$agent.xml
	ln -sf /usr/lib/site/fence-agent /usr/sbin/$agent
done
systemctl mask getty.target serial-getty@ttyS0.service systemd-logind e2scrub_reap ldconfig systemd-journal-catalog-update

# The guests' network reaches nothing else.
passwd --delete root
mkdir -p /etc/dropbear
[ -e /etc/dropbear/dropbear_ed25519_host_key ] || dropbearkey -t ed25519 -f /etc/dropbear/dropbear_ed25519_host_key >/dev/null
: >/etc/machine-id

# Pacemaker prints local times, and a container has another zone than its host.
ln -sf /usr/share/zoneinfo/Asia/Kolkata /etc/localtime
