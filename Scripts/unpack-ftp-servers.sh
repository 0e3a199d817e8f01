#!/bin/sh
# Unpacks Debian's vsftpd into .build/servers for the tests. Installing it would start a system service.
set -eu

servers="$(cd "$(dirname "$0")/.." && pwd)/.build/servers"
[ -x "$servers/usr/sbin/vsftpd" ] && exit 0

downloads="$(mktemp -d)"
trap 'rm -rf "$downloads"' EXIT
# As root, apt would download as a user who cannot write to this folder.
(cd "$downloads" && apt-get -qq -o APT::Sandbox::User="$(id -un)" download vsftpd)
mkdir -p "$servers"
dpkg -x "$downloads"/vsftpd_*.deb "$servers"
