#!/usr/bin/env bash
# Files that users keep, as the program wrote them in each version of their format.
# shellcheck source=tests/cli/tap.sh
source "$(dirname "$0")/../cli/tap.sh"

stored=$top/tests/stored

test_review_of_version_1() {
    cli 0 report --format=json "$stored/review-1.stridescope"
    json '[.assumptions, [.files[0].accesses[].line]]' '[["dim%16=0"],[26,44,52]]'
    cli 0 graph "$stored/review-1.stridescope" -o graph.dot
    has graph.dot 'Are the ids sorted?'
}

test_review_of_version_2_needs_no_python_beside_it() {
    export HOME=$PWD
    cli 0 review "$stored/review-2.stridescope"
    has out 'vectors = tl.load('
    has out 'Are the ids sorted?'
    cli 0 report "$stored/review-2.stridescope"
    has out 'vectors = tl.load('
    cli 0 compare --format=html "$stored/review-2.stridescope" "$stored/review-2.stridescope"
    has out 'def embedding('
}

test_baseline_of_version_1() {
    cli 0 report --baseline="$stored/baseline-1.json" "$examples/gemm_aligned.ttir"
    lacks err 'not in the baseline'
    sed 's/%lda: i32 {[^}]*}/%lda: i32/' "$examples/gemm_aligned.ttir" >worse.ttir
    cli 1 report --baseline="$stored/baseline-1.json" worse.ttir
    has out 'was eligible, is now conditional'
}

test_accepted_misses_of_version_1() {
    cli 0 report --fail-on=slow --format=json --accepted="$stored/accepted-1.accepted" "$examples/trap_mask_or.ttir"
    json '[.files[0].accesses[].accepted | [.line, .reason]]' \
        '[[6,"The border is an L on purpose."],[8,"Too small to matter: 2 KiB."],[7,"As for the load."]]'
    [[ ! -s err ]] || fail "$(cat err)"
}

run_tests
