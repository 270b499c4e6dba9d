/* A program that is several commands. */
#ifndef LIFE_CLI_DISPATCH_H
#define LIFE_CLI_DISPATCH_H

#include "core/command.h"

typedef struct cli_suite {
    const cli_command *const *commands; /* ends with NULL */
    const char *introduction, *closing; /* the overview, before and after the list of commands */
} cli_suite;

/* NULL if there is none. */
const cli_command *cli_command_named(const cli_suite *suite, const char *name);

/* Runs the command that argv[1] names, or prints help or the version. */
int cli_dispatch(const cli_suite *suite, int argc, char **argv);

#endif
