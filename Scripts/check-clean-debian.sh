#!/bin/bash
# Usage: check-clean-debian.sh PACKAGE.deb
# Proves in two minimal Debian roots that the package's dependencies are enough, and that `make run`, `make test` and
# `make install` work from a clone of the last commit. Needs root. Uses this machine's Debian release, mirror and Swift.
set -euo pipefail

# What is mounted in a namespace of our own vanishes with it, so removing the roots cannot reach beyond them.
if [[ -z ${ROOTS:-} ]]; then
    ROOTS="$(mktemp -d -p /var/tmp)"
    trap 'rm -rf --one-file-system "$ROOTS"' EXIT
    ROOTS="$ROOTS" unshare --mount "$0" "$@"
    exit
fi

checkout="$(cd "$(dirname "$0")/.." && pwd)"
toolchain="$(dirname "$(swift -print-target-info | sed -n 's|.*"runtimeResourcePath": "\(.*\)/swift".*|\1|p')")"
release="$(. /etc/os-release && echo "$VERSION_CODENAME")"
mirror="$(apt-get indextargets --format '$(REPO_URI)' "Codename: $release" | sed -n 1p)"
# What Swift itself needs on Debian, and make and sudo.
swift_packages="make sudo binutils gcc git ca-certificates pkg-config libc6-dev libstdc++-12-dev libcurl4 libedit2
    libncurses6 libsqlite3-0 libuuid1 libxml2"

debootstrap --variant=minbase "$release" "$ROOTS/package" "$mirror" >/dev/null
cp "$checkout/Scripts/try-installed.sh" "$ROOTS/package/usr/local/bin/"
cp -a "$ROOTS/package" "$ROOTS/clone"
for root in package clone; do
    cp /etc/hosts /etc/resolv.conf "$ROOTS/$root/etc/"
    mount -t proc proc "$ROOTS/$root/proc"
    mount --rbind /dev "$ROOTS/$root/dev"
done

# Usage: inside ROOT USER COMMANDS
inside() {
    chroot --userspec="$2:$2" "$ROOTS/$1" env -i LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive \
        PATH=/usr/local/bin:/usr/sbin:/usr/bin:/toolchain/bin bash -ec "export HOME=~$2; cd; $3"
}

echo "== The package, with only what it depends on"
cp "$1" "$ROOTS/package/apus.deb"
inside package root 'apt-get -qq update; apt-get -qq install --no-install-recommends /apus.deb >/dev/null'
inside package root try-installed.sh

echo "== A clone, on a Debian that has only Swift, as a user with sudo"
mkdir "$ROOTS/clone/toolchain"
mount --bind -o ro "$toolchain" "$ROOTS/clone/toolchain"
git clone -q --bare --no-hardlinks "$checkout" "$ROOTS/clone/apus.git"
# pip must trust what this machine trusts, as behind a company's proxy.
mkdir -p "$ROOTS/clone/usr/local/share"
cp -rL /usr/local/share/ca-certificates "$ROOTS/clone/usr/local/share/"
inside clone root "apt-get -qq update; apt-get -qq install --no-install-recommends ${swift_packages//$'\n'/} >/dev/null"
inside clone root 'useradd -m blogger; chown -R blogger /apus.git; echo "blogger ALL=NOPASSWD: ALL" >/etc/sudoers.d/blogger'
inside clone blogger 'git clone -q file:///apus.git; cd apus; make run; make test; make install'
umount "$ROOTS/clone/toolchain"
inside clone blogger 'mv apus moved; try-installed.sh'
echo "== Both roots passed"
