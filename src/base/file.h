/* Opening files. An error holds the cause alone, so that the caller can name the place. */
#ifndef VITR_BASE_FILE_H
#define VITR_BASE_FILE_H

#include <sys/stat.h>
#include <vitrine/support.h>

/* Opens a regular file for reading, and returns its descriptor, or -1. */
int vitr_file_open(const char *path, struct stat *status, vitr_error *error);

bool vitr_file_check_size(const struct stat *status, size_t max_bytes, vitr_error *error);

/* Fills `bytes` from that place in the file. */
bool vitr_file_read_at(int fd, uint64_t offset, vitr_bytes bytes, vitr_error *error);

/* As vitr_file_read(), from a descriptor. */
bool vitr_file_read_open(int fd, size_t max_bytes, vitr_bytes *bytes, vitr_error *error);

#endif
