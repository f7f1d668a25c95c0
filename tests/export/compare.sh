#!/usr/bin/env bash
# `compare`, on one kernel and its variants.
# shellcheck source=tests/export/common.sh
# shellcheck disable=SC2016 # `$` is JavaScript's
source "$(dirname "$0")/common.sh"

test_other_words_are_the_same() {
    write_variants
    cli 0 compare --format=json plain.ttir reworded.ttir
    validate comparison.schema.json
    json '[.same, .slower, .departure]' '[true,null,null]'
    json '[.pairs[] | [.first.name, .second.name]]' '[["x","left"],["y","right"],["out_ptr","result_ptr"]]'
    json '[.renamed[] | .first + "=" + .second] | sort | join(" ")' \
        '"K=depth M=height ldx=left_pitch ldy=right_pitch out_ptr=result_ptr x_ptr=left_ptr y_ptr=right_ptr"'
    cli 0 compare reworded.ttir plain.ttir
    has out '3 accesses, the same in both'
    cli 0 compare plain.ttir swapped_names.ttir
    has out 'x_ptr = y_ptr'
}

test_each_change_is_traced_to_its_line() {
    local name worse expected line base
    write_variants
    while read -r name worse expected; do
        line=$(grep -n "departs: $name\$" variants.py | cut -d: -f1)
        for base in plain reworded; do
            cli 1 compare --format=json "$base.ttir" "$name.ttir"
            json '[.slower, (.departure | .side, .source.line, .kind, .op, .code)]' "[$worse,\"second\",$line,$expected]"
        done
        validate comparison.schema.json
    done <<'END'
wraps "second" "op","arith.remsi","index-wraps"
unaligned "second" "argument","tt.func","pitch-alignment"
padded "second" "op","arith.addi","pitch-alignment"
strided "second" "op","arith.muli","unit-stride"
union "second" "op","arith.ori","mask-union"
longer_step null "op","tt.addptr",null
other_bound null "op","arith.cmpi",null
other_program null "op","tt.get_program_id",null
END
}

test_the_worse_kernel_may_come_first() {
    write_variants
    cli 1 compare --format=json padded.ttir plain.ttir
    json '[.slower, .departure.side, .departure.expression, [.pairs[].same]]' '["first","first","ldx + 1",[false,true,true]]'
    json '[.slower, .pairs[0].slower]' '["first","first"]'
    json '.pairs[0].differences[] | select(.name == "strides")' '{"name":"strides","first":"[ldx + 1, 1]","second":"[ldx, 1]"}'
    cli 1 compare padded.ttir plain.ttir
    has out 'pitch = ldx + 1'
    has out '1 of 3 accesses differs; padded.ttir is further from block ops'
    lacks out slow
}

test_what_the_compiler_does_is_a_difference() {
    cli 0 opt --to=descriptors "$examples/gemm_aligned.ttir" --target=hopper -o raised.ttir
    cli 1 compare --format=json --target=hopper "$examples/gemm_aligned.ttir" raised.ttir
    json '[.slower, (.pairs[2].differences[] | select(.name == "as_written") | .first, .second)]' \
        '["first","no-block-op","block-op"]'
}

test_html_has_both_kernels_side_by_side() {
    local columns='$$("#code details[open] .listing").map(each => each.getBoundingClientRect())'
    write_variants
    cli 1 compare plain.ttir padded.ttir -o review.html
    lacks review.html slower
    browse "$(texts '.headline')" "$(texts '#pair-table tr:nth-child(2) td')" "$(texts '#pair-1 .differs code')" \
        "$(texts '#code details[open] .departs code')" "$dead_links" \
        "(([left, right]) => left.top == right.top && left.right <= right.left)($columns)" \
        'click #code .departs a' 'key Escape' 'location.hash'
    json '.[0] | [.[0], (.[1:] | map(test("block ops? as written")))]' \
        '["1 of 3 accesses differs; padded.ttir is further from block ops",[true,true]]'
    json '.[1] | [(.[0] | test("^▲load x.* eligible")), (.[1] | test("^✗load x.* ineligible")), .[2]]' \
        '[true,true,"further from a block op in padded.ttir"]'
    json '.[2][:2]' '["[ldx, 1]","[ldx + 1, 1]"]'
    json '[(.[3] | map(startswith("pitch = ldx + 1"))), .[4:]]' '[[true],[[],true,"#pair-1"]]'
    rm variants.py
    cli 1 compare --format=html with_bias.ttir plain.ttir
    has out "<details class='access' open><summary><h3>IR</h3>"
    has out 'has no such access'
}

test_names_stay_text_in_html() {
    write_hostile_kernel
    cli 1 compare "$examples/gemm_aligned.ttir" "$hostile_path" -o review.html
    browse '[$$("script").length, $$("style").length, $$("img").length]' "$(texts '.kernel h3')[1]" \
        "$(texts '#code .file')[1]" "$(texts '#pair-table b')" "$(texts '#code code').join()"
    json '.[:3]' "$(jq -cn '[[1,1,0]] + $ARGS.positional' --args "$hostile_path" "$hostile_source")"
    json '[(.[3] | any(test("^load <script>"))), (.[4] | contains("</code><script>alert(2)"))]' '[true,true]'
}

test_an_access_without_a_counterpart() {
    write_variants
    cli 1 compare --format=json plain.ttir with_bias.ttir
    validate comparison.schema.json
    json '[.pairs[] | [.first.name, .second.name, .same]]' \
        '[["x","x",true],["y","y",true],["out_ptr","out_ptr",true],[null,"total",false]]'
    cli 1 compare with_bias.ttir plain.ttir
    has out 'only in with_bias.ttir'
}

test_each_kernel_takes_its_own_assumptions() {
    write_variants
    cli 0 compare --format=json --assume inner=1 plain.ttir strided.ttir
    json '[.first.assumptions, .second.assumptions]' '[[],["inner=1"]]'
    cli 2 compare --assume nobody=1 plain.ttir strided.ttir
    has err nobody
}

test_a_kernel_is_the_same_in_every_spelling() {
    local other
    for other in "$fixtures"/matmul_grouped.{source,triton-2.0.0.ttir}; do
        "$STRIDESCOPE_CLI" compare --format=json "$examples/matmul_grouped.ttir" "$other" >out || true
        json '[.pairs[] | [.second.id[-1:], (.differences[].name | select(test("base|strides|offsets|bounds")))]]' \
            '[["0"],["1"],["2"]]'
    done
}

test_a_pipelined_load_is_paired_with_the_one_in_the_loop() {
    cli 1 compare --format=json "$examples/matmul_grouped.ttir" "$fixtures/matmul_grouped.sm90.ttgir"
    json '[.pairs[] | [.first.id[-1:], .second.id[-1:]]] | .[:4]' '[["0","4"],["1","5"],["2","6"],[null,"0"]]'
}

# Usage: write_indexed_load VARIABLE AXIS [OP]. Prints a kernel that loads at a program id, or at OP of that and 4.
write_indexed_load() {
    local variable="loc(\"$1\"(\"k.py\":2:1))" index=%id
    echo 'module { tt.func public @k(%a: !tt.ptr<f32>) {'
    echo "%id = tt.get_program_id $2 : i32 $variable"
    if [[ ${3-} ]]; then
        index=%index
        echo '%c4 = arith.constant 4 : i32'
        echo "%index = $3 %id, %c4 : i32 $variable"
    fi
    echo "%at = tt.addptr %a, $index : !tt.ptr<f32>, i32"
    printf '%s\n' '%x = tt.load %at : !tt.ptr<f32>' 'tt.return' '} }'
}

test_a_variable_may_have_the_name_of_a_program_id() {
    local axis op
    for axis in x y; do
        for op in '' arith.muli arith.remsi arith.xori; do
            write_indexed_load p "$axis" "$op" >p.ttir
            write_indexed_load pid_x "$axis" "$op" >pid_x.ttir
            cli 0 compare p.ttir pid_x.ttir
        done
    done
    write_indexed_load p x >plain.ttir
    write_indexed_load pid_x x arith.remsi >wrapped.ttir
    write_indexed_load pid_x y >other_axis.ttir
    cli 1 compare plain.ttir wrapped.ttir
    cli 1 compare plain.ttir other_axis.ttir
}

# Usage: write_row_load VARIABLE TERM. Prints a kernel that loads a row at VARIABLE * TERM, where the variable is
# the program id modulo 4, and TERM is %id, %wrapped or %lanes.
write_row_load() {
    cat <<END
module { tt.func public @k(%a: !tt.ptr<f32>) {
%c4 = arith.constant 4 : i32
%pid = tt.get_program_id x : i32
%variable = arith.remsi %pid, %c4 : i32 loc("$1"("k.py":2:1))
%id = tt.splat %pid : i32 -> tensor<8xi32>
%wrapped = tt.splat %variable : i32 -> tensor<8xi32>
%lanes = tt.make_range {start = 0 : i32, end = 8 : i32} : tensor<8xi32>
%index = arith.muli %wrapped, $2 : tensor<8xi32>
%as = tt.splat %a : !tt.ptr<f32> -> tensor<8x!tt.ptr<f32>>
%at = tt.addptr %as, %index : tensor<8x!tt.ptr<f32>>, tensor<8xi32>
%x = tt.load %at : tensor<8x!tt.ptr<f32>>
tt.return } }
END
}

test_a_variable_is_not_the_program_id_or_index_of_its_name() {
    local name term
    while read -r name term; do
        write_row_load p "$term" >other_name.ttir
        write_row_load "$name" "$term" >both.ttir
        write_row_load "$name" %wrapped >squared.ttir
        cli 0 compare other_name.ttir both.ttir
        cli 1 compare both.ttir squared.ttir
    done <<'END'
pid_x %id
i0 %lanes
END
}

test_names_stay_text() {
    write_hostile_kernel
    cli 0 compare --format=json "$hostile_path" "$examples/trap_mask_or.ttir"
    json '[.first.path, .pairs[0].first.name]' "$(jq -cn '$ARGS.positional' --args "$hostile_path" "$hostile_name")"
    cli 1 compare "$examples/gemm_aligned.ttir" "$hostile_path"
    has out "+ ${hostile_path/$'\n'/ }"
}

test_bad_input_is_no_difference() {
    echo 'module { junk }' >bad.ttir
    cli 2 compare bad.ttir absent.ttir
    has err 'bad.ttir:1:'
    has err 'absent.ttir'
    [[ ! -s out ]] || fail 'there is a comparison'
    cli 2 compare "$examples/gemm_aligned.ttir"
}

run_tests
