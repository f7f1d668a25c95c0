# shellcheck shell=bash
# shellcheck disable=SC2034 # the names are used by the scripts that source this
# What build-local and test-local share. They set `root` to the top of the checkout.

# shellcheck source=build-aux/common.sh
source "${root:?}/build-aux/common.sh"

application=io.github.stridescope.Stridescope
runtime=io.github.stridescope.Debian
runtime_version=12
work=$root/_build-flatpak
runtime_bundle=$work/stridescope-runtime.flatpak
application_bundle=$work/stridescope.flatpak
