#!/usr/bin/env bash
# A folder at a glance: the end of its report, and its review.
# shellcheck source=tests/cli/library.sh
source "$(dirname "$0")/library.sh"

# Usage: table TITLE. Prints the rows under that title, with single spaces.
table() {
    sed -n "/$1/,/^\$/p" out | sed -e '1,2d' -e '/^$/d' -e 's/  */ /g' -e 's/^ //'
}

test_kernels_come_worst_first() {
    write_library
    add_fault
    cli 0 report cache
    has out '5 kernels in 6 specialisations, worst first:'
    diff <(table 'worst first') - <<'END'
2 2 0 0 1 overrun overrun.py out-of-bounds
0 4 2 0 2 border src/trap_mask_or.py mask-union
0 2 1 0 1 twin src/trap_mask_or.py mask-union
0 0 3 0 1 gemm_aligned gemm_aligned.py compiler-run-time-pitch
1 kernel has nothing to mend.
END
    [[ $(head -n 1 out) == *'overrun.ttir:'*' fault: '* ]] || fail 'the fault is not first'
}

test_the_cause_that_most_kernels_share_comes_first() {
    write_library
    add_fault
    cli 0 report cache
    [[ $(table 'Causes by line' | head -n 1) == '2 6 mask-union src/trap_mask_or.py:12 border = (m < top) | (n < left)' ]] ||
        fail "$(table 'Causes by line')"
    cli 0 report cache --format=markdown
    has out '| 2 | 6 | mask-union | src/trap_mask_or.py:12 |'
}

test_namesakes_from_two_files_are_two_kernels() {
    write_library
    add_entry border D 's|/src/|/other/|'
    cli 0 report cache
    has out '5 kernels in 6 specialisations'
}

test_generated_files_share_their_causes() {
    local key
    for key in a b c; do
        add_entry "triton_poi_fused_$key" "$key" "s|trap_mask_or.py|$(printf "$key%.0s" {1..52}).py|"
    done
    cli 0 report cache
    table 'Causes by line' >causes
    has causes '3 6 mask-union generated code'
}

test_a_repeated_finding_is_printed_once() {
    write_library
    cli 0 report cache
    [[ $(grep -c 'missed: load x .*\[border#0\]' out) == 1 ]] || fail "$(grep border#0 out)"
    has out 'repeated    2 times in 2 specialisations, as 16x32xf32, 32x32xf32'
    has out '[twin#0]'
    has out '15 accesses: '
    cli 0 report cache --format=markdown
    [[ $(grep -c '^#### load x' out) == 2 ]] || fail "$(grep '^####' out)"
    cli 0 report cache --format=json
    json '[.files[].accesses[] | select(.id == "border#0")] | length' 2
}

test_a_specialisation_that_differs_is_printed_too() {
    mkdir cache
    cp "$examples"/gemm_aligned.{py,ttir} cache
    sed 's/%lda: i32 {[^}]*}/%lda: i32/' cache/gemm_aligned.ttir >cache/unaligned.ttir
    cli 0 report cache
    [[ $(grep -c 'gemm_aligned#0' out) == 2 && $(grep -c 'gemm_aligned#1' out) == 1 ]] || fail "$(grep '#[01]' out)"
}

test_a_bad_file_has_a_row() {
    write_library
    echo 'tt.func @bad() { junk }' >cache/bad.ttir
    cli 2 report cache
    [[ $(table 'worst first' | head -n 1) == '0 0 0 0 1 bad bad.ttir cannot be analysed' ]] || fail "$(table 'worst first')"
}

test_review_has_a_page_for_each_kernel() {
    local link
    write_library
    add_fault
    cli 0 accept cache --kernel=twin --access=x --reason='<b>meant</b>'
    cli 0 review cache -o site
    [[ $(find site/kernels -name '*.html' | wc -l) == 5 ]] || fail "$(ls site/kernels)"
    grep -oP "href='\Kkernels/[^']+" site/index.html | sort -u >links
    has links '#access-1'
    while read -r link; do
        has "site/${link%#*}" "href='../index.html'"
        [[ $link != *'#'* ]] || has "site/${link%#*}" "id='${link#*#}'"
    done <links
    has site/kernels/overrun-*.html 'outside its buffer'
    has site/kernels/twin-*.html 'Accepted: &lt;b&gt;meant'
    has site/index.html '&lt;b&gt;meant'
    lacks site/index.html "$PWD"
}

test_review_of_every_specialisation() {
    add_entry border A
    add_entry border B "$taller"
    cli 0 review cache --full --assume='top>=1' -o 'my site.html'
    [[ $(find 'my site-kernels' -name '*.html' | wc -l) == 2 ]] || fail "$(ls -R)"
    has 'my site.html' "href='my%20site-kernels/border-"
}

test_review_spares_what_is_not_its_own() {
    add_entry border A
    cli 2 review cache
    has err 'name a folder for them with -o'
    mkdir site
    echo mine >site/index.html
    cli 2 review cache -o site
    [[ $(cat site/index.html) == mine && ! -e site/kernels ]] || fail 'the folder was written to'
    rm site/index.html
    cli 0 review cache -o site
    cli 0 review cache -o site
    cp site/index.html whole
    echo 'tt.func @bad() { junk }' >cache/bad.ttir
    cli 2 review cache -o site
    cmp site/index.html whole
}

run_tests
