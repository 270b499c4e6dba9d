#include "life.h"

#define DOTTED_(major, minor, patch) #major "." #minor "." #patch
#define DOTTED(major, minor, patch) DOTTED_(major, minor, patch)

const char *life_version(void) {
    return DOTTED(LIFE_VERSION_MAJOR, LIFE_VERSION_MINOR, LIFE_VERSION_PATCH);
}
