#include "core/decimal.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int cli_decimal_compare(const char *a, const char *b) {
    size_t a_length = strlen(a), b_length = strlen(b);
    if (a_length != b_length) return a_length < b_length ? -1 : 1;
    return strcmp(a, b);
}

static void drop_leading_zeros(char *digits) {
    size_t zeros = strspn(digits, "0");
    if (!digits[zeros]) zeros--;
    memmove(digits, digits + zeros, strlen(digits + zeros) + 1);
}

static char *combine(const char *a, int sign, const char *b) {
    size_t a_left = strlen(a), b_left = strlen(b), at = (a_left > b_left ? a_left : b_left) + 1;
    char *result = calloc(at + 1, 1);
    if (!result) return NULL;
    for (int carry = 0; at > 0;) {
        int digit = carry;
        if (a_left) digit += a[--a_left] - '0';
        if (b_left) digit += sign * (b[--b_left] - '0');
        carry = digit < 0 ? -1 : digit / 10;
        result[--at] = (char)('0' + digit - 10 * carry);
    }
    drop_leading_zeros(result);
    return result;
}

char *cli_decimal_sum(const char *a, const char *b) { return combine(a, 1, b); }
char *cli_decimal_difference(const char *a, const char *b) { return combine(a, -1, b); }

char *cli_decimal_with_commas(const char *digits) {
    size_t left = strlen(digits), at = 0;
    char *text = calloc(left + left / 3 + 1, 1);
    if (!text) return NULL;
    while (left) {
        text[at++] = *digits++;
        if (--left && left % 3 == 0) text[at++] = ',';
    }
    return text;
}

void cli_decimal_brief(const char *digits, char text[CLI_BRIEF_SIZE]) {
    enum { LONGEST_EXACT = 15 };
    size_t length = strlen(digits);
    char *exact = length <= LONGEST_EXACT ? cli_decimal_with_commas(digits) : NULL;
    if (exact)
        snprintf(text, CLI_BRIEF_SIZE, "%s", exact);
    else
        snprintf(text, CLI_BRIEF_SIZE, "%c.%.3se%zu", *digits, digits + 1, length - 1);
    free(exact);
}

int cli_decimal_halve(char *digits) {
    int remainder = 0;
    for (char *at = digits; *at; at++) {
        int value = 10 * remainder + *at - '0';
        *at = (char)('0' + value / 2);
        remainder = value % 2;
    }
    drop_leading_zeros(digits);
    return remainder;
}

bool cli_decimal_to_u64(const char *digits, uint64_t *number) {
    errno = 0;
    *number = strtoull(digits, NULL, 10);
    return errno == 0;
}

bool cli_decimal_to_i64(const char *signed_digits, int64_t *number) {
    errno = 0;
    *number = strtoll(signed_digits, NULL, 10);
    return errno == 0;
}
