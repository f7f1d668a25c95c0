#!/usr/bin/env bash
# `capture` on real Triton, with stand-ins for the driver and for PyTorch.
# shellcheck source=tests/recorder/common.sh
source "$(dirname "$0")/common.sh"

skip_without triton 'build-aux/test installs it'
export PYTHONPATH=$top/tests/recorder/stand-ins

test_each_kind_of_kernel_and_argument() {
    capture 0 launch.py
    json '[.files[].path | sub(".*/"; "")] | sort' \
        '["fill.ttir","fill.ttir","gather.ttir","mixed.ttir","scale.ttir","tile.ttir"]'
    json '[.files[].cache_entry.num_warps] | sort' '[2,4,4,4,4,4]'
    lacks err 'could not record'
    has err 'heard scale fill fill gather mixed tile'
    has err 'launched 7'

    recorded scale.launch.json '.[].launches[] | [.name, .grid, [.args[].name], .args[2:][].value]' \
        '["1",[4,1,1],["x_ptr","y_ptr","n","factor"],100,0.5]'
    json '.[].launches[].args[0] | [.elements, .offset, .tensor, .alignment, .contents]' \
        '[200,8,{"shape":[10,10],"strides":[10,1]},64,"unknown"]'
    recorded scale.compile.json '.[] | [.signature.stride, .constexprs]' \
        '["constexpr",[{"path":[3],"value":1},{"path":[5],"value":32}]]'

    recorded fill.launch.json '[.[].launches[].grid[0]] | sort' '[4,7]'
    recorded fill.compile.json 'map([.options.num_warps, .constexprs[].value]) | sort' '[[2,32,2],[4,16,2]]'

    recorded gather.launch.json '.[].launches[].args[1] | [.contents, .range, .data]' '["range",[-3,200],null]'

    recorded mixed.launch.json '.[].launches[] | [.grid, (.args[] | [.name, .elements // .float // .value])]' \
        '[[1,2,3],["pair.0",200],["pair.1.0",5],["flag",1],["seed",-2],["limit","-inf"]]'
    recorded mixed.compile.json '[.[].constexprs[].value]' '[1,null,{"dtype":"int32"}]'

    recorded tile.launch.json '.[].launches[].args | [.[0].shape, .[0].strides, map(.elements // .value)]' \
        '[[10,16],[20,1],[200,10,16,20,1,1,100]]'

    for kernel in scale fill mixed tile; do
        engine_accepts $kernel
    done
    [[ $(stat -c %a caches/run-1/triton/*/scale.launch.json) == 600 ]] || fail 'others can read a launch'
}

test_a_descriptor_that_triton_lowers_to_a_pointer() {
    CAPABILITY=80 capture 0 descriptor.py
    recorded tile.launch.json '.[].launches[].args | map(.elements // .value) | [.[:6], .[-6:]]' \
        '[[200,10,16,20,1,1],[10,16,20,1,1,1]]'
    engine_accepts tile
}

test_a_kernel_that_is_only_compiled() {
    capture 0 compile.py
    recorded scale.launch.json length 0
    recorded scale.compile.json '.[] | [.signature.x_ptr, .constexprs, .attributes, .options.num_warps, .inductor]' \
        '["*fp16",[{"path":[5],"value":64}],[{"path":[0],"value":[["tt.divisibility",16]]}],2,false]'
    json '.[].target' '{"backend":"cuda","arch":80,"warp_size":32}'
    json '.[].source | [.line, .module, .function]' '[8,"kernels","scale"]'
    json '.[].source | .sha256 + "  " + .file' "\"$(sha256sum "$(realpath "$scripts/kernels.py")")\""
    json '.[] | .interpreter + " " + .triton' \
        "\"$("$python" -c 'import sys, triton; print(sys.executable, triton.__version__)')\""
}

test_a_kernel_from_a_file_of_ir() {
    capture 0 ir_file.py
    recorded '*mark.launch.json' '[.[].launches[] | .grid, (.args[] | [.name, .elements // .value])]' \
        '[[3,1,1],["arg0",8],["arg1",-5]]'
    recorded '*mark.compile.json' 'map(.source.function) | sort' '[null,"mark"]'
}

test_the_first_and_the_largest_launches_of_several_processes() {
    capture 0 many.py
    lacks err 'could not record'
    recorded mark.launch.json '.[].launches | [length, (.[:3][] | .args[1].value)]' '[8,0,1,2]'
    json '.[].launches | [(map(.grid[0]) | max), (map(.args[0].elements) | max)]' '[159,100003]'
    # Of a thousand steps, the first 64 are looked at, and then one each time that the number has doubled.
    has err 'reads 67'
}

test_only_small_tensors_are_read_and_none_during_graph_capture() {
    capture 0 private.py
    recorded mark.launch.json '[.[].launches[].args[0] | .range // .contents]' '[[-4,6],"unknown","unknown"]'
    has err 'reads 1'
}

test_values_on_request() {
    capture 0 private.py --contents=values
    recorded mark.launch.json '[.[].launches[].args[0] | [.contents, .data]]' \
        '[["data",[3,-4,5]],["unknown",null],["unknown",null]]'
    engine_accepts mark
}

test_any_byte_but_zero_is_true() {
    capture 0 booleans.py --contents=values
    recorded mark.launch.json '.[].launches[].args[0].data' '[0,1,1]'
    engine_accepts mark
}

test_no_contents_on_request() {
    capture 0 private.py --contents=none
    recorded mark.launch.json '[.[].launches[].args[0].contents]' '["unknown","unknown","unknown"]'
    has err 'reads 0'
}

test_a_failure_is_noted_once_and_spares_the_script() {
    local status=0
    "$top/python/record" caches "$python" "$scripts/failing.py" >printed 2>err || status=$?
    ((status == 7)) || fail "the script exited with $status"
    has printed 'launched 4'
    has err 'stridescope: could not record a launch of mark'
    (($(grep -c stridescope: err) == 1)) || fail "$(cat err)"
    recorded mark.launch.json '[.[].launches[].grid[0]]' '[4]'
}

test_nothing_is_written_outside_the_capture() {
    cli 2 capture --dir=caches -- env TRITON_CACHE_DIR="$PWD/own" "$python" "$scripts/private.py"
    has err "the script moved Triton's cache"
    find own -name 'mark.*' >files
    has files mark.ttir
    lacks files launch.json
    lacks files compile.json
}

test_a_static_launcher_of_a_kernel_from_a_child_process() {
    capture 0 static.py
    has err 'ran with 4 arguments'
    recorded scale.launch.json '.[].launches[] | [.grid, (.args[] | .elements // .value)]' '[[2,1,1],64,50,50,2]'
}

run_tests
