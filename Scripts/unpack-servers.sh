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
mkdir -p "$servers"
for package in "$downloads"/*.deb; do dpkg -x "$package" "$servers"; done
echo "$*" >"$servers/packages"
