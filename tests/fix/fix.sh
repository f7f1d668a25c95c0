#!/usr/bin/env bash
# `fix` on real Triton, with stand-ins for the driver and for PyTorch.
# shellcheck source=tests/recorder/common.sh
source "$(dirname "$0")/../recorder/common.sh"

skip_without triton 'build-aux/test installs it'
export PYTHONPATH=$scripts:$top/tests/recorder/stand-ins SCALE=2

# Usage: record SCRIPT FOLDER. Leaves the report in `out`.
record() {
    cli 0 capture --dir="$2" --format=json -- "$python" "$1"
}

# Usage: start SCRIPT. Records a copy of it into before/.
start() {
    cp -r "$top"/tests/fix/scripts/* .
    record "$1" before
}

# Usage: block_ops EXPECTED. Of the report in `out`: how many each kernel has at full size.
block_ops() {
    json '[.files[] | [.accesses[].block_io.predicted | select(.block and (.slow | not))] | length] | sort' "$1"
}

# Usage: same_results BEFORE AFTER KERNEL. Each folder has one specialisation of it.
same_results() {
    cli 0 check "$1"/*/triton/*/"$3".ttir "$2"/*/triton/*/"$3".ttir
}

test_the_diff_applies_and_the_script_is_not_run() {
    start train.py
    block_ops '[0,0]'
    cp train.py original.py
    SCALE=unreadable cli 0 fix before
    [[ $(cat runs) == $'import\nrun' ]] || fail "the script or its package ran again: $(cat runs)"
    cmp train.py original.py
    has err 'train.py:35:26: edited: uses a descriptor, which makes a block op'
    has err 'triton.set_allocator'
    has out '+    b_desc = make_descriptor(b_ptr, [K, N], [stride_bk, stride_bn], [BK, BN])'
    has out '+        b_fits, b_at = locate_tile(b_desc, [k * BK, pid_n * BN])'
    has out '+                a = tl.load(a_ptrs)  # whole tiles'
    patch -p1 <out
    record train.py after
    block_ops '[3,3]'
}

test_an_edited_kernel_is_settled() {
    start indices.py
    cli 0 report before/run-1/triton/*/packed.ttir
    has out 'b = tl.load('
    cli 0 fix --write before/run-1/triton/*/packed.ttir
    # The lines that the old capture names are others now.
    cli 0 report before/run-1/triton/*/packed.ttir
    has out '= tt.load '
    record indices.py after
    cli 0 report --format=json after/run-1/triton/*/packed.ttir
    json '[.files[0].accesses[].launches[] | [.verdict, .bounds, .overflow]] | unique' '[["eligible","inside",false]]'
    json '[.files[0].accesses[:2][] | [.form, .block_io.predicted.reason]]' '[["descriptor",null],["pointers","fallback"]]'
}

test_an_edit_holds_for_launches_that_were_not_recorded() {
    start train.py
    cp train.py original.py
    cli 0 fix --write before
    has train.py c_desc.store
    # Blocks too narrow for a descriptor, then odd and transposed strides.
    local launch number=0
    for launch in '70, 64, 64, 64, 1, 64, 1, BM=16, BN=4, BK=16, EVEN_K=True' \
        '33, 50, 40, 1, 33, 51, 1, BM=16, BN=32, BK=16, EVEN_K=False'; do
        for script in original train; do
            sed "\$c matmul.fn.fn[(3, 2)](a, b, c, $launch)" $script.py >launch.py
            record launch.py $script-$number
        done
        same_results original-$number train-$number matmul
        number=$((number + 1))
    done
}

test_write_refuses_a_changed_file_and_does_not_edit_twice() {
    start helpers.py
    cp helpers.py original.py
    echo '# later' >>helpers.py
    cli 2 fix --write before/run-1/triton/*/attention.ttir
    has err 'has changed since the capture, so nothing was written'
    [[ $(grep -c make_descriptor helpers.py) == 0 ]] || fail 'it was written'

    cp original.py helpers.py
    chmod 750 helpers.py
    cli 0 fix --write before
    [[ $(stat -c %a helpers.py) == 750 ]] || fail 'its mode is lost'
    has helpers.py 'k_desc=k_desc, v_desc=v_desc)'
    has helpers.py '    a_desc = make_descriptor(a, [M, K], [K, 1], [B, B]) if B >= 16 else None'
    has helpers.py '    c_start = c'
    record helpers.py after
    block_ops '[3,6]'
    same_results before after attention
    same_results before after product
    cli 0 fix after
    [[ ! -s out ]] || fail "$(cat out)"
}

test_line_ends_tabs_and_encoding_are_kept() {
    cp -r "$top"/tests/fix/scripts/* .
    {
        printf '# coding: latin-1\n# caf\xe9\n'
        sed 's/    /\t/g; s/# Along K./# \xe9/' train.py
    } | LC_ALL=C sed 's/$/\r/' | head -c -2 >'odd one.py'
    record 'odd one.py' before
    cli 0 fix before
    git init -q .
    git apply --whitespace=nowarn out
    LC_ALL=C grep -q $'^\t\t\tb_tile = b_desc.load(b_at)\r$' 'odd one.py' || fail "$(cat -A out)"
    [[ $(LC_ALL=C grep -acv $'\r$' 'odd one.py') == 1 ]] || fail 'a line lacks its CR'
    record 'odd one.py' after
    block_ops '[3,3]'
}

test_the_smallest_edit_wins() {
    start indices.py
    cli 0 fix before
    has out '+        a = tl.load(a_ptr + safe_rows[:, None] * K + k + lane[None, :], mask=rows[:, None] < M, other=0.0)'
    has out '+        if shift % 4 == 0:'
    has out '+            x = a.load([tile * B, k // 2 * 2])'
    has out 'tl.load(x_ptr + rows.to(tl.int64) * B))'
    has out '+    tl.store(y_ptr + row * B + columns, tl.load(x_ptr + row.to(tl.int64) * pitch + columns))'
    # The `%` whose rows are stored stays.
    has out '+        if B >= 16 and a_fits and tl.program_id(0) * B + B <= M:'
    has out '+            b = b_desc.load(b_at)[:, None, :].broadcast_to(B // 2, 2, B).reshape(B, B)'
    has out '+    at = tl.arange(0, B).to(tl.int64)'
    lacks out '-    last_rows = '
    # The buffers are too small for the widened indices too.
    has err 'indices.py:100:18: left out: no edit is known for its fault [out-of-bounds]'
    has err 'indices.py:77:13: left out: its address is not written as'
}

test_hopper_gets_no_descriptors() {
    start train.py
    cli 0 fix --target=hopper before
    [[ ! -s out ]] || fail "$(cat out)"
    has err 'mostly slower'
}

test_block_pointers_are_ported() {
    # Triton 3.9 cannot compile them. build-aux/test-tritons runs this on those that can.
    "$python" -c 'import sys, triton; sys.exit(tuple(map(int, triton.__version__.split(".")[:2])) >= (3, 9))' || return 0
    start block_pointers.py
    cli 0 fix --write before
    lacks block_pointers.py block_ptr
    lacks block_pointers.py tl.advance
    record block_pointers.py after
    block_ops '[4]'
    same_results before after scores
}

test_a_generated_kernel_gets_options() {
    start train.py
    local file
    for file in before/run-1/triton/*/matmul.compile.json; do
        jq '.inductor = true' "$file" >record
        mv record "$file"
    done
    cli 0 fix before
    [[ ! -s out ]] || fail "$(cat out)"
    has err 'use_tensor_descriptor = True'
}

test_what_cannot_be_compiled() {
    start train.py
    sed -i 's/tl.zeros/tl.zeroes/' train.py
    cli 3 fix before
    has err "train.py:20:1: error: cannot compile \`matmul\`: line 28: "
    rm train.py
    cli 3 fix before
    has err 'No such file'
    sed -i 's|"interpreter": "|&/nowhere|' before/run-1/triton/*/matmul.compile.json
    cli 3 fix before
    has err 'cannot compile with /nowhere/'
    cli 2 fix "$examples"
    has err 'no recorded kernel is there'
    cli 2 fix --assume=M%16=0 before
}

run_tests
