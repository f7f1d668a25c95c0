/* The panes that have no header of their own. */
#pragma once

#include "ui/panes/pane.h"

G_DECLARE_FINAL_TYPE(SsAccessList, ss_access_list, SS, ACCESS_LIST, SsPane)
G_DECLARE_FINAL_TYPE(SsStepList, ss_step_list, SS, STEP_LIST, SsPane)
G_DECLARE_FINAL_TYPE(SsStageList, ss_stage_list, SS, STAGE_LIST, SsPane)
G_DECLARE_FINAL_TYPE(SsAssumptionList, ss_assumption_list, SS, ASSUMPTION_LIST, SsPane)
G_DECLARE_FINAL_TYPE(SsStepBar, ss_step_bar, SS, STEP_BAR, SsPane)
G_DECLARE_FINAL_TYPE(SsIrPane, ss_ir_pane, SS, IR_PANE, SsPane)
G_DECLARE_FINAL_TYPE(SsDiffPane, ss_diff_pane, SS, DIFF_PANE, SsPane)
G_DECLARE_FINAL_TYPE(SsPythonPane, ss_python_pane, SS, PYTHON_PANE, SsPane)
G_DECLARE_FINAL_TYPE(SsInspector, ss_inspector, SS, INSPECTOR, SsPane)
G_DECLARE_FINAL_TYPE(SsMemoryPane, ss_memory_pane, SS, MEMORY_PANE, SsPane)
G_DECLARE_FINAL_TYPE(SsEditPane, ss_edit_pane, SS, EDIT_PANE, SsPane)
G_DECLARE_FINAL_TYPE(SsCheckPane, ss_check_pane, SS, CHECK_PANE, SsPane)

/* Starts a check, or cancels the one under way. */
void ss_check_pane_toggle(SsCheckPane *self);
