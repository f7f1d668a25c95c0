# shellcheck shell=bash
# shellcheck disable=SC2034 # the lists are used by the scripts that source this
# What the scripts of build-aux and .ci/run share. They set `root` to the top of the checkout.

build_packages=(
    gcc libc6-dev meson pkgconf gettext
    libmlir-22-dev llvm-22-dev libzstd-dev
    libjson-glib-dev libgraphviz-dev libgtk-4-dev libadwaita-1-dev libgtksourceview-5-dev
    adwaita-icon-theme fonts-dejavu-core librsvg2-common
)
test_packages=(
    appstream chromium cmark-gfm desktop-file-utils graphviz jq libxml2-utils mandoc mlir-22-tools pngcheck
    poppler-utils python3-jsonschema python3-venv shared-mime-info xauth xdotool xvfb
)
test_triton=triton==3.9.0

# Installs those of the named Debian packages that are missing.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian; going on as if the equivalents of these were installed: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing missing packages: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    # One broken source of other software should not stop this.
    "${as_root[@]}" apt-get update -qq || echo "Some package lists could not be updated." >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get -o DPkg::Lock::Timeout=300 install -y -qq --no-install-recommends "${missing[@]}"
}

# Usage: configure FOLDER [MESON_OPTION...]. Leaves a folder that is already configured as it is.
configure() {
    local folder=${root:?}/$1
    shift
    [[ -f $folder/build.ninja ]] || meson setup "$folder" "$root" "$@"
}

# Usage: install_python_packages FOLDER REQUIREMENT... Makes a virtual environment, unless it has these already.
install_python_packages() {
    local folder=${root:?}/$1
    shift
    [[ $(cat "$folder/requirements" 2>/dev/null) != "$*" ]] || return 0
    echo "Installing into $folder: $*" >&2
    python3 -m venv --clear "$folder"
    "$folder/bin/pip" install --quiet --disable-pip-version-check "$@"
    echo "$*" >"$folder/requirements"
}

# Runs a command, under Xvfb if there is no display.
on_a_display() {
    if [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; then
        "$@"
    else
        xvfb-run --auto-servernum --server-args='-screen 0 1600x1000x24' "$@"
    fi
}
