# shellcheck shell=bash
# A small cache, for the tests of overviews, accepted misses and SARIF.
# shellcheck source=tests/export/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../export/common.sh"

# Usage: add_entry NAME KEY [SED]. Compiles trap_mask_or.py anew, as it were, into cache/KEY.
add_entry() {
    mkdir -p .git "cache/$2"
    sed -e "s|\"trap_mask_or.py\"|\"$PWD/src/trap_mask_or.py\"|" -e "s/@trap_mask_or/@$1/" -e "${3:-}" \
        "$examples/trap_mask_or.ttir" >"cache/$2/$1.ttir"
    echo '{"num_warps": 4}' >"cache/$2/$1.json"
}

taller='s/16x/32x/g; s/end = 16/end = 32/'

# A repository with the kernel `border` in two specialisations, `twin` from the same lines, and two others.
write_library() {
    mkdir -p src cache/others
    cp "$examples/trap_mask_or.py" src
    add_entry border A
    add_entry border B "$taller"
    add_entry twin C
    cp "$examples"/{gemm_aligned,vector_add}.{py,ttir} cache/others
}

add_fault() {
    cp "$top"/tests/launches/kernels/overrun.{py,ttir,launch.json} cache/others
}
