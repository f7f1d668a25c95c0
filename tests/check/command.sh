#!/usr/bin/env bash
# stridescope-cli check: its options, output and exit status.
# shellcheck source=tests/cli/tap.sh
source "$(dirname "$0")/../cli/tap.sh"

copy=$top/tests/check/copy.ttir
launches=$top/tests/check/copy.launch.json

test_examples_pass_at_every_stage() {
    for name in gemm_aligned matmul_grouped embedding; do
        for stage in block-pointers descriptors xegpu; do
            cli 0 check "$examples/$name.ttir" --to="$stage" --launch="$examples/$name.launch.json"
            has out "$name: same"
        done
    done
}

test_difference_names_its_place() {
    sed 's/slt, %columns/sle, %columns/' "$copy" >wrong.ttir
    cli 1 check "$copy" wrong.ttir --launch="$launches"
    has out 'wrong.ttir:25:11: tt.load: reads an address that the original does not [extra-read]'
    has out 'address    src + 25'
    has out 'program    (0, 0, 0) of (2, 1, 1)'
    has out 'arguments  M=20, N=25, pitch=32'
    cli 1 check "$copy" wrong.ttir --launch="$launches" --format=json
    json '.kernels[0] | [.function, .status, .finding.code, .finding.kernel, .finding.line, .finding.address]' \
        '["copy","different","extra-read","after",25,"src + 25"]'
}

test_assumption_narrows_the_launches() {
    sed 's/array<i32: 0, 1>, padding/array<i32: 0>, padding/' "$top/tests/check/copy-blocks.ttir" >wide.ttir
    cli 1 check "$copy" wide.ttir
    cli 0 check "$copy" wide.ttir --assume 'N>=32'
    has out 'N>=32'
    cli 2 check "$copy" --assume 'K=1'
}

test_unknown_op_is_never_a_pass() {
    sed 's/^  tt.return/  "mystery.op"() : () -> ()\n&/' "$copy" >unknown.ttir
    cli 3 check unknown.ttir
    has out 'copy: not checked'
    has out 'unknown.ttir:29:3: mystery.op'
}

test_broken_hardware_condition_is_a_difference() {
    local guarded=$top/tests/check/copy-xegpu.mlir
    cli 0 check "$copy" "$guarded" --launch="$launches" --format=json
    json '[.kernels[0].launches[] | [.block_ops, .fallbacks]]' '[[4,0],[0,2]]'
    sed 's/%is_aligned, %is_wide/%is_aligned, %is_aligned/' "$guarded" >unguarded.mlir
    cli 1 check "$copy" unguarded.mlir --launch="$launches" --format=json
    json '[.kernels[0].launches[] | [.status, .finding.code]]' '[["same",null],["different","width-range"]]'
}

test_sub_step() {
    cli 0 check "$copy" --stop-after=raise:1
    cli 2 check "$copy" --stop-after=nothing
}

test_windows_line_ends_and_mark() {
    {
        printf '\xef\xbb\xbf'
        sed 's/$/\r/' "$launches"
    } >saved.json
    cli 0 check "$copy" --launch=saved.json
    has out '2 launches agree'
}

test_bad_input() {
    printf '{"launches": [\n  {"grid": [1], "args": []}]}' >short.json
    cli 2 check "$copy" --launch=short.json
    has err 'short.json:2:'
    cli 2 check "$copy" --launch=absent.json
    has err 'absent.json'
    sed 's/%starts, %columns/%starts, %nothing/' "$copy" >broken.ttir
    cli 2 check "$copy" broken.ttir
    has err 'broken.ttir:22:'
    cli 2 check "$copy" "$copy" --to=descriptors
}

run_tests
