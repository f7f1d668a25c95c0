#!/usr/bin/env bash
# What a rewrite must keep for the compiler that reads it, and what a report must not leave out.
# shellcheck source=tests/cli/tap.sh
source "$(dirname "$0")/../cli/tap.sh"

cached=$top/tests/passes/cached.mlir
blocks=$top/tests/check/copy-blocks.ttir

test_cache_hints_survive_both_routes() {
    cli 0 opt --to=descriptors "$cached"
    grep tt.descriptor_load out >load
    has load 'cacheModifier = cg evictionPolicy = evict_last'
    mv out descriptors.mlir
    cli 0 opt --to=block-pointers descriptors.mlir
    grep tt.load out >load
    has load 'cacheModifier = cg evictionPolicy = evict_last'
}

test_triton_3_8_gets_no_block_pointer() {
    # Guarded descriptors, with the block pointer in the other branch.
    cli 0 opt --to=descriptors --triton=3.8 "$blocks"
    has out tt.make_tensor_descriptor
    lacks out tt.make_tensor_ptr
    cli 0 check --to=descriptors --triton=3.8 "$blocks"
    # No descriptor at all.
    sed 's/\[%c64, %c1\]/[%c64, %c64]/' "$cached" >strided.mlir
    cli 0 opt --to=descriptors --triton=3.8 strided.mlir
    lacks out tt.make_tensor_
    has out 'cacheModifier = cg evictionPolicy = evict_last'
    has out 'cacheModifier = wb'
    cli 0 check --to=descriptors --triton=3.8 strided.mlir
}

test_block_pointer_that_is_left_is_a_failure() {
    cli 3 opt --to=input --triton=3.8 "$blocks"
    has err 'copy-blocks.ttir:10:'
    has err 'cannot read it'
}

test_padding_needs_a_base_in_the_buffer() {
    cat >before.mlir <<'IR'
tt.func public @k(%x: !tt.ptr<f32> {tt.divisibility = 16 : i32}) {
  %c1 = arith.constant 1 : i64
  %c128 = arith.constant 128 : i32
  %back = arith.constant 0 : i32
  %base = tt.addptr %x, %back : !tt.ptr<f32>, i32
  %d = tt.make_tensor_descriptor %base, [%c128], [%c1] : <f32>, <tensor<128xf32>>
  %v = tt.descriptor_load %d[%c128] : !tt.tensordesc<tensor<128xf32>> -> tensor<128xf32>
  tt.return
}
IR
    sed 's/constant 0 :/constant -128 :/' before.mlir >after.mlir
    cli 1 check before.mlir after.mlir
    has out '[descriptor-stray-base]'
}

test_unknown_op_with_a_pointer_is_an_access() {
    cat >unknown.mlir <<'IR'
tt.func public @k(%x: !tt.ptr<f32>, %n: i32) {
  %xs = tt.splat %x : !tt.ptr<f32> -> tensor<16x32x!tt.ptr<f32>>
  %v = "vendor.load"(%xs) : (tensor<16x32x!tt.ptr<f32>>) -> tensor<16x32xf32>
  vendor.touch %x : !tt.ptr<f32>
  %m = "vendor.twice"(%n) : (i32) -> i32
  tt.return
}
IR
    cli 1 report --format=json --fail-on=missed unknown.mlir
    json '[.files[0].accesses[] | [.line, .direction, .missed, .remarks[0].code]]' \
        '[[3,"unknown",true,"not-understood"],[4,"unknown",true,"not-understood"]]'
    mv out baseline.json
    cli 0 report --baseline=baseline.json unknown.mlir
    cli 0 report --to=input --format=json unknown.mlir
    json '[.files[0].accesses[].remarks[0].code]' '["not-understood","not-understood"]'
    cli 0 opt --to=xegpu unknown.mlir
    has out vendor.load
    cli 0 review unknown.mlir
}

test_fault_is_an_error_in_sarif() {
    cli 1 report --format=sarif --fail-on=missed "$top/tests/passes/kernels/descriptors.ttir"
    json '[.runs[0].results[] | select(.ruleId == "contract-base") | .level]' '["error"]'
}

test_prover_says_when_it_stops() {
    cli 0 report --format=json "$top/tests/passes/limit.mlir"
    json '.files[0].accesses[0].block_io.conditions[] | select(.name == "pitch-range") | [.state, .found]' \
        '["assumed","2*s0 bytes (the prover stopped at its limit)"]'
}

test_reports_hold_no_python() {
    cli 0 report --format=json "$examples/gemm_aligned.ttir"
    json '.files[0].accesses[0].descriptor | [.base, .shape, .strides, .block]' '["a_ptr",["M","K"],["lda","1"],[64,32]]'
    for format in text markdown; do
        cli 0 report --format=$format "$examples/matmul_grouped.ttir"
        has out 'base: a_ptr'
        lacks out '= tl.make_tensor_descriptor'
    done
}

run_tests
