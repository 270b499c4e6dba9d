/* Where a result goes, and where it goes instead when it cannot go there. */
#ifndef LIFE_CLI_OUTPUT_H
#define LIFE_CLI_OUTPUT_H

#include "core/command.h"
#include "pictures/hooks.h"

typedef struct cli_output {
    enum { CLI_TO_FILE, CLI_TO_STDOUT, CLI_TO_NOWHERE } target;
    const char *path; /* NULL unless the target is a file */
    life_format format;
    picture_format picture; /* instead of the format, unless it is PICTURE_NONE */
} cli_output;

/* Settles -o, --format and --json, and checks before any work that the result can be written. */
int cli_output_prepare(const cli_args *args, const life_world *world, cli_output *output);

/* The same check for a file that is no board. */
int cli_check_writable(const char *path);

/* life_save(), unless writes are diverted. */
life_status cli_write_file(const life_world *world, const char *path, life_format format,
                           life_error *err);

/* For a program that keeps the cells apart from the world that it passes: `write` takes over
 * results, checkpoints and rescues from cli_write_world(). */
typedef life_status cli_write_fn(const cli_output *output, const life_world *world,
                                 life_error *err);
void cli_divert_writes(cli_write_fn *write);
life_status cli_write_world(const cli_output *output, const life_world *world, life_error *err);

/* Writes a finished result. One too large for the format goes to a new macrocell file, as does one
 * that took long and cannot be written; the status is then CLI_IO_FAILED. */
int cli_output_save(const cli_output *output, const life_world *world);

/* Saves a run that stopped early where it can be resumed, and names the file and the generation.
 * `checkpoint` is a file that holds this generation already, or NULL. */
int cli_output_save_stopped(const cli_output *output, const life_world *world,
                            const char *checkpoint);

#endif
