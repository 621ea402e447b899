#!/bin/bash
# Installs the programs that the tests, the demo and the linter run into .tools/bin.
# A set that is already there is left alone. Only the lab needs root.
#
#   kubernetes   etcd, kube-apiserver, kube-scheduler, kube-controller-manager, kubectl
#   prometheus   prometheus, promtool, alertmanager, amtool
#   helm         helm
#   lint         golangci-lint
#   actionlint   actionlint and shellcheck
#   nfpm         nfpm, built with Go
#   rpm          rpm and rpm2archive, to look into the package
#   lab          Pacemaker, Corosync and pcs, installed system-wide; sbd and the quorum device, only unpacked
#   site         QEMU and debootstrap, installed system-wide; the kubelet, only for the guests
set -euo pipefail

TOOLS=$(realpath -m "$(dirname "$0")/../.tools")
BIN=$TOOLS/bin

say() { echo "tools: $*" >&2; }
die() { say "$*"; exit 1; }
has() { command -v "$1" >/dev/null; }

# from_conda SET "PROGRAMS" PACKAGE...
from_conda() {
	local prefix=$TOOLS/$1 programs=$2 conda program
	shift 2
	[[ $(cat "$prefix/.packages" 2>/dev/null) != "$*" ]] || return 0
	conda=$(type -P micromamba mamba conda | head -n 1) || true
	[[ $conda ]] || die "$* come from conda-forge: put micromamba, mamba or conda on PATH (https://mamba.readthedocs.io)"
	say "installing $* from conda-forge"
	rm -rf "$prefix"
	"$conda" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2
	for program in $programs; do ln -sfr "$prefix/bin/$program" "$BIN/$program"; done
	echo "$*" >"$prefix/.packages"
}

# unpack_debs DIR PACKAGE...: package lists of its own let apt work without root.
unpack_debs() {
	local dir=$1 deb
	local apt=(apt-get -qq -o "Dir::State::Lists=$dir/apt/lists" -o "Dir::Cache=$dir/apt/cache"
		-o Debug::NoLocking=true -o "APT::Sandbox::User=$(id -un)")
	shift
	rm -rf "$dir"
	mkdir -p "$dir"/apt/{lists/partial,cache}
	"${apt[@]}" update
	(cd "$dir/apt" && "${apt[@]}" download "$@")
	for deb in "$dir"/apt/*.deb; do dpkg-deb --extract "$deb" "$dir"; done
	rm -rf "$dir/apt"
}

# wrapper NAME COMMAND: COMMAND finds the unpacked packages at $usr.
wrapper() {
	rm -f "$BIN/$1"
	printf '#!/bin/sh\nusr=$(dirname "$(realpath "$0")")/../prometheus/usr\nexec %s "$@"\n' "$2" >"$BIN/$1"
	chmod +x "$BIN/$1"
}

prometheus_from_debian() {
	local usr=$TOOLS/prometheus/usr templates=/usr/share/prometheus/alertmanager moved
	say "unpacking Prometheus and Alertmanager from Debian"
	# The web UI's scripts and fonts are packages of their own.
	unpack_debs "$TOOLS/prometheus" prometheus prometheus-alertmanager fonts-glyphicons-halflings \
		libjs-{bootstrap4,d3,eonasdan-bootstrap-datetimepicker,jquery,jquery-hotkeys,moment,moment-timezone,mustache,popper.js,rickshaw}

	# Debian's Alertmanager will not start without its templates, and their path is compiled in.
	# Our copy gets a path of the same length that leads to descriptor 9, which the wrapper opens.
	moved=$(printf '%-*s' ${#templates} /proc/self/fd/9 | tr ' ' /)
	LC_ALL=C sed -i "s|$templates|$moved|g" "$usr/bin/prometheus-alertmanager"

	wrapper alertmanager '9<"$usr/share/prometheus/alertmanager" "$usr/bin/prometheus-alertmanager"'
	wrapper amtool '"$usr/bin/amtool"'
	wrapper promtool '"$usr/bin/promtool"'
	wrapper prometheus '"$usr/bin/prometheus" --web.local-assets="$usr/share/prometheus/web"'
}

prometheus_from_path() {
	local program path
	for program in alertmanager amtool promtool prometheus; do
		path=$(type -P "$program") || die "there is no apt-get here, so put $program on PATH (https://prometheus.io/download/)"
		ln -sf "$path" "$BIN/$program"
	done
}

install_lab() {
	local packages=(pacemaker pacemaker-cli-utils corosync iproute2 pcs nftables strace) program missing=
	# Installing these would set up their services, and sbd's resets the host.
	local unpacked=(sbd corosync-qdevice corosync-qnetd)
	((EUID == 0)) || die "the Pacemaker lab needs root"
	for program in pacemakerd crm_mon crm_simulate corosync ip pcs nft strace "${unpacked[@]}"; do
		PATH=$PATH:/usr/sbin:/sbin:$TOOLS/lab/usr/sbin:$TOOLS/lab/usr/bin has "$program" || missing=yes
	done
	[[ $missing ]] || return 0
	has apt-get || die "install your system's packages for: ${packages[*]}; and unpack those for ${unpacked[*]} in $TOOLS/lab"
	say "installing ${packages[*]}, and unpacking ${unpacked[*]}"
	apt-get -qq update
	mapfile -t -O ${#packages[@]} packages < <(apt-cache depends "${unpacked[@]}" | awk '$1 == "Depends:" && $2 ~ /^lib/ { print $2 }')
	DEBIAN_FRONTEND=noninteractive apt-get -qq install --yes --no-install-recommends "${packages[@]}" >/dev/null
	unpack_debs "$TOOLS/lab" "${unpacked[@]}"
}

install_site() {
	local packages=(qemu-system-x86 qemu-utils debootstrap e2fsprogs iproute2) program missing=
	((EUID == 0)) || die "the site needs root"
	# It gets no link in .tools/bin: a kubelet changes the kernel's settings, so only the guests run it.
	from_conda kubelet "" kubernetes-node=1.34.3
	for program in qemu-system-x86_64 qemu-img debootstrap mke2fs ip; do
		PATH=$PATH:/usr/sbin:/sbin has "$program" || missing=yes
	done
	[[ $missing ]] || return 0
	has apt-get || die "install your system's packages for: ${packages[*]}"
	say "installing ${packages[*]}"
	apt-get -qq update
	DEBIAN_FRONTEND=noninteractive apt-get -qq install --yes --no-install-recommends "${packages[@]}" >/dev/null
}

(($# > 0)) || die "usage: ${0##*/} kubernetes|prometheus|helm|lint|actionlint|nfpm|rpm|lab|site..."
mkdir -p "$BIN"
exec 8>"$TOOLS/.lock"
flock 8
for set in "$@"; do
	case $set in
	kubernetes)
		from_conda kubernetes "etcd kube-apiserver kube-scheduler kube-controller-manager kubectl" \
			kubernetes-server=1.34.3 kubernetes-client=1.34.3 etcd=3.4.16
		;;
	prometheus)
		[[ ! -x $BIN/prometheus ]] || continue
		if has apt-get; then prometheus_from_debian; else prometheus_from_path; fi
		;;
	helm) from_conda helm helm kubernetes-helm=4.2.0 ;;
	lint) from_conda lint golangci-lint golangci-lint=2.12.2 ;;
	actionlint) from_conda actionlint "actionlint shellcheck" actionlint=1.7.12 shellcheck=0.11.0 ;;
	nfpm) [[ -x $BIN/nfpm ]] || CGO_ENABLED=0 GOBIN=$BIN go install github.com/goreleaser/nfpm/v2/cmd/nfpm@v2.45.2 ;;
	rpm) from_conda rpm "rpm rpm2archive" rpm-tools=4.20.1 ;;
	lab) install_lab 8>&- ;;
	site) install_site 8>&- ;;
	*) die "no such set: $set" ;;
	esac
done
