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

    /* Squares computed or rows changed, in all and whenever the generations had doubled, latest
     * first. Trends are read from these, since they are free of the clock's noise. */
    double work;
    struct {
        double generations, work;
    } marks[LIFE_MARKS];
} life_record;

void life_record_add(life_record *record, double seconds, double generations, double work);

/* The work a generation, over the last doubling. */
double life_effort(const life_record *record);

/* The seconds that `generations` more should take; infinite if there is nothing to go by. */
double life_forecast(const life_record *record, double generations);

/* Whether the challenger, which is `ahead` of the leader or behind, would clearly finish sooner. */
bool life_challenger_wins(const life_record *leader, const life_record *challenger,
                          double generations, double ahead);

/* What is known of an engine that does not lead. */
typedef struct life_form {
    double wasted_seconds, last_slice;
    double setup_seconds; /* as last measured, which for a tree takes a walk */
    double last_tried;    /* the useful seconds by then */
    double last_pace;     /* board and tiles: in the last trial; 0 if none */
} life_form;

typedef struct life_race {
    double useful_seconds;
    life_form forms[LIFE_ENGINES];
} life_race;

typedef struct life_entry {
    life_engine engine;
    bool allowed;
    const life_record *under_way; /* NULL for a fresh start */
    double setup_seconds;         /* to copy the cells */
    double best_pace;             /* it is not expected to take fewer seconds a generation */
} life_entry;

/* How long to try the engine now; 0 for not at all. */
double life_next_slice(const life_race *race, const life_record *leader, const life_entry *entry,
                       double generations);

#endif
