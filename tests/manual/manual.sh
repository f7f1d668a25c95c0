#!/usr/bin/env bash
# Runs the stridescope-cli commands that the README and docs/ show, and follows their links.
# shellcheck source=tests/export/common.sh
source "$(dirname "$0")/../export/common.sh"
# shellcheck source=tests/manual/common.sh
source "$top/tests/manual/common.sh"

pages=("$top/README.md" "$top"/docs/*.md)

# The files that the manual speaks of, and a `python` that fills a cache as a Triton script would.
write_inputs() {
    local name
    write_variants
    for name in gemm kernel before after; do
        cp "$examples/gemm_aligned.ttir" "$name.ttir"
    done
    cp "$examples/gemm_aligned.launch.json" gemm.launch.json
    cp "$examples/matmul_grouped.ttir" matmul.ttir
    cp "$fixtures/gemm_workgroup.mlir" gemm.mlir
    { echo '// -----// IR Dump Before CSE (cse) //----- //' && cat gemm.ttir; } >dump.log
    mkdir -p bin cache _build/app
    cp gemm.ttir cache
    ln -s "$top/data" data
    ln -s "$STRIDESCOPE_CLI" bin/stridescope-cli
    ln -s "$STRIDESCOPE_CLI" _build/app/stridescope-cli
    cat >bin/python <<'END'
#!/bin/sh
mkdir -p "$TRITON_CACHE_DIR" && cp gemm.ttir "$TRITON_CACHE_DIR"
END
    chmod +x bin/python
    export PATH=$PWD/bin:$PATH TRITON_CACHE_DIR=$PWD/cache TMPDIR=$PWD
}

test_commands_succeed() {
    local command
    write_inputs
    grep -hE '^ {4,}(_build/app/)?stridescope-cli ' "${pages[@]}" >commands
    has commands capture
    while read -r command; do
        bash -c "$command" >out 2>err </dev/null || fail "$command" "$(cat err)"
    done <commands
}

# Those of the README and the tutorial need Triton, so tutorial.sh has them.
test_transcripts_are_true() {
    local page line count=0
    write_inputs
    for page in "$top"/docs/*.md; do
        [[ $page == */tutorial.md ]] || transcripts_of "$page"
    done >transcripts
    while IFS= read -r line; do
        case $line in
        '$ '*) bash -c "${line#$ }" >out 2>&1 </dev/null || true ;;
        *) shows out "$line" && count=$((count + 1)) ;;
        esac
    done <transcripts
    ((count > 0)) || fail 'no transcript was found'
}

test_links_lead_somewhere() {
    local page link file
    for page in "${pages[@]}"; do
        while read -r link; do
            file=$(dirname "$page")/${link%%#*}
            [[ $link != '#'* ]] || file=$page
            [[ -f $file ]] || fail "$page: no file for $link"
            [[ $link == *'#'* ]] || continue
            sed -n 's/^#\+ //p' "$file" | tr -cd '[:alnum:] \n-' | tr '[:upper:] ' '[:lower:]-' |
                grep -qxF -- "${link#*#}" || fail "$page: no heading for $link"
        done < <(sed -e '/^    /d' -e 's/\x60[^\x60]*\x60//g' "$page" | grep -oP '\]\(\K(?!https?:)[^) ]+(?=\))')
    done
}

run_tests
