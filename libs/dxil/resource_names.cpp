#include "dxil/resource_names.h"

#include "dxil/llvm_codes.h"
#include "dxil/part_header.h"
#include "dxil/program.h"

namespace d3dspv::dxil {
namespace {

/// Reads as far as the metadata that lists the entry points. Constants come before it, and globals take up numbers.
void read_to_entry_points(bitcode::Stream& stream, LlvmModule& source) {
    using Entry = bitcode::Stream::Entry;
    if (stream.next() != Entry::block || BlockCode{stream.block_id()} != BlockCode::module)
        malformed("the bitcode does not start with a module");
    stream.enter_block();
    for (Entry entry; source.metadata.entry_points().empty() && (entry = stream.next()) != Entry::end_of_block;) {
        if (entry == Entry::record) {
            if (ModuleCode{stream.record().code} == ModuleCode::global)
                source.values.read_global(stream.record());
            else if (ModuleCode{stream.record().code} == ModuleCode::function)
                source.values.read_function(stream.record(), 0);
            continue;
        }
        switch (BlockCode{stream.block_id()}) {
        case BlockCode::types: source.types.read(stream); break;
        case BlockCode::constants: source.values.read_constants(stream); break;
        case BlockCode::metadata: source.metadata.read(stream); break;
        default: stream.skip_block();
        }
    }
}

} // namespace

std::map<vsir::RangeKey, std::string> read_resource_names(Bytes part) {
    constexpr uint32_t resources_field = 3, name_field = 2, space_field = 3, register_field = 4;
    bitcode::Stream stream(PartHeader(part).bitcode);
    LlvmModule source;
    read_to_entry_points(stream, source);
    std::map<vsir::RangeKey, std::string> names;
    if (source.metadata.entry_points().empty())
        return names;
    const Metadata::Ref classes = source.metadata.at(source.metadata.entry_points()[0])[resources_field];
    for (uint32_t index = 0; index <= number(vsir::RegisterClass::sampler); ++index) {
        const Metadata::Ref ranges = classes[index];
        limits::resources.check(ranges.size());
        for (uint32_t i = 0; i < ranges.size(); ++i) {
            const Metadata::Ref range = ranges[i];
            if (const std::string_view name = range[name_field].text(); !name.empty())
                names.try_emplace(
                    {static_cast<vsir::RegisterClass>(index), range[space_field].word(), range[register_field].word()},
                    name.substr(0, vsir::DebugInfo::longest_name));
        }
    }
    return names;
}

} // namespace d3dspv::dxil
