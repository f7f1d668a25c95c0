#!/usr/bin/env bash
# What the command line says of a compiler: predictions, colours, the gain of raising, and Hopper.
# shellcheck source=tests/cli/tap.sh
source "$(dirname "$0")/../cli/tap.sh"

gemm=$examples/gemm_aligned.ttir
kernels=$top/tests/compilers/kernels
predictions='[.files[0].accesses[].block_io | [.verdict, .light, .predicted.block, .predicted.slow, .predicted.reason]]'

test_a_run_time_pitch_is_legal_but_gets_no_block_op() {
    cli 0 report --format=json "$gemm"
    json "$predictions | unique" '[["eligible","amber",false,false,"compiler-run-time-pitch"]]'
    cli 0 report "$gemm"
    has out '0 block ops as written, 3 after raising'
    # shellcheck disable=SC2016 # the backquotes are the hint's
    has out 'Make `lda` a `tl.constexpr`.'
}

test_the_hint_turns_it_green() {
    cli 0 report --format=json "$kernels/run-time-pitch-mended.ttir"
    json "${predictions}[0]" '["eligible","green",true,false,null]'
}

test_a_hint_says_what_it_leads_to() {
    local hint='.files[0].accesses[0].remarks[] | select(.code == "compiler-row-stride") | .hint'
    local advice="[$hint | contains(\"drop it and mask\"), contains(\"cut small\")]"
    # A mask `rm < M` is constant over 16 rows, and on 4 warps an instruction has 32.
    sed -E 's/%M: i32[^,)]*/%M: i32 {tt.divisibility = 16 : i32}/' "$kernels/row-stride.ttir" >aligned.ttir
    cli 0 report --format=json --num-warps=16 aligned.ttir
    json "$advice" '[true,false]'
    cli 0 report --format=json --num-warps=4 aligned.ttir
    json "$advice" '[true,true]'
    # Without the `%`, the pitch would still come at run time.
    cli 0 report --format=json "$examples/matmul_grouped.ttir"
    json "$advice" '[false,false]'
}

test_a_block_op_that_is_cut_small_is_amber() {
    cli 0 report --format=json "$kernels/mask-cuts.ttir"
    json "${predictions}[0]" '["eligible","amber",true,true,"mask-cuts-tiles"]'
}

test_only_fail_on_slow_fails_on_amber() {
    cli 0 report --fail-on=missed "$gemm"
    cli 1 report --fail-on=slow "$gemm"
    cli 1 report --fail-on=slow "$examples/trap_mask_or.ttir"
    cli 0 report --fail-on=slow "$examples/vector_add.ttir"
}

test_warps_change_the_instruction() {
    cli 0 report --num-warps=4 "$kernels/run-time-pitch-mended.ttir"
    grep -m 1 predicted out >four
    cli 0 report --num-warps=32 "$kernels/run-time-pitch-mended.ttir"
    grep -m 1 predicted out >many
    ! cmp -s four many || fail "both are: $(cat four)"
    cli 2 report --num-warps=3 "$gemm"
}

test_the_rewrite_is_spelled_for_the_compiler() {
    local kernel
    for kernel in gemm_aligned matmul_grouped; do
        cli 0 opt --to=descriptors --triton=3.8 "$examples/$kernel.ttir" -o raised.ttir
        cli 0 report --format=json raised.ttir
        json '[.files[0].accesses[] | select(.form == "descriptor") | .block_io.predicted.block]' '[true,true,true]'
    done
}

test_the_fallback_of_a_block_op_is_not_slow() {
    local target
    for target in pvc hopper; do
        cli 0 opt --to=descriptors --triton=3.8 --target=$target "$gemm" -o raised.ttir
        cli 0 report --fail-on=slow --target=$target raised.ttir
        has out 'as written, 3 after raising (3 green, 0 amber, 0 red)'
    done
    # A branch that loads from another buffer is an access in its own right.
    sed -i 's/make_tensor_descriptor %a_ptr/make_tensor_descriptor %b_ptr/' raised.ttir
    cli 1 report --fail-on=slow --target=hopper raised.ttir
}

test_intel_gets_no_descriptor_of_a_surface_that_its_hardware_lacks() {
    local guard='.files[0].accesses[0].descriptor.guard'
    cli 0 report --format=json "$gemm"
    json "$guard" '"lda >= 32 && lda < 8388609 && K <= lda && K >= 32 && M < 16777217"'
    cli 0 report --format=json --target=hopper "$gemm"
    json "$guard" '"lda >= 0"'
}

test_hopper_needs_descriptors() {
    cli 0 report --format=json --target=hopper "$gemm"
    json "$predictions | unique" '[["eligible","amber",false,false,"tma-needs-descriptor"]]'
    cli 0 report --target=hopper "$gemm"
    has out 'eligible for TMA'
    lacks out '2D block'
    lacks out 'block op'
    cli 0 opt --target=hopper "$gemm" -o raised.ttir
    cli 0 report --format=json --target=hopper raised.ttir
    json '[.files[0].accesses[] | select(.form == "descriptor") | .block_io.predicted.block]' '[true,true,true]'
    cli 2 opt --target=hopper --to=xegpu "$gemm"
}

test_hopper_says_where_a_descriptor_costs_more() {
    local costly='[.files[0].accesses[] | any(.remarks[]; .code == "tma-costs-more")]'
    cli 0 report --format=json --target=hopper "$gemm"
    json "$costly" '[true,true,true]'
    # In f32, the tiles in the loop have 8 KiB.
    sed 's/f16/f32/g' "$gemm" >wide.ttir
    cli 0 report --format=json --target=hopper wide.ttir
    json "$costly" '[false,false,true]'
    cli 0 report --format=json "$gemm"
    json "$costly" '[false,false,false]'
}

test_tritons_own_facts_are_shown_where_they_differ() {
    cli 0 facts --format=json "$examples/vector_add.ttir"
    json '[.values[] | select(.name == "%idx_3") | .triton]' '[null]'
    cat >sum.ttir <<'END'
tt.func @k() {
  %i = tt.make_range {start = 0 : i32, end = 64 : i32} : tensor<64xi32>
  %twice = arith.addi %i, %i : tensor<64xi32>
  %again = arith.subi %twice, %i : tensor<64xi32>
  tt.return
}
END
    cli 0 facts --format=json sum.ttir
    json '.values[] | select(.name == "%again") | [.contiguity, .triton.contiguity]' '[[64],[1]]'
    cli 0 facts sum.ttir
    has out 'contiguity [64] (Triton: [1])'
}

run_tests
