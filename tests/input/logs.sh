#!/usr/bin/env bash
# Logs as people have them: with prefixes, from several ranks, and with NUL bytes.
# shellcheck source=tests/cli/tap.sh
source "$(dirname "$0")/../cli/tap.sh"

gemm=$examples/gemm_aligned.ttir
meaning='.files[0] | [.errors, (.changes[] | [.pass, .id]), (.accesses[] | [.section, .final, .address, .block_io.verdict])]'

dump() {
    echo "// -----// IR Dump Before Pass ($1) ('builtin.module' operation) //----- //"
    cat
}

# The pass `spoil` changes a verdict, and `mend` changes it back.
clean_log() {
    local spoilt
    spoilt=$(sed 's/%lda: i32 {[^}]*}/%lda: i32/' "$gemm")
    dump inline <"$gemm"
    dump spoil <"$gemm"
    dump cse <<<"$spoilt"
    dump mend <<<"$spoilt"
    dump last <"$gemm"
}

# Usage: same_as CLEAN LOG
same_as() {
    cli 0 report --format=json "$1"
    local expected
    expected=$(jq -c "$meaning" out)
    cli 0 report --format=json "$2"
    json "$meaning" "$expected"
}

test_places_point_into_the_file() {
    clean_log >clean.log
    awk '{ printf "\033[32mINFO\033[0m %d.%d:%s\r\n", NR * NR * NR, NR, $0 }' clean.log >stamped.log
    same_as clean.log stamped.log
    json '[.files[0].accesses[].line]' "[$(grep -nE 'tt\.(load|store)' stamped.log | cut -d: -f1 | paste -sd,)]"
    cli 0 report stamped.log
    has out "stamped.log:$(awk '/tt\.store/ { place = NR ":" index($0, "tt.store") } END { print place }' stamped.log):"
}

test_interleaved_ranks() {
    clean_log >clean.log
    cat clean.log clean.log >both.log
    paste -d '\n' <(sed 's/^/ 9: /' clean.log) <(sed 's/^/10: /' clean.log) >ranks.log
    same_as both.log ranks.log
    json '[.files[0].accesses[].line] | sort' "[$(grep -nE 'tt\.(load|store)' ranks.log | cut -d: -f1 | paste -sd,)]"
    cli 0 opt --section=7 both.log -o expected
    cli 0 opt --section=7 ranks.log
    diff expected out
}

test_ranks_without_labels() {
    clean_log >clean.log
    paste -d '\n' clean.log clean.log >mixed.log
    cli 2 opt mixed.log
    has err 'several ranks or processes are interleaved'
    cat mixed.log clean.log >partly.log
    cli 2 report partly.log
    has err 'several ranks or processes are interleaved'
    [[ $(grep -c error: err) == 1 ]] || fail 'it should be said once' "$(cat err)"
    has out '3 accesses: 3 eligible'
    cli 0 opt partly.log
    cli 2 opt --section=1 partly.log
    has err 'several ranks or processes are interleaved'
}

# Usage: compilation PASS... The dumps after the conversion are in TTGIR, and `llvm` is in the LLVM dialect.
compilation() {
    local pass text
    text=$(<"$gemm")
    for pass; do
        [[ $pass != llvm ]] || text=$'module {\n  llvm.func @gemm_aligned() {\n    llvm.return\n  }\n}'
        dump "$pass" <<<"$text"
        [[ $pass != convert-* ]] || text=${text/module \{/module attributes {\"ttg.num-warps\" = 4 : i32\} \{}
    done
}

test_whole_dumps_in_turns_without_labels() {
    local convert=convert-triton-to-tritongpu
    compilation inline cse "$convert" coalesce >one.log
    cat one.log one.log >after.log
    cli 0 report after.log
    has out '6 accesses: 6 eligible'
    { compilation inline inline cse cse "$convert" && compilation "$convert" coalesce coalesce; } >turns.log
    cli 2 opt turns.log
    has err 'several ranks or processes are interleaved'
    cat turns.log <(compilation llvm) one.log >partly.log
    cli 2 report partly.log
    has out '3 accesses: 3 eligible'
}

test_each_gluon_compilation_is_a_kernel() {
    compilation convert-first gluon-inline cse gluon-inline llvm | awk '/gluon-inline/ { on = 1 } on' >one.log
    cat one.log one.log >two.log
    cli 0 report two.log
    has out '6 accesses: 6 eligible'
}

test_nul_bytes() {
    clean_log >clean.log
    sed '1s/^/\x00/; s/^}/\x00}/; s/tt\.dot/tt.\x00dot/' clean.log >stray.log
    same_as clean.log stray.log
    { dump inline <"$gemm" && head -c 200000 /dev/zero && tail -n "+$(($(wc -l <"$gemm") + 2))" clean.log; } >hole.log
    same_as clean.log hole.log
    { printf 'starting\0\n' && cat clean.log; } | cli 0 report -
    has out '3 accesses: 3 eligible'
}

# A text report only skims the dumps before the final one.
test_text_has_the_changes_and_the_whole_final_dump() {
    { clean_log && head -n 12 "$gemm" | dump cut && sed 's/tt.dot %/tt.dot %no/' "$gemm" | sed 's/%lda: i32/%no: i32/' | dump bad; } >dump.log
    cli 2 report dump.log
    has out 'after spoil, load a (64x32xf16) was eligible, is now conditional'
    has out 'after mend, load a (64x32xf16) was conditional, is now eligible'
    sed -n '/kernel:/,$p' out >skimmed
    cli 0 report --section=4 dump.log
    diff skimmed out
}

run_tests
