/* Watching long work: signals, --time and the progress line. A process has one watch.
 * Outside it a signal ends the process at once, which loses nothing. */
#ifndef LIFE_CLI_PROGRESS_H
#define LIFE_CLI_PROGRESS_H

#include "core/command.h"

/* From now on SIGINT, SIGTERM, SIGHUP and the end of --time ask the work to stop. Another Ctrl-C
 * a second or more later ends the process. `args` may be NULL. */
void cli_watch_start(const cli_args *args);

/* The same with no signals, for a program that should die of them. `seconds` may be 0. */
void cli_watch_time(double seconds);

/* Ends the progress line, and lets nothing cancel the calls that save the result. */
void cli_watch_end(void);

/* Since cli_watch_start(); 0 if there was none. */
double cli_watch_seconds(void);

/* CLI_DONE while the work may go on; else the exit status that stopping calls for. */
int cli_stop_status(void);

/* "interrupted", "terminated" or "the time limit was reached". */
const char *cli_stop_reason(void);

/* A life_progress_fn that shows the generation and stops when asked to. */
bool cli_on_progress(const life_progress *progress, void *user);

/* For a loop of the command's own: shows `what`, the share done and the time left, a few times a
 * second and only on a terminal. `fraction` is negative if unknown. */
void cli_show_progress(const char *what, double fraction);

/* Seconds on a clock that never goes back. */
double cli_now(void);

#endif
