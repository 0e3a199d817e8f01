#!/bin/bash
# Usage: check-clean-debian.sh FOLDER [CHECK...]
# Tries what `make package` wrote to FOLDER in minimal Debian roots. Needs root, and uses this machine's mirror and Swift.
# A CHECK is a kind and a release, such as tarball:trixie. The default is every kind, on Debian 12 and 13:
#   tarball  runs with nothing but libcurl added, and ssh for SFTP
#   deb      installs, and runs with only what it depends on, and ssh for SFTP
#   clone    `make run`, `make test` and `make install` work from the last commit, on a Debian that has only Swift
set -euo pipefail

# What is mounted in a namespace of our own vanishes with it, so removing the roots cannot reach beyond them.
if [[ -z ${ROOTS:-} ]]; then
    ROOTS="$(mktemp -d -p /var/tmp)"
    trap 'rm -rf --one-file-system "$ROOTS"' EXIT
    ROOTS="$ROOTS" unshare --mount "$0" "$@"
    exit
fi

checkout="$(cd "$(dirname "$0")/.." && pwd)"
packages="$1"
shift
(($#)) || set -- {tarball,deb,clone}:{bookworm,trixie}
own_release="$(. /etc/os-release && echo "$VERSION_CODENAME")"
mirror="$(apt-get indextargets --format '$(REPO_URI)' "Codename: $own_release" | sed -n 1p)"

# Usage: inside USER COMMANDS
# The root becomes that of a namespace, since a mere chroot would deny the tests the user namespaces that a machine has.
inside() {
    unshare --mount sh -ec 'mount --rbind "$0" "$0"; cd "$0"; pivot_root . mnt; umount -l /mnt; exec "$@"' "$root" \
        chroot --userspec="$1:$1" / env -i LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive \
        PATH=/usr/local/bin:/usr/sbin:/usr/bin:/toolchain/bin bash -ec "export HOME=~$1; cd; $2"
}

add_packages() { inside root "apt-get -qq install --no-install-recommends $* >/dev/null"; }

make_root() {
    [[ -d $ROOTS/$release ]] || debootstrap --variant=minbase "$release" "$ROOTS/$release" "$mirror" >/dev/null
    cp -a "$ROOTS/$release" "$root"
    cp /etc/hosts /etc/resolv.conf "$root/etc/"
    cp "$checkout/Scripts/try-installed.sh" "$root/usr/local/bin/"
    mount -t proc proc "$root/proc"
    mount --rbind /dev "$root/dev"
    inside root 'apt-get -qq update'
}

deploy_by() { "$checkout/.build/venv/bin/python" "$checkout/Tests/EndToEnd/deploy_from_root.py" "$root" "$@"; }

try_everything() {
    inside root try-installed.sh
    deploy_by ftps s3
    add_packages openssh-client
    deploy_by sftp
}

check_tarball() {
    add_packages libcurl4
    # Ubuntu's smallest images have no time zones.
    rm -r "$root/usr/share/zoneinfo"
    tar -C "$root/usr/local" --strip-components=1 -xf "$packages"/*.tar.gz
    try_everything
}

check_deb() {
    cp "$packages"/*.deb "$root/apus.deb"
    add_packages /apus.deb
    try_everything
}

check_clone() {
    local toolchain
    toolchain="$(dirname "$(swift -print-target-info | sed -n 's|.*"runtimeResourcePath": "\(.*\)/swift".*|\1|p')")"
    mkdir "$root/toolchain"
    mount --bind -o ro "$toolchain" "$root/toolchain"
    git clone -q --bare --no-hardlinks "$checkout" "$root/apus.git"
    # pip must trust what this machine trusts, as behind a company's proxy.
    cp -rL /usr/local/share/ca-certificates "$root/usr/local/share/"
    # What Swift itself needs on Debian, and make and sudo.
    add_packages make sudo binutils-gold g++ git ca-certificates pkg-config libcurl4 libedit2 libncurses6 libsqlite3-0 \
        libuuid1 libxml2
    inside root 'useradd -m blogger; chown -R blogger /apus.git; echo "blogger ALL=NOPASSWD: ALL" >/etc/sudoers.d/blogger'
    inside blogger 'git clone -q file:///apus.git; cd apus; make run; make test; make install'
    umount "$root/toolchain"
    inside blogger 'mv apus moved; try-installed.sh'
}

for check in "$@"; do
    kind="${check%:*}"
    release="${check#*:}"
    root="$ROOTS/$kind-$release"
    echo "== $check"
    make_root
    "check_$kind"
done
echo "== Passed: $*"
