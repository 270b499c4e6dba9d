#include "core/census.h"
#include "core/cli.h"
#include "core/limits.h"
#include "core/soups.h"

#include <inttypes.h>

enum { DEFAULT_SOUPS = 1000 };

static const cli_option option_soups = {
    .name = "soups",
    .kind = CLI_INTEGER,
    .value = "N",
    .help = "how many soups to search; the default is 1000",
};
static const cli_option option_first = {
    .name = "first",
    .kind = CLI_INTEGER,
    .value = "N",
    .help = "the number of the first soup; the default is 0",
};

static int search(const cli_args *args) {
    life_soup first;
    CLI_TRY(cli_soup(args, &first));
    CLI_TRY(cli_check_stdout());
    first.number = cli_get(args, &option_first)->number;
    uint64_t count =
        cli_has(args, &option_soups) ? cli_get(args, &option_soups)->number : DEFAULT_SOUPS;
    life_options options = cli_soup_surface(args, &first, false);
    life_limits limits = cli_limits(args);
    life_census *census = NULL;
    life_error err;
    cli_watch_start(args);
    life_status searched = life_search(&first, count, &limits, &options, &census, &err);
    cli_watch_end();
    int status = cli_check(searched, &err);
    if (!census) return status;

    uint64_t done = life_census_soups(census);
    int printed = cli_print_search(census, &first, done == count, cli_has(args, &cli_option_json));
    if (done < count)
        cli_note("--first %" PRIu64 " --soups %" PRIu64 " searches the rest", first.number + done,
                 count - done);
    life_census_destroy(census);
    return printed ? printed : status;
}

const cli_command cli_command_search = {
    .name = "search",
    .summary = "Count the objects that many random soups leave",
    .operands = "",
    .description =
        "Takes the census of random soups on all cores. The result does not depend on the number "
        "of threads. Each object is listed with the number of the first soup that makes it, which "
        "'life soup --number N' writes when given the same seed and other options.\n"
        "A soup that has not settled after 100,000 generations, or has gained 50,000 cells, is "
        "listed as unsettled. A search that --time or Ctrl-C stops reports the soups that it "
        "finished.",
    .options = (const cli_option *const[]){&option_soups, &option_first, CLI_SOUP_OPTIONS,
                                           CLI_LIMIT_OPTIONS, &cli_option_rule, &cli_option_edges,
                                           &cli_option_threads, &cli_option_memory,
                                           &cli_option_time, &cli_option_json, NULL},
    .examples =
        (const cli_example[]){
            {"life search --soups 1000 --seed 1", "What a thousand soups leave."},
            {"life search --soups 200 --rule HighLife --symmetry D8", "Symmetric HighLife soups."},
            {0}},
    .run = search,
};
