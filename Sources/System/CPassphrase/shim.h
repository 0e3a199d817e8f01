// macOS has readpassphrase in its C library. Elsewhere it is in libbsd, which Package.swift links.
#ifdef __APPLE__
#include <readpassphrase.h>
#else
#include <bsd/readpassphrase.h>
#endif
