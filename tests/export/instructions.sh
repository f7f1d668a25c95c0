#!/usr/bin/env bash
# The XeVM instructions on the cards of an HTML review.
# shellcheck source=tests/export/common.sh
# shellcheck disable=SC2016 # `$` is JavaScript's
source "$(dirname "$0")/common.sh"

test_a_card_has_its_instruction_and_pictures() {
    cli 0 review "$examples/gemm_bf16.ttir" -o review.html
    "$python" "$top/tests/export/browse.py" review.html \
        '$$(".instructions pre").map(each => each.textContent.match(/xevm\.block\w+/)[0]).sort()' \
        '$$("#access-2 .instructions figcaption").map(each => each.textContent)' \
        '$$("#access-2 .instructions figure:last-child text").map(each => +each.textContent)' | jq -s . >out
    json '.[0]' '["xevm.blockload2d","xevm.blockload2d","xevm.blockstore2d"]'
    json '.[1] | [(.[0] | contains("32 transposed loads of 16x8xi32")), (.[1] | contains("a row of memory"))]' '[true,true]'
    json '.[2] == [range(16)]' true
}

test_a_gather_has_none() {
    cli 0 review "$examples/gather.ttir" -o review.html
    lacks review.html "class='instructions'"
}

run_tests
