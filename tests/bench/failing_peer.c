/* A translator that ends its process. */
#include <stdlib.h>

int translate_shader(void) {
    abort();
}
