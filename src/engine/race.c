/* A trial's progress is thrown away unless it wins, so trials are rationed: together they get a
 * small share of the time that the whole run is expected to take. Each engine's slice doubles from
 * trial to trial, so one that must warm up gets its chance, and engines cannot trade places for
 * long. */
#include "engine/race.h"

#include <math.h>
#include <string.h>

#define TRIAL_SHARE 0.04
#define LEAST_SLICE 0.0005

/* A forecast can be far too long, so trials are also held to a multiple of the useful time: a large
 * one for the first seconds, then a small one. */
#define EARLY_MULTIPLE 1.5
#define EARLY_SECONDS 3.0
#define LATE_MULTIPLE 0.2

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

/* Takes the work a generation to fall as a power of the generations run, as it has lately. */
static double forecast_hashlife(const life_record *record, double generations) {
    double run = record->marks[0].generations, latest = effort(record, 0), decay = 0;
    double since = (record->work - record->marks[0].work) / run;
    if (since > latest) latest = since;
    if (record->marks[LIFE_MARKS - 1].generations > 0)
        decay = log(effort(record, 2) / latest) / log(run / record->marks[2].generations);
    double growth = 1 - fmin(fmax(decay, 0), 0.98);
    double work = latest * run * (pow(1 + generations / run, growth) - 1) / growth;
    return work * record->seconds / (record->work + 1);
}

double life_forecast(const life_record *record, double generations) {
    if (record->generations <= 0) return INFINITY;
    return record->engine == LIFE_ENGINE_HASHLIFE ? forecast_hashlife(record, generations)
                                                  : record->pace * generations;
}

bool life_challenger_wins(const life_record *leader, const life_record *challenger,
                          double generations) {
    /* Leaving HashLife throws its memos away. */
    double margin = leader->engine == LIFE_ENGINE_HASHLIFE ? 0.5 : 0.8;
    double left = fmax(generations - challenger->generations, generations / 2);
    return life_forecast(challenger, left) < margin * life_forecast(leader, generations);
}

life_engine life_next_trial(const life_race *race, const life_record *leader,
                            const life_entry entries[LIFE_ENGINES], double generations,
                            double *slice) {
    if (leader->generations <= 0) return LIFE_ENGINE_AUTO;
    double useful = race->useful_seconds, forecast = life_forecast(leader, generations);
    double allowed = fmax(fmin(EARLY_MULTIPLE * useful, EARLY_SECONDS), LATE_MULTIPLE * useful);
    /* HashLife as leader is often on the verge of a speed-up that no trend shows. */
    if (leader->engine == LIFE_ENGINE_HASHLIFE) allowed = 2 * TRIAL_SHARE * useful;
    *slice = fmin(allowed, TRIAL_SHARE * (useful + forecast)) - race->wasted_seconds;
    life_engine chosen = LIFE_ENGINE_AUTO;
    for (life_engine engine = LIFE_ENGINE_BOARD; engine <= LIFE_ENGINE_HASHLIFE; engine++) {
        const life_entry *entry = &entries[engine];
        if (engine == leader->engine || !entry->allowed ||
            entry->best_pace * generations > forecast)
            continue;
        double needed = fmax(2 * fmax(race->last_slice[engine], entry->setup_seconds), LEAST_SLICE);
        if (needed > *slice) continue;
        chosen = engine;
        *slice = needed;
    }
    return chosen;
}
