#!/usr/bin/env bash
# An unrolled loop, which advances one tensor of pointers from access to access. tests/benchmark times it.
# shellcheck source=tests/export/common.sh
source "$(dirname "$0")/common.sh"

# Usage: write_chain STEPS START. Prints a kernel that loads and stores at each step. START is the op that makes
# the first offsets from the lanes, on line 12.
write_chain() {
    local ints='tensor<8x16xi32>' pointers='tensor<8x16x!tt.ptr<f32>>' i
    cat <<END
module { tt.func public @k(%x: !tt.ptr<f32> {tt.divisibility = 16 : i32}) {
%step = arith.constant dense<256> : $ints
%width = arith.constant dense<16> : $ints
%down = tt.make_range {start = 0 : i32, end = 8 : i32} : tensor<8xi32>
%column = tt.expand_dims %down {axis = 1 : i32} : tensor<8xi32> -> tensor<8x1xi32>
%rows = tt.broadcast %column : tensor<8x1xi32> -> $ints
%across = tt.make_range {start = 0 : i32, end = 16 : i32} : tensor<16xi32>
%row = tt.expand_dims %across {axis = 0 : i32} : tensor<16xi32> -> tensor<1x16xi32>
%columns = tt.broadcast %row : tensor<1x16xi32> -> $ints
%firsts = arith.muli %rows, %width : $ints
%lanes = arith.addi %firsts, %columns : $ints
%start = $2 %lanes, %lanes : $ints
%xs = tt.splat %x : !tt.ptr<f32> -> $pointers
%p0 = tt.addptr %xs, %start : $pointers, $ints
END
    for ((i = 1; i <= $1; i++)); do
        echo "%p$i = tt.addptr %p$((i - 1)), %step : $pointers, $ints"
        echo "%v$i = tt.load %p$i : $pointers"
        echo "tt.store %p$((i - 1)), %v$i : $pointers"
    done
    echo 'tt.return } }'
}

test_gathers_share_their_offsets() {
    local steps
    for steps in 40 160; do
        write_chain "$steps" arith.muli >chain.ttir
        cli 0 opt --to=xegpu chain.ttir -o "$steps.mlir"
    done
    (($(wc -l <160.mlir) < 5 * $(wc -l <40.mlir))) || fail "$(wc -l ./*.mlir)"
    write_chain 20 arith.muli >chain.ttir
    cli 0 check --to=xegpu chain.ttir
}

test_lanes_share_their_offsets() {
    local steps
    for steps in 100 400; do
        write_chain "$steps" arith.muli >chain.ttir
        cli 0 steps --to=xevm chain.ttir
        awk '$2 == "distribute" { print $3 + 0 }' out >"$steps.ops"
    done
    (($(<400.ops) < 5 * $(<100.ops))) || fail "$(cat ./*.ops)"
    write_chain 50 arith.muli >chain.ttir
    cli 0 check --to=xevm chain.ttir
}

test_every_access_has_the_cause_at_the_start() {
    write_chain 300 arith.muli >chain.ttir
    cli 0 report --format=json chain.ttir
    json '[.files[0].accesses[].remarks[] | select(.kind == "missed" or .code == "compiler-contiguity") | .cause.line] | [unique, length]' '[[12],1200]'
    cli 0 graph chain.ttir --focus=%v300 --format=dot
    has out '<b>%start</b> muli'
    has out 'addptr, 295 ops folded'
    [[ $(grep -c -- '->' out) == 8 ]] || fail 'the path is not folded'
}

test_every_pair_departs_at_the_start() {
    write_chain 1100 arith.addi >sum.ttir
    write_chain 1100 arith.muli >product.ttir
    cli 1 compare --format=json --to=input sum.ttir product.ttir
    json '[.pairs[].departure.line] | [unique, length]' '[[12],2200]'
}

run_tests
