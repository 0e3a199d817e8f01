#!/bin/bash
# Usage: fuzz.sh SECONDS [TARGET...]
# Runs each fuzz target, or those named, under libFuzzer and AddressSanitizer, one on each core.
# The corpus, the log and any input that fails are kept in .build/fuzz/TARGET.
set -euo pipefail
cd "$(dirname "$0")/.."

export seconds="$1"
shift
# The debug assertions check the bounds of unsafe buffers, which a release build does not.
APUS_FUZZ=build swift build -c release --scratch-path .build/fuzzer --product Fuzzer -Xswiftc -enable-testing \
    -Xswiftc -sanitize=fuzzer,address -Xswiftc -assert-config -Xswiftc Debug

fuzz() {
    local folder=".build/fuzz/$1" status=0
    mkdir -p "$folder/corpus" "$folder/tmp"
    # Swift's own crash handler would take the signal from libFuzzer, which then saves no input.
    APUS_FUZZ="$1" TMPDIR="$PWD/$folder/tmp" ASAN_OPTIONS=detect_leaks=0 SWIFT_BACKTRACE=enable=no \
        .build/fuzzer/release/Fuzzer -max_total_time="$seconds" -max_len=2048 -timeout=60 -rss_limit_mb=4096 \
        -artifact_prefix="$folder/" "$folder/corpus" >"$folder/log" 2>&1 || status=1
    rm -rf "$folder/tmp"
    if [[ $status == 0 ]]; then echo "$1: $(tail -n 1 "$folder/log")"; else echo "$1: FAILED, see $folder/log"; fi
    return $status
}
export -f fuzz

if (($#)); then printf '%s\n' "$@"; else .build/fuzzer/release/Fuzzer; fi |
    xargs -P "$(nproc)" -I TARGET bash -c 'fuzz "$1"' fuzz TARGET
