#!/usr/bin/env bash
# Follows docs/tutorial.md on real Triton, with stand-ins for the driver and for PyTorch.
# STRIDESCOPE_UPDATE=1 writes its pictures anew.
# shellcheck source=tests/recorder/common.sh
source "$(dirname "$0")/../recorder/common.sh"
# shellcheck source=tests/manual/common.sh
source "$top/tests/manual/common.sh"

skip_without triton 'build-aux/test installs it'
export PYTHONPATH=$scripts:$top/tests/recorder/stand-ins:$top/tests/fix/scripts

prepare_folder() {
    cp "$top/docs/tutorial/linear.py" .
    mkdir bin
    ln -s "$STRIDESCOPE_CLI" bin/stridescope-cli
    printf '#!/usr/bin/env bash\nexec %q %q "$@"\n' "$python" "$top/tests/manual/without_gpu.py" >bin/python
    chmod +x bin/python
    export PATH=$PWD/bin:$PATH TMPDIR=$PWD
}

# Leaves all commands and their output in `session`. A command may fail only if the page then shows its status.
follow_tutorial() {
    local line status=0
    while IFS= read -r line; do
        case $line in
        '$ echo $?')
            echo "$status" >out
            status=0
            ;;
        '$ '*)
            ((status == 0)) || fail "the command before this one exited with $status: $line" "$(cat out)"
            bash -c "${line#$ }" >out 2>&1 </dev/null || status=$?
            cat - out <<<"$line" >>session
            ;;
        *) shows out "$line" ;;
        esac
    done < <(transcripts_of "$top/docs/tutorial.md")
}

# Where things stand depends on the version of Graphviz.
words_of() {
    sed 's/<[^>]*>//g' "$1" | grep .
}

test_the_tutorial_its_pictures_and_the_readme_are_true() {
    local picture line
    prepare_folder
    follow_tutorial
    for picture in before.svg after.svg; do
        [[ -z ${STRIDESCOPE_UPDATE:-} ]] || cp $picture "$top/docs/tutorial"
        diff <(words_of $picture) <(words_of "$top/docs/tutorial/$picture")
    done
    transcripts_of "$top/README.md" >readme
    has readme capture
    while IFS= read -r line; do
        shows session "$line"
    done <readme
}

run_tests
