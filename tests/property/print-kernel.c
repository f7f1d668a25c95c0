/* print-kernel SEED [SPELLING]: the kernel that a property test names when it fails. */
#include "generator.h"

int main(int argc, char **argv)
{
    if (argc < 2) {
        g_printerr("usage: %s SEED [SPELLING]\n", argv[0]);
        return 2;
    }
    g_autofree char *text = generate_kernel(g_ascii_strtoull(argv[1], NULL, 10),
                                            argc > 2 ? g_ascii_strtoull(argv[2], NULL, 10) : 0);
    g_print("%s", text);
    return 0;
}
