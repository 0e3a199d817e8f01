#!/bin/sh
# Usage: install-formulae.sh FORMULA...
# Installs those of the Homebrew formulae that are missing.
set -eu

if ! command -v brew >/dev/null; then
    echo "Install Homebrew from https://brew.sh, and run this again. apus needs: $*" >&2
    exit 1
fi

installed="$(brew list --formula -1)"
missing=
for formula in "$@"; do
    echo "$installed" | grep -qxF "$formula" || missing="$missing $formula"
done
# shellcheck disable=SC2086
[ -z "$missing" ] || brew install $missing
