#!/usr/bin/env bash
# The files that tie the programs into a desktop. $DATA_BUILD_DIR has those that are generated.
# shellcheck source=tests/cli/tap.sh
source "$(dirname "$0")/../cli/tap.sh"

application=io.github.stridescope.Stridescope
metainfo=$DATA_BUILD_DIR/$application.metainfo.xml

test_desktop_file() {
    desktop-file-validate "$DATA_BUILD_DIR/$application.desktop"
}

version() {
    "$STRIDESCOPE_CLI" --version | cut -d' ' -f2
}

# Debian 12's AppStream does not yet ask for one.
test_metainfo_lacks_only_a_home_page() {
    appstreamcli validate --no-net "$metainfo" >out || true
    has out Validation
    [[ $(awk '/^[EW]:/ { print $3 }' out) =~ ^(url-homepage-missing)?$ ]] || fail "$(cat out)"
}

test_metainfo_passes_once_a_publisher_has_filled_it_in() {
    sed -e '/<!-- For a publisher/d' -e '/^ *-->$/d' -e 's|ADDRESS|https://example.org|' "$metainfo" \
        >"$application.metainfo.xml"
    appstreamcli validate --no-net "$application.metainfo.xml"
    xmllint --xpath '//screenshot/image/text()' "$application.metainfo.xml" | sed 's|https://example.org/||' >images
    has images .png
    while read -r image; do
        [[ -f $top/$image ]] || fail "the screenshot $image is gone"
    done <images
}

# Flathub asks for these, and appstreamcli does not.
test_metainfo_has_what_flathub_adds() {
    local rule
    for rule in 'developer[@id]/name' 'summary[not(@xml:lang)][string-length() <= 35]' 'branding[count(color) = 2]' \
        'content_rating' "releases/release[1][@version = '$(version)']/description"; do
        xmllint --xpath "/component/$rule" "$metainfo" >/dev/null || fail "the metainfo lacks $rule"
    done
}

test_settings_schema() {
    glib-compile-schemas --strict --dry-run "$top/data"
}

test_icons() {
    xmllint --noout "$top/data/icons/$application"{,-symbolic}.svg
}

test_mime_types() {
    mkdir -p mime/packages
    cp "$top/data/$application.mime.xml" mime/packages
    XDG_DATA_HOME=$PWD update-mime-database mime
    local suffix type
    for suffix in ttir ttgir mlir stridescope; do
        echo text >"file.$suffix"
        type=$(XDG_DATA_HOME=$PWD gio info -a standard::content-type "file.$suffix" | sed -n 's/.*content-type: //p')
        has "$DATA_BUILD_DIR/$application.desktop" "$type;"
    done
}

test_man_pages_have_every_command_and_common_option() {
    mandoc -T lint -W warning "$top"/data/*.1
    "$STRIDESCOPE_CLI" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p' >commands
    has commands report
    while read -r command; do
        has "$top/data/stridescope-cli.1" ".It Cm $command "
    done <commands
    # steps has no options but those that every command takes.
    "$STRIDESCOPE_CLI" steps --help | sed -n 's/^  --\([a-z]*\)=.*/\1/p' >options
    has options assume
    while read -r option; do
        has "$top/data/stridescope-cli.1" ".It Fl -$option "
    done <options
}

test_template_is_current() {
    "$top/build-aux/update-translations" .
    if ! diff POTFILES "$top/po/POTFILES" || ! msgcmp --use-untranslated "$top/po/stridescope.pot" stridescope.pot; then
        fail "run build-aux/update-translations"
    fi
}

# Usage: blanks FILE. Prints each message's {blanks}, then those of its translation.
blanks() {
    msgcat --no-wrap "$1" | grep '^msg\(id\|str\) ' | while IFS= read -r line; do
        [[ $line != *'{'*'}'* ]] || grep -o '{[a-z]*}' <<<"$line" | sort -u | tr -d '\n'
        echo
    done
}

test_translations_are_complete() {
    local language
    while read -r language; do
        msgfmt --check -o /dev/null "$top/po/$language.po"
        msgcmp "$top/po/$language.po" "$top/po/stridescope.pot"
        has "$top/po/$language.po" Model-translated
        msggrep --msgid -e '{[a-z]*}' "$top/po/$language.po" >with-blanks.po
        blanks with-blanks.po | paste - - | awk -F '\t' '$1 != $2' >different
        [[ ! -s different ]] || fail "$language fills in other blanks:" "$(cat different)"
    done <"$top/po/LINGUAS"
}

completions_of() {
    COMP_WORDS=(stridescope-cli "$@")
    COMP_CWORD=$#
    _stridescope_cli "$STRIDESCOPE_CLI" || true
    echo "${COMPREPLY[*]}" >out
}

test_completion() {
    # shellcheck source=data/stridescope-cli.bash
    source "$top/data/stridescope-cli.bash"
    completions_of rep
    has out report
    completions_of opt --gen
    has out --generic
    completions_of opt --to = xe
    has out 'xegpu xevm'
    completions_of graph --format =
    has out 'svg png pdf dot'
    completions_of graph --scope = m
    has out mask
}

test_flatpak_asks_for_no_network_and_no_files() {
    cp "$top/flatpak/$application.json" out
    json '[."finish-args"[] | select(test("network|filesystem"))]' '[]'
}

test_flatpak_lacks_only_the_address_of_the_tarball() {
    cp "$top/flatpak/$application.json" out
    json '[.modules[].sources[].type] | unique' '["archive"]'
    json '[.modules[].sources[] | select(.url and .sha256 | not) | .path]' \
        "[\"../_build/meson-dist/stridescope-$(version).tar.xz\"]"
    json '[.modules[] | select(any(."post-install"[]?; contains("share/licenses")) | not) | .name]' '[]'
}

run_tests
