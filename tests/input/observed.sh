#!/usr/bin/env bash
# The block calls of later stages, tied to their accesses by location.
# shellcheck source=tests/cli/tap.sh
source "$(dirname "$0")/../cli/tap.sh"

# Two loads through one helper at 5:11, which is called at 20:8 and at 21:8, and a store at 22:4.
kernel() {
    cat <<'END'
module {
  tt.func public @k(%d: !tt.tensordesc<tensor<32x32xf16>>, %i: i32) {
    %a = tt.descriptor_load %d[%i, %i] : !tt.tensordesc<tensor<32x32xf16>> -> tensor<32x32xf16> loc(#loc2)
    %b = tt.descriptor_load %d[%i, %i] : !tt.tensordesc<tensor<32x32xf16>> -> tensor<32x32xf16> loc(#loc3)
    %c = arith.addf %a, %b : tensor<32x32xf16>
    tt.descriptor_store %d[%i, %i], %c : !tt.tensordesc<tensor<32x32xf16>>, tensor<32x32xf16> loc("k.py":22:4)
    tt.return
  }
}
#loc1 = loc("k.py":5:11)
#loc2 = loc(callsite(#loc1 at "k.py":20:8))
#loc3 = loc(callsite(#loc1 at "k.py":21:8))
END
}

spirv_load='call spir_func void @_Z41__spirv_Subgroup2DBlockLoadTransformINTELiiiiPU3AS1viiiDv2_iPv(i32 2, i32 16, i32 32, i32 2, ptr addrspace(1) nonnull %0, i32 64, i32 32, i32 64, <2 x i32> <i32 0, i32 0>, ptr %1)'
spirv_prefetch='call spir_func void @_Z36__spirv_Subgroup2DBlockPrefetchINTELiiiiPU3AS1viiiDv2_i(i32 2, i32 16, i32 8, i32 2, ptr addrspace(1) %0, i32 64, i32 32, i32 64, <2 x i32> %2)'
genisa_store='call spir_func void @llvm.genx.GenISA.LSC2DBlockWrite.v8i16(i64 %0, i32 63, i32 31, i32 63, i32 0, i32 0, i32 16, i32 16, i32 8, i32 1, i1 false, i1 false, i32 0, <8 x i16> %3)'
tma_load='tail call void asm sideeffect "@p cp.async.bulk.tensor.2d.shared::cta.global.mbarrier::complete_tx::bytes [a], [b, {c, d}], [e];", "b"(i1 %4)'
first='!dbg !1' second='!dbg !3' third='!dbg !5' merged='!dbg !6'

# Usage: entry CONVENTION CALL... Makes a cache entry in the folder `cache`.
entry() {
    mkdir -p cache
    kernel >cache/k.ttir
    echo '{"num_warps": 4}' >cache/k.json
    printf '%s\n' "define $1 void @k(ptr addrspace(1) %0) {" "${@:2}" '}' \
        '!1 = !DILocation(line: 5, column: 11, scope: !9, inlinedAt: !2)' \
        '!2 = distinct !DILocation(line: 20, column: 8, scope: !9)' \
        '!3 = !DILocation(line: 5, column: 11, scope: !9, inlinedAt: !4)' \
        '!4 = !DILocation(line: 21, column: 8, scope: !9)' \
        '!5 = !DILocation(line: 22, column: 4, scope: !9)' \
        '!6 = !DILocation(line: 0, scope: !9)' \
        '!7 = !DILocation(line: 5, column: 11, scope: !9, inlinedAt: !7)' >cache/k.llir
}

# Usage: observed EXPECTED ARGUMENT...
observed() {
    cli 0 report --format=json "${@:2}"
    json '[.files[0].accesses[] | select(.final) | .block_io.compiler // "unseen"] | join(" ")' "\"$1\""
}

test_calls_are_tied_through_inlining() {
    entry spir_kernel "$spirv_prefetch, $first" "$spirv_load, $second" "$genisa_store, $third"
    observed 'no-block-op block-op block-op' cache
    cli 0 report cache
    has out '2D block op: 32x16'
    has out '2D block op: 8x16'
}

test_a_call_without_a_place_leaves_its_kind_unseen() {
    local place
    for place in '' ", $merged" ', !dbg !7' ', !dbg !8'; do
        entry spir_kernel "$spirv_load, $first" "$spirv_load$place"
        observed 'block-op unseen no-block-op' cache
    done
}

test_accesses_at_one_place_are_not_told_apart() {
    entry spir_kernel "$spirv_load, $first"
    sed -i 's/:21:8/:20:8/' cache/k.ttir
    observed 'unseen unseen no-block-op' cache
}

test_columns_of_later_tritons() {
    entry spir_kernel "$spirv_load, $first"
    sed -i 's/^}$/} loc("k.py":1:1)/' cache/k.ttir
    observed 'block-op no-block-op no-block-op' cache
}

test_a_cut_or_foreign_stage_says_nothing() {
    entry spir_kernel
    sed -i 's/@k/@other/' cache/k.llir
    observed 'unseen unseen unseen' cache
    entry spir_kernel
    sed -i '2,$d' cache/k.llir
    observed 'unseen unseen unseen' cache
}

test_a_vendor_speaks_only_for_its_target() {
    entry spir_kernel "$spirv_load, $first"
    observed 'unseen unseen unseen' --target=hopper cache
    entry ptx_kernel "$tma_load, $first"
    observed 'unseen unseen unseen' cache
    observed 'block-op no-block-op no-block-op' --target=hopper cache
    entry ptx_kernel
    echo '{"num_warps": 4, "target": {"backend": "cuda", "arch": 80}}' >cache/k.json
    observed 'unseen unseen unseen' --target=hopper cache
    sed -i s/80/90/ cache/k.json
    observed 'no-block-op no-block-op no-block-op' --target=hopper cache
}

header() {
    echo "// -----// IR Dump Before Pass ($1) ('builtin.module' operation) //----- //"
}

log_to_the_second_gate() {
    header inline && kernel
    header tritonintelgpu-lower-to-2d-block-load && kernel
    header convert-scf-to-cf
    kernel | sed -e 's/%i: i32/&, %p: !tt.ptr<f16>/' \
        -e 's/%a = .* ->/%a = ttig.2d_block_load %p, %i, %i, %i[%i, %i] {row_major} : !tt.ptr<f16> ->/'
}

# Usage: llvm_dump LOCATION, of its one block store.
llvm_dump() {
    header canonicalize
    cat <<END
module {
  llvm.func spir_kernelcc @k(%p: !llvm.ptr<1>) {
    %0 = llvm.mlir.constant(2 : i32) : i32
    %1 = llvm.mlir.constant(16 : i32) : i32
    %2 = llvm.mlir.constant(1 : i32) : i32
    llvm.call spir_funccc @_Z33__spirv_Subgroup2DBlockStoreINTELiiii(%0, %1, %0, %2) : (i32, i32, i32, i32) -> () loc($1)
    triton_gen.2Dblockload %p {elem_size_in_bits = 16, tile_width = 16, tile_height = 8, v_blocks = 2} loc(#loc9)
  }
}
#loc7 = loc("k.py":5:11)
#loc8 = loc(fused<#di_lexical_block_file>[#loc7])
#loc9 = loc(callsite(#loc8 at "a"("k.py":20:8)))
END
}

test_a_log_speaks_as_far_as_it_goes() {
    log_to_the_second_gate >dump.log
    observed 'block-op no-block-op unseen' dump.log
    observed 'block-op no-block-op unseen' --section=0 dump.log
    llvm_dump '"k.py":22:4' >>dump.log
    observed 'block-op no-block-op block-op' --section=0 dump.log
    cli 0 report dump.log
    has out '2D block op: 8x16'
    has out '2D block op: 2x16'
}

test_each_compilation_in_a_log_has_its_own_outcome() {
    { log_to_the_second_gate && llvm_dump '"k.py":22:4' && log_to_the_second_gate && llvm_dump unknown; } >dump.log
    observed 'block-op no-block-op block-op block-op no-block-op unseen' dump.log
}

test_a_baseline_watches_the_decision() {
    entry spir_kernel "$spirv_load, $first" "$genisa_store, $third"
    cli 0 report --format=json -o old.json cache
    cli 0 report --baseline=old.json cache
    entry spir_kernel "$spirv_load, $first"
    cli 1 report --format=json --baseline=old.json cache
    json '[.files[].accesses[] | select(.worse) | .id]' '["k#2"]'
    rm cache/k.llir
    cli 0 report --baseline=old.json cache
}

run_tests
