/* Auto's decisions, as pure functions of measurements. */
#ifndef LIFE_ENGINE_RACE_H
#define LIFE_ENGINE_RACE_H

#include "life.h"

enum { LIFE_ENGINES = LIFE_ENGINE_HASHLIFE + 1, LIFE_MARKS = 4 };

/* How one engine has fared since it took the cells. */
typedef struct life_record {
    life_engine engine;
    double seconds, generations;
    double pace; /* board and tiles: recent seconds a generation */

    /* HashLife: squares computed, in all and whenever the generations had doubled, latest first.
     * Its trend is read from these, since they are free of the clock's noise. */
    double work;
    struct {
        double generations, work;
    } marks[LIFE_MARKS];
} life_record;

void life_record_add(life_record *record, double seconds, double generations, double work);

/* The seconds that `generations` more should take; infinite if there is nothing to go by. */
double life_forecast(const life_record *record, double generations);

/* Whether the challenger would clearly finish sooner. */
bool life_challenger_wins(const life_record *leader, const life_record *challenger,
                          double generations);

typedef struct life_race {
    double useful_seconds, wasted_seconds;
    double last_slice[LIFE_ENGINES];
} life_race;

typedef struct life_entry {
    bool allowed;
    double setup_seconds; /* to copy the cells */
    double best_pace;     /* it cannot take fewer seconds a generation */
} life_entry;

/* Which engine to try now, and for how long; LIFE_ENGINE_AUTO for none. */
life_engine life_next_trial(const life_race *race, const life_record *leader,
                            const life_entry entries[LIFE_ENGINES], double generations,
                            double *slice);

#endif
