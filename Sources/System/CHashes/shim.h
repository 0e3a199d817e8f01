#include <sys/types.h>
#include <sha1.h>
#include <xxhash.h>
