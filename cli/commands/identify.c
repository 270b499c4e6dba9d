#include "core/cli.h"
#include "core/limits.h"

#include <inttypes.h>

static void report_if(cli_report *report, const char *key, bool applies, int64_t number) {
    if (applies)
        cli_report_signed(report, key, number);
    else
        cli_report_text(report, key, NULL);
}

static int describe(const life_identity *identity, bool json) {
    bool repeats = identity->period != 0, is_unsettled = identity->kind == LIFE_KIND_UNSETTLED;
    bool shows_motion = json ? repeats : identity->kind == LIFE_KIND_SPACESHIP;
    cli_report report = cli_report_start(json);
    const char *kind = life_kind_name(identity->kind);
    cli_report_text(&report, "kind",
                    !json && identity->kind == LIFE_KIND_STILL_LIFE ? "still life" : kind);
    cli_report_text(&report, "name", identity->name);
    report_if(&report, "period", repeats, (int64_t)identity->period);
    report_if(&report, "dx", shows_motion, identity->dx);
    report_if(&report, "dy", shows_motion, identity->dy);
    cli_report_text(&report, "speed", identity->speed);
    cli_report_text(&report, "apgcode", identity->apgcode);
    if (is_unsettled || (!json && identity->delay == 0))
        cli_report_text(&report, "after", NULL);
    else
        cli_report_count(&report, "after", identity->delay);
    CLI_TRY(cli_report_end(&report));

    if (identity->scatters)
        cli_note("it never repeats: after %" PRIu64 " generations it is objects that move apart, "
                 "which 'life census' counts",
                 identity->delay);
    else if (is_unsettled)
        cli_note("it did not repeat in %" PRIu64 " generations; --max-generations and "
                 "--max-growth raise the limits",
                 identity->delay);
    return CLI_DONE;
}

static int identify(const cli_args *args) {
    life_world *world;
    life_identity *identity = NULL;
    life_limits limits = cli_limits(args);
    life_error err;
    CLI_TRY(cli_check_stdout());
    CLI_TRY(cli_load(args, args->operands[0], &world));
    cli_watch_start(args);
    life_status identified = life_identify(world, &limits, &identity, &err);
    cli_watch_end();
    int status = cli_check(identified, &err);
    if (identified == LIFE_OK) status = describe(identity, cli_has(args, &cli_option_json));
    life_free(identity);
    life_destroy(world);
    return status;
}

const cli_command cli_command_identify = {
    .name = "identify",
    .summary = "Tell what a pattern is: its kind, period, speed, apgcode and name",
    .operands = "IN",
    .least_operands = 1,
    .most_operands = 1,
    .description =
        "Runs IN until it repeats as a whole, and tells whether it is a still life, an oscillator "
        "or a spaceship, dies out, or is unsettled. A pattern that only becomes one of these is "
        "reported as that, with the number of generations after which it is.\n"
        "A pattern is unsettled if it has not repeated within 100,000 generations, or has gained "
        "more cells than a million or than it began with, whichever is more.",
    .options =
        (const cli_option *const[]){CLI_LIMIT_OPTIONS, CLI_SURFACE_OPTIONS, CLI_ENGINE_OPTIONS,
                                    &cli_option_time, &cli_option_json, NULL},
    .examples = (const cli_example[]){{"life identify 'bo$2bo$3o!'", "The glider."},
                                      {"life identify glider.rle --json", "A file, as JSON."},
                                      {0}},
    .run = identify,
};
