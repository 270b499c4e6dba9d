#include "core/search.h"

#include "core/census.h"
#include "core/message.h"

#include <inttypes.h>

enum { DEFAULT_SOUPS = 1000 };

const cli_option cli_option_soups = {
    .name = "soups",
    .kind = CLI_INTEGER,
    .value = "N",
    .help = "how many soups to search; the default is 1000",
};
const cli_option cli_option_first = {
    .name = "first",
    .kind = CLI_INTEGER,
    .value = "N",
    .help = "the number of the first soup; the default is 0",
};

int cli_search_read(const cli_args *args, cli_search *search) {
    CLI_TRY(cli_soup(args, &search->first));
    const cli_value *count = cli_get(args, &cli_option_soups);
    search->first.number = cli_get(args, &cli_option_first)->number;
    search->count = count->text ? count->number : DEFAULT_SOUPS;
    search->limits = cli_limits(args);
    search->options = cli_soup_surface(args, &search->first, false);
    return cli_check_stdout();
}

int cli_search_report(const cli_args *args, const cli_search *search, const life_census *census) {
    uint64_t done = life_census_soups(census);
    int status = cli_print_search(census, &search->first, done == search->count,
                                  cli_has(args, &cli_option_json));
    if (done < search->count)
        cli_note("--first %" PRIu64 " --soups %" PRIu64 " searches the rest",
                 search->first.number + done, search->count - done);
    return status;
}
