// Newer c-ares deprecates the only calls that Debian 12's has.
#define CARES_NO_DEPRECATED
#include <ares.h>

// Newer c-ares has these in an enumeration, which Swift will not compare with the numbers that its calls return.
static const int APUS_DNS_ECANCELLED = ARES_ECANCELLED;
static const int APUS_DNS_ECONNREFUSED = ARES_ECONNREFUSED;
static const int APUS_DNS_ENODATA = ARES_ENODATA;
static const int APUS_DNS_ENOTFOUND = ARES_ENOTFOUND;
static const int APUS_DNS_EREFUSED = ARES_EREFUSED;
static const int APUS_DNS_ETIMEOUT = ARES_ETIMEOUT;
static const int APUS_DNS_SUCCESS = ARES_SUCCESS;
