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

/// glibc otherwise grows a thread's heap by one system call for every page or so.
static inline void apus_grow_heaps_in_large_steps(void) {
#ifdef __GLIBC__
    mallopt(M_TOP_PAD, 64 << 20);
#endif
}
