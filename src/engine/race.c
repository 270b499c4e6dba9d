/* A challenger's progress is thrown away unless it wins, so each gets only a small share of the
 * time that the whole run is expected to take. The board and tiles show their pace at once.
 * HashLife must warm up, so it gets more, and is judged by its trend. */
#include "engine/race.h"

#include <math.h>
#include <string.h>

#define HASHLIFE_SHARE 0.09
#define PROMISING_SHARE 0.2 /* for one whose work is falling, while much of the run is left */
#define MUCH_SECONDS 0.5
#define OTHER_SHARE 0.05
#define TRIAL_SPACING 1.5
#define LEAST_SLICE 0.0005

/* A forecast can be far too long, so trials are also held to a multiple of the useful time: a large
 * one for the first seconds, then a small one. */
#define EARLY_MULTIPLE 3.0
#define EARLY_SECONDS 3.0
#define LATE_MULTIPLE 0.15

/* A young pattern's forecast counts for little, and a settling one's for nothing: it is far too
 * long, and HashLife has no gain from turmoil. */
#define YOUNG_GENERATIONS 256
#define YOUNG_TRUST 0.02
#define SETTLING_POWER (-0.04)

/* A pattern is taken to go on growing or settling until it is this many times as old. */
#define TREND_SPAN 16.0

void life_record_add(life_record *record, double seconds, double generations, double work) {
    record->seconds += seconds;
    record->generations += generations;
    record->work += work;
    if (generations <= 0) return;
    record->pace = seconds / generations;
    if (record->generations < 2 * record->marks[0].generations) return;
    memmove(record->marks + 1, record->marks, sizeof record->marks - sizeof *record->marks);
    record->marks[0].generations = record->generations;
    record->marks[0].work = record->work;
}

/* The work a generation between mark `i` and the one before it. */
static double effort(const life_record *record, int i) {
    return (record->marks[i].work - record->marks[i + 1].work + 1) /
           (record->marks[i].generations - record->marks[i + 1].generations);
}

static bool has_trend(const life_record *record) {
    return record->engine != LIFE_ENGINE_BOARD && record->marks[LIFE_MARKS - 1].generations > 0;
}

/* The power of the generations run that the work a generation has lately followed. */
static double trend(const life_record *record, double latest) {
    if (!has_trend(record)) return 0;
    return log(latest / effort(record, 2)) /
           log(record->marks[0].generations / record->marks[2].generations);
}

/* The sum over `generations` of a cost that starts at 1, after `run`, and follows that power until
 * the run is `span` times as long. */
static double total(double run, double generations, double power, double span) {
    double age = fmin(1 + generations / run, span);
    return run * (pow(age, power + 1) - 1) / (power + 1) +
           fmax(generations - (span - 1) * run, 0) * pow(age, power);
}

static double forecast(const life_record *record, double generations, double steepest) {
    if (record->generations <= 0) return INFINITY;
    double run = record->marks[0].generations, latest = effort(record, 0);
    if (record->engine != LIFE_ENGINE_HASHLIFE) {
        double power = fmin(fmax(trend(record, latest), -0.5), steepest);
        return record->pace * total(record->generations, generations, power, TREND_SPAN);
    }
    latest = fmax(latest, (record->work - record->marks[0].work) / run);
    double power = fmin(fmax(trend(record, latest), -0.98), steepest);
    return latest * total(run, generations, power, power < 0 ? 0x1p900 : TREND_SPAN) *
           record->seconds / (record->work + 1);
}

double life_forecast(const life_record *record, double generations) {
    return forecast(record, generations, 2);
}

bool life_challenger_wins(const life_record *leader, const life_record *challenger,
                          double generations, double ahead) {
    /* Leaving HashLife throws its memos away. */
    double margin = leader->engine == LIFE_ENGINE_HASHLIFE ? 0.5 : 0.8;
    /* Growth counts against both or neither. */
    double steepest = challenger->engine == LIFE_ENGINE_HASHLIFE && has_trend(challenger) ? 2 : 0;
    double left = fmax(generations - ahead, generations / 2);
    return forecast(challenger, left, steepest) < margin * forecast(leader, generations, steepest);
}

double life_effort(const life_record *record) { return effort(record, 0); }

static double trust(const life_record *leader) {
    if (leader->engine != LIFE_ENGINE_TILES || leader->marks[0].generations < YOUNG_GENERATIONS)
        return YOUNG_TRUST;
    return log2(effort(leader, 0) / effort(leader, 1)) < SETTLING_POWER ? 0 : 1;
}

/* What all trials of one engine may have taken by now. */
static double ration(double share, double useful, double expected) {
    double most = fmax(fmin(EARLY_MULTIPLE * useful, EARLY_SECONDS), LATE_MULTIPLE * useful);
    return fmin(most, share * (useful / 2 + expected));
}

static double hashlifes_slice(const life_race *race, const life_record *leader,
                              const life_entry *entry, double generations) {
    const life_form *form = &race->forms[LIFE_ENGINE_HASHLIFE];
    const life_record *rival = entry->under_way;
    double expected = life_forecast(leader, generations);
    bool promising = rival && expected > MUCH_SECONDS &&
                     effort(rival, 0) < 0.9 * effort(rival, 1) &&
                     life_forecast(rival, generations) < 6 * expected;
    double slice = ration(promising ? PROMISING_SHARE : HASHLIFE_SHARE, race->useful_seconds,
                          expected * trust(leader)) -
                   form->wasted_seconds;
    double needed = rival ? 0 : 2 * fmax(form->last_slice, entry->setup_seconds);
    return slice < fmax(needed, LEAST_SLICE) ? 0 : slice;
}

/* These trials are short, and spread over the run, since the pattern may change its nature. */
static double others_slice(const life_race *race, const life_record *leader,
                           const life_entry *entry, double generations) {
    const life_form *form = &race->forms[entry->engine];
    double useful = race->useful_seconds, expected = forecast(leader, generations, 0);
    double setup = entry->setup_seconds;
    double best_pace = entry->best_pace, allowed = ration(OTHER_SHARE, useful, expected);
    if (leader->engine == LIFE_ENGINE_HASHLIFE) {
        /* It is often on the verge of a speed-up that no trend shows. */
        allowed = fmin(allowed, 2 * OTHER_SHARE * useful);
        best_pace = fmax(best_pace, form->last_pace / 8);
        if (form->setup_seconds > 0) setup = form->setup_seconds;
    }
    double slice = fmax(fmax(3 * setup, useful * OTHER_SHARE / 8), LEAST_SLICE);
    bool due = useful >= TRIAL_SPACING * form->last_tried + 2 * form->last_slice;
    return due && best_pace * generations < expected && form->wasted_seconds + slice <= allowed
               ? slice
               : 0;
}

double life_next_slice(const life_race *race, const life_record *leader, const life_entry *entry,
                       double generations) {
    if (!entry->allowed || entry->engine == leader->engine || leader->generations <= 0) return 0;
    return entry->engine == LIFE_ENGINE_HASHLIFE ? hashlifes_slice(race, leader, entry, generations)
                                                 : others_slice(race, leader, entry, generations);
}
