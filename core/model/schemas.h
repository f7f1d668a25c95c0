/* The records of a trace and a snapshot, described for the codec. */
#pragma once

#include "model/codec.h"

extern const SsSchema ss_job_schema, ss_moment_schema, ss_place_schema, ss_trace_schema, ss_snapshot_schema,
    ss_diagnostic_schema, ss_condition_schema, ss_parameter_schema;
