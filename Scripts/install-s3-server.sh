#!/bin/sh
# Puts an S3 server in .build/s3 for the tests: SeaweedFS if micromamba is there to fetch it, and otherwise moto.
set -eu

folder="$(cd "$(dirname "$0")/.." && pwd)/.build/s3"
[ -e "$folder/installed" ] && exit 0

mkdir -p "$(dirname "$folder")"
rm -rf "$folder"
if ! { command -v micromamba >/dev/null && micromamba create -q -y -p "$folder" -c conda-forge seaweedfs=4.18; }; then
    rm -rf "$folder"
    /usr/bin/python3 -m venv "$folder"
    "$folder/bin/pip" install -q 'moto[s3]>=5.1,<6' flask flask-cors
fi
touch "$folder/installed"
