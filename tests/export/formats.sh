#!/usr/bin/env bash
# Reports and pictures, each opened by a reader that is not ours.
# shellcheck source=tests/export/common.sh
source "$(dirname "$0")/common.sh"

test_json_keeps_to_its_schema() {
    write_hostile_kernel
    echo 'module { junk }' >bad.ttir
    cli 2 report --format=json --to=xegpu "$hostile_path" bad.ttir "$examples" "$fixtures"/*.ttgir
    validate report.schema.json
    json '.files[0] | [.path, (.accesses[0] | .name, .source.file)]' \
        "$(jq -cn '$ARGS.positional' --args "$hostile_path" "$hostile_name" "$hostile_source")"
    jq '.files[0].accesses[0].raise = "perhaps"' out >wrong
    ! "$python" -m jsonschema --instance wrong "$top/data/report.schema.json" 2>err || fail 'the schema takes anything'
}

test_sarif_points_at_the_python_file() {
    write_hostile_kernel
    cli 0 report --format=sarif "$hostile_path"
    json '[.version, ([.runs[0].results[].ruleId] - [.runs[0].tool.driver.rules[].id])]' '["2.1.0",[]]'
    jq -r '.runs[0].results[0].locations[0].physicalLocation.artifactLocation.uri' out >uri
    ! grep -q '[][ <>"|]' uri || fail "not a URI: $(cat uri)"
    "$python" -c 'import urllib.parse; print(urllib.parse.unquote(input()))' <uri >path
    [[ $(cat path) == "$hostile_source" ]] || fail "the URI names $(cat path)"
    jq -r '.runs[0].results[0].message.text | gsub("\\\\(?<escaped>.)"; .escaped)' out >message
    has message "$hostile_name"
}

test_sarif_says_why_a_run_failed() {
    cli 3 report --format=sarif --to=xevm "$top/tests/xegpu/kernels/matmul_splitk.ttir"
    json '.runs[0] | [.columnKind, .invocations[0].executionSuccessful]' '["unicodeCodePoints",false]'
    json '[.runs[0].invocations[0].toolExecutionNotifications[].message.text | test("tt.atomic_rmw is not lowered")]' '[true]'
}

test_markdown_renders_names_as_text() {
    write_hostile_kernel
    cli 0 report --format=markdown "$hostile_path"
    { echo '<body>' && cmark-gfm --unsafe -e table -e strikethrough -e autolink out && echo '</body>'; } >page
    xml page 'count(//script | //img | //a | //b)' 0
    xml page 'string(//table[2]/tbody/tr[1]/td[1])' "load $hostile_name (16x32xf32)"
    xml page 'string(//table[2]/tbody/tr[1]/td[2])' "$hostile_source:13"
    xml page 'string(//table[2]/tbody/tr[1]/td[5]/strong)' ineligible
    xml page 'string(//li[1]/code[1])' '16*pid_x + i0 < top || i1 < left'
    xml page 'string(//li[1]/code[2])' "$hostile_name"
    xml page 'string(//h3/following-sibling::p[1])' "From ${hostile_path/$'\n'/ }"
}

test_text_keeps_a_message_to_a_line() {
    write_hostile_kernel
    sed -i 's/alert/\\1B[2J\\0A&/' "$hostile_path"
    cli 0 report "$hostile_path"
    lacks out $'\e'
    has out "${hostile_path/$'\n'/ }:35:13: missed: load <script> [2J alert"
}

# Usage: shows_the_review FILE. A callout wraps, so its words are looked for one by one.
shows_the_review() {
    local word
    for word in '<b>"p"' '&amp;' 'top>=1' '[pitch, 1]' union. '</style>"x"' '\l' '&lt;' ']]>' '<script>alert(1)</script>'; do
        has "$1" "$word"
    done
}

test_pictures_carry_title_remarks_and_notes() {
    local format
    write_hostile_kernel
    mv saved "$hostile_path"
    for format in svg pdf dot png; do
        cli 0 graph "$hostile_path" --focus=35 -o "graph.$format"
    done
    dot -Tsvg graph.dot -o dot.svg
    for format in graph.svg dot.svg; do
        xml "$format" 'count(//*[local-name() = "script" or local-name() = "style" or local-name() = "b"])' 0
        xmllint --nonet --xpath 'string(/)' "$format" >"$format.txt"
        shows_the_review "$format.txt"
    done
    pdftotext -raw graph.pdf pdf.txt
    shows_the_review pdf.txt
    pngcheck graph.png >out
    has out "($((2 * $(xmllint --xpath 'string(/*/@width)' graph.svg)))x"
}

# A pull request is 830 pixels wide, and scales down a picture that is wider.
test_a_missed_access_fits_a_pull_request() {
    local kernel=a_kernel_with_a_name_as_long_as_those_that_torchinductor_makes_up_for_its_own_files.ttir example id
    for example in embedding matmul_grouped row_shuffle trap_mask_or; do
        cp "$examples/$example.ttir" "$kernel"
        cli 0 report --format=json "$kernel"
        for id in $(jq -r '.files[0].accesses[] | select(.block_io.verdict == "ineligible" or .raise == "guarded").id' out); do
            cli 0 graph "$kernel" --focus="$id" -o path.svg
            xml path.svg '/*/@width <= 830' true
            has path.svg 'to the cause'
        done
        rm path.svg
    done
    cli 0 graph "$kernel" --focus=x --format=dot
    [[ $(grep -c -- '->' out) == 1 ]] || fail 'the path is more than the union and the load'
    cli 0 graph "$kernel" --focus=x --scope=slice --format=dot
    has out make_range
    cli 2 graph "$kernel" --scope=path
    has err '--scope=path needs an access'
}

test_a_failed_write_leaves_the_earlier_file() {
    local command kernel=$examples/trap_mask_or.ttir
    mkdir folder
    echo earlier >folder/kept
    for command in report\ --format={text,json,markdown,sarif} graph\ --format={svg,png,pdf,dot} review \
        "compare $examples/matmul_grouped.ttir"; do
        read -ra command <<<"$command"
        # The disk fills up part of the way.
        (trap '' XFSZ && prlimit --pid $BASHPID --fsize=400 && cli 2 "${command[@]}" "$kernel" -o folder/kept)
        has err 'folder/kept: error: '
        has err 'File too large'
        [[ $(cat folder/*) == earlier ]] || fail "${command[*]} has left: $(ls folder)"
    done
    cli 2 review "$kernel" -o folder
    has err 'folder: error: Is a directory'
    "$STRIDESCOPE_CLI" review "$kernel" >/dev/full 2>err && fail 'a full device went unnoticed'
    has err 'No space left on device'
}

run_tests
