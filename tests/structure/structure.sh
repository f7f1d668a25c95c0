#!/usr/bin/env bash
# The folders include each other in one direction only, as docs/architecture.md shows them.
# shellcheck source=tests/cli/tap.sh
source "$(dirname "$0")/../cli/tap.sh"

# A folder may include only those before it in its list.
client_side=(base model client input compare edits graph present)
engine_side=(base model engine/{ir,compilers,algebra,dataflow,tiles,targets,lower,emit,interpreter,launches,passes,server})

# Prints the folder of core that each include of a folder's files names.
folders_included_by() {
    grep -rhoP '^#include "\K(engine/)?[a-z]+(?=/)' "$top/$1" --include='*.[ch]' | sort -u
}

includes_only_earlier_folders() {
    local folder included earlier=' data '
    for folder; do
        earlier+="$folder "
        for included in $(folders_included_by "core/$folder"); do
            [[ $earlier == *" $included "* ]] || fail "core/$folder includes $included"
        done
    done
}

test_client_has_no_cycle() {
    includes_only_earlier_folders "${client_side[@]}"
}

test_engine_has_no_cycle() {
    includes_only_earlier_folders "${engine_side[@]}"
}

test_every_folder_has_its_place() {
    local folder
    for folder in $(cd "$top/core" && printf '%s\n' */ engine/*/ | grep -vx engine/); do
        [[ " ${client_side[*]} ${engine_side[*]} " == *" ${folder%/} "* ]] || fail "core/$folder is in no list"
    done
}

test_only_the_engine_sees_mlir() {
    ! grep -rlE '#include [<"](mlir|engine/)' "$top"/{core,ui} --exclude-dir=engine || fail "those include MLIR"
}

test_only_the_window_sees_gtk() {
    ! grep -rlE '#include <(gtk|adwaita)' "$top/core" || fail "those include GTK"
}

run_tests
