/* Matrix products, for tt.dot, vector.contract and xegpu.dpas. */
#include "engine/interpreter/ops.h"

enum { PRODUCTS_FOR_ONE_LANE = 8 };

typedef struct {
    gint64 batches, rows, columns, depth;
    double *right; /* the second operand, decoded */
    double *sums;  /* of one row */
    guint8 *column_taints;
} Dot;

gboolean ss_prepare_dot(SsMachine *machine, SsInstruction *instruction)
{
    const SsTensor *a = SS_IN(instruction, 0);
    const SsTensor *b = SS_IN(instruction, 1);
    const SsTensor *result = SS_OUT(instruction);
    guint rank = result->type->rank;
    if (rank < 2 || a->type->rank != rank || instruction->in.length > 3 || !a->format != !result->format ||
        !b->format != !result->format || (!a->format && MAX(a->type->bits, b->type->bits) > 16))
        return FALSE;
    Dot *dot = instruction->plan = SS_NEW(machine->arena, Dot);
    dot->rows = result->type->shape[rank - 2];
    dot->columns = result->type->shape[rank - 1];
    dot->depth = a->type->shape[rank - 1];
    dot->batches = result->count / dot->rows / dot->columns;
    dot->right = SS_NEW_ARRAY(machine->arena, double, b->count);
    dot->sums = SS_NEW_ARRAY(machine->arena, double, dot->columns);
    dot->column_taints = SS_NEW_ARRAY(machine->arena, guint8, dot->batches * dot->columns);
    instruction->cost += result->count * dot->depth / PRODUCTS_FOR_ONE_LANE;
    return b->type->rank == rank && a->count == dot->batches * dot->rows * dot->depth &&
           b->count == dot->batches * dot->depth * dot->columns &&
           (instruction->in.length == 2 || SS_IN(instruction, 2)->count == result->count);
}

static double number_at(const SsTensor *tensor, gint64 index)
{
    return tensor->format ? ss_float_decode(tensor->format, tensor->lanes[index])
                          : (double)tensor->lanes[index];
}

/* Zero times an undefined integer is zero. A float could be NaN. */
static guint8 integer_taints(const SsInstruction *instruction, gint64 row, gint64 column)
{
    const Dot *dot = instruction->plan;
    const SsTensor *a = SS_IN(instruction, 0);
    const SsTensor *b = SS_IN(instruction, 1);
    guint8 taints = 0;
    for (gint64 k = 0; k < dot->depth; k++) {
        gint64 left = row * dot->depth + k;
        gint64 right = (row / dot->rows * dot->depth + k) * dot->columns + column;
        if ((a->lanes[left] || a->taints[left]) && (b->lanes[right] || b->taints[right]))
            taints |= a->taints[left] | b->taints[right];
    }
    return taints;
}

static void multiply_row(const SsInstruction *instruction, gint64 row)
{
    const Dot *dot = instruction->plan;
    const SsTensor *a = SS_IN(instruction, 0);
    const SsTensor *addend = instruction->in.length > 2 ? SS_IN(instruction, 2) : NULL;
    SsTensor *result = SS_OUT(instruction);
    gint64 batch = row / dot->rows;
    guint8 row_taints = 0;
    memset(dot->sums, 0, dot->columns * sizeof(double));
    for (gint64 k = 0; k < dot->depth; k++) {
        double left = number_at(a, row * dot->depth + k);
        const double *right = dot->right + (batch * dot->depth + k) * dot->columns;
        row_taints |= a->taints[row * dot->depth + k];
        for (gint64 column = 0; column < dot->columns; column++)
            dot->sums[column] += left * right[column];
    }
    for (gint64 column = 0; column < dot->columns; column++) {
        gint64 i = row * dot->columns + column;
        if (result->format) {
            double start = addend ? number_at(addend, i) : 0;
            result->lanes[i] = ss_float_encode(result->format, dot->sums[column] + start);
        } else {
            guint64 start = addend ? addend->lanes[i] : 0;
            result->lanes[i] = ss_sign_extend((gint64)dot->sums[column] + start, result->type->bits);
        }
        guint8 taints = row_taints | dot->column_taints[batch * dot->columns + column];
        if (taints && !result->format)
            taints = integer_taints(instruction, row, column);
        result->taints[i] = taints | (addend ? addend->taints[i] : 0);
    }
}

void ss_execute_dot(G_GNUC_UNUSED SsMachine *machine, SsInstruction *instruction)
{
    const Dot *dot = instruction->plan;
    const SsTensor *b = SS_IN(instruction, 1);
    memset(dot->column_taints, 0, dot->batches * dot->columns);
    for (guint i = 0; i < b->count; i++) {
        dot->right[i] = number_at(b, i);
        if (b->taints[i])
            dot->column_taints[i / (dot->depth * dot->columns) * dot->columns + i % dot->columns] |=
                b->taints[i];
    }
    for (gint64 row = 0; row < dot->batches * dot->rows; row++)
        multiply_row(instruction, row);
}
