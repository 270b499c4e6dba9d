/* A life_soup that can be sent to another process. */
#ifndef LIFE_MPI_RECIPE_H
#define LIFE_MPI_RECIPE_H

#include "life.h"

#include <stdio.h>

typedef struct soup_recipe {
    life_soup soup;
    char symmetry[8];
} soup_recipe;

static inline soup_recipe recipe_of(const life_soup *soup) {
    soup_recipe recipe = {*soup, ""};
    recipe.soup.symmetry = NULL;
    if (soup->symmetry) snprintf(recipe.symmetry, sizeof recipe.symmetry, "%s", soup->symmetry);
    return recipe;
}

/* The soup borrows from the recipe. */
static inline life_soup recipe_soup(const soup_recipe *recipe) {
    life_soup soup = recipe->soup;
    if (*recipe->symmetry) soup.symmetry = recipe->symmetry;
    return soup;
}

#endif
