/* A rule that is accepted has a canonical spelling, which means the same and is its own. */
#include "fuzz.h"
#include "rule/rule.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char text[1024], grid[LIFE_SURFACE_TEXT_SIZE];
    if (size >= sizeof text) return 0;
    memcpy(text, data, size);
    text[size] = '\0';
    life_rule rule, again;
    life_surface surface, surface_again;
    bool has_surface;
    life_error err = {0};
    if (life_rule_parse(text, &rule, &surface, &has_surface, &err) != LIFE_OK) {
        REQUIRE(err.status == LIFE_ERR_INPUT && err.message[0], text);
        return 0;
    }
    life_surface_text(&surface, grid);
    snprintf(text, sizeof text, "%s%s", rule.name, grid);
    REQUIRE(life_rule_parse(text, &again, &surface_again, &has_surface, &err) == LIFE_OK,
            err.message);
    REQUIRE(memcmp(&rule.table, &again.table, sizeof rule.table) == 0, text);
    REQUIRE(strcmp(rule.name, again.name) == 0, text);
    REQUIRE(life_surface_equal(&surface, &surface_again), text);
    return 0;
}
