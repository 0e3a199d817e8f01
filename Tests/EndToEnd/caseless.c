// Preloaded into apus, this makes the folder CASELESS behave as a Mac's disk does: names keep their spelling, and
// are found in any letter case.
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(name) ((typeof(&name))dlsym(RTLD_NEXT, #name))
#define SPELT(path) as_on_disk(path, (char[PATH_MAX]){0})

static const char *as_on_disk(const char *path, char *spelt) {
    const char *root = getenv("CASELESS");
    if (root == NULL || strncmp(path, root, strlen(root)) != 0) return path;
    strncpy(spelt, path, PATH_MAX - 1);
    for (char *slash = strchr(spelt + strlen(root), '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        DIR *folder = REAL(opendir)(spelt);
        *slash = '/';
        if (folder == NULL) break;
        char *name = slash + 1;
        size_t length = strcspn(name, "/");
        for (struct dirent *entry; (entry = readdir(folder)) != NULL;) {
            int matches = strlen(entry->d_name) == length && strncasecmp(entry->d_name, name, length) == 0;
            if (matches) memcpy(name, entry->d_name, length);
        }
        closedir(folder);
    }
    return spelt;
}

int open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    int mode = flags & O_CREAT ? va_arg(rest, int) : 0;
    va_end(rest);
    return REAL(open)(SPELT(path), flags, mode);
}

DIR *opendir(const char *path) { return REAL(opendir)(SPELT(path)); }
char *realpath(const char *path, char *into) { return REAL(realpath)(SPELT(path), into); }
int access(const char *path, int mode) { return REAL(access)(SPELT(path), mode); }
int lstat(const char *path, struct stat *status) { return REAL(lstat)(SPELT(path), status); }
int mkdir(const char *path, mode_t mode) { return REAL(mkdir)(SPELT(path), mode); }
int rename(const char *from, const char *to) { return REAL(rename)(SPELT(from), SPELT(to)); }
int rmdir(const char *path) { return REAL(rmdir)(SPELT(path)); }
int stat(const char *path, struct stat *status) { return REAL(stat)(SPELT(path), status); }
int unlink(const char *path) { return REAL(unlink)(SPELT(path)); }
