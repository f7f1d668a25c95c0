# shellcheck shell=bash
# shellcheck disable=SC2034 # used by the scripts that source this
# Inputs and readers that the tests of exports share.

# shellcheck source=tests/cli/tap.sh
source "$(dirname "${BASH_SOURCE[0]}")/../cli/tap.sh"

# Debian's own, which has its jsonschema.
python=/usr/bin/python3

hostile_name='<script>alert("n")</script>\N|*a*'
hostile_source='<img src=x>"s" & [l](u)|.py'
hostile_path=$'<b>"p" \\ \'q\' | %s &amp;\n.ttir'
hostile_note=$'</style>"x" \\l \'y\' | &lt; ]]>\n<script>alert(1)</script>'

# Writes trap_mask_or to $hostile_path, with $hostile_name for its `x` and $hostile_source for its Python file,
# and a saved review of that, with $hostile_note on the load and on a line that is gone, to `saved`.
write_hostile_kernel() {
    jq -Rrs --arg name "$hostile_name" --arg source "$hostile_source" \
        'split("loc(\"x\"") | join("loc(" + ($name | tojson)) | split("\"trap_mask_or.py\"") | join($source | tojson)' \
        "$examples/trap_mask_or.ttir" >"$hostile_path"
    sed 's|mask=border, other=0.0)|& # </code><script>alert(2)</script>|' "$examples/trap_mask_or.py" >"$hostile_source"
    jq -Rs --arg path "$hostile_path" --arg note "$hostile_note" '{
        format: "stridescope-review", version: 1, input_name: $path, input: ., assumptions: ["top>=1"],
        notes: [{anchor: {line: 35, access: 1, op: "tt.load"}, title: "<i>load</i>", text: $note},
                {anchor: {line: 0, access: 0, op: "arith.remsi"}, title: "%wrapped", text: "an orphan"}]}' \
        "$hostile_path" >saved
}

# Writes each kernel of variants.py to NAME.ttir.
write_variants() {
    local part
    csplit --quiet --suppress-matched "$top/tests/export/variants.ttir" '/^.. -----$/' '{*}'
    for part in xx*; do
        mv "$part" "$(grep -oP 'tt.func public @\K\w+' "$part").ttir"
    done
    cp "$top/tests/export/variants.py" .
}

# Usage: write_long_kernel COUNT. Prints a kernel with that many loads.
write_long_kernel() {
    local tile='tensor<16x32x!tt.ptr<f32>>' first i
    first=$(grep -oP 'tt.load \K%\w+' "$examples/trap_mask_or.ttir")
    sed -n '/^module/,/tt.load/p' "$examples/trap_mask_or.ttir" | sed -E 's/ loc\(("[a-z_]+"\(#loc\)|#loc[0-9]*)\)//g'
    for ((i = 1; i < $1; i++)); do
        echo "%q$i = arith.constant dense<$((32 * i))> : tensor<16x32xi32>"
        echo "%p$i = tt.addptr $first, %q$i : $tile, tensor<16x32xi32>"
        echo "%v$i = tt.load %p$i : $tile"
    done
    printf 'tt.return\n}\n}\n'
}

validate() {
    "$python" -m jsonschema --instance out "$top/data/$1" || fail "the output breaks $1"
}

# Usage: xml FILE XPATH EXPECTED
xml() {
    local found
    found=$(xmllint --nonet --xpath "$2" "$1")
    [[ $found == "$3" ]] || fail "$2" "is:  $found" "not: $3"
}

# Usage: browse STEP... Opens review.html, and leaves an array of the steps' answers in `out`.
browse() {
    "$python" "$top/tests/export/browse.py" review.html "$@" >answers
    jq -s . answers >out
}

# shellcheck disable=SC2016 # `$` is JavaScript's
dead_links='$$("a").map(a => a.getAttribute("href")).filter(to => !document.getElementById(to.slice(1)))'
texts() {
    echo "\$\$('$1').map(each => each.textContent.trim())"
}
