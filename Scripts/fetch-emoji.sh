#!/bin/sh
# Usage: fetch-emoji.sh FILE
# Downloads the emoji names that Debian 12 packages to FILE, unless it is there, for a system that has no such package.
set -eu

[ ! -f "$1" ] || exit 0
commit=44f96761fd0b9926bc931661f01a701164b8308b
checksum=898f55a17b07cfa0c101f8e2451ce73311659f84366eece1d7577c7d9aa10cbc

mkdir -p "$(dirname "$1")"
trap 'rm -f "$1.part"' EXIT
curl -fsSL -o "$1.part" "https://raw.githubusercontent.com/kyokomi/emoji/$commit/emoji_codemap.go"
if [ "$(shasum -a 256 <"$1.part" | cut -d ' ' -f 1)" != $checksum ]; then
    echo "The emoji names that were downloaded are not the expected ones. Set APUS_EMOJI_DATA to a copy." >&2
    exit 1
fi
mv "$1.part" "$1"
