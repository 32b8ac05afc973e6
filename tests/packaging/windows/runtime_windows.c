/* Stands in for a C runtime with a heap of its own. The tests build it twice, under different names. */
#include <windows.h>

enum { freed_on_another_heap = 3 };

/* Each block starts with the address of its own runtime's counter. The padding keeps the block aligned. */
typedef struct block_header {
    const void* owner;
    char padding[16 - sizeof(void*)];
} block_header;

static LONG live_blocks;

void* runtime_malloc(size_t size) {
    block_header* header = HeapAlloc(GetProcessHeap(), 0, sizeof *header + size);
    header->owner = &live_blocks;
    ++live_blocks;
    return header + 1;
}

void runtime_free(void* memory) {
    if (!memory)
        return;
    block_header* header = (block_header*)memory - 1;
    if (header->owner != &live_blocks)
        ExitProcess(freed_on_another_heap);
    header->owner = NULL;
    --live_blocks;
    HeapFree(GetProcessHeap(), 0, header);
}

LONG count_live_blocks(void) {
    return live_blocks;
}
