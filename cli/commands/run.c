#include "core/cli.h"

#include <stdlib.h>

static int find_target(const cli_args *args, const life_world *world, char **target) {
    char *start;
    life_error err;
    CLI_TRY(cli_check(life_generation_text(world, &start, &err), &err));
    int status = cli_target_generation(args, start, "1", target);
    life_free(start);
    return status;
}

static int report_run(const life_world *world, bool complete, double seconds) {
    cli_report report = cli_report_start(true);
    CLI_TRY(cli_report_world(&report, world));
    cli_report_text(&report, "engine", life_engine_name(life_engine_in_use(world)));
    cli_report_bool(&report, "complete", complete);
    cli_report_real(&report, "seconds", seconds);
    return cli_report_end(&report);
}

static int run_world(const cli_args *args, life_world *world, const char *target) {
    cli_output output;
    cli_checkpoint checkpoint;
    CLI_TRY(cli_output_prepare(args, world, &output));
    CLI_TRY(cli_checkpoint_start(args, args->operands[0], world, &checkpoint));

    life_error err;
    cli_watch_start(args);
    life_set_callbacks(world, cli_checkpoint_on_progress, cli_on_notice, &checkpoint);
    life_status stepped = life_step_to(world, target, &err);
    double seconds = cli_watch_seconds();
    cli_watch_end();
    life_set_callbacks(world, NULL, cli_on_notice, NULL);
    int status = cli_check(stepped, &err);
    if (status == CLI_BAD_USAGE) return status;

    int kept = cli_checkpoint_write(&checkpoint, world);
    int saved = stepped == LIFE_OK
                    ? cli_output_save(&output, world)
                    : cli_output_save_stopped(&output, world, kept ? NULL : checkpoint.path);
    int reported =
        cli_has(args, &cli_option_json) ? report_run(world, stepped == LIFE_OK, seconds) : CLI_DONE;
    if (saved != CLI_DONE) return saved;
    return status ? status : kept ? kept : reported;
}

static int run(const cli_args *args) {
    CLI_TRY(cli_exclude(args, &cli_option_generations, &cli_option_to));
    life_world *world;
    char *target = NULL;
    CLI_TRY(cli_load(args, args->operands[0], &world));
    int status = find_target(args, world, &target);
    if (status == CLI_DONE) status = run_world(args, world, target);
    free(target);
    life_destroy(world);
    return status;
}

const cli_command cli_command_run = {
    .name = "run",
    .summary = "Advance a board or pattern by any number of generations",
    .operands = "IN",
    .least_operands = 1,
    .most_operands = 1,
    .description =
        "Advances IN, by one generation unless told otherwise. IN is a file, '-' for standard "
        "input, or a matrix, RLE body or apgcode typed in place. The result goes to OUT, or else "
        "to standard output in the format of IN.\n"
        "A matrix is a board with dead edges; a pattern lies on the infinite plane unless its rule "
        "names a grid. A run that a limit or Ctrl-C stops saves its last whole generation.",
    .options =
        (const cli_option *const[]){&cli_option_generations, &cli_option_to, &cli_option_output,
                                    &cli_option_format, CLI_SURFACE_OPTIONS, CLI_ENGINE_OPTIONS,
                                    &cli_option_time, &cli_option_checkpoint,
                                    &cli_option_checkpoint_every, &cli_option_json, NULL},
    .examples =
        (const cli_example[]){
            {"echo '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]' | life run -",
             "The next state of a matrix."},
            {"life run 'b2o$2o$bo!' -n 1103 --json", "A report on the R-pentomino, once settled."},
            {"life run glider.rle --size 64x64 --edges wrap -n 1000", "A glider on a torus."},
            {"life run big.mc --to 2^40 --checkpoint run.mc -o end.mc", "A long run."},
            {"life run run.mc --to 2^40 --checkpoint run.mc -o end.mc", "The same run, resumed."},
            {0}},
    .run = run,
};
