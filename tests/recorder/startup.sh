#!/usr/bin/env bash
# What a captured Python sees before it imports Triton.
# shellcheck source=tests/cli/tap.sh
source "$(dirname "$0")/../cli/tap.sh"

export PYTHONDONTWRITEBYTECODE=1

test_the_users_sitecustomize_still_runs() {
    mkdir own
    echo 'print("customised"); answer = 42' >own/sitecustomize.py
    PYTHONPATH=$PWD/own cli 2 capture --dir=caches -- python3 -c '
import sitecustomize, sys
print(sitecustomize.answer, "stridescope.startup" in sys.modules, "triton" in sys.modules)'
    has err '42 True False'
    (($(grep -c customised err) == 1)) || fail "$(cat err)"
}

test_one_capture_inside_another() {
    mkdir own
    echo 'print("customised")' >own/sitecustomize.py
    PYTHONPATH=$PWD/own cli 2 capture --dir=caches -- "$top/python/record" inner python3 -c pass
    (($(grep -c customised err) == 1)) || fail "$(cat err)"
    lacks err Error
}

test_an_empty_python_path_does_not_become_the_current_folder() {
    mkdir scripts
    echo 'import os, sys; print("on the path:", os.getcwd() in sys.path)' >scripts/path.py
    PYTHONPATH='' cli 2 capture --dir=caches -- python3 scripts/path.py
    has err 'on the path: False'
}

test_contents_are_as_the_option_says() {
    STRIDESCOPE_CONTENTS=values cli 2 capture --dir=caches -- printenv STRIDESCOPE_CONTENTS
    has err ranges
    cli 2 capture --dir=caches --contents=all -- touch ran
    has err --contents
    [[ ! -e ran ]] || fail 'the command ran'
}

test_record_sets_what_capture_sets() {
    local show="env | grep -E '^(TRITON|TORCHINDUCTOR|STRIDESCOPE)_' | sort"
    export TRITON_STORE_BINARY_ONLY=1 TORCHINDUCTOR_FX_GRAPH_REMOTE_CACHE=1
    cd -P .
    cli 2 capture --dir=caches -- sh -c "$show >by-capture"
    "$top/python/record" caches/run-1 sh -c "$show >by-record"
    diff by-capture by-record
    has by-record TORCHINDUCTOR_FX_GRAPH_REMOTE_CACHE=0
    lacks by-record TRITON_STORE_BINARY_ONLY
}

test_record_wants_a_new_folder() {
    mkdir caches
    ! "$top/python/record" caches touch ran 2>err || fail 'it took a folder that exists'
    [[ ! -e ran ]] || fail 'the command ran'
}

run_tests
