# shellcheck shell=bash
# What the tests with a real Triton share. Their argument is a Python that has it.
# shellcheck source=tests/cli/tap.sh
source "$(dirname "${BASH_SOURCE[0]}")/../cli/tap.sh"

python=${STRIDESCOPE_TEST_PYTHON:-$1}
scripts=$top/tests/recorder/scripts
export PYTHONDONTWRITEBYTECODE=1

# Usage: skip_without MODULE ADVICE
skip_without() {
    "$python" -c "import importlib.util, sys; sys.exit(not importlib.util.find_spec('$1'))" 2>/dev/null && return
    echo "1..0 # SKIP $python has no $1; $2"
    exit
}

# Usage: capture STATUS SCRIPT [OPTION...]. Records into caches/run-1.
capture() {
    cli "$1" capture --dir=caches --format=json "${@:3}" -- "$python" "$scripts/$2"
}

# Usage: recorded FILE FILTER EXPECTED. Asks jq about the list of all recorded files of that name.
recorded() {
    find caches -name "$1" -exec cat {} + | jq -s . >out
    json "$2" "$3"
}

# Usage: engine_accepts KERNEL. The interpreter reads each of its launch files, and finds no fault in a launch.
engine_accepts() {
    local file
    for file in caches/*/triton/*/"$1".launch.json; do
        cli 0 check "${file%.launch.json}.ttir" --to=input --launch="$file"
    done
}
