#!/usr/bin/env bash
# report --baseline: what fails a build, and what does not.
# shellcheck source=tests/cli/tap.sh
source "$(dirname "$0")/tap.sh"

gemm=$examples/gemm_aligned.ttir
union=$examples/trap_mask_or.ttir
unaligned='s/%lda: i32 {[^}]*}/%lda: i32/'

record() {
    cli 0 report --format=json -o old.json "$@"
}

# Usage: compare STATUS WORSE PATH... WORSE lists the ids of the accesses that are marked so.
compare() {
    cli "$1" report --format=json --baseline=old.json "${@:3}"
    json '[.files[].accesses[] | select(.worse) | .id] | join(" ")' "\"$2\""
}

# Usage: kernel LOAD... Each is BASE:ROWS:STRIDE, a tile of 32 columns that lie STRIDE apart; only 1 is eligible.
# With 0 rows, it has one axis.
kernel() {
    local load base rows stride n=0
    echo 'tt.func public @k(%p: !tt.ptr<f32> {tt.divisibility = 64 : i32}, %q: !tt.ptr<f32> {tt.divisibility = 64 : i32}) {'
    echo '%c0 = arith.constant 0 : i32'
    echo '%c256 = arith.constant 256 : i64'
    for load; do
        IFS=: read -r base rows stride <<<"$load"
        local tile=${rows}x32xf32 shape='%c256, %c256' strides="%c256, %s$((++n))" offsets='%c0, %c0' order='1, 0'
        ((rows)) || tile=32xf32 shape=%c256 strides=%s$n offsets=%c0 order=0
        echo "%s$n = arith.constant $stride : i64"
        echo "%t$n = tt.make_tensor_ptr %$base, [$shape], [$strides], [$offsets] {order = array<i32: $order>} : <tensor<$tile>>"
        echo "%v$n = tt.load %t$n : !tt.ptr<tensor<$tile>>"
    done
    printf 'tt.return\n}\n'
}

# Usage: edit STATUS WORSE 'LOAD...' 'LOAD...'. From the first kernel to the second.
edit() {
    local before after
    read -ra before <<<"$3"
    read -ra after <<<"$4"
    kernel "${before[@]}" >k.ttir
    record k.ttir
    kernel "${after[@]}" >k.ttir
    compare "$1" "$2" k.ttir
}

test_a_worse_access() {
    record "$gemm" "$union"
    { printf '\n\n' && sed 's/%a_ptr/%lhs/g; s/"a_ptr"/"lhs"/' "$gemm"; } >moved.ttir
    compare 0 '' "$union" moved.ttir "$examples/vector_add.ttir"
    has err '3 accesses are not in the baseline'

    sed "$unaligned" moved.ttir >worse.ttir
    compare 1 'gemm_aligned#0' "$union" worse.ttir
    cli 1 report --baseline=old.json "$union" worse.ttir
    has out 'worse: load a (64x32xf16)'
    has out 'was eligible, is now conditional'
    record worse.ttir
    compare 0 '' "$gemm"
}

test_a_kernel_that_is_gone() {
    record "$gemm" "$union"
    compare 1 '' "$gemm"
    [[ $(cat err) == "stridescope-cli: the baseline's kernel trap_mask_or is not in this run" ]] || fail "$(cat err)"
    edit 1 '' p:8:1 ''
    has err 'kernel k is not in this run'
}

test_a_renamed_kernel() {
    record "$gemm"
    sed "s/@gemm_aligned/@other/; $unaligned" "$gemm" >other.ttir
    compare 1 'other#0' other.ttir
    has err 'kernel gemm_aligned is not in this run'
}

test_a_new_miss() {
    record "$gemm"
    cli 1 report --baseline=old.json "$gemm" "$union"
    has out 'is missed, and is not in the baseline'
    has err '2 accesses are worse than in the baseline'
    edit 1 'k#1' p:8:1 'p:8:1 q:8:2'
    edit 1 'k#1' p:8:1 'p:8:1 p:8:2'
    edit 1 'k#0 k#1' p:8:2 'p:8:2 p:8:2'
    edit 1 'k#1' p:8:2 'p:8:1 q:8:2'
    edit 0 '' p:8:2 q:8:2
}

test_another_tile() {
    edit 0 '' p:8:1 p:16:1
    edit 0 '' p:8:2 p:16:1
    edit 1 'k#0' p:8:1 p:16:2
    edit 1 'k#0' p:8:2 p:16:2
    # One axis is never missed, but the block load is lost.
    edit 1 'k#0' p:8:1 p:0:1
    edit 1 'k#0' p:8:1 q:0:1
}

test_an_access_that_is_gone() {
    edit 0 '' 'p:8:1 q:8:2' p:8:1
    has err '1 access of the baseline is gone'
}

test_variants_of_one_kernel() {
    sed "$unaligned" "$gemm" >slow.ttir
    record "$gemm" slow.ttir
    compare 0 '' slow.ttir "$gemm" slow.ttir
    compare 1 'gemm_aligned#0 gemm_aligned#0' slow.ttir slow.ttir
    record "$gemm"
    compare 1 'gemm_aligned#0' "$gemm" slow.ttir
    { kernel p:8:2 && echo '// -----' && kernel p:8:2; } >two.ttir
    record two.ttir
    kernel p:8:2 p:8:2 >k.ttir
    compare 1 'k#0 k#1' k.ttir
}

test_any_direction_is_read() {
    record "$gemm"
    jq '.files[0].accesses += [.files[0].accesses[0] | .direction = "other"]' old.json >new.json
    cli 0 report --baseline=new.json "$gemm"
    has err '1 access of the baseline is gone'
}

test_another_checkout() {
    mkdir -p first/src first/cache
    sed "s|\"trap_mask_or.py\"|\"$PWD/first/src/trap_mask_or.py\"|" "$union" >first/cache/k.ttir
    (cd first && record "$PWD/cache" "$gemm")
    lacks first/old.json "$PWD"
    cp first/old.json out
    json '.files[0] | [.path, ([.. | .file? | strings] | unique)]' '["cache/k.ttir",["src/trap_mask_or.py"]]'
    json '.files[1].path' "\"$gemm\""
    mv first second
    cd second
    sed -i 's|/first/|/second/|' cache/k.ttir
    cli 0 report --format=json --baseline=old.json "$PWD/cache" "$gemm"
    diff out old.json
}

# Usage: pretend FILTER. Changes block_io of the baseline's first access.
pretend() {
    jq ".files[0].accesses[0].block_io |= ($1)" old.json >edited.json
    mv edited.json old.json
}

test_predicted_block_op_is_lost() {
    record "$gemm"
    pretend '.predicted.block = true'
    compare 1 'gemm_aligned#0' "$gemm"
    pretend '.compiler = "no-block-op"'
    compare 0 '' "$gemm"
    pretend 'del(.compiler, .predicted)'
    compare 0 '' "$gemm"
}

test_a_descriptor_is_taken_out_again() {
    cli 0 opt --to=descriptors --triton=3.8 "$gemm" -o raised.ttir
    record "$gemm"
    compare 0 '' raised.ttir
    record raised.ttir
    compare 0 '' raised.ttir
    compare 1 'gemm_aligned#0 gemm_aligned#1 gemm_aligned#2' "$gemm"
}

test_block_op_is_cut_small() {
    local small=$top/tests/compilers/kernels/few-rows.ttir
    record "$small"
    compare 0 '' "$small"
    pretend '.predicted.slow = false'
    compare 1 'k#0' "$small"
    pretend '.predicted.block = false'
    compare 0 '' "$small"
}

test_bad_baseline() {
    echo '{"version": 2, "files": []}' >newer.json
    cli 2 report --baseline=newer.json "$gemm"
    has err "newer.json:1:1: error: a baseline must be the output of"
    head -c 100000 /dev/zero | tr '\0' '[' >deep.json
    cli 2 report --baseline=deep.json "$gemm"
    has err 'nested deeper than the limit'
}

test_empty_baseline() {
    kernel >k.ttir
    record k.ttir
    cli 2 report --baseline=old.json "$gemm"
    has err 'old.json:1:1: error: this baseline has no accesses'
    echo '{"version": 1, "files": []}' >old.json
    cli 2 report --baseline=old.json "$gemm"
    has err 'this baseline has no accesses'
}

run_tests
