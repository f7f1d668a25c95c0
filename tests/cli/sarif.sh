#!/usr/bin/env bash
# What code scanning needs of SARIF: rules, regions, fingerprints and suppressions.
# shellcheck source=tests/cli/library.sh
source "$(dirname "$0")/library.sh"

fingerprints() {
    jq -r '.runs[0].results[].partialFingerprints[]' out | sort
}

test_rules_have_descriptions_and_help() {
    write_library
    add_fault
    cli 0 report --format=sarif cache
    json '[.runs[0].tool.driver.rules[] | .shortDescription, .fullDescription, .help | .text | test("^[^{}]+$")] | unique' '[true]'
    json '.runs[0].tool.driver.rules[] | select(.id == "mask-union") | [.name, .fullDescription.text, (.help.markdown | contains("tl.where"))]' \
        "[\"MaskUnion\",\"The mask is not a box: \`TERM\` is a union.\",true]"
    json '.runs[0].tool.driver.rules[] | select(.id == "out-of-bounds") | .defaultConfiguration.level' '"error"'
}

test_regions_end_with_their_expression() {
    local regions='[.runs[0].results[].locations[0].physicalLocation.region | [.startLine, .startColumn, .endLine, .endColumn]]'
    cp "$here/trap_mask_or.triton-3.8.0.ttir" k.ttir
    cli 0 report --format=sarif k.ttir
    json "$regions" '[[13,9,13,null],[14,5,14,null],[15,5,15,null]]'
    sed -e '13s/$/  # a comment (/' -e '14s/, x)/, "é)")/' -e '15s/ mask=/  # ]\n        mask=/' \
        "$examples/trap_mask_or.py" >trap_mask_or.py
    cli 0 report --format=sarif k.ttir
    json "$regions" '[[13,9,13,63],[14,5,14,44],[15,5,16,21]]'
    # The IR was compiled from another text, whose expressions this one does not show.
    echo '{"definitions": [{"file": "trap_mask_or.py", "sha256": "0"}]}' >k.compile.json
    cli 0 report --format=sarif k.ttir
    json "$regions" '[[13,9,13,null],[14,5,14,null],[15,5,15,null]]'
}

test_fingerprints_outlast_lines_tiles_and_checkouts() {
    add_entry border A
    cli 0 report --format=sarif cache
    fingerprints >before
    [[ $(sort -u before | wc -l) == 3 ]] || fail "$(cat before)"
    rm -r cache
    add_entry border B "$taller; s/py\":1/py\":11/; s|$PWD/src|/elsewhere|"
    cli 0 report --format=sarif cache
    diff before <(fingerprints)
}

test_two_accesses_of_one_name_differ() {
    add_entry border A 's/"frame_ptr"/"out_ptr"/; s/tt.splat %frame_ptr/tt.splat %out_ptr/; s/\(tt.store [^,]*, [^, ]*\), [^ ]* /\1 /'
    cli 0 report --format=sarif cache
    json '[.runs[0].results[1:][].partialFingerprints[] | split(":")] | [.[0][0] == .[1][0], .[0][1], .[1][1]]' '[true,"1","2"]'
}

test_a_folder_has_one_result_for_all_specialisations() {
    write_library
    cli 0 report --format=sarif cache
    json '[.runs[0].results[].occurrenceCount]' '[2,2,2,1,1,1,1,1,1]'
    [[ -z $(fingerprints | uniq -d) ]] || fail 'two results share a fingerprint'
}

test_an_accepted_miss_is_suppressed() {
    add_entry border A
    cli 0 accept cache --access=x --reason='An L.'
    cli 0 report --format=sarif cache
    json '[.runs[0].results[].suppressions | map([.kind, .status, .justification, .location.physicalLocation.artifactLocation.uri])]' \
        '[[["external","accepted","An L.","stridescope.accepted"]],[],[]]'
}

run_tests
