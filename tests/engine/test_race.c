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
    assert_false(life_challenger_wins(&leader, &close, 1e6));
    assert_true(life_challenger_wins(&leader, &quick, 1e6));
    assert_false(life_challenger_wins(&leader, &regular, 1e4));
    assert_true(life_challenger_wins(&leader, &regular, 1e12));
}

static void lost_trials_take_a_small_share(void **state) {
    (void)state;
    const life_entry entries[LIFE_ENGINES] = {[LIFE_ENGINE_HASHLIFE] = {true, 1e-3, 0}};
    life_record leader = steady(LIFE_ENGINE_TILES, 1e-3, 1);
    life_race race = {0};
    int trials = 0;
    for (int left = 20000; left > 0; left--) {
        double slice;
        race.useful_seconds += leader.pace;
        life_engine engine = life_next_trial(&race, &leader, entries, left, &slice);
        if (engine == LIFE_ENGINE_AUTO) continue;
        assert_int_equal(engine, LIFE_ENGINE_HASHLIFE);
        assert_true(slice >= 2 * race.last_slice[engine]);
        race.wasted_seconds += race.last_slice[engine] = slice;
        trials++;
    }
    assert_true(trials >= 3 && race.wasted_seconds < 0.1 * race.useful_seconds);
}

static void a_hopeless_engine_gets_no_trial(void **state) {
    (void)state;
    const life_entry entries[LIFE_ENGINES] = {[LIFE_ENGINE_BOARD] = {true, 0, 1.0}};
    life_record leader = steady(LIFE_ENGINE_TILES, 1e-3, 1e6);
    life_race race = {.useful_seconds = leader.seconds};
    double slice;
    assert_int_equal(life_next_trial(&race, &leader, entries, 1e6, &slice), LIFE_ENGINE_AUTO);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(forecasts_follow_the_trend),
        cmocka_unit_test(a_challenger_must_win_clearly),
        cmocka_unit_test(lost_trials_take_a_small_share),
        cmocka_unit_test(a_hopeless_engine_gets_no_trial),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
