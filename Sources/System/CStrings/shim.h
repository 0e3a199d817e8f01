#include <stddef.h>

// glibc declares this only under _GNU_SOURCE, which Swift does not define.
void *memmem(const void *text, size_t textLength, const void *part, size_t partLength);
