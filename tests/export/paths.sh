#!/usr/bin/env bash
# What is made to be shared does not give away the home folder.
# shellcheck source=tests/export/common.sh
source "$(dirname "$0")/common.sh"

# Makes a home folder whose name needs escaping in every format, with a kernel in ~/work and one in ~/cache.
# `saved` is a review with a path in its note.
move_in() {
    export HOME="$PWD/home/Ann o'Né_"
    local spelt=${HOME/é/\\\\C3\\\\A9}
    mkdir -p "$HOME"/{work,cache}
    sed "s|mask=border, other=0.0)|& # $HOME/todo|" "$examples/trap_mask_or.py" >"$HOME/work/k.py"
    sed -e "s|trap_mask_or.py|$spelt/work/k.py|" \
        -e "s|^ *tt.return|\"my.op\"() {library = \"$spelt/lib.bc\"} : () -> ()\n&|" \
        "$examples/trap_mask_or.ttir" | tee "$HOME/cache/k.ttir" >"$HOME/work/k.ttir"
    jq -Rs --arg note "See $HOME/notes.txt" '{format: "stridescope-review", version: 1, input: .,
        notes: [{anchor: {line: 35, access: 1, op: "tt.load"}, title: "load", text: $note}]}' \
        "$HOME/work/k.ttir" >"$HOME/work/saved"
}

test_markdown_has_short_paths() {
    move_in
    ln -s "$HOME/work" link
    cd link
    printf 'tt.func @f() {\n  "%s/x"() : () -> i32 junk\n}\n' "$HOME" >"$HOME/cache/bad.ttir"
    cli 2 report --format=markdown "$PWD/k.ttir" "$HOME/work/saved" "$HOME/cache"/{k,bad}.ttir
    cmark-gfm -t plaintext out >text
    has text 'From k.ttir'
    has text 'From saved'
    has text 'From ~/cache/k.ttir'
    has text 'Error: ~/cache/bad.ttir:2:'
    lacks text Ann
}

test_markdown_from_above_the_home_folder() {
    move_in
    local folder report=$PWD/report.md
    for folder in / "$PWD/home"; do
        (cd "$folder" && "$STRIDESCOPE_CLI" report --format=markdown "${HOME#"${folder%/}"/}/work/k.ttir" >"$report")
        has "$report" 'From \~/work/k.ttir'
        lacks "$report" Ann
    done
}

test_a_folder_that_only_starts_like_home_is_kept() {
    move_in
    mkdir "${HOME}2"
    cp "$HOME/work/k.ttir" "${HOME}2"
    cd "$HOME/work"
    cli 0 report --format=markdown "${HOME}2/k.ttir"
    cmark-gfm -t plaintext out >text
    has text "From ${HOME}2/k.ttir"
}

test_html_and_pictures_have_short_paths() {
    local format
    move_in
    cp "$HOME/work/k.ttir" .
    cd "$HOME/work"
    cli 0 review "$PWD/saved"
    has out 'See ~/notes.txt'
    has out '&quot;~/lib.bc'
    has out '# ~/todo'
    lacks out Ann
    cli 0 compare --format=html "$HOME/cache/k.ttir" "$OLDPWD/k.ttir"
    has out '# ~/todo'
    lacks out Ann
    for format in svg dot pdf; do
        cli 0 graph "$PWD/saved" -o "graph.$format"
    done
    pdftotext graph.pdf graph.txt
    for format in svg dot txt; do
        has "graph.$format" 'See ~/notes.txt'
        lacks "graph.$format" Ann
    done
}

run_tests
