#include "engine/passes/passes.h"
