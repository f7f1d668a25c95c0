#!/usr/bin/env bash
# What users have on disk: versions, test files, dump logs, folders, caches and ordinary variations.
# shellcheck source=tests/cli/tap.sh
source "$(dirname "$0")/tap.sh"

gemm=$examples/gemm_aligned.ttir
meaning='[.files[].accesses[] | [.op, .base, .strides, .offsets, .bounds, .raise, .block_io.verdict, .source.line]]'

dump_header() {
    echo "// -----// IR Dump $1 Pass ($2) ('builtin.module' operation) //----- //"
}

test_every_version_finds_the_tiles() {
    local file
    for file in "$fixtures"/matmul_grouped.*; do
        cli 0 report --format=json "$file"
        json '[.files[0].accesses[] | [.direction, .shape, .strides[1], .block_io.verdict]] | unique' \
            '[["load",[32,64],"1","eligible"],["load",[64,32],"1","eligible"],["store",[64,64],"1","eligible"]]'
        json '.files[0].remarks' '[]'
    done
}

test_copies_buffer_ops_and_prefetches() {
    cli 0 report --format=json "$here/transfers.mlir"
    json '.files[0].accesses[] | [.op, .direction, .base, .strides, .offsets, .bounds, .raise] | tojson' "$(
        jq -R . <<'END'
["ttg.async_copy_global_to_local","load","p",["pitch","1"],["0","0"],["rows",null],"not-needed"]
["ttig.prefetch","load","p",["pitch","1"],["0","0"],[null,null],"not-needed"]
["amdg.buffer_load","load","p",["pitch","1"],["0","0"],["rows",null],"not-needed"]
["amdgpu.buffer_store","store","q",["pitch","1"],["0","0"],[null,null],"not-needed"]
["amdg.buffer_atomic_rmw","atomic","q",["pitch","1"],["0","0"],["rows",null],"not-needed"]
["ttng.async_tma_copy_global_to_local","load","q",["64","1"],["rows","0"],["rows","pitch"],"not-needed"]
END
    )"
    cli 0 opt --to=input "$here/transfers.mlir" -o before
    cli 0 opt --to=block-io "$here/transfers.mlir"
    diff before <(grep -v '^//' out)
}

test_a_copy_that_may_wrap_states_its_guard() {
    cli 0 report --format=json "$fixtures/matmul_grouped.sm90.ttgir"
    json '.files[0].accesses[0] | [.op, (.guard | contains("% M + 64 <= M"))]' '["ttg.async_copy_global_to_local",true]'
}

test_bytecode() {
    mlir-opt-22 --emit-bytecode "$fixtures/gemm_workgroup.mlir" -o kernel.mlirbc
    cli 0 opt --to=input kernel.mlirbc
    has out 'xegpu.load_nd'
    head -c 200 kernel.mlirbc >cut.mlirbc
    cli 2 report cut.mlirbc
    has err 'MLIR cannot read this bytecode'
}

test_generic_form() {
    cli 0 report --format=json "$gemm"
    local expected
    expected=$(jq -c "$meaning" out)
    cli 0 opt --to=input --generic "$gemm" -o generic.mlir
    cli 0 report --format=json generic.mlir
    json "$meaning" "$expected"
}

test_unknown_ops_and_user_syntax() {
    sed 's/tt.addptr/my.offset/' "$examples/vector_add.ttir" >mine.ttir
    cli 0 report --format=json mine.ttir
    json '[.files[0].remarks[].code, .files[0].accesses[0].strides]' '["unknown-op",[null]]'
    printf '# mine\r\nalias my.offset tt.addptr\r\n' >table
    cli 0 report --format=json --syntax=table mine.ttir
    json '[.files[0].remarks[].code, .files[0].accesses[0].strides]' '[["1"]]'
    printf '# mine\ralias\xc2\xa0my.offset tt.addptr\r' >pasted
    cli 0 report --format=json --syntax=pasted mine.ttir
    json '.files[0].remarks' '[]'
    mkdir stridescope
    cp table stridescope/syntax.txt
    (unset STRIDESCOPE_SYNTAX && XDG_CONFIG_HOME=$PWD cli 0 report --format=json mine.ttir)
    json '.files[0].remarks' '[]'
    echo 'my.add(a) | none | fast |' >table
    cli 2 report --syntax=table mine.ttir
    has err "table:1: the syntax table cannot have 'fast' here"
}

test_one_bad_section_hides_no_other() {
    {
        printf '// RUN: triton-opt %%s\ntt.func @broken( {\n// -----\n'
        cat "$examples/vector_add.ttir"
        echo '// -----'
        cat "$gemm"
    } >test.mlir
    cli 2 report --format=json test.mlir
    json '.files[0] | [.errors[].line, [.accesses[].section]]' '[2,[1,1,1,2,2,2]]'
    json '[.files[0].accesses[].line]' "[$(grep -nE 'tt\.(load|store)' test.mlir | cut -d: -f1 | paste -sd,)]"
    cli 2 opt test.mlir
    [[ $(grep -cE '^(// -----|module)' out) == 3 ]] || fail 'two sections should be printed'
    cli 0 facts --section=2 test.mlir
    lacks out '%lhs_ptr'
    cli 2 opt --section=7 test.mlir
}

test_dump_log_names_the_pass() {
    {
        echo 'compiling...'
        dump_header Before cse && cat "$gemm"
        dump_header Before mark && cat "$gemm"
        echo 'warning: something (else'
        dump_header Before spoil && sed '0,/\(tt.load [^:]*\) :/s//\1 {ttig.block_io = "row_major"} :/' "$gemm"
        dump_header Before last && sed 's/%lda: i32 {[^}]*}/%lda: i32/' "$gemm"
        dump_header Before inline && cat "$examples/vector_add.ttir"
        dump_header Before cut && head -n 12 "$examples/vector_add.ttir"
    } >dump.log
    cli 2 report --format=json dump.log
    json '[.files[0].changes[] | [.pass, .id, .after.verdict, .after.mark]]' \
        '[["mark","gemm_aligned#0","eligible","row_major"],["spoil","gemm_aligned#0","conditional",null]]'
    json '[.files[0].accesses[] | select(.id | endswith("#0")) | [.step, .final]]' \
        '[["cse",false],["mark",false],["spoil",false],["last",true],["inline",true]]'
    json '[.files[0].accesses[].line]' "[$(grep -nE 'tt\.(load|store)' dump.log | cut -d: -f1 | paste -sd,)]"
    has err 'is the file cut short?'
    cli 2 report dump.log
    has out 'after spoil, load a (64x32xf16) was eligible, is now conditional; has lost its block_io mark'
    has out '6 accesses: 2 eligible for 2D block I/O, 1 missed'
    cli 2 steps dump.log
    grep -qE '^ +1 +after cse +line [0-9]+ +no change' out || fail "$(cat out)"
    cli 0 opt --to=input --section=2 dump.log
    has out ttig.block_io
}

# Usage: log_with LINE. Two dumps, with that line inside the second.
log_with() {
    dump_header Before cse && cat "$gemm"
    dump_header Before last && sed "/ = tt.dot /a\\$1" "$gemm"
}

test_a_bad_line_in_the_last_dump_hides_no_other() {
    local line
    for line in 'Warning: low on memory' 'train.py:12: 50%) done' '    an indented one' '    %bad = arith.addi %no, %no : i32'; do
        log_with "$line" >dump.log
        cli 2 report --format=json dump.log
        json '[.files[0].accesses[] | [.step, .final]]' '[["cse",true],["cse",true],["cse",true]]'
        json '[.files[0].errors[].line]' "[$(grep -nF "$line" dump.log | cut -d: -f1)]"
        cli 2 report dump.log
        has out '3 accesses: 3 eligible'
    done
}

test_other_commands_take_the_dump_before_a_stray_line() {
    log_with 'Warning: low (on memory' >dump.log
    sed 's/^/[rank0]: /' dump.log >ranked.log
    local log
    for log in dump.log ranked.log; do
        cli 2 opt "$log"
        has out tt.make_tensor_ptr
        has err "$log:$(grep -n Warning "$log" | cut -d: -f1):1: error: other output interrupts this dump, so section 0"
    done
    cli 0 opt --section=0 dump.log
}

test_unreadable_logs_in_a_folder() {
    mkdir logs
    { dump_header Before cse && cat "$gemm"; } >logs/good.log
    { printf '\177ELF\0\n' && cat logs/good.log; } >logs/binary.log
    iconv -t UTF-16 logs/good.log >logs/wide.txt
    gzip <logs/good.log >logs/packed.log
    head -n 1 logs/good.log >logs/cut.err
    truncate -s 2G logs/huge.log
    ln -s absent logs/link.log
    ln -s absent logs/link.ttir
    # These are seen to hold no dump.
    : >logs/empty.log
    echo 'what an IR Dump is' >logs/notes.txt
    printf '\177ELF\0 a program' >logs/a.out
    ln -s absent 'logs/.#notes.txt'
    cli 2 report --format=json logs
    json '[.files[] | select(.errors != []) | .path[5:]]' \
        '["binary.log","cut.err","huge.log","link.log","link.ttir","packed.log","wide.txt"]'
    json '[.files[] | select(.errors == []) | [.path, (.accesses | length)]]' '[["logs/good.log",3]]'
    has err 'logs/wide.txt:1:1: error: this is UTF-16 text'
}

# A file is read only as far as --section needs; a pipe is read whole.
test_sections_of_a_large_log() {
    local text pass section
    text=$(cat "$gemm")
    for pass in {0..599}; do
        dump_header Before "pass-$pass" && echo "$text"
    done >dump.log
    local at_the_edge=$(($(head -c 1048576 dump.log | grep -c 'IR Dump') - 1))
    (($(stat -c %s dump.log) > 4 * 1048576)) || fail 'the log is too small to be read in part'
    for section in 0 $((at_the_edge - 1)) "$at_the_edge" 599; do
        cli 0 report --format=json --section="$section" - <dump.log
        jq '.files[0].accesses' out >expected
        cli 0 report --format=json --section="$section" dump.log
        json '[.files[0].accesses[].step] | unique' "[\"pass-$section\"]"
        jq '.files[0].accesses' out | diff expected -
    done
    cli 2 facts --section=600 dump.log
    has err 'there is no section 600'
}

test_dumps_of_mlir_opt() {
    cli 0 opt --to=input --generic "$gemm" -o generic.mlir
    mlir-opt-22 --allow-unregistered-dialect --mlir-print-ir-after-all generic.mlir \
        --pass-pipeline='builtin.module(func.func(cse,canonicalize),symbol-dce)' >result 2>dump.log
    cli 0 report --format=json dump.log
    json '[.files[0].accesses[] | select(.op == "tt.store") | [.step, .block_io.verdict]]' \
        '[["cse","eligible"],["canonicalize","eligible"],["symbol-dce","eligible"]]'
}

# Usage: save_review MEMBERS. A review of a kernel that is eligible only if lda%16=0.
save_review() {
    sed 's/%lda: i32 {[^}]*}/%lda: i32/' "$gemm" |
        jq -Rs "{format: \"stridescope-review\", version: 1, input: .} + {$1}" >saved.stridescope
}

test_every_command_takes_the_options_of_a_review() {
    local command
    save_review 'assumptions: ["lda%16=0"], target: "bmg", route: "descriptors", disabled_steps: ["cleanup"]'
    cli 0 report --format=json saved.stridescope
    json '[.target, .assumptions, .files[0].accesses[0].block_io.verdict]' '["bmg",["lda%16=0"],"eligible"]'
    for command in facts check steps opt; do
        cli 0 "$command" saved.stridescope
        has out 'lda%16=0'
    done
    has out tt.descriptor_load
    has out tt.addptr
    cli 0 opt --route=block-pointers --passes=raise,cleanup saved.stridescope
    has out tt.make_tensor_ptr
    lacks out tt.addptr
    cli 2 report "$gemm" saved.stridescope
    has err 'saved.stridescope: error: this file is for bmg and an earlier one for pvc'
    sed 's/%lda: i32 {[^}]*}/%lda: i32/' "$gemm" >slow.ttir
    cli 0 report --format=json --target=pvc --assume='M>=1' saved.stridescope slow.ttir
    json '[.target, .assumptions, .files[].accesses[0].block_io.verdict]' \
        '["pvc",["M>=1","lda%16=0"],"eligible","conditional"]'
}

test_later_steps_of_a_review() {
    save_review 'assumptions: ["lda%16=0"], stage: "xegpu", passes: "gpu.module(canonicalize{top-down=false}, cse)"'
    cli 0 steps saved.stridescope
    has out ' layouts '
    has out ' cse '
    cli 0 steps --to=block-io saved.stridescope
    lacks out ' cse '
    save_review 'stage: "xegpu", passes: "snapshot-op-locations{filename=written}"'
    cli 2 steps saved.stridescope
    has err "its 'passes' is missing or wrong"
    [[ ! -e written ]] || fail 'a review has written a file'
}

test_folder() {
    mkdir -p kernels/b kernels/a/ABC empty
    cp "$examples/trap_mask_or.ttir" kernels/b/z.ttir
    echo 'module { junk }' >kernels/b/bad.mlir
    echo 'no IR here' | tee kernels/notes.txt >kernels/x.py
    ln -s .. kernels/b/loop
    mkfifo kernels/pipe.ttir
    cp "$examples/matmul_grouped.ttir" "$fixtures/matmul_grouped.source" kernels/a/ABC
    cp "$fixtures/matmul_grouped.sm90.ttgir" kernels/a/ABC/matmul_grouped.ttgir
    echo '{"target": {"backend": "cuda", "arch": 90}, "num_warps": 8}' >kernels/a/ABC/matmul_grouped.json
    cli 2 report --format=json kernels
    json '[.files[] | [.path, (.errors | length), (.accesses | length)]]' \
        '[["kernels/a/ABC/matmul_grouped.ttir",0,3],["kernels/b/bad.mlir",1,0],["kernels/b/z.ttir",0,3]]'
    json '.files[0].cache_entry' \
        '{"name":"matmul_grouped","tile":"64x64x32","num_warps":8,"target":"cuda:90","stages":["source","ttir","ttgir"]}'
    cli 2 report kernels
    has out 'kernel: matmul_grouped (64x64x32, 8 warps, cuda:90)'
    has out '     2  mask-union'
    cli 2 report empty
    has err 'this folder has no .ttir'
}

# Usage: cache_of VERSION. An entry whose IR does not show which Triton made it.
cache_of() {
    mkdir -p cache
    cli 0 opt --to=input --no-locations "$gemm" -o cache/k.ttir
    echo "{\"num_warps\": 4, \"triton_version\": \"$1\"}" >cache/k.json
}

test_a_cache_names_its_triton() {
    local version
    for version in 2.3.1 3.6.0 3.7.1 unknown; do
        cache_of "$version"
        cli 0 opt cache/k.ttir
        has out tt.make_tensor_ptr
    done
    for version in 3.8.0 3.8.0+git6c16 3.10.0; do
        cache_of "$version"
        cli 0 opt cache/k.ttir
        has out '!tt.tensordesc<64x32xf16>'
        lacks out tt.make_tensor_ptr
    done
    cli 2 report --to=block-pointers cache
    has err 'Triton 3.8 has no block pointers'
    cli 0 opt --to=xegpu --route=block-pointers cache/k.ttir
    cli 0 opt --triton=3.6 cache/k.ttir
    has out tt.make_tensor_ptr
}

test_ir_of_triton_3_8_is_known_outside_its_cache() {
    cli 0 opt - <"$here/trap_mask_or.triton-3.8.0.ttir"
    has out '!tt.tensordesc<16x32xf32>'
    cli 0 opt --triton=3.6 --to=descriptors "$here/trap_mask_or.triton-3.8.0.ttir" -o older.ttir
    cli 0 opt --to=input older.ttir
    has out '!tt.tensordesc<tensor<16x32xf32>>'
}

test_python_of_a_moved_project() {
    mkdir -p project/{src,caches/entry}
    cp "$examples/trap_mask_or.py" project/src
    sed 's|"trap_mask_or.py"|"/gone/project/src/trap_mask_or.py"|' "$examples/trap_mask_or.ttir" >project/caches/entry/k.ttir
    cli 0 report project/caches
    has out 'border = (m < top)'
    mv project other
    cli 0 report other/caches
    lacks out 'border = (m < top)'
}

test_columns_of_triton_3_8() {
    cp "$here/trap_mask_or.triton-3.8.0.ttir" k.ttir
    cp "$examples/trap_mask_or.py" .
    cli 0 report k.ttir
    diff <(grep -m 1 -A 1 ' 12 |' out) - <<'END'
    12 |     border = (m < top) | (n < left)
       |              ^
END
    cli 0 report --format=sarif k.ttir
    json '[.runs[0].results[].locations[0].physicalLocation.region | [.startLine, .startColumn]]' '[[13,9],[14,5],[15,5]]'
    cli 0 opt --to=input k.ttir
    diff -B out k.ttir
}

test_capture() {
    cat >compile.sh <<'END'
echo compiling
test ! -e "$TRITON_CACHE_DIR" && test -n "$TORCHINDUCTOR_CACHE_DIR" || exit 9
mkdir -p "$TRITON_CACHE_DIR/KEY" && cp "$1" "$TRITON_CACHE_DIR/KEY" && exit "$2"
END
    cli 0 capture --dir=caches --format=json -- sh -e compile.sh "$gemm" 0
    json '[.files[].path]' '["caches/run-1/triton/KEY/gemm_aligned.ttir"]'
    has err compiling
    cli 3 capture --dir=caches --format=json -- sh compile.sh "$examples/vector_add.ttir" 1
    json '[.files[].path]' '["caches/run-2/triton/KEY/vector_add.ttir"]'
    cli 2 capture --dir=caches -- true
    has err 'compiled no Triton kernel'
    cli 2 capture --dir=caches -- ./absent
}

test_variations() {
    cli 0 report --format=json "$gemm"
    local expected file
    expected=$(jq -c "$meaning" out)
    mkdir 'saved é'
    sed 's/$/\r/' "$gemm" >'saved é/crlf.ttir'
    { printf '\xef\xbb\xbf' && cat "$gemm"; } >'saved é/bom.ttir'
    sed 's/  /\t/g' "$gemm" >'saved é/tabs.ttir'
    printf '%s' "$(cat "$gemm")" >'saved é/unended.ttir'
    { printf '// caf\xe9\n' && cat "$gemm"; } >'saved é/'$'latin\xe9.ttir'
    { echo 'INFO starting (pid 7' && cat "$gemm" && echo 'Done in 3.1 s'; } >'saved é/logged.ttir'
    sed 's/^/2026-01-02T03:04:05.6789012Z /' "$gemm" >'saved é/stamped.ttir'
    sed 's/^/[rank0]: /' "$gemm" >'saved é/ranked.ttir'
    sed 's/tt\.load/\x1b[1;31m&\x1b[m/; s/ = /\xc2\xa0= /' "$gemm" >'saved é/styled.ttir'
    tr '\n' '\r' <"$gemm" >'saved é/cr.ttir'
    for file in 'saved é'/*; do
        LC_ALL=C cli 0 report --format=json "$file"
        json "$meaning" "$expected"
        has out 'saved é/'
    done
}

test_other_files_say_what_they_are() {
    cli 2 report "$examples/gemm_aligned.py"
    has err "this is Python source; to get Triton IR, run 'stridescope-cli capture -- python SCRIPT.py'"
    cli 2 opt - </dev/null
    has err '<stdin>:1:1: error: the file is empty'
    cli 2 facts /dev/zero
    has err 'this is a binary'
    truncate -s 2G huge.log
    cli 2 report huge.log
    has err 'larger than the limit of 1024 MB'
}

test_names_in_one_module_do_not_clash_with_the_next() {
    cat >two.mlir <<'END'
func.func @a() {
  %c = arith.constant dense_resource<blob> : tensor<4xi32>
  return
}
// -----
func.func @b(%x: !llvm.struct<"s", (i32)>) {
  return
}
// -----
func.func @c(%x: !llvm.struct<"s", (f32)>) {
  return
}
END
    cli 0 opt --to=input two.mlir
    has out 'dense_resource<blob>'
    has out '!llvm.struct<"s", (f32)>'
}

run_tests
