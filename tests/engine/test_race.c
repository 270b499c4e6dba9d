/* Auto's decisions, with no clock. */
#include "engine/race.h"
#include "support/testing.h"

#include <math.h>

static life_record steady(life_engine engine, double pace, double generations) {
    life_record record = {.engine = engine};
    life_record_add(&record, pace * generations, generations, 0);
    return record;
}

/* Ten doublings from 64 generations, each with `growth` times the work of the last. */
static life_record hashlife_with(double growth) {
    life_record record = {.engine = LIFE_ENGINE_HASHLIFE};
    for (int i = 0; i <= 10; i++) {
        double work = 1e6 * pow(growth, i - 10);
        life_record_add(&record, work * 1e-7, i ? record.generations : 64, work);
    }
    return record;
}

static void forecasts_follow_the_trend(void **state) {
    (void)state;
    life_record none = {.engine = LIFE_ENGINE_TILES}, tiles = steady(LIFE_ENGINE_TILES, 1e-3, 100);
    assert_true(isinf(life_forecast(&none, 1)));
    assert_true(fabs(life_forecast(&tiles, 5000) - 5) < 1e-9);
    life_record chaotic = hashlife_with(2), regular = hashlife_with(1);
    assert_true(life_forecast(&chaotic, 0x1p36) > 1e5);
    assert_true(life_forecast(&regular, 0x1p36) < 10);
}

static void a_challenger_must_win_clearly(void **state) {
    (void)state;
    life_record leader = steady(LIFE_ENGINE_TILES, 1e-6, 1000);
    life_record close = steady(LIFE_ENGINE_BOARD, 0.95e-6, 10);
    life_record quick = steady(LIFE_ENGINE_BOARD, 0.5e-6, 10), regular = hashlife_with(1);
    assert_false(life_challenger_wins(&leader, &close, 1e6, 0));
    assert_true(life_challenger_wins(&leader, &quick, 1e6, 0));
    assert_false(life_challenger_wins(&leader, &regular, 1e4, 0));
    assert_true(life_challenger_wins(&leader, &regular, 1e12, 0));
}

/* Tiles whose work a generation is the age to this power, after 4096 generations. */
static life_record tiles_with(double power) {
    life_record record = {.engine = LIFE_ENGINE_TILES};
    for (int i = 0; i < 10; i++) {
        double generations = i ? record.generations : 8;
        double work = 1e4 * generations * pow((record.generations + generations) / 4096, power);
        life_record_add(&record, work * 1e-9, generations, work);
    }
    return record;
}

static void hashlife_waits_until_the_turmoil_ends(void **state) {
    (void)state;
    const life_entry entry = {LIFE_ENGINE_HASHLIFE, true, .setup_seconds = 1e-2};
    life_record settling = tiles_with(-0.5), settled = tiles_with(0), growing = tiles_with(1);
    life_race race = {.useful_seconds = 0.05};
    assert_true(life_next_slice(&race, &settling, &entry, 1e6) == 0);
    assert_true(life_next_slice(&race, &settled, &entry, 1e6) > 0);
    assert_true(life_next_slice(&race, &settled, &entry, 1e4) == 0);
    assert_true(life_next_slice(&race, &growing, &entry, 3e4) > 0);
}

static void lost_trials_take_a_small_share(void **state) {
    (void)state;
    const life_entry entry = {LIFE_ENGINE_HASHLIFE, true, .setup_seconds = 1e-3};
    life_record leader = tiles_with(0);
    life_race race = {0};
    life_form *form = &race.forms[entry.engine];
    int trials = 0;
    for (int left = 20000; left > 0; left--) {
        race.useful_seconds += 100 * leader.pace;
        double slice = life_next_slice(&race, &leader, &entry, 100.0 * left);
        if (slice == 0) continue;
        assert_true(slice >= 2 * form->last_slice);
        form->wasted_seconds += form->last_slice = slice;
        trials++;
    }
    assert_true(trials >= 3 && form->wasted_seconds < 0.1 * race.useful_seconds);
}

static void a_hopeless_engine_gets_no_trial(void **state) {
    (void)state;
    life_entry entry = {LIFE_ENGINE_BOARD, true, .best_pace = 1e-4};
    life_record leader = steady(LIFE_ENGINE_TILES, 1e-3, 1e6);
    life_race race = {.useful_seconds = leader.seconds};
    assert_true(life_next_slice(&race, &leader, &entry, 1e6) > 0);
    entry.best_pace = 1;
    assert_true(life_next_slice(&race, &leader, &entry, 1e6) == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(forecasts_follow_the_trend),
        cmocka_unit_test(a_challenger_must_win_clearly),
        cmocka_unit_test(hashlife_waits_until_the_turmoil_ends),
        cmocka_unit_test(lost_trials_take_a_small_share),
        cmocka_unit_test(a_hopeless_engine_gets_no_trial),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
