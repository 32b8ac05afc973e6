/* Loading a source and checking a result, for the examples that make several calls. */
#ifndef COMMON_H
#define COMMON_H

#include "read_file.h"

#include <d3dspv.h>

static char* messages;

/* Messages come with a failure, and as warnings with a success. */
static void check(d3dspv_result result) {
    if (messages)
        fputs(messages, stderr);
    d3dspv_free_messages(messages);
    if (result != D3DSPV_OK)
        exit(1);
}

static d3dspv_source_info load(const char* path) {
    d3dspv_source_info source = {.type = D3DSPV_STRUCTURE_TYPE_SOURCE_INFO, .name = path};
    source.data = read_file(path, &source.size);
    if (!source.data) {
        perror(path);
        exit(1);
    }
    return source;
}

#endif
