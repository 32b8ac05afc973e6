// The exported functions for containers and blobs.
#include "api/blob.h"
#include "api/boundary.h"
#include "api/signatures.h"
#include "api/source.h"
#include "base/limits.h"
#include "container/subobjects.h"
#include "container/writer.h"

using namespace d3dspv;
using namespace d3dspv::api;

struct d3dspv_container {
    std::vector<d3dspv_part> parts;
    Signatures signatures;
    container::Subobjects subobjects;
};

d3dspv_result d3dspv_container_parse(const d3dspv_source_info* source, d3dspv_container** container, char** messages) {
    return make_object(container, messages, name_of(source), [&](std::string& warnings) {
        const container::Container stored = open_container(checked_binary_source(source));
        auto result = std::make_unique<d3dspv_container>();
        for (const container::Part& part : stored.parts()) {
            result->parts.push_back({.data = part.data.data(), .size = part.data.size()});
            part.tag.copy(result->parts.back().tag, sizeof(d3dspv_part::tag));
        }
        read_or_warn("signatures", warnings,
                     [&] { result->signatures = Signatures(container::read_signatures(stored)); });
        read_or_warn("subobjects", warnings, [&] { result->subobjects = container::read_subobjects(stored); });
        return result;
    });
}

const d3dspv_part* d3dspv_container_get_parts(const d3dspv_container* container, uint32_t* count) {
    return list_of(container ? &container->parts : nullptr, count);
}

const d3dspv_signatures* d3dspv_container_get_signatures(const d3dspv_container* container) {
    return container ? &container->signatures.view() : nullptr;
}

const d3dspv_subobject* d3dspv_container_get_subobject(const d3dspv_container* container, uint32_t index) {
    return container ? item_of(container->subobjects.list, index) : nullptr;
}

void d3dspv_container_free(d3dspv_container* container) {
    delete container;
}

d3dspv_result d3dspv_container_write(const d3dspv_part* parts, uint32_t part_count, d3dspv_blob** container,
                                     char** messages) {
    return make_object(container, messages, nullptr, [&](std::string&) {
        constexpr Limit size_limit{"the size of the container in bytes", limits::input_size.most};
        constexpr uint64_t most_overhead_per_part = 16;
        std::vector<container::Part> views;
        uint64_t size = 0;
        check_each(checked_list(parts, part_count, "parts"), "part", [&](const d3dspv_part& part) {
            require_argument(part.data || part.size == 0, "its data is NULL");
            size_limit.check(part.size);
            size_limit.check(size += part.size + most_overhead_per_part);
            views.push_back({{part.tag, sizeof part.tag}, {static_cast<const uint8_t*>(part.data), part.size}, 0});
        });
        return blob_of(container::write_container(views));
    });
}

const void* d3dspv_blob_get_data(const d3dspv_blob* blob, size_t* size) {
    if (size)
        *size = blob ? blob->bytes.size() : 0;
    return blob ? blob->bytes.data() : nullptr;
}

void d3dspv_blob_free(d3dspv_blob* blob) {
    delete blob;
}
