# shellcheck shell=bash
# shellcheck disable=SC2034 # the folders are used by the scripts that source this
# Runs each function named test_* in a folder of its own, and reports in TAP. $STRIDESCOPE_CLI is the program.

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
top=$here/../..
examples=$top/data/examples
fixtures=$top/tests/data
export LC_ALL=C.UTF-8 LANGUAGE='' STRIDESCOPE_SYNTAX=''

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

# Usage: cli STATUS ARGUMENT... Leaves standard output in `out` and standard error in `err`.
cli() {
    local expected=$1 status=0
    shift
    "$STRIDESCOPE_CLI" "$@" >out 2>err || status=$?
    ((status == expected)) || fail "stridescope-cli $* exited with $status, not $expected" "$(cat err)"
}

has() {
    grep -qF -- "$2" "$1" || fail "$1 lacks: $2" "$(head -n 40 "$1")"
}

lacks() {
    ! grep -qF -- "$2" "$1" || fail "$1 has: $2"
}

# Usage: json FILTER EXPECTED. Asks jq about `out`.
json() {
    local found
    found=$(jq -c "$1" out)
    [[ $found == "$2" ]] || fail "$1" "is:  $found" "not: $2"
}

run_tests() {
    local name names number=0
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    mapfile -t names < <(compgen -A function test_)
    echo "1..${#names[@]}"
    for name in "${names[@]}"; do
        mkdir "$scratch/$name"
        # Not inside the `if`, where errexit would be ignored.
        (
            set -e
            cd "$scratch/$name"
            "$name"
        ) >&2
        local status=$?
        if ((status == 0)); then echo "ok $((++number)) $name"; else echo "not ok $((++number)) $name"; fi
    done
}
