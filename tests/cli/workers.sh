#!/usr/bin/env bash
# Workers that crash or hang, the time limit, and what is left running after a signal.
# shellcheck source=tests/cli/tap.sh
source "$(dirname "$0")/tap.sh"

gemm=$examples/gemm_aligned.ttir
programs=$(dirname "$STRIDESCOPE_CLI")

# Usage: stand_in WORKER SCRIPT. The script runs in the place of that worker, which it has as $real.
stand_in() {
    mkdir workers
    ln -s "$programs"/stridescope-{engine,layout} workers
    rm "workers/$1"
    printf '#!/bin/bash\nreal=%q\n%s\n' "$programs/$1" "$2" >"workers/$1"
    chmod +x "workers/$1"
    export STRIDESCOPE_WORKER_DIR=$PWD/workers
}

# Usage: eventually COMMAND...
eventually() {
    for _ in {1..600}; do
        "$@" && return
        sleep 0.1
    done
    fail "this never came true: $*"
}

has_ended() {
    ! grep -qs '^State:.[^Z]' "/proc/$1/status"
}

# Usage: ends_with_cli ARGUMENT... Some child of that command writes its id to `child`, and never ends by itself.
ends_with_cli() {
    local signal
    for signal in TERM INT HUP KILL; do
        rm -f child
        env --default-signal "$STRIDESCOPE_CLI" "$@" >out 2>err &
        eventually test -s child
        kill -s "$signal" $!
        ! wait $! 2>/dev/null || fail "the command has succeeded after SIG$signal"
        (eventually has_ended "$(cat child)") || { kill -s KILL "$(cat child)" && fail "after SIG$signal"; }
    done
}

# This pass writes the file that it is told to, and so hangs on a pipe that nobody reads.
hanging_pass() {
    mkfifo pipe
    echo "snapshot-op-locations{filename=$PWD/pipe}"
}

test_a_crash_counts_though_a_second_try_works() {
    # shellcheck disable=SC2016 # for the stand-in
    stand_in stridescope-engine 'mkdir crashed 2>/dev/null && kill -s SEGV $$; exec "$real"'
    cli 3 compare "$gemm" "$gemm"
    has err 'stridescope-engine crashed'
}

test_a_pass_that_fails_only_when_it_is_run_again() {
    # More than a pipe holds, so that the first run waits while the folder goes.
    { echo 'func.func @k() {' && seq -f '%%c%g = arith.constant 1 : i32' 5000 && echo 'return }'; } >long.mlir
    mkdir folder
    mkfifo folder/pipe
    { rm -r folder && cat; } <folder/pipe >/dev/null &
    cli 3 opt --to=input --passes='snapshot-op-locations{filename=folder/pipe}' long.mlir
    has err 'The step snapshot-op-locations failed'
    [[ ! -s out ]] || fail 'IR from before the failure was printed'
}

test_own_passes_must_reach_xevm_if_that_is_asked_for() {
    cli 3 opt --to=xevm --passes=cse "$gemm"
    has err 'XeVM is not reached'
    cli 0 opt --to=xegpu --passes=cse "$gemm"
}

test_a_failed_script_counts_whatever_signals_are_ignored() {
    local status=0
    env --ignore-signal=CHLD "$STRIDESCOPE_CLI" capture --dir=caches -- false 2>err || status=$?
    ((status == 3)) || fail "exited with $status" "$(cat err)"
}

test_time_limit_is_a_number() {
    local limit
    for limit in soon -1 1.5 10s 99999999999; do
        STRIDESCOPE_TIME_LIMIT=$limit cli 2 capture --dir=caches -- touch ran
        has err "STRIDESCOPE_TIME_LIMIT takes whole seconds up to 1000000, or 0 for no limit, not '$limit'"
    done
    [[ ! -e ran ]] || fail 'the script has run'
    STRIDESCOPE_TIME_LIMIT=0 cli 0 report "$gemm"
    STRIDESCOPE_TIME_LIMIT='' cli 0 report "$gemm"
}

test_time_limit_is_for_the_whole_command() {
    local modules=$(($(nproc) + 3))
    stand_in stridescope-engine 'echo >>started; exec sleep infinity'
    for ((i = 0; i < modules; i++)); do cp "$gemm" "$i.ttir"; done
    STRIDESCOPE_TIME_LIMIT=2 cli 3 report --format=json ./*.ttir
    json '[.files[].errors[].message | select(contains("ran out of time"))] | length' "$modules"
    (($(wc -l <started) < modules)) || fail 'each module has had the limit to itself'
}

test_time_limit_keeps_the_steps_before_a_hang() {
    STRIDESCOPE_TIME_LIMIT=3 cli 3 opt --passes="cse,$(hanging_pass)" --reproducer=saved.mlir "$gemm"
    has err 'The step snapshot-op-locations failed: stridescope-engine ran out of time'
    has saved.mlir 'RUN: mlir-opt'
}

test_time_limit_ends_a_hang_outside_the_workers() {
    local status=0
    mkfifo pipe
    STRIDESCOPE_TIME_LIMIT=1 env --block-signal=ALRM "$STRIDESCOPE_CLI" report pipe 2>err || status=$?
    ((status == 3)) || fail "exited with $status"
    has err 'report ran out of time'
}

test_time_limit_spares_a_captured_script() {
    # shellcheck disable=SC2016 # for the script
    STRIDESCOPE_TIME_LIMIT=3 cli 0 capture --dir=caches -- sh -c 'sleep 9; install -D "$0" "$TRITON_CACHE_DIR/k.ttir"' "$gemm"
    has out '3 accesses'
}

test_a_busy_engine_ends_with_the_command() {
    # The id is told only once the engine waits for the pipe.
    # shellcheck disable=SC2016 # for the stand-in
    stand_in stridescope-engine '(while [[ -e /proc/$$ && ! -s child ]]; do
            grep -qs -e wait_for_partner -e fifo_open /proc/$$/wchan && echo $$ >child
            ((++tries < 50)) || echo $$ >child
            sleep 0.1
        done) 3>&- &
        exec "$real"'
    ends_with_cli opt --passes="$(hanging_pass)" "$gemm"
}

test_a_captured_script_ends_with_the_command() {
    ends_with_cli capture --dir=caches -- sh -c 'echo $$ >child; exec sleep infinity'
}

run_tests
