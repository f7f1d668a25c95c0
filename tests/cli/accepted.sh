#!/usr/bin/env bash
# Accepted misses: the command, the file, and what they change in a report.
# shellcheck source=tests/cli/library.sh
source "$(dirname "$0")/library.sh"

file=stridescope.accepted

test_an_accepted_miss_leaves_the_totals() {
    write_library
    cli 1 report cache --fail-on=missed
    cli 0 accept cache --at=trap_mask_or.py:12 --reason='An L on purpose.'
    diff <(tail -n 4 $file) - <<'END'
src/trap_mask_or.py:border load x mask-union: An L on purpose.
src/trap_mask_or.py:border store frame_ptr mask-union: An L on purpose.
src/trap_mask_or.py:twin load x mask-union: An L on purpose.
src/trap_mask_or.py:twin store frame_ptr mask-union: An L on purpose.
END
    cli 0 report cache --fail-on=missed
    has out '0 missed, 6 accepted'
    has out 'amber, 0 red)'
    has out 'reason      An L on purpose. (stridescope.accepted:5)'
    lacks out mask-union
    [[ ! -s err ]] || fail "$(cat err)"
    cli 1 report cache --fail-on=slow
    cli 0 report cache --format=json
    validate report.schema.json
    json '.files[0].accesses[0] | [.missed, .accepted]' \
        '[true,{"reason":"An L on purpose.","file":"stridescope.accepted","line":5}]'
    cli 1 report cache --fail-on=missed --accepted=/dev/null
}

test_a_kernels_own_review_has_it_as_accepted() {
    write_library
    cli 0 accept cache --kernel=twin --reason='An L on purpose.'
    cli 0 review cache/*/twin.ttir
    has out '0 missed, 3 accepted'
    has out 'Accepted: An L on purpose.'
    cli 0 review cache/*/twin.ttir --accepted=/dev/null
    lacks out 'Accepted:'
    cli 2 review cache/*/twin.ttir -o $file
    echo nonsense >>$file
    cli 2 review cache/*/twin.ttir
    has err "$file:"
}

test_an_entry_outlasts_lines_tiles_and_checkouts() {
    write_library
    cli 0 accept cache --kernel=border --cause=mask-union --reason=meant
    rm -r cache
    add_entry border D "$taller; s/py\":1/py\":11/; s|$PWD|/usr/lib/site-packages|"
    cli 0 report cache --fail-on=missed
    has out '2 accepted'
}

test_an_entry_covers_nothing_else() {
    write_library
    printf '%s\n' 'version 1' 'other/trap_mask_or.py:border load x mask-union: another file' \
        'border load x index-wraps: another cause' 'border store x mask-union: another direction' \
        'gone load x mask-union: another kernel' >$file
    cli 1 report cache --fail-on=missed
    lacks out accepted
    has err "$file:3: 'border load x index-wraps' matches nothing"
    has err "$file:4: "
    has err '2 entries match nothing, since their kernels are not in this run: lines 2, 5'
}

test_the_file_is_found_from_the_python_and_from_below() {
    mkdir project elsewhere
    cd project
    write_library
    cd src
    cli 0 accept ../cache --cause=mask-union --reason=meant
    [[ -f ../$file ]] || fail 'it is not at the top of the repository'
    cd ../../elsewhere
    cli 0 report ../project/cache --fail-on=missed
}

test_a_fault_cannot_be_accepted() {
    mkdir -p .git cache/others
    add_fault
    cli 2 accept cache --reason=whatever
    has err 'has the fault out-of-bounds, which cannot be accepted'
    [[ ! -e $file ]] || fail "$(cat $file)"
    printf 'version 1\n* * * *: all of them\n' >$file
    cli 1 report cache --fail-on=fault
    has out 'fault: '
    has err 'a fault cannot be accepted'
}

test_an_accepted_miss_passes_the_baseline() {
    write_library
    cli 0 report cache --format=json -o baseline.json
    add_entry newcomer D
    cli 1 report cache --baseline=baseline.json
    cli 0 accept cache --kernel='new*' --reason=meant
    cli 0 report cache --baseline=baseline.json
}

test_what_the_user_wrote_stays() {
    write_library
    printf '%s\r\n' 'version 1' '# About the twin.' 'src/trap_mask_or.py:twin  load x mask-union: Mine.' >$file
    printf '# The end.' >>$file
    cli 0 accept cache --access=x --reason=$'Two\nlines.'
    diff <(tr -d '\r' <$file) - <<'END'
version 1
src/trap_mask_or.py:border load x mask-union: Two lines.
# About the twin.
src/trap_mask_or.py:twin  load x mask-union: Mine.
# The end.
END
    cli 0 accept cache --access=x --reason=again
    has err 'accepted already'
    cli 2 report cache -o $file
    has $file Mine.
}

test_lines_may_end_with_cr_alone() {
    write_library
    printf '%s\r' '# Ours.' 'version 1' 'src/trap_mask_or.py:twin load x mask-union: Mine.' >$file
    cli 0 accept cache --access=x --reason=Yours.
    diff $file - <<'END'
# Ours.
version 1
src/trap_mask_or.py:border load x mask-union: Yours.
src/trap_mask_or.py:twin load x mask-union: Mine.
END
}

test_writers_take_turns() {
    local i
    for i in {1..8}; do
        add_entry "k$i" "$i"
    done
    mkfifo gate
    # They all find no file, and then all wait for the lock.
    flock . cat gate &
    for i in {1..8}; do
        "$STRIDESCOPE_CLI" accept "cache/$i" --access=x --reason="$i" --accepted=$file >/dev/null &
    done
    echo >gate
    wait
    [[ $(grep -c ' load x ' $file) == 8 && $(grep -c '^version' $file) == 1 ]] || fail "$(cat $file)"
}

test_odd_names() {
    write_hostile_kernel
    cli 0 accept "$hostile_path" --reason=meant --accepted=$file
    cli 0 report "$hostile_path" --fail-on=slow
    [[ ! -s err ]] || fail "$(cat err)"
}

test_a_bad_file_is_refused_and_left_alone() {
    local text
    add_entry border A
    for text in 'version 2' 'k load x atomic: no version' $'version 1\n<<<<<<< HEAD' $'version 1\nk load x atomic:' \
        $'version 1\n# \xff'; do
        echo "$text" >$file
        cli 2 report cache
        has err "$file:$(wc -l <$file):1: error: "
        cli 2 accept cache --reason=meant
        [[ $(cat $file) == "$text" ]] || fail "$(cat $file)"
    done
}

test_bad_usage() {
    add_entry border A
    cli 2 accept cache
    cli 2 accept cache --reason=' '
    cli 2 accept cache --reason=meant --kernel=absent
    has err 'no missed or amber access fits'
    cli 2 accept cache --reason=meant --accepted=absent/file
    cli 2 report cache --accepted=absent
    [[ ! -e $file ]] || fail 'a file was written'
}

run_tests
