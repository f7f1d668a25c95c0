/* What loggers, terminals and web pages add to text. */
#pragma once

/* In place. Lines keep their numbers, and what is shown on them keeps its column. */
void ss_remove_decoration(char *text);
