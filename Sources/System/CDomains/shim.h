#include <ares.h>
#include <idn2.h>
#include <libpsl.h>
