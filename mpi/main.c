#include "board.h"
#include "commands.h"
#include "core/dispatch.h"
#include "core/progress.h"
#include "group.h"
#include "searchers.h"

#include <signal.h>

static const cli_suite suite = {
    .commands = (const cli_command *const[]){&command_run, &command_search, NULL},
    .introduction = "Usage: mpirun -n RANKS life-mpi COMMAND [options]\n\n"
                    "Boards and soup searches on many machines, with the results of 'life'.\n\n"
                    "Commands:\n",
    .closing =
        "\n'life-mpi COMMAND --help' describes a command. Exit statuses are those of 'life'.\n"
        "SIGUSR1 stops a job as SIGTERM does, and mpirun then leaves it time to save.\n",
};

/* mpirun follows SIGTERM with SIGKILL a second later, but only passes SIGUSR1 on. */
static void stop_gently(int number) {
    (void)number;
    raise(SIGTERM);
}

static int lead(int argc, char **argv) {
    int status = cli_dispatch(&suite, argc, argv);
    group_assign_role(ROLE_EXIT);
    return status;
}

/* The leader's status is the job's. Another rank's would have the launcher kill it early. */
static int serve(void) {
    cli_watch_start(NULL);
    for (group_role role; (role = group_await_role()) != ROLE_EXIT;)
        (role == ROLE_BOARD ? board_serve : searchers_serve)();
    return CLI_DONE;
}

int main(int argc, char **argv) {
    cli_start("life-mpi");
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = stop_gently, .sa_flags = SA_RESTART},
              NULL);
    group_start();
    int status = group_is_leader() ? lead(argc, argv) : serve();
    group_end();
    return status;
}
