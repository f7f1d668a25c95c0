#!/usr/bin/env bash
# From verdicts to XeVM.
# shellcheck source=tests/cli/tap.sh
source "$(dirname "$0")/../cli/tap.sh"

here=$top/tests/xegpu
gemm=$examples/gemm_aligned.ttir
gemm_bt=$examples/gemm_bf16.ttir

reaches_xevm() {
    cli 0 opt --to=xevm --no-locations "$@"
    grep -v '^//' out >body
    for leftover in xegpu. ' tt.' unrealized_conversion_cast warp_execute; do
        lacks body "$leftover"
    done
}

test_best_instructions() {
    cli 0 report --format=json "$gemm"
    json '[.files[0].accesses[].block_io.instruction | [.kind, .height, .width, .array_length, .count]]' \
        '[["load",32,16,2,2],["packed-load",32,16,2,2],["store",8,16,1,32]]'
    json '[.files[0].accesses[].block_io.prefetch.verdict]' '["eligible","eligible","not-applicable"]'
    cli 0 report --format=json "$gemm_bt"
    json '.files[0].accesses[1].block_io.instruction | [.kind, .element_bits, .height, .width, .count]' \
        '["transposed-load",32,32,8,16]'
}

test_nan_padding_is_a_select_after_the_block_load() {
    local kernel=$here/kernels/descriptor_carried_nan.ttir
    cli 0 report --format=json "$kernel"
    json '.files[0].accesses[0].block_io | [.verdict, .instruction.kind]' '["eligible","load"]'
    cli 0 opt --to=xegpu "$kernel"
    has out xegpu.load_nd
    has out 0x7FC00000
    cli 0 check --to=xegpu "$kernel"
}

test_64_bit_elements_get_block_ops() {
    sed 's/f32/f64/g' "$top/tests/passes/cached.mlir" >wide.mlir
    cli 0 report --format=json wide.mlir
    json '[.files[0].accesses[].block_io | [.verdict, .instruction.element_bits]]' '[["eligible",64],["eligible",64]]'
    cli 0 opt --to=xegpu wide.mlir
    has out xegpu.load_nd
    cli 0 check --to=xegpu wide.mlir
}

test_cache_hints_reach_the_instructions() {
    cli 0 opt --to=xegpu "$top/tests/passes/cached.mlir"
    grep xegpu.load_nd out >load
    has load 'l1_hint = #xegpu.cache_hint<uncached>, l3_hint = #xegpu.cache_hint<cached>'
    reaches_xevm "$top/tests/passes/cached.mlir"
    has out 'load_cache_control<L1uc_L2uc_L3c>'
    has out 'store_cache_control<L1wb_L2uc_L3wb>'
}

test_the_compilers_decision() {
    cli 0 report --format=json "$here/intel.ttgir"
    json '[.files[0].accesses[].block_io | [.verdict, .compiler, .compiler_disagrees]]' \
        '[["eligible","unmarked",true],["eligible",null,false],["eligible","candidate",false],["ineligible","candidate",true],["ineligible","block-op",true]]'
    cli 0 report --format=json "$fixtures/matmul_grouped.sm90.ttgir"
    json '[.files[0].accesses[].block_io.compiler] | unique' '[null]'
}

test_emitted_calls_are_counted() {
    cp "$here/intel.ttgir" kernel.ttgir
    cat >kernel.llir <<'END'
declare spir_func void @_Z32__spirv_Subgroup2DBlockLoadINTELiiii(i32)
  call spir_func void @_Z32__spirv_Subgroup2DBlockLoadINTELiiii(i32 2)
  %1 = tail call <8 x i16> @llvm.genx.GenISA.LSC2DBlockRead.v8i16(i64 %0)
  call spir_func void @_Z45intel_sub_group_2d_block_prefetch_16b_8r16x2c(ptr %p)
  ; call void @llvm.genx.GenISA.LSC2DBlockWrite.v8i32(i64 %0)
END
    cli 0 report kernel.ttgir
    has out 'in kernel.llir: 3 (loads 2, stores 0, prefetches 1)'
}

test_lowered_kernels_compute_the_same() {
    for kernel in "$examples"/*.ttir "$here"/kernels/{folds,descriptor_carried_nan,while_noinline,softmax_rows}.ttir; do
        cli 0 opt --to=xegpu --no-locations "$kernel"
        has out 'gpu.func'
        lacks out ' tt.'
        local launches=${kernel%.ttir}.launch.json
        if [[ -f $launches ]]; then
            cli 0 check --to=xegpu --launch="$launches" "$kernel"
        else
            cli 0 check --to=xegpu "$kernel"
        fi
    done
}

test_odd_accesses_give_valid_ir() {
    cli 0 opt --to=xegpu --route=descriptors -o lowered.mlir "$here/odd-accesses.mlir"
    has lowered.mlir 'xegpu.tensor_desc<16x64xi8'
    has lowered.mlir 'chunk_size = 4'
    cli 0 opt --to=input lowered.mlir
    cli 0 check --to=xegpu "$here/odd-accesses.mlir"
}

test_both_routes_give_block_ops() {
    for route in block-pointers descriptors; do
        cli 0 opt --to=xegpu --route=$route "$gemm"
        for op in create_nd_tdesc load_nd prefetch_nd dpas store_nd; do
            has out "xegpu.$op "
        done
    done
}

test_an_op_that_stops_the_lowering_is_named() {
    local kernel=$here/kernels/matmul_splitk.ttir
    cli 0 report --to=xegpu --format=json "$kernel"
    json '[.files[0].remarks[] | select(.code == "op-not-lowered") | .cause.op]' '["tt.atomic_rmw"]'
    cli 0 opt --to=xegpu "$kernel"
    has out 'tt.dot'
    has out 'xegpu.load'
    cli 3 steps --to=xevm "$kernel"
    has err 'tt.atomic_rmw is not lowered'
    has out 'layouts'
}

test_gemms_reach_xevm() {
    reaches_xevm "$gemm"
    for part in xevm.blockload2d xevm.blockprefetch2d xevm.blockstore2d xevm.mma 'pack_register = true'; do
        has out "$part"
    done
    grep -q 'xevm.blockload2d.*v_blocks = 2' out || fail 'no load has two blocks'
    has out 'gpu.func @gemm_aligned(%a_ptr: i64, %b_ptr: i64'
    cli 0 opt --to=xevm "$gemm"
    local place
    place=$(grep -m 1 tt.load "$gemm" | grep -o 'loc([^)]*)$')
    grep xevm.blockload2d out | grep -qF "$place" || fail "the block load has lost $place"
    reaches_xevm --target=bmg "$gemm_bt"
    grep -q 'elem_size_in_bits = 32.*transpose = true' out || fail 'B is not transposed as 32 bits'
    cli 0 report --to=xevm --format=json "$gemm_bt"
    json '[.files[0].accesses[0, 1].remarks | last | .code]' '["array-length","transposed-load"]'
}

test_copies_and_gathers_reach_xevm() {
    for kernel in masked_copy vector_add gather embedding; do
        reaches_xevm "$examples/$kernel.ttir"
    done
    reaches_xevm "$here/kernels/softmax_rows.ttir"
    has out gpu.shuffle
}

test_whole_kernels_compute_the_same_on_lanes() {
    for kernel in "$examples"/*.ttir "$here"/kernels/{folds,descriptor_carried_nan,while_noinline,softmax_rows}.ttir; do
        reaches_xevm "$kernel"
        local launches=${kernel%.ttir}.launch.json
        if [[ -f $launches ]]; then
            cli 0 check --to=xevm --launch="$launches" "$kernel"
        else
            cli 0 check --to=xevm "$kernel"
        fi
    done
}

test_wrong_lanes_are_a_difference() {
    local kernel=$examples/attention_causal
    cli 0 opt --to=xevm -o right.mlir "$kernel.ttir"
    cli 0 check --launch="$kernel.launch.json" "$kernel.ttir" right.mlir
    sed '0,/gpu.shuffle  *xor/s//gpu.shuffle idx/; s/arith.addf/arith.maxnumf/' right.mlir >wrong.mlir
    cli 1 check --launch="$kernel.launch.json" "$kernel.ttir" wrong.mlir
    sed 's/transpose = true/transpose = false/' right.mlir >wrong.mlir
    cli 1 check --launch="$kernel.launch.json" "$kernel.ttir" wrong.mlir
    has out different-value
}

test_mlir_distributes_a_gemm_that_needs_no_guard() {
    local kernel=$here/gemm_static.ttir
    cli 0 steps --to=xevm "$kernel"
    has out xegpu-subgroup-distribute
    cli 0 check --to=xevm "$kernel"
    cli 0 report --to=xevm --format=json "$gemm"
    json '[.files[0].remarks[].code]' '["own-distribution","subgroup-grid"]'
}

test_one_access_reaches_xevm() {
    reaches_xevm --access='gemm_bf16#1' "$gemm_bt"
    has out 'transpose = true'
    cli 0 check --to=xevm --access='gemm_bf16#1' "$gemm_bt"
    reaches_xevm --access='matmul_splitk#1' "$here/kernels/matmul_splitk.ttir"
    cli 0 report --format=json "$top/tests/passes/cached.mlir"
    reaches_xevm --access="$(jq -r '.files[0].accesses[0].id' out)" "$top/tests/passes/cached.mlir"
    has out 'load_cache_control<L1uc_L2uc_L3c>'
}

test_an_access_without_instructions_is_refused() {
    cli 2 opt --to=xevm --access=nothing "$gemm"
    has err "there is no access 'nothing'"
    cli 2 opt --to=xegpu --access='gemm_aligned#0' "$gemm"
    cli 3 opt --to=xevm --access='vector_add#0' "$examples/vector_add.ttir"
    has err 'vector_add#0 cannot be a 2D block op'
}

test_chunks_are_distributed() {
    cli 0 opt --to=xegpu "$examples/row_shuffle.ttir"
    for op in load store; do
        grep -q "xegpu.$op .*chunk_size = 16 .*layout = #xegpu.layout<sg_layout = \[4, 1\]" out || fail "no chunked $op"
    done
    cli 0 opt --to=xevm --stop-after=xegpu-subgroup-distribute "$examples/row_shuffle.ttir"
    grep -q 'xegpu.load .*chunk_size = 8.*vector<1xi1> -> vector<8xf16>' out || fail 'the load is not distributed'
    grep -q 'xegpu.store .*chunk_size = 8.*vector<8xf16>, i64, vector<1xindex>' out || fail 'nor is the store'
    reaches_xevm "$examples/row_shuffle.ttir"
}

test_layouts_are_facts() {
    cli 0 facts --format=json "$fixtures/gemm_workgroup.mlir"
    json '.values[] | select(.name == "%bt") | .layout' '"#xegpu.layout<sg_layout = [2, 2], sg_data = [32, 32], inst_data = [16, 16]>"'
}

test_own_files_and_pipelines() {
    reaches_xevm "$fixtures/gemm_workgroup.mlir"
    cli 0 steps --passes='builtin.module(gpu.module(xegpu-wg-to-sg-distribute, cse)), canonicalize, cse' "$fixtures/gemm_workgroup.mlir"
    has out ' cse-2 '
    cli 0 opt --passes=xegpu-wg-to-sg-distribute "$fixtures/gemm_workgroup.mlir"
    has out 'vector<32x32xf32>'
    cli 2 opt --passes=no-such-pass "$gemm"
    cli 2 opt --passes='gpu.module(cse' "$gemm"
    has err 'brackets'
}

test_an_odd_transposed_load_is_refused() {
    cli 0 report --to=xevm "$here/gemm_bt_subgroup.mlir" --format=json
    json '[.files[0].remarks[].code]' '["transposed-load-assumed"]'
    sed 's/%db\[%n, %k\]/%db[%n, 3]/' "$here/gemm_bt_subgroup.mlir" >odd.mlir
    cli 3 opt --to=xevm odd.mlir
    has err 'divides the x of this transposed load by 2'
}

test_a_crash_keeps_earlier_steps_and_gives_a_reproducer() {
    local passes='cse,gpu.module(xegpu-propagate-layout{layout-kind=lane})'
    cli 3 steps --passes="$passes" "$here/crash_propagate_f64.mlir"
    has out ' cse '
    has err 'The step xegpu-propagate-layout failed'
    cli 3 opt --passes="$passes" --reproducer=saved.mlir "$here/crash_propagate_f64.mlir"
    has saved.mlir "--pass-pipeline='builtin.module(gpu.module(xegpu-propagate-layout{layout-kind=lane}))'"
    has saved.mlir '"xegpu.store_nd"'
}

test_a_failed_pass_is_taken_back() {
    cli 3 opt --passes=convert-xegpu-to-xevm --stop-after=decide "$fixtures/gemm_workgroup.mlir"
    has err 'The step convert-xegpu-to-xevm failed'
    has out 'xegpu.dpas %va, %bt, %acc'
}

run_tests
