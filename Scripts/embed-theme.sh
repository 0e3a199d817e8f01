#!/bin/sh
# Usage: embed-theme.sh THEME_FOLDER OUTPUT
# Writes Swift source that holds each file of the theme in Base64.
set -eu
cd "$1"
{
    echo 'let embeddedThemeFiles: [(path: String, base64: String)] = ['
    find . -type f ! -name '.*' | LC_ALL=C sort | while read -r file; do
        printf '    (#"%s"#, "%s"),\n' "${file#./}" "$(base64 <"$file" | tr -d '\n')"
    done
    echo ']'
} >"$2"
