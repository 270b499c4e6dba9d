#include "pictures/terminal_text.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

bool use_utf8_locale(void) {
    const char *name = setlocale(LC_CTYPE, ""), *all = getenv("LC_ALL");
    bool is_unset = !name || (strcmp(name, "C") == 0 && !(all && *all));
    if (is_unset) setlocale(LC_CTYPE, "C.UTF-8");
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}
