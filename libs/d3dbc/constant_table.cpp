#include "d3dbc/constant_table.h"

#include "base/ids.h"
#include "base/limits.h"

namespace d3dspv::d3dbc {
namespace {

constexpr Limit name_length{"the length of a constant's name", 1024};

/// Offsets within D3DXSHADER_CONSTANTTABLE, and the size of D3DXSHADER_CONSTANTINFO.
constexpr uint32_t count_offset = 12;
constexpr uint32_t entries_offset = 16;
constexpr uint32_t entry_size = 20;

NamedConstant read_entry(const ByteReader& table, uint64_t entry) {
    const auto half = [&](uint64_t offset) -> uint32_t {
        return load_unaligned<uint16_t>(table.slice(offset, 2).data());
    };
    const std::string_view name = table.text(table.word(entry));
    name_length.check(name.size());
    const uint32_t set = half(entry + 4);
    if (set > number(RegisterSet::samplers))
        malformed("register set {} is unknown", set);
    const uint64_t type = table.word(entry + 12);
    return {.name = name,
            .set = static_cast<RegisterSet>(set),
            .first_register = half(entry + 6),
            .register_count = half(entry + 8),
            .variable_class = half(type),
            .variable_type = half(type + 2),
            .rows = half(type + 4),
            .columns = half(type + 6),
            .elements = half(type + 8)};
}

} // namespace

std::vector<NamedConstant> read_constant_table(Bytes bytes, const Program& program, std::string& warnings) {
    if (program.table_size == 0)
        return {};
    try {
        const ByteReader table(bytes.subspan(program.table_offset, program.table_size), "the table");
        const uint32_t count = table.word(count_offset);
        const uint64_t first = table.word(entries_offset);
        std::vector<NamedConstant> constants;
        for (uint64_t i = 0; i < count; ++i)
            constants.push_back(read_entry(table, first + i * entry_size));
        return constants;
    } catch (const Error& error) {
        append(warnings, "warning: byte {}: the table of constants is ignored: {}\n", program.table_offset,
               error.what());
        return {};
    }
}

} // namespace d3dspv::d3dbc
