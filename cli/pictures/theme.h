/* The colours of pictures and plots. Each is 0xRRGGBB. */
#ifndef LIFE_CLI_PICTURES_THEME_H
#define LIFE_CLI_PICTURES_THEME_H

#include "core/command.h"

/* A density map runs from `sparse` through `middling` to `alive`. */
typedef struct theme {
    uint32_t dead, sparse, middling, alive;
} theme;

extern const theme light_theme;
extern const cli_option option_theme, option_colors;

/* What --theme and --colors ask for. Returns an exit status. */
int theme_read(const cli_args *args, theme *colours);

/* The colour that lies a share of the way, from 0 to 1, between two others. */
uint32_t mix_colours(uint32_t from, uint32_t to, double share);

/* For a density from 0 to 1. */
uint32_t theme_ramp(const theme *colours, double density);
uint32_t theme_grid(const theme *colours);

#endif
