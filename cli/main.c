/* Picks the command. */
#include "core/cli.h"
#include "core/suggest.h"

#include <string.h>
#include <unistd.h>

static const cli_command *command_named(const char *name) {
    for (const cli_command *const *command = cli_commands; *command; command++)
        if (strcmp((*command)->name, name) == 0) return *command;
    return NULL;
}

static void print_overview(FILE *stream) {
    fputs("Usage: life COMMAND [options]\n\n"
          "Conway's Game of Life and its relatives, exactly and fast.\n\nCommands:\n",
          stream);
    for (const cli_command *const *command = cli_commands; *command; command++)
        fprintf(stream, "  %-10s%s\n", (*command)->name, (*command)->summary);
    fputs("\nExamples:\n"
          "  echo '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]' | life run -\n"
          "  life run 'b2o$2o$bo!' -n 1103 --json\n"
          "  life run gun.rle -n 10^30 -o far.mc\n\n"
          "'life COMMAND --help' describes a command; 'life --version' names the kernel.\n"
          "Exit status: 0 done, 1 different, 2 bad usage, 3 bad input, 4 read or write\n"
          "failure, 5 limit reached, 128 + the signal when interrupted.\n",
          stream);
}

static int refuse_command(const char *word) {
    cli_suggestion suggestion = {.typed = word};
    for (const cli_command *const *command = cli_commands; *command; command++)
        cli_suggest(&suggestion, (*command)->name);
    cli_suggest(&suggestion, "help");
    cli_suggest(&suggestion, "--help");
    cli_suggest(&suggestion, "--version");
    if (access(word, F_OK) == 0)
        return cli_fail(CLI_BAD_USAGE, "a command comes first. Did you mean 'life run %s'?", word);
    if (suggestion.best)
        return cli_fail(CLI_BAD_USAGE, "unknown command '%.80s'. Did you mean '%s'?", word,
                        suggestion.best);
    return cli_fail(CLI_BAD_USAGE, "unknown command '%.80s'; see 'life --help'", word);
}

static int help(const char *topic) {
    const cli_command *command = topic ? command_named(topic) : NULL;
    if (topic && !command) return refuse_command(topic);
    if (command)
        cli_print_help(command);
    else
        print_overview(stdout);
    return cli_flush_stdout();
}

int main(int argc, char **argv) {
    cli_start("life");
    const char *slash = argc ? strrchr(argv[0], '/') : NULL;
    if (argc && strcmp(slash ? slash + 1 : argv[0], "bgolly") == 0 && command_named("bgolly"))
        return cli_execute(command_named("bgolly"), argc, argv);
    if (argc < 2) {
        print_overview(stderr);
        return CLI_BAD_USAGE;
    }
    const char *word = argv[1];
    if (!strcmp(word, "--version") || !strcmp(word, "-V")) return cli_print_version();
    if (!strcmp(word, "--help") || !strcmp(word, "-h") || !strcmp(word, "help"))
        return help(argv[2]);
    const cli_command *command = command_named(word);
    return command ? cli_execute(command, argc - 1, argv + 1) : refuse_command(word);
}
