#!/usr/bin/env bash
# Generated block ops are right on every launch, and ordinary launches take them.
# shellcheck source=tests/cli/tap.sh
source "$(dirname "$0")/../cli/tap.sh"

window=$top/tests/check/window.mlir
gemm=$examples/gemm_aligned.ttir

# Usage: loads_by block|gather OFFSET ROWS COLUMNS PITCH STEP Y X. The store always is a block op.
loads_by() {
    local expected='["same",2,0]' route
    [[ $1 == block ]] || expected='["same",1,1]'
    shift
    jq -n '$ARGS.positional as $n | {launches: [{name: ($n | join(" ")), grid: [1],
        args: ([{elements: 1000000000, offset: $n[0]}, {elements: 512}] + [$n[1:][] | {value: .}])}]}' \
        --jsonargs -- "$@" >launch.json
    for route in block-pointers descriptors; do
        cli 0 check --to=xegpu --route=$route --format=json --launch=launch.json "$window"
        json '.kernels[0].launches[0] | [.status, .block_ops, .fallbacks]' "$expected"
    done
}

# Usage: count TEXT NUMBER
count() {
    local found
    found=$(grep -cF -- "$1" out) || true
    ((found == $2)) || fail "out has $found lines with '$1', not $2"
}

test_ordinary_launches_take_the_block_op() {
    loads_by block 0 64 64 64 1 16 32
    loads_by block 0 21 48 48 1 16 32 # ragged and contiguous
    loads_by block 8 64 48 64 1 3 2   # room in the pitch for the base to move back
    loads_by block 0 64 64 64 1 -5 -4
    cli 0 check --to=xegpu --format=json --launch="${gemm%.ttir}.launch.json" "$gemm"
    json '[.kernels[0].launches[] | [.block_ops, .fallbacks]]' '[[10,0],[20,0],[3,0]]'
}

test_no_parent_is_too_tall() {
    loads_by block 0 20000000 32 32 1 19999990 0
}

test_hostile_launches_take_the_gather() {
    loads_by gather 0 64 16 16 1 0 0 # rows of 32 bytes
    loads_by gather 1 64 64 128 1 0 0 # x[1:]
    loads_by gather 8 64 64 64 1 0 0 # no room in the pitch
    loads_by gather 8 64 48 64 1 0 -2 # real memory left of column 0
    loads_by gather 0 64 63 64 1 0 0
    loads_by gather 0 64 64 68 1 0 0
    loads_by gather 0 64 64 64 1 0 1
    loads_by gather 0 64 64 0 1 0 0
    loads_by gather 4096 64 64 -64 1 0 0
    loads_by gather 0 64 64 128 2 0 0
    loads_by gather 0 16 64 16777216 1 0 0
}

test_made_up_launches_are_not_set_aside_for_the_hardware() {
    cli 0 check --to=xegpu --format=json "$window"
    json '[.kernels[0].launches[].finding.code | select(test("alignment|range|pitch|edge"))]' '[]'
}

test_the_guard_is_computed_before_the_loop() {
    cli 0 opt --to=xegpu --no-locations "$gemm"
    lacks out assumes
    local guards guard
    guards=$(sed -n 's/.*= scf.if \(%[0-9a-z_]*\) .*/\1/p' out)
    [[ $(wc -w <<<"$guards") == 2 ]] || fail "the guards of the loads are: $guards"
    sed '/scf.for/,$d' out >before
    for guard in $guards; do
        has before "$guard = "
    done
}

test_an_assumption_needs_no_guard() {
    cli 0 report --to=xegpu --format=json "$window"
    has out 'step == 1'
    cli 0 report --to=xegpu --format=json --assume step=1 --assume 'pitch%8=0' "$window"
    lacks out 'step == 1'
    lacks out 'pitch % 8 == 0'
    cli 0 opt --to=xegpu --assume step=1 "$window"
    has out '// Assumes step=1'
}

test_a_hint_is_guarded_and_an_assumption_about_a_loaded_scalar_is_not() {
    local kernel=$top/tests/check/loaded-pitch.mlir
    cli 0 report --to=xegpu --format=json "$kernel"
    json '.files[0].accesses[1].block_io.verdict' '"eligible"'
    has out 'pitch % 8 == 0'
    cli 0 report --to=xegpu --format=json --assume 'pitch%8=0' "$kernel"
    has out block-op-guarded
    lacks out 'pitch % 8 == 0'
}

test_an_access_has_one_gather() {
    for route in block-pointers descriptors; do
        cli 0 opt --to=xegpu --route=$route "$examples/matmul_grouped.ttir"
        count 'xegpu.load_nd ' 2
        count 'xegpu.load ' 2
        count 'xegpu.store ' 1
    done
}

test_cache_hints_reach_xevm_on_both_routes() {
    sed 's/cacheModifier = wb/cacheModifier = wt/' "$top/tests/passes/cached.mlir" >hinted.mlir
    sed 's/ cacheModifier = [a-z]*\| evictionPolicy = [a-z_]*//g' hinted.mlir >plain.mlir
    for route in block-pointers descriptors; do
        cli 0 opt --to=xevm --route=$route hinted.mlir
        has out 'load_cache_control<L1uc_L2uc_L3c>'
        has out 'store_cache_control<L1wt_L2uc_L3uc>'
        cli 0 opt --to=xevm --route=$route plain.mlir
        has out 'load_cache_control<L1c_L2uc_L3c>'
        has out 'store_cache_control<L1wb_L2uc_L3wb>'
    done
}

test_a_row_gather_has_an_indexed_axis() {
    cli 0 report --format=json "$examples/embedding.ttir"
    json '.files[0].accesses[1] | [.strides, .indices]' '[[null,"1"],["ids[i0]*dim",null]]'
    has out 'moves 16 contiguous rows of 64 bytes each'
}

test_loaded_indices_and_repeated_rows_reach_xegpu() {
    cli 0 check --to=xegpu "$top/tests/passes/kernels/indices.ttir"
}

test_an_xegpu_input_has_accesses() {
    local kernel=$top/tests/xegpu/gemm_bt_subgroup.mlir aligned=()
    cli 0 report --format=json "$kernel"
    json '[.files[0].accesses[].block_io | [.verdict, .instruction.kind]]' \
        '[["conditional","prefetch"],["conditional","load"],["conditional","transposed-load"],["conditional","store"]]'
    for name in a b c lda ldb ldc K; do
        aligned+=(--assume "$name%64=0")
    done
    cli 0 report --format=json "${aligned[@]}" "$kernel"
    json '[.files[0].accesses[].block_io.verdict] | unique' '["eligible"]'
    sed 's/%db\[%n, %k\]/%db[%n, 3]/' "$kernel" >odd.mlir
    cli 0 report --format=json odd.mlir
    json '[.files[0].accesses[2].block_io.conditions[] | select(.state == "violated") | .name]' '["x-alignment"]'
}

run_tests
