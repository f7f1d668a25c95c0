#!/usr/bin/env bash
# `capture` on real PyTorch and Triton, with a stand-in driver.
# shellcheck source=tests/recorder/common.sh
source "$(dirname "$0")/common.sh"

skip_without torch 'build-aux/test-tritons runs this test'

test_views_and_types() {
    capture 0 views.py
    lacks err 'could not record'
    lacks err 'saw '
    recorded mark.launch.json '[.[].launches[]] | sort_by(.grid) | map(.args[0] | [.elements, .offset, .range])' \
        '[[1,0,null],[32,1,null],[12,4,[-2,10]],[2,0,[0,256]],[3,0,[0,2]],[1,0,null],[0,0,null]]'
    json '[.[].launches[]] | sort_by(.grid) | map(.args[0].tensor)[:2]' \
        '[{"shape":[64,64],"strides":[0,0]},{"shape":[3,8],"strides":[1,4]}]'
}

records_the_model() {
    capture 0 inductor.py
    cp err printed
    has printed 'compiled here: []'
    lacks err 'could not record'
    recorded 'triton_*.compile.json' 'map(.inductor)' '[true]'
    recorded 'triton_*.launch.json' '[.[].launches[].args | map(.elements // .value)]' \
        '[[100,100,100],[5000,5000,5000]]'
    cli 0 check caches/run-1/triton/*/triton_*.ttir --launch="$(find caches -name '*.launch.json')"
}

test_torch_compile_with_its_static_launcher() {
    LAUNCHER=static records_the_model
    grep -qE '^launched static (static static|fast fast)$' printed || fail "$(cat printed)"
}

test_torch_compile_with_tritons_launcher() {
    LAUNCHER=triton records_the_model
    has printed 'launched triton_poi_fused'
}

run_tests
