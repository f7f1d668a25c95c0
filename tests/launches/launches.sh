#!/usr/bin/env bash
# `report` under launches.
# shellcheck source=tests/cli/tap.sh
source "$(dirname "$0")/../cli/tap.sh"

kernels=$top/tests/launches/kernels
overrun=$kernels/overrun.ttir

# Usage: launch KERNEL GRID ARGUMENTS. Reports on one kernel of cases.py.
launch() {
    awk -v RS='// -----\n' -v name="@$1(" 'index($0, name)' "$kernels/cases.ttir" >kernel.ttir
    echo "{\"launches\": [{\"name\": \"one\", \"grid\": [$2], \"args\": [$3]}]}" >kernel.launch.json
    cli 0 report kernel.ttir --format=json
}

# Usage: with_buffer KERNEL GRID ELEMENTS N.
with_buffer() {
    launch "$1" "$2" "{\"elements\": $3}, {\"value\": $4}"
}

# Usage: with_indices KERNEL CONTENTS. The table has 10 elements.
with_indices() {
    launch "$1" 1 "{\"elements\": 10}, {\"elements\": 4 $2}, {\"elements\": 4}, {\"value\": 10}"
}

# Usage: result ACCESS FILTER EXPECTED.
result() {
    json ".files[0].accesses[$1].launches[0] | $2" "$3"
}

test_overrun() {
    cli 1 report "$overrun" --format=json --fail-on=fault
    json '[.files[0].accesses[] | [.launches[].bounds]]' \
        '[["inside","outside","inside","outside"],["inside","inside","outside","outside"]]'
    json '[.files[0].accesses[0].launches[].overflow]' '[false,false,false,true]'
    json '[.files[0].accesses[1].launches[].witness]' \
        '[null,null,{"program":[2047,0,0],"address":"out_ptr + 4194240"},{"program":[2048,0,0],"address":"out_ptr - 2147483648"}]'
    cli 0 report "$overrun"
    has out 'fault: load grad (32x32xf16): raised, eligible (overrun.py:10)'
    has out 'looks expanded'
    has out 'Axis 0 has no bound'
    has out '.to(tl.int64)'
    has out 'Accesses in 4 launches: 4 inside their buffers, 4 outside, 0 unknown'
    cli 0 report "$overrun" --format=sarif
    json '[.runs[0].results[] | [.ruleId, .level]]' '[["out-of-bounds","error"],["out-of-bounds","error"]]'
}

test_reviews_and_graphs_show_faults() {
    cli 0 review "$overrun"
    has out 'outside its buffer'
    cli 0 graph "$overrun" -o graph.dot
    has graph.dot 'fault'
}

test_faults_come_first_in_a_folder() {
    mkdir folder
    cp "$examples"/gemm_aligned.{ttir,launch.json} "$kernels"/overrun.* folder
    cli 1 report folder --fail-on=fault
    head -n 1 out >first
    has first 'overrun.ttir'
    cli 0 report folder/gemm_aligned.ttir --fail-on=fault
    has out 'inside their buffers, 0 outside, 0 unknown'
}

test_launches_change_no_decision() {
    cp "$overrun" alone.ttir
    cli 0 report alone.ttir --format=json --fail-on=fault
    json '[.files[0].accesses[].launches]' '[[],[]]'
    local without
    without=$(jq -c '[.files[0].accesses[] | [.raise, .block_io.conditions]]' out)
    cli 1 report alone.ttir --format=json --fail-on=fault --launch="$kernels/overrun.launch.json"
    json '[.files[0].accesses[] | [.raise, .block_io.conditions]]' "$without"
}

test_assumptions_do_not_hide_a_fault() {
    cli 0 report "$overrun" --format=json --assume=M=32 --assume=N=32
    json '.files[0].accesses[1].launches[2].bounds' '"outside"'
}

test_file_that_does_not_fit() {
    cp "$overrun" stale.ttir
    printf '{"launches": [\n  {"grid": [1], "args": []}]}' >stale.launch.json
    cli 0 report stale.ttir --fail-on=fault
    has out 'does not fit this kernel: stale.launch.json:2:'
    cli 2 report stale.ttir --launch=stale.launch.json
    has err 'stale.launch.json:2:'
    cli 2 report stale.ttir --launch=missing.json
    cli 2 report stale.ttir -o stale.launch.json
    has stale.launch.json '"grid"'
    with_buffer pitched 1 '256, "alignment": 3' 16
    json '.files[0].remarks[0].message | contains("power of two")' true
}

test_file_of_another_kernel() {
    cp "$overrun" renamed.ttir
    sed 's/{"value": 64}/{"name": "K", "value": 64}/' "$kernels/overrun.launch.json" >renamed.launch.json
    cli 0 report renamed.ttir --fail-on=fault
    has out "renamed.launch.json:3:"
    has out "the kernel has 'M' here, not 'K'"
    cli 1 report renamed.ttir --fail-on=fault --launch=renamed.launch.json
    { cat "$overrun" && echo '// -----' && cat "$overrun"; } >two.ttir
    cp "$kernels/overrun.launch.json" two.launch.json
    cli 0 report two.ttir --fail-on=fault
    has out 'it is for one kernel, and the input has several'
    cli 1 report two.ttir --fail-on=fault --launch=two.launch.json --section=1
}

test_an_argument_that_triton_renamed() {
    sed 's/loc("N"/loc("right"/g' "$overrun" >k.ttir
    jq '.launches[].args |= [to_entries[] | .value + {name: ["grad_ptr", "out_ptr", "M", "N"][.key]}]' "$kernels/overrun.launch.json" >k.launch.json
    has k.ttir '"right"'
    cli 1 report k.ttir --fail-on=fault
    lacks out launch-file-unused
}

test_contents() {
    with_indices gather ''
    result 1 '[.bounds, .witness]' '["unknown",null]'
    with_indices gather ', "range": [0, 10]'
    result 1 .bounds '"inside"'
    with_indices gather ', "range": [0, 11]'
    result 1 '[.bounds, .witness]' '["unknown",null]'
    with_indices gather ', "data": [9, 0, 3, 9]'
    result 1 .bounds '"inside"'
    with_indices gather ', "data": [9, 0, -1, 9]'
    result 1 '[.bounds, .witness.address]' '["outside","x_ptr - 1"]'
    with_indices masked_gather ''
    result 1 .bounds '"inside"'
}

test_contents_that_another_program_may_write() {
    with_indices rewritten_indices ', "data": [9, 0, 10, 9]'
    result 1 .bounds '"unknown"'
    with_indices rewritten_indices ', "data": [9, 0, 1, 9]'
    result 1 .bounds '"unknown"'
}

test_branch_on_what_was_not_recorded() {
    with_indices behind_unknown_branch ', "data": [9, 0, 10, 9]'
    result 2 '[.bounds, .witness]' '["unknown",null]'
}

test_loops() {
    with_buffer long_loop 1 2000000000 2000000000
    result 0 '[.bounds, .overflow]' '["inside",false]'
    with_buffer long_loop 1 999 1000
    result 0 .witness.address '"x_ptr + 999"'
    # The interpreter cannot get as far as the fault, so it is not reported.
    with_buffer long_loop 1 1999999999 2000000000
    result 0 '[.bounds, .witness]' '["unknown",null]'
    with_buffer while_loop 1000000 1000000000 1000000000
    result 0 '[.bounds, .overflow]' '["inside",false]'
    with_buffer while_loop 1000000 999999999 1000000000
    result 0 .witness '{"program":[999999,0,0],"address":"x_ptr + 999999999"}'
}

test_overflow() {
    with_buffer wrapping_mask 2097152 2147483647 2147483647
    result 0 '[.bounds, .overflow]' '["inside",false]'
    with_buffer wrapping_mask 2097153 2147483647 2147483647
    result 0 '[.bounds, .overflow, .witness.program]' '["outside",true,[2097152,0,0]]'
    with_buffer hashed 1000000 1024 1640531527
    result 0 '[.bounds, .overflow, .fault]' '["inside",false,null]'
}

test_claims() {
    with_buffer assumes 1000000 1000000 1000000
    result 0 .fault null
    with_buffer assumes 1000000 1000000 999999
    result 0 '[.fault, .witness.program]' '["false-assume",[999999,0,0]]'
    with_buffer scalar_hint 4 1000 32
    result 0 .fault null
    with_buffer scalar_hint 4 1000 24
    result 0 '[.fault, .witness.program]' '["false-hint",[1,0,0]]'
    with_buffer contiguous_hint 4 1000 48
    result 0 .fault null
    with_buffer contiguous_hint 4 1000 50
    result 0 '[.fault, .witness.program]' '["false-hint",[3,0,0]]'
    with_buffer hint_on_rows 4 1000 50
    result 0 .fault null
    with_buffer pitched 1 '1000, "offset": 1' 16
    result 0 .fault '"false-divisibility"'
}

test_causes() {
    with_buffer pitched 1 '16, "tensor": {"shape": [16, 16], "strides": [0, 1]}' 16
    has out 'looks expanded'
    with_buffer pitched 1 '256, "tensor": {"shape": [16, 16], "strides": [1, 16]}' 32
    has out 'it has the strides [1, 16]'
    with_buffer pitched 1 200 16
    has out 'Axis 0 has no bound'
    # The columns have no mask, and need none.
    with_buffer bounded_rows 1 176 0
    has out 'Check that each bound'
    with_buffer bounded_rows 1 1000 -1
    has out 'Axis 0 starts before it'
    with_indices indexed_row ', "data": [5, 0, 0, 0]'
    has out 'comes from a loaded index'
}

test_only_the_alignment_of_an_address_is_known() {
    with_buffer realigned 10000000 40000004 7
    result 0 '[.bounds, .overflow]' '["inside",false]'
    with_buffer realigned 10000000 40000003 7
    result 0 .witness.address '"x_ptr + 40000003"'
    with_buffer by_high_bits 10000000 1 0
    result 0 .bounds '"unknown"'
}

test_a_jump_that_cannot_be_run_proves_nothing() {
    cat >kernel.ttir <<'IR'
tt.func public @k(%x: !tt.ptr<f32>, %n: i32) {
  cf.switch %n : i32, [default: ^out, 100: ^far]
^far:
  %p = tt.addptr %x, %n : !tt.ptr<f32>, i32
  %v = tt.load %p : !tt.ptr<f32>
  tt.return
^out:
  tt.return
}
IR
    echo '{"launches": [{"name": "one", "grid": [1], "args": [{"elements": 4}, {"value": 100}]}]}' >kernel.launch.json
    cli 0 report kernel.ttir --format=json
    result 0 .bounds '"unknown"'
}

test_a_chain_of_pointers_is_right_in_each_program_and_launch() {
    cat >kernel.ttir <<'IR'
tt.func public @k(%x: !tt.ptr<f32>, %n: i32) {
  %pid = tt.get_program_id x : i32
  %p0 = tt.addptr %x, %pid : !tt.ptr<f32>, i32
  %p1 = tt.addptr %p0, %n : !tt.ptr<f32>, i32
  %v1 = tt.load %p1 : !tt.ptr<f32>
  %p2 = tt.addptr %p1, %n : !tt.ptr<f32>, i32
  %v2 = tt.load %p2 : !tt.ptr<f32>
  %p3 = tt.addptr %p2, %n : !tt.ptr<f32>, i32
  %v3 = tt.load %p3 : !tt.ptr<f32>
  tt.return
}
IR
    jq -n '{launches: [10, 20] | map({name: tostring, grid: [8], args: [{elements: 15}, {value: .}]})}' \
        >kernel.launch.json
    cli 0 report kernel.ttir --format=json
    json '[.files[0].accesses[].launches[0].witness | .program[0], .address]' '[5,"x + 15",0,"x + 20",0,"x + 30"]'
    json '[.files[0].accesses[].launches[1].witness.address]' '["x + 20","x + 40","x + 60"]'
}

test_verdicts() {
    with_buffer pitched 1000 100000000 32
    json '.files[0].accesses[0].block_io.verdict' '"conditional"'
    result 0 .verdict '"eligible"'
    with_buffer pitched 1000 100000000 33
    result 0 '[.verdict, (.conditions[] | select(.name == "pitch-alignment") | .state, .found)]' \
        '["ineligible","violated","132 bytes"]'
    # The base leaves its 64 bytes only from the second program on.
    with_buffer shifted 1 1000 4
    result 0 .verdict '"eligible"'
    with_buffer shifted 2 1000 4
    result 0 '[.verdict, (.conditions[] | select(.state == "violated") | .name, .witness)]' \
        '["ineligible","compensated-width","program (1, 0, 0)"]'
}

test_guard_share() {
    with_buffer wrapping_rows 4 1000 50
    result 0 '[.verdict, .guard_share]' '["eligible",0.75]'
    with_buffer wrapping_rows 4 1000 64
    result 0 .guard_share 1
    with_buffer wrapping_rows 1 1000 5
    result 0 '[.verdict, .guard_share]' '["ineligible",0]'
}

run_tests
