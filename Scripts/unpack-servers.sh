#!/bin/sh
# Usage: unpack-servers.sh PACKAGE...
# Unpacks Debian packages into .build/servers for the tests. Installing them would set up system services.
set -eu

servers="$(cd "$(dirname "$0")/.." && pwd)/.build/servers"
[ "$(cat "$servers/packages" 2>/dev/null)" = "$*" ] && exit 0

downloads="$(mktemp -d)"
trap 'rm -rf "$downloads"' EXIT
# As root, apt would download as a user who cannot write to this folder.
download() { (cd "$downloads" && apt-get -qq -o APT::Sandbox::User="$(id -un)" download "$@"); }
if ! download "$@" 2>/dev/null; then
    if [ "$(id -u)" = 0 ]; then apt-get -qq update; else sudo apt-get -qq update; fi
    download "$@"
fi
# The libraries go by different names in each Debian release, so the servers are asked for theirs.
libraries="$(for package in "$downloads"/*.deb; do dpkg-deb --field "$package" Depends; done |
    tr , '\n' | sed -nE 's/^ *(lib[a-z0-9.+-]+).*/\1/p' | sort -u)"
# shellcheck disable=SC2086
"$(dirname "$0")/install-packages.sh" $libraries
mkdir -p "$servers"
for package in "$downloads"/*.deb; do dpkg -x "$package" "$servers"; done
echo "$*" >"$servers/packages"
