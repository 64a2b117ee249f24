#!/usr/bin/env bash
# with_bare_debian.sh COMMAND...: runs it in a copy of the last commit, on a fresh, minimal Debian 12. That takes its
# packages from this machine's Debian mirror, and is deleted afterwards. It needs root.
set -euo pipefail

if [[ ${1:-} == --inside ]]; then
  system=$2
  mount --bind "$system" "$system"
  mount -t proc proc "$system/proc"
  mount -t devpts -o newinstance,ptmxmode=666 devpts "$system/dev/pts"
  # Unlike chroot, this leaves the tests free to make namespaces of their own.
  cd "$system" && pivot_root . mnt
  umount --lazy /mnt
  cd /root/chuhe
  env -i HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin "${@:3}"
  exit
fi

# shellcheck disable=SC2016  # apt expands it
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Codename: bookworm' | sed -n 1p)
[[ -n $mirror ]] || { echo "apt knows no mirror of Debian 12 here; run apt-get update." >&2 && exit 1; }
proxy=
eval "$(apt-config shell proxy "Acquire::${mirror%%:*}::Proxy")"
proxy=${proxy:-${http_proxy:-}}

# /tmp often allows no devices.
system=$(mktemp -d -p /var/tmp bare-debian.XXXXXX)
trap 'rm -rf --one-file-system "$system"' EXIT
chmod 755 "$system"
http_proxy=$proxy https_proxy=$proxy unshare --mount debootstrap --variant=minbase bookworm "$system" "$mirror" | tail -n 1
{
  apt-config dump --no-empty Acquire::http Acquire::https Acquire::Check-Date Acquire::Check-Valid-Until
  [[ -z $proxy ]] || echo "Acquire::http::Proxy \"$proxy\";"
} >"$system/etc/apt/apt.conf.d/50host"
cp /etc/hosts "$system/etc"
git -C "$(dirname "$0")/../.." archive --prefix=root/chuhe/ HEAD | tar -x -C "$system"
# Its mounts and processes end with the command.
unshare --mount --pid --fork --kill-child "$0" --inside "$system" "$@"
