#!/bin/bash
# build-root.sh DIR: builds the guests' kernel, initrd and root disk in DIR, unless they are there and current.
# Needs root and debootstrap; MIRROR may name a Debian mirror.
# Packages are only installed here: none of their services is started.
set -euo pipefail

SUITE=${SUITE:-trixie}
PACKAGES=(
	linux-image-amd64 initramfs-tools zstd systemd-sysv udev dbus kmod iproute2 procps sudo dropbear-bin ca-certificates
	containerd runc containernetworking-plugins iptables nftables
	pacemaker pacemaker-cli-utils corosync pcs resource-agents fence-agents-redfish fence-agents-sbd sbd
)

here=$(dirname "$(realpath "$0")")
dir=$(realpath -m "$1")
tree=$dir/tree
kubelet=$here/../../.tools/kubelet/bin/kubelet

say() { echo "site: $*" >&2; }

# stage FUNCTION INPUTS: runs the function unless it has succeeded with these inputs.
stage() {
	[[ $(cat "$dir/$1.done" 2>/dev/null) != "$2" ]] || return 0
	"$1" >&2
	echo "$2" >"$dir/$1.done"
}

# No mount or process outlives these namespaces, and the kernel's settings are read-only in them.
in_tree() {
	unshare --mount --pid --uts --ipc --fork --kill-child sh -ec '
		mount -t proc -o ro proc "$0/proc"
		exec env -i PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive chroot "$0" "$@"' "$tree" "$@"
}

bootstrap() {
	say "installing Debian $SUITE, which takes several minutes"
	rm -rf "$tree" "$dir"/*.done
	mkdir -p "$tree"
	unshare --mount --pid --uts --ipc --fork --kill-child --mount-proc debootstrap --variant=minbase "$SUITE" "$tree" ${MIRROR:+"$MIRROR"}
}

install_packages() {
	printf '#!/bin/sh\nexit 101\n' | install -m 755 /dev/stdin "$tree/usr/sbin/policy-rc.d"
	printf '%s\n' force-unsafe-io 'path-exclude=/usr/share/'{doc,man,locale}'/*' >"$tree/etc/dpkg/dpkg.cfg.d/site"
	mkdir -p "$tree/etc/initramfs-tools/conf.d" "$tree/usr/share/initramfs-tools/modules.d"
	printf '%s\n' MODULES=list COMPRESS=zstd RESUME=none >"$tree/etc/initramfs-tools/conf.d/site"
	printf '%s\n' virtio_pci virtio_blk ext4 crc32c_generic >"$tree/usr/share/initramfs-tools/modules.d/site"
	cp -L /etc/resolv.conf "$tree/etc/resolv.conf"
	in_tree apt-get -qq update
	in_tree apt-get -qq install --yes --no-install-recommends "${PACKAGES[@]}"
	in_tree apt-get clean
}

make_disk() {
	say "making the guests' disk"
	cp -r "$here/guest/." "$tree"
	install "$kubelet" "$tree/usr/bin/kubelet"
	in_tree sh -e <"$here/prepare-root.sh"
	cp -L "$tree/vmlinuz" "$tree/initrd.img" "$dir"
	# A guest that is still running keeps the old disk.
	rm -f "$dir/root.img"
	mke2fs -q -t ext4 -E lazy_itable_init=0,lazy_journal_init=0 -d "$tree" "$dir/root.img" 6G
}

# The guests' Pacemaker is newer than the lab's. These of its tools read saved files here, with no guest.
wrap_tools() {
	local libraries=$tree/usr/lib/x86_64-linux-gnu tool
	for tool in cibadmin crm_mon crm_simulate; do
		install -D /dev/stdin "$dir/bin/$tool" <<-EOF
			#!/bin/sh
			export PCMK_schema_directory='$tree/usr/share/pacemaker'
			exec '$libraries/ld-linux-x86-64.so.2' --library-path '$libraries' '$tree/usr/sbin/$tool' "\$@"
		EOF
	done
}

((EUID == 0)) || { say "building the guests' root needs root"; exit 1; }
PATH=$PATH:/usr/sbin:/sbin
stage bootstrap "$SUITE"
stage install_packages "${PACKAGES[*]}"
stage make_disk "${PACKAGES[*]} $(find "$here/guest" "$here/prepare-root.sh" "$kubelet" -type f | sort | xargs cat | cksum)"
wrap_tools
