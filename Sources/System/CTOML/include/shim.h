// toml++, as C functions that Swift can call.
#pragma once
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum __attribute__((enum_extensibility(closed))) {
    TOMLKindTable,
    TOMLKindArray,
    /// Closes the innermost table or array.
    TOMLKindEnd,
    TOMLKindKey,
    TOMLKindString,
    /// An integer or a boolean, in its plainest spelling.
    TOMLKindLiteral,
    TOMLKindFloat,
    /// A date, a time or both. It has no text.
    TOMLKindDate,
    /// The text says what is wrong. No event follows.
    TOMLKindFailure,
} TOMLKind;

/// Both count from 1, and columns count Unicode scalars.
typedef struct {
    uint32_t line, column;
} TOMLPlace;

typedef struct {
    TOMLKind kind;
    TOMLPlace start, end;
    /// Valid only during the call that gets the event.
    const char *text;
    size_t length;
    double number;
} TOMLEvent;

/// Tells `handle` of each value, with a table's keys in the order in which they were written.
void toml_read(const uint8_t *text, size_t length, void *context, void (*handle)(void *context, TOMLEvent event));

#ifdef __cplusplus
}
#endif
