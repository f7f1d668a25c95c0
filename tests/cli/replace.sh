#!/usr/bin/env bash
# What -o must not replace: an input, or a good result with a partial one.
# shellcheck source=tests/cli/tap.sh
source "$(dirname "$0")/tap.sh"

gemm=$examples/gemm_aligned.ttir

# Usage: keeps FILE STATUS ARGUMENT...
keeps() {
    local before
    before=$(cksum <"$1")
    cli "${@:2}"
    [[ $(cksum <"$1") == "$before" ]] || fail "stridescope-cli ${*:3} has changed $1"
}

# Usage: refuses FILE ARGUMENT...
refuses() {
    keeps "$1" 2 "${@:2}"
    has err 'would destroy the input'
}

test_every_command_spares_its_operands() {
    local command
    cp "$gemm" k.ttir
    for command in report facts steps opt review check 'graph --format=dot' "compare $gemm" "check $gemm"; do
        # shellcheck disable=SC2086 # several words
        refuses k.ttir $command k.ttir -o k.ttir
    done
    has err 'writing to k.ttir would destroy the input k.ttir'
}

test_any_name_of_an_input() {
    local name
    cp "$gemm" k.ttir
    ln -s k.ttir soft
    ln k.ttir hard
    ln -s . folder
    for name in ./k.ttir "$PWD/k.ttir" soft hard folder/k.ttir; do
        refuses k.ttir opt k.ttir -o "$name"
        refuses k.ttir report --format=json "$name" -o k.ttir
    done
    # shellcheck disable=SC2094 # that is the mistake
    refuses k.ttir opt - -o k.ttir <k.ttir
}

test_files_that_options_name() {
    cli 0 report --format=json "$gemm" -o old.json
    refuses old.json report --baseline=old.json "$gemm" -o old.json
    echo 'alias my.offset tt.addptr' >table
    refuses table opt --syntax=table "$gemm" -o table
    STRIDESCOPE_SYNTAX=table refuses table opt "$gemm" -o table
    echo 'tt.func @k() { tt.return }' >k.ttir
    echo '{"launches": [{"grid": [1, 1, 1], "args": []}]}' >launch.json
    refuses launch.json check --launch=launch.json k.ttir -o launch.json
}

test_files_that_are_found() {
    local file
    mkdir cache
    cp "$gemm" "$examples/gemm_aligned.py" cache
    cp "$gemm" cache/gemm_aligned.ttgir
    cp "$gemm" cache/$'latin\xe9.mlir'
    echo '{"num_warps": 4}' >cache/gemm_aligned.json
    echo 'target triple = "spir64"' >cache/gemm_aligned.llir
    for file in cache/*; do
        refuses "$file" report cache -o "$file"
    done
    for file in cache/gemm_aligned.{py,json,llir}; do
        refuses "$file" report cache/gemm_aligned.ttir -o "$file"
        refuses "$file" opt cache/gemm_aligned.ttir -o "$file"
    done
}

test_an_earlier_report_beside_the_input_is_no_input() {
    cp "$gemm" k.ttir
    echo earlier | tee k.json >report.txt
    for _ in 1 2; do
        cli 0 report . -o report.txt
        cli 0 report --format=json k.ttir -o k.json
    done
    has report.txt '3 accesses'
    has k.json gemm_aligned#0
}

test_a_reproducer_spares_the_input() {
    cp "$gemm" k.ttir
    keeps k.ttir 3 opt --passes='snapshot-op-locations{filename=absent/x}' --reproducer=k.ttir k.ttir
    has err 'would destroy the input'
}

test_capture_spares_its_script() {
    echo 'touch ran' >script.sh
    refuses script.sh capture --dir=caches -o script.sh -- sh script.sh
    [[ ! -e ran ]] || fail 'the script has run'
}

test_a_failed_report_keeps_the_baseline() {
    cli 0 report --format=json -o old.json "$gemm" "$examples/vector_add.ttir"
    keeps old.json 2 report --format=json -o old.json "$gemm" absent.ttir
    has err 'old.json is left as it was'
    keeps old.json 2 report --format=json -o old.json --assume=nothing=1 "$gemm"
    STRIDESCOPE_WORKER_DIR=$PWD keeps old.json 3 report --format=json -o old.json "$gemm"
    # A finding is no failure.
    cli 1 report --format=json -o old.json --fail-on=missed "$examples/trap_mask_or.ttir"
    has old.json trap_mask_or#0
}

test_a_failed_capture_keeps_the_baseline() {
    cli 0 report --format=json -o old.json "$gemm" "$examples/vector_add.ttir"
    # shellcheck disable=SC2016 # for the script
    keeps old.json 3 capture --dir=caches --format=json -o old.json -- \
        sh -c 'install -D "$0" "$TRITON_CACHE_DIR/k.ttir"; exit 1' "$gemm"
    has err 'old.json is left as it was'
}

test_partial_output_goes_only_where_nothing_is_lost() {
    { cat "$gemm" && printf '// -----\nmodule { junk }\n'; } >two.mlir
    cli 2 opt two.mlir -o new.mlir
    has new.mlir tt.make_tensor_ptr
    keeps new.mlir 2 opt --to=descriptors two.mlir -o new.mlir
}

run_tests
