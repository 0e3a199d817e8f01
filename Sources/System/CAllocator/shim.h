#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

/// Gives freed memory back to the system. Each of glibc's arenas would otherwise keep the most that it ever held.
static inline void apus_release_freed_memory(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
