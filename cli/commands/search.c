#include "core/search.h"
#include "core/cli.h"

static int search(const cli_args *args) {
    cli_search job;
    CLI_TRY(cli_search_read(args, &job));
    life_census *census = NULL;
    life_error err;
    cli_watch_start(args);
    life_status searched =
        life_search(&job.first, job.count, &job.limits, &job.options, &census, &err);
    cli_watch_end();
    int status = cli_check(searched, &err);
    if (!census) return status;

    int printed = cli_search_report(args, &job, census);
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
    .options = (const cli_option *const[]){CLI_SEARCH_OPTIONS, &cli_option_json, NULL},
    .examples =
        (const cli_example[]){
            {"life search --soups 1000 --seed 1", "What a thousand soups leave."},
            {"life search --soups 200 --rule HighLife --symmetry D8", "Symmetric HighLife soups."},
            {0}},
    .run = search,
};
