# shellcheck shell=bash
# shellcheck disable=SC2034 # the names are used by the scripts that source this
# A user's project, on which to try an installed Stridescope. Source common.sh first.

python=${STRIDESCOPE_TEST_PYTHON:-${root:?}/_build/triton/bin/python}

install_triton() {
    [[ -z ${STRIDESCOPE_TEST_PYTHON:-} ]] || return 0
    install_packages python3-venv
    install_python_packages _build/triton "${test_triton:?}"
}

# Usage: make_project FOLDER. Its train.py runs on real Triton, with stand-ins for the driver and for PyTorch.
make_project() {
    cp -r "${root:?}/tests/fix/scripts" "$1"
    cp -r "$root"/tests/recorder/{scripts/driver.py,stand-ins/torch} "$1"
    export SCALE=2
}
