/* The worker process that holds MLIR. */
#include "engine/server.h"

int main(void)
{
    return ss_worker_serve(ss_engine_answer);
}
