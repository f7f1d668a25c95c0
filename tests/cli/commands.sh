#!/usr/bin/env bash
# report, facts, steps and opt: their options, output and exit status.
# shellcheck source=tests/cli/tap.sh
source "$(dirname "$0")/tap.sh"

gemm=$examples/gemm_aligned.ttir

test_report_json() {
    cli 0 report --format=json "$gemm"
    json '[.version, .assumptions, .files[0].errors]' '[1,[],[]]'
    json '[.files[0].accesses[] | [.id, .op, .raise, .block_io.verdict]]' \
        '[["gemm_aligned#0","tt.load","raised","eligible"],["gemm_aligned#1","tt.load","raised","eligible"],["gemm_aligned#2","tt.store","raised","eligible"]]'
    json '.files[0].accesses[0] | [.section, .step, .source, .form, .base, .strides, .offsets, .mask, .lower_bounds, .bounds, .guard]' \
        '[0,null,{"file":"gemm_aligned.py","line":15,"calls":[]},"pointers","a_ptr",["lda","1"],["64*pid_x","k"],"box",[null,null],["M","K"],null]'
    json '.files[0].accesses[0].line' "$(grep -n -m 1 tt.load "$gemm" | cut -d: -f1)"
}

test_report_text() {
    cli 0 report "$examples/trap_mask_or.ttir"
    has out 'trap_mask_or.ttir:35:13: missed: load x (16x32xf32): skipped, ineligible (trap_mask_or.py:13)'
    has out 'trap_mask_or.ttir:27:18: cause: '
    has out '    12 |     border = (m < top) | (n < left)'
    has out '       |                           ^'
    has out '    hint  '
    has out '3 accesses: 1 eligible for 2D block I/O, 2 missed'
    has out '     2  mask-union'
    lacks out $'\033'
}

test_report_shows_ir_without_python() {
    cp "$examples/trap_mask_or.ttir" .
    cli 0 report trap_mask_or.ttir
    has out '    35 |     %x_'
}

test_colour_on_a_terminal() {
    TERM=xterm NO_COLOR='' script -qec "$(printf '%q ' "$STRIDESCOPE_CLI" report "$gemm")" /dev/null >out
    has out $'\033[1;35mslow: '
    TERM=xterm NO_COLOR=1 script -qec "$(printf '%q ' "$STRIDESCOPE_CLI" report "$gemm")" /dev/null >out
    lacks out $'\033[1'
}

test_report_of_the_input_stage() {
    cli 0 report --format=json --to=input "$gemm"
    json '[.files[0].accesses[] | [.raise, .block_io.verdict]] | unique' '[["not-needed","eligible"]]'
}

test_fail_on() {
    cli 0 report --fail-on=missed "$gemm"
    cli 1 report --fail-on=missed "$gemm" "$examples/trap_mask_or.ttir"
    cli 2 report --fail-on=missed "$examples/trap_mask_or.ttir" absent.ttir
}

test_markdown_and_sarif() {
    cp "$examples"/trap_mask_or.{py,ttir} .
    cli 0 report --format=markdown trap_mask_or.ttir
    has out '| load x (16x32xf32) | trap_mask_or.py:13 | \[pitch, 1\] | skipped | 🔴 **ineligible** |'
    cli 0 report --format=sarif trap_mask_or.ttir
    json '[.runs[0].results[] | [.ruleId, .level, (.locations[0].physicalLocation | .artifactLocation.uri, .region.startLine)]]' \
        '[["mask-union","warning","trap_mask_or.py",13],["compiler-run-time-pitch","note","trap_mask_or.py",14],["mask-union","warning","trap_mask_or.py",15]]'
}

test_assumptions() {
    sed 's/%lda: i32 {[^}]*}/%lda: i32/' "$gemm" >slow.ttir
    cli 0 report --format=json --assume 'lda%16=0' --assume='M>=1' slow.ttir
    json '[.assumptions, .files[0].accesses[0].block_io.verdict]' '[["lda%16=0","M>=1"],"eligible"]'
    cli 0 report --assume 'lda%16=0' slow.ttir "$examples/vector_add.ttir"
    has out 'assuming: lda%16=0'
    has out '6 accesses: 3 eligible'
    cli 0 opt --assume 'lda%16=0' slow.ttir
    has out 'lda%16=0'
    cli 2 report --assume nothing=1 slow.ttir
    has err "'nothing'"
    cli 2 report --assume nothing=1 slow.ttir "$gemm"
    has err "'nothing'"
}

test_facts() {
    cli 0 facts --format=json "$examples/vector_add.ttir"
    json '.values[] | select(.name == "%idx_3") | del(.section)' \
        '{"line":13,"name":"%idx_3","expression":"128*pid_x + i0","strides":["1"],"contiguity":[128],"divisibility":[128],"constancy":[1],"constant":null}'
    json '.values[] | select(.name == "%c128_i32") | [.strides, .constant]' '[["0"],"128"]'
    cli 0 facts "$examples/vector_add.ttir"
    has out '%idx_3 = 128*pid_x + i0'
}

test_steps() {
    cli 0 steps --to=block-io "$gemm"
    [[ $(awk '{ printf "%s ", $2 }' out) == 'input inline analyze decide raise cleanup block-io ' ]] || fail "$(cat out)"
    grep -qE '^ +5 +raise +\+[0-9]+ -[0-9]+ ~[0-9]+ +3 sub-steps' out || fail "$(cat out)"
}

test_opt() {
    cli 0 opt --to=input - <"$gemm"
    diff -B out "$gemm"
    cli 0 opt --stop-after=raise:1 --no-locations "$gemm"
    [[ $(grep -c tt.make_tensor_ptr out) == 1 ]] || fail 'one access should be raised'
    lacks out 'loc('
    cli 0 opt --triton=3.8 "$gemm"
    has out '!tt.tensordesc<64x32xf16>'
    cli 0 opt --to=xegpu --generic "$gemm"
    mlir-opt-22 --allow-unregistered-dialect out >verified
    has verified xegpu.load_nd
}

test_bad_usage() {
    cli 2
    has err 'Usage:'
    cli 2 frobnicate
    cli 2 report
    cli 2 opt "$gemm" "$gemm"
    cli 2 report --no-such-option "$gemm"
    cli 2 report --target=a770 "$gemm"
    has err "--target cannot be 'a770'; choose from: pvc, bmg"
    cli 2 opt --to=block-pointers --triton=3.8 "$gemm"
    cli 2 opt --stop-after=nowhere "$gemm"
    has err 'the steps are: input, '
    cli 2 report --stop-after=decide "$gemm"
    cli 2 facts --format=sarif "$gemm"
    has err 'choose from: text, json'
    cli 0 opt --help
    has out '--generic'
}

test_malformed_file() {
    printf 'tt.func @k() {\n\t%%0 = tt.load %%q : !tt.ptr<f32>\n  tt.return\n}\n' >bad.ttir
    cli 2 report --format=json bad.ttir "$gemm"
    diff err - <<'END'
bad.ttir:2:15: error: the value '%q' is not defined
 %0 = tt.load %q : !tt.ptr<f32>
              ^
END
    json '[.files[] | [(.errors[] | .line, .column), (.accesses | length)]]' '[[2,15,0],[3]]'
}

test_output_file() {
    echo earlier >kept
    chmod 600 kept
    ln -s kept link
    echo 'module { junk }' >bad.ttir
    for command in opt report facts steps; do
        cli 2 "$command" bad.ttir -o link
        has kept earlier
    done
    cli 0 opt "$gemm" -o link
    has kept tt.make_tensor_ptr
    [[ -L link && $(stat -c %a kept) == 600 && ! -s out ]] || fail 'the link or the mode has changed'
    cli 2 opt "$gemm" -o absent/out.ttir
    has err 'absent/out.ttir: error: '
}

test_json_output_file() {
    echo earlier >kept
    chmod 600 kept
    ln -s kept link
    (ulimit -f 4 && trap '' XFSZ && cli 2 report --format=json "$gemm" -o link)
    has err 'link: error: '
    [[ $(cat kept) == earlier && $(find . -mindepth 1 | wc -l) == 4 ]] || fail 'a failed write has left its mark'
    cli 0 report --format=json "$gemm" -o link
    [[ -L link && $(stat -c %a kept) == 600 ]] || fail 'the link or the mode has changed'
    "$STRIDESCOPE_CLI" report --format=json "$gemm" -o /dev/stdout | diff kept -
    cli 2 report --format=json "$gemm" -o absent/out.json
}

test_reader_that_stops_early() {
    "$STRIDESCOPE_CLI" report --format=json "$examples" 2>err | head -n 1 >out
    has out '{'
    [[ ! -s err ]] || fail "$(cat err)"
}

test_engine_crash() {
    echo 'func.func @k(%d: !xegpu.tensor_desc<8x16xindex>) { return }' >crash.mlir
    cli 3 report --format=json crash.mlir "$gemm"
    has err 'crash.mlir: error: stridescope-engine '
    json '[.files[].accesses | length]' '[0,3]'
}

run_tests
