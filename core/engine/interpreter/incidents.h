/* An incident is anything that goes wrong while a kernel is interpreted: a breach of a rule, after which it
 * goes on, or a fault, a broken hardware condition or a limit of ours, which stop it. */
#pragma once

#include "engine/interpreter/launch.h"

typedef enum {
    SS_INCIDENT_NONE,

    /* Breaches: the run goes on. The second kernel may commit only those that the first does. */
    SS_BREACH_DIVISION,
    SS_BREACH_UNDEFINED_USE,
    SS_BREACH_DESCRIPTOR_TYPE,
    SS_BREACH_DESCRIPTOR_BASE,
    SS_BREACH_DESCRIPTOR_STRIDE,
    SS_BREACH_DESCRIPTOR_LAST_STRIDE,
    SS_BREACH_DESCRIPTOR_SHAPE,
    SS_BREACH_DESCRIPTOR_OFFSET,
    SS_BREACH_DESCRIPTOR_ROW_END,
    SS_BREACH_DESCRIPTOR_BACKWARDS,
    SS_BREACH_DESCRIPTOR_STRAY_BASE,
    SS_BREACH_NAN_PADDING,
    SS_BREACH_UNCHECKED_PADDING,
    SS_BREACH_CARRIED_BLOCK_POINTER,
    SS_BREACH_INNER_STRIDE,
    SS_BREACH_RACE,
    SS_BREACH_MISALIGNED,

    /* Faults: in the first kernel they put the launch outside what is promised. */
    SS_FAULT_OVERFLOW,
    SS_FAULT_DIVISION,
    SS_FAULT_ASSUMPTION,
    SS_FAULT_ASSERTION,
    SS_FAULT_PREMISE,
    SS_FAULT_DIVISIBILITY,
    SS_FAULT_STEP,
    SS_FAULT_BOUNDS,

    /* The conditions of 2D block instructions, which are faults too. */
    SS_HARDWARE_BASE_ALIGNMENT,
    SS_HARDWARE_WIDTH_RANGE,
    SS_HARDWARE_WIDTH_ALIGNMENT,
    SS_HARDWARE_HEIGHT_RANGE,
    SS_HARDWARE_PITCH_RANGE,
    SS_HARDWARE_PITCH_ALIGNMENT,
    SS_HARDWARE_PITCH_COVERS_WIDTH,
    SS_HARDWARE_OFFSET_ALIGNMENT,
    SS_HARDWARE_LEFT_EDGE,

    /* The interpreter gives up. */
    SS_LIMIT_WORK,
    SS_LIMIT_MEMORY,
    SS_LIMIT_SIZE,
    SS_LIMIT_CALLS,
    SS_LIMIT_OP,

    SS_INCIDENT_KINDS,
    SS_FIRST_FAULT = SS_FAULT_OVERFLOW,
    SS_FIRST_LIMIT = SS_LIMIT_WORK,
} SsIncidentKind;

typedef struct {
    SsIncidentKind kind;
    const SsIrOp *op;
    gboolean has_run;
    gint64 program[SS_GRID_AXES];
    gint64 found; /* an address or a number, for the kinds that show one */
} SsIncident;

/* `launch` may be NULL if nothing has run. */
SsFinding ss_incident_describe(SsArena *arena, const SsIncident *incident, const SsLaunch *launch);
/* A finding about `op`, which may be NULL, that does not depend on its module. */
SsFinding ss_finding_at(SsArena *arena, const SsIrOp *op, const char *code, const char *message);
SsNumbers ss_grid_numbers(SsArena *arena, const gint64 numbers[SS_GRID_AXES]);
