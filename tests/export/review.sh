#!/usr/bin/env bash
# The HTML review, in headless Chromium.
# shellcheck source=tests/export/common.sh
# shellcheck disable=SC2016 # `$` is JavaScript's
source "$(dirname "$0")/common.sh"

test_content() {
    cli 0 review "$examples/matmul_grouped.ttir" -o review.html
    browse "$(texts '#verdict-table tr:nth-child(2) td')" "$(texts '#access-1 .remark .excerpt code')" \
        "$(texts '#access-1 .generated pre')" "$(texts '#access-1 svg text')" "$(texts '.step b')" \
        "$(texts '#steps ins b')" "$(texts '#steps del b')" "$dead_links" "$(texts .omission)" \
        'document.documentElement.scrollWidth <= innerWidth'
    json '.[0][:8]' '["▲load a","matmul_grouped.py:28","64x32xf16","[a_sm, 1]","eligible","guarded","no block op","block op"]'
    json '.[1][0] | startswith("a_tile = a_ptr + ((rows % M)")' true
    json '.[2] | add | [contains("xegpu.load_nd"), contains("tt.make_tensor_ptr")]' '[true,true]'
    json '.[3] | contains(["%a_tile_16", "[a_sm, 1]", "rows are evenly"])' true
    json '.[4] | contains(["input", "analyze", "raise", "xegpu"])' true
    json '[(.[5] | contains(["tt.advance", "xegpu.store_nd"])), (.[6] | contains(["tt.addptr"]))]' '[true,true]'
    json '.[7:]' '[[],[],true]'
    cli 0 review - <"$examples/matmul_grouped.ttir"
    mv out first
    cli 0 review - <"$examples/matmul_grouped.ttir"
    cmp first out
}

test_the_headline_leads_and_each_colour_has_a_shape_and_a_word() {
    cli 0 review "$examples/trap_mask_or.ttir" -o review.html
    browse '$("h1 + p").textContent' "$(texts '.key li > *')" "$(texts '#verdict-table .badge')" \
        "$(texts '#verdict-table th')[4]" '$("#access-2 .remark").className'
    json '.[0]' '"0 block ops as written, 0 after raising (0 green, 1 amber, 2 red)"'
    json '.[1:]' '[["✓","green","▲","amber","✗","red"],["✗","✗","▲"],"2D block I/O","remark doubt"]'
}

test_hopper_has_tma() {
    cli 0 review --target=hopper "$examples/gemm_aligned.ttir"
    has out '3 eligible for TMA'
    has out '<th>TMA</th>'
    has out "<td class='state doubt'>no TMA copy</td><td class='state good'>TMA copy</td>"
    lacks out '2D block'
}

test_a_wide_screen_has_the_path_beside_the_reasons() {
    local layout='[$("main").offsetWidth > 0.95 * innerWidth, document.documentElement.scrollWidth <= innerWidth,
        $("#access-1 .path").offsetLeft > $("#access-1 .remark").offsetLeft + $("#access-1 .remark").offsetWidth,
        $("#access-1 .path svg").getScreenCTM().a > 0.99]'
    cli 0 review "$examples/matmul_grouped.ttir" -o review.html
    browse 'width 1920' "$layout" 'width 900' "$layout"
    json . '[[true,true,true,true],[true,true,false,true]]'
}

test_a_gathered_row_raises_no_alarm() {
    cli 0 review "$examples/gather.ttir"
    has out ', 0 missed'
    has out "class='remark dim'"
    lacks out "class='remark bad'"
}

test_a_long_file_name_leaves_room_for_remarks() {
    sed "s/trap_mask_or.py/$(printf 'c%.0s' {1..52}).py/" "$examples/trap_mask_or.ttir" >long.ttir
    cli 0 review long.ttir -o review.html
    browse '$("#verdict-table th:last-child").offsetWidth > $("#verdict-table").offsetWidth / 4' \
        '$(".source").title.length'
    json . '[true,58]'
}

test_graph_ir_and_remarks_are_linked() {
    local line in_sight='(box => box.top >= 0 && box.bottom <= innerHeight)($(".listing :is(.picked, :target)").getBoundingClientRect())'
    cli 0 review "$examples/trap_mask_or.ttir" -o review.html
    line=$(grep -oP "id='\Kir-\d+(?='.*arith.ori)" review.html)
    browse "click #access-1 svg a[href='#$line']" "$(texts '.listing .picked b')" "$in_sight" \
        "$(texts '.listing .picked + .remark')" 'key Escape' '$$(".drawer, .picked").length' \
        'click #access-1 .remark a' "$(texts '#access-1 svg .picked title')" 'click #ir button' \
        '$("#access-2").open = false' "click #verdict-table a[href='#access-2']" '$("#access-2").open' \
        no-script 'click #access-1 .remark a' '$(":target b").textContent' "$in_sight"
    json '[.[0][0], .[1], (.[2][0] | test("load x: The mask is not a box")), .[3]]' '["arith.ori",true,true,0]'
    json '.[4][0] | test("^%border.* trap_mask_or.py:12$")' true
    json '.[5:]' '[false,true,"arith.ori",true]'
}

test_light_and_dark() {
    local brightness='[getComputedStyle($("body")).backgroundColor, getComputedStyle($("h1")).color,
        getComputedStyle($("svg > rect[stroke]")).fill, getComputedStyle($("svg text[font-weight]")).fill]
        .map(colour => colour.match(/\d+/)[0] > 128)'
    cli 0 review "$examples/trap_mask_or.ttir" -o review.html
    browse 'scheme light' "$brightness" 'scheme dark' "$brightness"
    json . '[[true,false,true,false],[false,true,false,true]]'
}

test_names_paths_and_notes_stay_text() {
    write_hostile_kernel
    cli 0 review saved -o review.html
    browse '[$$("script").length, $$("style").length, $$("img, #notes i").length]' "$(texts '#access-1 h3')" \
        "$(texts '#notes .written')" "$(texts '#access-1 .written')" "$(texts '#notes small')" \
        "$(texts '.assumptions code')" "$(texts '#access-1 > .excerpt > *')" "$dead_links"
    json '.[0]' '[1,1,0]'
    json '.[1:6] | add' "$(jq -cn '$ARGS.positional' --args "load $hostile_name" "$hostile_note" 'an orphan' \
        "Note: $hostile_note" 'gone from the input' 'top>=1')"
    json '.[6][0]' "$(jq -n --arg source "$hostile_source" '$source + ":13"')"
    json '[(.[6][1] | endswith("</code><script>alert(2)</script>")), .[7]]' '[true,[]]'
    cli 0 review "$hostile_path" -o review.html
    browse '$(".premises").textContent'
    json '.[0] | split(" · ")[0]' "$(jq -n --arg path "$hostile_path" '$path')"
}

test_a_large_kernel_says_what_is_left_out() {
    write_long_kernel 1100 >long.ttir
    cli 0 review --to=block-pointers long.ttir -o review.html
    (($(stat -c %s review.html) < 3000000)) || fail "$(ls -l review.html)"
    browse "$(texts .omission)" "$(texts '.access h3')" "$dead_links"
    json '.[0] | contains(["--full", "Of 1100 accesses, the table has the 1000", "Of 1100 accesses, the 60",
        "more changed lines", "A graph of", "lines, those that nothing above refers to"])' true
    json '[(.[1] | length), .[2]]' '[60,[]]'
    write_long_kernel 70 >long.ttir
    cli 0 review --full --to=block-pointers long.ttir
    lacks out "class='omission'"
    has out "id='access-70'"
}

test_a_failed_graph_is_no_lost_review() {
    mkdir workers
    ln -s "$(type -P false)" workers/stridescope-layout
    ln -s "$(dirname "$STRIDESCOPE_CLI")/stridescope-engine" workers
    STRIDESCOPE_WORKER_DIR=$PWD/workers cli 0 review "$examples/trap_mask_or.ttir"
    has out 'The graph could not be laid out'
    has out "id='verdict-table'"
}

run_tests
