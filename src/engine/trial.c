/* Trying other engines on copies of the cells. When, and for how long, is race.c's to say. */
#include "engine/run.h"

#include <math.h>

enum { LEAST_HASHLIFE_GENERATIONS = 256 };

/* Many short calls are judged as one long one. */
static double horizon(const life_runner *runner) {
    return fmax(life_count_roughly(&runner->left), runner->leader.record.generations / 2);
}

void life_dismiss(life_rival *other) {
    life_stepper_close(&other->stepper, NULL);
    mp_clear(&other->left);
}

static bool enter(life_call *call, life_engine engine, double slice, life_rival *other) {
    life_runner *runner = call->runner;
    life_rig *rig = &runner->rig;
    life_entry entry = life_stepper_entry(&runner->leader, rig, engine, true);
    runner->race.forms[engine].last_slice = slice;
    runner->race.forms[engine].setup_seconds = entry.allowed ? entry.setup_seconds : 0;
    if (!entry.allowed || 1.5 * entry.setup_seconds > slice ||
        mp_init_copy(&other->left, &runner->left) ||
        life_stepper_open(&other->stepper, rig, engine, runner->leader.cells, false, NULL))
        return false;
    other->stepper.hashlife.spared = life_budget_room(rig->budget) / 4 * 3;
    other->odd = mp_isodd(call->generation);
    other->leaders_effort = life_effort(&runner->leader.record);
    return true;
}

/* Finishing first settles it, unless this is one of many short calls. */
static bool is_favourite(const life_runner *runner, const life_rival *other) {
    double left = life_count_roughly(&runner->left);
    if (mp_iszero(&other->left) && horizon(runner) <= left) return true;
    return life_challenger_wins(&runner->leader.record, &other->stepper.record, horizon(runner),
                                left - life_count_roughly(&other->left));
}

static life_status take_lead(life_call *call, life_rival *other, life_error *err) {
    life_runner *runner = call->runner;
    LIFE_TRY(life_big_check(mp_sub(&runner->left, &other->left, &runner->done), err));
    life_cycle_forget(&call->watch);
    life_promote(runner, &other->stepper);
    other->stepper = (life_stepper){0};
    life_dismiss(&call->hashlife);
    runner->race.useful_seconds += runner->leader.record.seconds;
    return life_count_generations(call, &runner->done, err);
}

/* Runs a rival until `end`, and for as long after as it is the favourite. It takes the lead only
 * once it has caught up, so the generation never goes back. Its failure is only a lost trial. */
static life_status hold_trial(life_call *call, life_rival *other, double end, life_error *err) {
    life_runner *runner = call->runner;
    life_rig *rig = &runner->rig;
    bool favourite = false;
    do {
        double deadline = favourite ? call->next_poll : fmin(end, call->next_poll);
        if (life_stepper_run(&other->stepper, rig, other->odd, &other->left, deadline,
                             &runner->done, NULL) != LIFE_OK ||
            mp_sub(&other->left, &runner->done, &other->left)) {
            life_dismiss(other);
            return LIFE_OK;
        }
        other->odd ^= mp_isodd(&runner->done);
        favourite = is_favourite(runner, other);
        if (favourite && mp_cmp(&other->left, &runner->left) != MP_GT)
            return take_lead(call, other, err);
        if (mp_iszero(&other->left)) {
            life_dismiss(other);
            return LIFE_OK;
        }
        LIFE_TRY(life_report_progress(call, err));
    } while (favourite || rig->clock() < end);
    return LIFE_OK;
}

static life_status consider_trial(life_call *call, life_engine engine, life_error *err) {
    life_runner *runner = call->runner;
    life_rig *rig = &runner->rig;
    life_form *form = &runner->race.forms[engine];
    life_rival brief = {0}, *other = engine == LIFE_ENGINE_HASHLIFE ? &call->hashlife : &brief;
    if (!life_engine_can_run(engine, &runner->job) ||
        (engine == LIFE_ENGINE_HASHLIFE &&
         (call->is_cramped || mp_cmp_d(&runner->left, LEAST_HASHLIFE_GENERATIONS) == MP_LT)))
        return LIFE_OK;
    /* A rival that is still in a turmoil which the leader has left behind had better start anew. */
    if (other->stepper.cells && life_effort(&runner->leader.record) < 0.6 * other->leaders_effort)
        life_dismiss(other);
    life_entry entry = life_stepper_entry(&runner->leader, rig, engine, false);
    if (other->stepper.cells) entry.under_way = &other->stepper.record;
    double slice = life_next_slice(&runner->race, &runner->leader.record, &entry, horizon(runner));
    if (slice == 0) return LIFE_OK;
    form->last_tried = runner->race.useful_seconds;

    double started = rig->clock();
    life_status status = LIFE_OK;
    if (other->stepper.cells || enter(call, engine, slice, other))
        status = hold_trial(call, other, started + slice, err);
    if (other == &brief) form->last_pace = brief.stepper.record.pace;
    if (other == &brief || !other->stepper.cells) life_dismiss(other);
    if (runner->leader.record.engine != engine) form->wasted_seconds += rig->clock() - started;
    return status;
}

life_status life_consider_trials(life_call *call, life_error *err) {
    for (life_engine engine = LIFE_ENGINE_BOARD; engine <= LIFE_ENGINE_HASHLIFE; engine++)
        if (!mp_iszero(&call->runner->left)) LIFE_TRY(consider_trial(call, engine, err));
    return LIFE_OK;
}
