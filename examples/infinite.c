/* Runs a glider gun on the infinite plane, for more generations than 64 bits can count. */
#include <life.h>

#include <stdio.h>
#include <string.h>

static const char gun[] = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$"
                          "2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

int main(void) {
    life_world *world = NULL;
    char *population = NULL;
    life_error err;

    life_status status = life_load_bytes(gun, strlen(gun), NULL, &world, &err);
    if (status == LIFE_OK) status = life_step_text(world, "3e30", &err);
    if (status == LIFE_OK) status = life_population_text(world, &population, &err);
    if (status == LIFE_OK)
        printf("%s cells\n", population);
    else
        fprintf(stderr, "%s\n", err.message);

    life_free(population);
    life_destroy(world);
    return status != LIFE_OK;
}
