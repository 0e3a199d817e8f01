// Newer c-ares deprecates the only calls that Debian 12's has.
#define CARES_NO_DEPRECATED
#include <ares.h>
