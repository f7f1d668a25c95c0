#!/usr/bin/env bash
# What `graph` chooses to draw.
# shellcheck source=tests/cli/tap.sh
source "$(dirname "$0")/tap.sh"

gemm=$examples/gemm_aligned.ttir

test_focus() {
    local line focus
    line=$(grep -n '%b_[0-9]* = tt.load' "$gemm" | cut -d: -f1)
    for focus in "$line" b 'gemm_aligned#1' %b_43; do
        cli 0 graph "$gemm" --focus="$focus"
        has out 'gemm_aligned.ttir · load b · '
        has out '[ldb, 1]'
        lacks out lda
    done
    cli 0 graph "$gemm" --focus=b --scope=mask
    lacks out %b_ptr
    for focus in 100000 %nonesuch nonesuch; do
        cli 2 graph "$gemm" --focus="$focus"
        has err "'$focus'"
    done
}

test_step() {
    cli 0 graph "$gemm"
    lacks out make_tensor_ptr
    cli 0 graph "$gemm" --step=raise:1 --changes
    has out 'Inside raise: 1 of 3'
    has out '>removed<'
    cli 0 graph "$gemm" --to=xegpu
    has out xegpu.load_nd
    cli 2 graph "$gemm" --step=nonesuch
    cli 2 graph "$gemm" -o picture.gif
}

test_remarks_and_assumptions() {
    cli 0 graph "$examples/trap_mask_or.ttir" --assume='top>=1'
    has out 'assuming top&gt;=1'
    has out 'arith.ori, trap_mask_or.py:'
    has out '>hint<'
}

test_saved_review() {
    local line
    line=$(grep -n '%a_[0-9]* = tt.load' "$gemm" | cut -d: -f1)
    jq -n --rawfile input "$gemm" --argjson line "$line" '{format: "stridescope-review", version: 1, input: $input,
        assumptions: ["M%16=0"], notes: [{anchor: {line: $line, access: 1}, text: "<i>look</i>"}]}' >saved.stridescope
    cli 0 graph saved.stridescope
    has out 'assuming M%16=0'
    has out '&lt;i&gt;look&lt;/i&gt;'
}

run_tests
