#!/usr/bin/env bash
# Triton 3.9's spelling. tests/triton holds the same against the real compiler.
# shellcheck source=tests/cli/tap.sh
source "$(dirname "$0")/../cli/tap.sh"

policy='{cachePolicy = #tt.cache_policy<cache_modifier = cg, eviction_policy = evict_last>}'

with_policy() {
    sed "s/\(tt.load %a_tile[^:]*\):/\1$policy :/" "$examples/gemm_aligned.ttir"
}

test_a_policy_survives_raising() {
    with_policy >k.ttir
    cli 0 opt k.ttir
    grep tt.descriptor_load out >loads
    # Triton 3.9 refuses a modifier on a copy of TMA.
    has loads "${policy/cg/none} : !tt.tensordesc<64x32xf16>"
    cli 0 opt --to=input --generic k.ttir
    has out "${policy:1:-1}"
    cli 0 opt --to=xegpu k.ttir
    has out 'l1_hint = #xegpu.cache_hint<uncached>'
}

test_policies_are_converted() {
    with_policy >k.ttir
    cli 0 opt --to=input --triton=3.8 k.ttir -o old.ttir
    has old.ttir 'cacheModifier = cg evictionPolicy = evict_last'
    lacks old.ttir cachePolicy
    cli 0 opt --to=input --triton=3.9 old.ttir
    diff -B out k.ttir
}

test_a_bad_policy_is_placed() {
    with_policy | sed 's/= cg,/= fast,/' >k.ttir
    cli 2 report k.ttir
    has err 'k.ttir:57:15: error: a cache policy needs'
}

test_a_constant_pointer_is_global_memory() {
    cli 0 report --format=json --to=descriptors "$examples/gemm_aligned.ttir"
    local question='[.files[0].accesses[] | [.raise, .block_io.verdict]]' plain
    plain=$(jq -c "$question" out)
    sed 's/ptr<f16>/ptr<f16, "constant">/g' "$examples/gemm_aligned.ttir" >k.ttir
    cli 0 report --format=json k.ttir
    json "$question" "$plain"
    cli 0 check k.ttir
    cli 0 check --to=xegpu k.ttir
    cli 0 opt k.ttir
    lacks out tt.bitcast
    cli 0 opt --to=input --triton=3.6 k.ttir
    diff -B out "$examples/gemm_aligned.ttir"
}

# Usage: polling AWAITED [TIMEOUT]. Stores 7 atomically, and writes out of bounds if it is not seen again.
polling() {
    cat <<END
tt.func public @k(%p: !tt.ptr<i32>) {
  %zero = arith.constant 0 : i32
  %far = arith.constant 4096 : i32
  %seven = arith.constant 7 : i32
  %limit = arith.constant 100 : i64
  tt.grid_dependency_wait
  tt.atomic_store release, gpu, %p, %seven : !tt.ptr<i32>
  %loaded = tt.atomic_load acquire, gpu, %p : (!tt.ptr<i32>) -> i32
  %seen = tt.atomic_poll acquire, gpu, %p, $1 ${2:-} : !tt.ptr<i32>, i32 -> i1
  %offset = arith.select %seen, %zero, %far : i32
  %q = tt.addptr %p, %offset : !tt.ptr<i32>, i32
  tt.store %q, %loaded : !tt.ptr<i32>
  tt.return
}
END
}

test_atomics_are_read_and_run() {
    echo '{"launches": [{"grid": [1], "args": [{"elements": 1}]}]}' >launch.json
    polling %loaded >k.ttir
    cli 0 report --format=json k.ttir
    lacks out unknown-op
    json '[.files[0].accesses[] | .direction + " " + .element]' '["atomic i32","atomic i32","atomic i32","store i32"]'
    cli 0 check --launch=launch.json k.ttir
    polling %far 'timeout %limit' >k.ttir
    cli 3 check --launch=launch.json k.ttir
    has out 'outside'
    polling %far >k.ttir
    cli 3 check --launch=launch.json k.ttir
    has out 'longer than'
}

run_tests
