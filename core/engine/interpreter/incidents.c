#include "engine/interpreter/incidents.h"

#include <glib/gi18n.h>

typedef enum { SHOWS_NOTHING, SHOWS_NUMBER, SHOWS_ADDRESS } Detail;

static const struct {
    const char *code;
    const char *message;
    Detail detail;
} WORDING[SS_INCIDENT_KINDS] = {
    [SS_BREACH_DIVISION] = {"division-by-zero", N_("divides by zero"), SHOWS_NOTHING},
    [SS_BREACH_UNDEFINED_USE] = {"undefined-use",
                                 N_("takes an address, a mask or a branch from undefined lanes"),
                                 SHOWS_NOTHING},
    [SS_BREACH_DESCRIPTOR_TYPE] = {"descriptor-type",
                                   N_("a descriptor needs at most 5 axes, 16 bytes in its block's last axis, "
                                      "and elements other than i1"),
                                   SHOWS_NOTHING},
    [SS_BREACH_DESCRIPTOR_BASE] = {"descriptor-base",
                                   N_("a descriptor's base must be a multiple of 16 bytes"), SHOWS_ADDRESS},
    [SS_BREACH_DESCRIPTOR_STRIDE] = {"descriptor-stride",
                                     N_("a descriptor's leading strides must be multiples of 16 bytes"),
                                     SHOWS_NUMBER},
    [SS_BREACH_DESCRIPTOR_LAST_STRIDE] = {"descriptor-last-stride",
                                          N_("a descriptor's last stride must be 1"), SHOWS_NUMBER},
    [SS_BREACH_DESCRIPTOR_SHAPE] = {"descriptor-shape", N_("a descriptor's shape must be positive"),
                                    SHOWS_NUMBER},
    [SS_BREACH_DESCRIPTOR_OFFSET] = {"descriptor-offset",
                                     N_("a descriptor's last index must be a multiple of 16 bytes"),
                                     SHOWS_NUMBER},
    [SS_BREACH_DESCRIPTOR_BACKWARDS] = {"descriptor-backwards",
                                        N_("a GPU faults on a descriptor with a negative stride"),
                                        SHOWS_NUMBER},
    [SS_BREACH_DESCRIPTOR_ROW_END] = {"descriptor-row-end",
                                      N_("writes through a descriptor across a row end that is not a "
                                         "multiple of 16 bytes, where hardware writes on"),
                                      SHOWS_NUMBER},
    [SS_BREACH_DESCRIPTOR_STRAY_BASE] =
        {"descriptor-stray-base",
         N_("a block that is all padding needs its descriptor's base inside the buffer, or the GPU faults"),
         SHOWS_ADDRESS},
    [SS_BREACH_NAN_PADDING] = {"nan-padding", N_("pads integers with NaN"), SHOWS_NOTHING},
    [SS_BREACH_UNCHECKED_PADDING] = {"unchecked-padding",
                                     N_("has padding but no boundary check, which Triton 3.6 cannot lower"),
                                     SHOWS_NOTHING},
    [SS_BREACH_CARRIED_BLOCK_POINTER] =
        {"carried-block-pointer",
         N_("carries a block pointer in a way that Triton 3.6 lowers wrongly or not at all"), SHOWS_NOTHING},
    [SS_BREACH_INNER_STRIDE] = {"inner-stride",
                                N_("the inner stride of a 2D block must be 1, since hardware ignores it"),
                                SHOWS_NUMBER},
    [SS_BREACH_RACE] = {"racing-store",
                        N_("stores different values to one address, and any of them may stay"),
                        SHOWS_ADDRESS},
    [SS_BREACH_MISALIGNED] = {"misaligned",
                              N_("touches an address that is not a multiple of the element's size"),
                              SHOWS_ADDRESS},

    [SS_FAULT_OVERFLOW] = {"overflow",
                           N_("takes an address, a mask or a branch from signed arithmetic that overflowed"),
                           SHOWS_NOTHING},
    [SS_FAULT_DIVISION] = {"undefined-quotient",
                           N_("takes an address, a mask or a branch from a division by zero"), SHOWS_NOTHING},
    [SS_FAULT_ASSUMPTION] = {"false-assumption", N_("assumes something that is false"), SHOWS_NOTHING},
    [SS_FAULT_ASSERTION] = {"failed-assertion", N_("asserts something that is false"), SHOWS_NOTHING},
    [SS_FAULT_PREMISE] = {"false-premise", N_("an assumption given with --assume is false"), SHOWS_NOTHING},
    [SS_FAULT_DIVISIBILITY] = {"divisibility",
                               N_("an argument is not the multiple that its tt.divisibility promises"),
                               SHOWS_NUMBER},
    [SS_FAULT_STEP] = {"loop-step", N_("a loop's step must be positive"), SHOWS_NUMBER},
    [SS_FAULT_BOUNDS] = {"out-of-bounds", N_("touches memory outside every buffer"), SHOWS_ADDRESS},

    [SS_HARDWARE_BASE_ALIGNMENT] = {"base-alignment", N_("the surface's base must be a multiple of 64 bytes"),
                                    SHOWS_ADDRESS},
    [SS_HARDWARE_WIDTH_RANGE] = {"width-range", N_("the surface's width must be from 64 to 2^24 bytes"),
                                 SHOWS_NUMBER},
    [SS_HARDWARE_WIDTH_ALIGNMENT] = {"width-alignment",
                                     N_("the surface's width must be a multiple of 4 bytes"), SHOWS_NUMBER},
    [SS_HARDWARE_HEIGHT_RANGE] = {"height-range", N_("the surface's height must be from 1 to 2^24 rows"),
                                  SHOWS_NUMBER},
    [SS_HARDWARE_PITCH_RANGE] = {"pitch-range", N_("the pitch must be from 64 to 2^24 bytes"), SHOWS_NUMBER},
    [SS_HARDWARE_PITCH_ALIGNMENT] = {"pitch-alignment", N_("the pitch must be a multiple of 16 bytes"),
                                     SHOWS_NUMBER},
    [SS_HARDWARE_PITCH_COVERS_WIDTH] = {"pitch-covers-width",
                                        N_("the pitch, in bytes, must be at least the surface's width"),
                                        SHOWS_NUMBER},
    [SS_HARDWARE_OFFSET_ALIGNMENT] = {"x-alignment", N_("the column offset must be a multiple of 4 bytes"),
                                      SHOWS_NUMBER},
    [SS_HARDWARE_LEFT_EDGE] =
        {"left-edge", N_("the base was moved back to align it, so the block must not start left of column 0"),
         SHOWS_NUMBER},

    [SS_LIMIT_WORK] = {"too-long", N_("the run is longer than the interpreter's limit"), SHOWS_NOTHING},
    [SS_LIMIT_MEMORY] = {"too-much-memory", N_("the run touches more than 128 MiB of memory"), SHOWS_NOTHING},
    [SS_LIMIT_SIZE] = {"too-large", N_("the kernel's values have more than 2^26 lanes in all"),
                       SHOWS_NOTHING},
    [SS_LIMIT_CALLS] = {"recursion", N_("calls are recursive or more than 64 deep"), SHOWS_NOTHING},
    [SS_LIMIT_OP] = {"unsupported-op",
                     N_("the interpreter cannot run this op, or not with these types and attributes"),
                     SHOWS_NOTHING},
};

SsNumbers ss_grid_numbers(SsArena *arena, const gint64 numbers[SS_GRID_AXES])
{
    return (SsNumbers){ss_arena_copy(arena, numbers, SS_GRID_AXES * sizeof *numbers), SS_GRID_AXES};
}

SsFinding ss_finding_at(SsArena *arena, const SsIrOp *op, const char *code, const char *message)
{
    SsFinding finding = {.code = code, .message = message};
    if (op) {
        finding.place = ss_op_place(op);
        finding.place.name = ss_arena_strdup(arena, finding.place.name);
        finding.place.source.file = ss_arena_strdup(arena, finding.place.source.file);
    }
    return finding;
}

SsFinding ss_incident_describe(SsArena *arena, const SsIncident *incident, const SsLaunch *launch)
{
    Detail detail = WORDING[incident->kind].detail;
    SsFinding finding =
        ss_finding_at(arena, incident->op, WORDING[incident->kind].code, _(WORDING[incident->kind].message));
    if (incident->has_run)
        finding.program = ss_grid_numbers(arena, incident->program);
    if (detail == SHOWS_ADDRESS)
        finding.address = ss_launch_address_text(arena, launch, incident->found);
    if (detail == SHOWS_NUMBER)
        /* Translators: a rule that was broken, then the number that breaks it. */
        finding.message =
            ss_arena_printf(arena, _("%s (found %lld)"), finding.message, (long long)incident->found);
    return finding;
}
