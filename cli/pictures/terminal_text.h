/* Dots drawn with characters. */
#ifndef LIFE_CLI_PICTURES_TERMINAL_TEXT_H
#define LIFE_CLI_PICTURES_TERMINAL_TEXT_H

#include <stdbool.h>

enum { BRAILLE_BLANK = 0x2800, BRAILLE_WIDTH = 2, BRAILLE_HEIGHT = 4 };

/* What to add to BRAILLE_BLANK for one dot of a character. */
static inline unsigned braille_dot(unsigned x, unsigned y) {
    return y < 3 ? 1U << (3 * x + y) : 0x40U << x;
}

/* Adopts the user's character set, and tells whether it is UTF-8. With no locale set it is taken to
 * be, as it is on nearly every terminal; LC_ALL=C says that it is not. */
bool use_utf8_locale(void);

#endif
