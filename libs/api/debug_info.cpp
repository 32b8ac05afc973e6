#include "api/debug_info.h"

#include "api/boundary.h"
#include "container/signature.h"
#include "d3dbc/constant_table.h"
#include "dxil/resource_names.h"
#include "dxilasm/lines.h"
#include "tpf/resource_names.h"

namespace d3dspv::api {
namespace {

using vsir::DebugInfo;

/// The hash is 64-bit FNV-1a, as in the names of the files that the adapters dump.
std::shared_ptr<DebugInfo> hashed(Bytes bytes, const char* extension) {
    uint64_t hash = 0xcbf29ce484222325;
    for (const uint8_t byte : bytes)
        hash = (hash ^ byte) * 0x100000001b3;
    return std::make_shared<DebugInfo>(DebugInfo{hash, extension});
}

std::map<vsir::RangeKey, std::string> read_names(const Bytecode& bytecode) {
    const container::Container& stored = bytecode.container();
    if (!bytecode.is_dxil()) {
        const container::Part* part = stored.find({"RDEF"});
        return part ? tpf::read_resource_names(part->data) : std::map<vsir::RangeKey, std::string>();
    }
    // DXC moves the names from the code to the STAT part, and the ILDB part has them too. Early releases keep them in
    // the code, and may have statistics in a STAT part, which then lacks the header of DXIL.
    constexpr size_t magic_offset = 8;
    const container::Part* part = stored.find({"STAT"});
    if (!part || as_text(part->data).substr(0, magic_offset + 4).find("DXIL") != magic_offset)
        part = stored.find({"ILDB"});
    return dxil::read_resource_names((part ? *part : bytecode.code()).data);
}

std::vector<vsir::SemanticName> read_semantics(const Bytecode& bytecode) {
    const container::Signatures signatures = container::read_signatures(bytecode.container());
    std::vector<vsir::SemanticName> names;
    const auto add = [&](const container::Signature& signature, vsir::Direction direction, bool is_patch) {
        for (const container::SignatureElement& element : signature)
            names.push_back(
                {direction, is_patch, element.stream, element.register_index, element.mask,
                 formatted("{}{}", element.semantic.substr(0, DebugInfo::longest_name), element.semantic_index)});
    };
    add(signatures.input, vsir::Direction::input, false);
    add(signatures.output, vsir::Direction::output, false);
    add(signatures.patch_constant, vsir::Direction::input, true);
    add(signatures.patch_constant, vsir::Direction::output, true);
    return names;
}

} // namespace

SourceLines read_source_lines(const Bytecode& bytecode, std::string& warnings) {
    const container::Part* debug = bytecode.is_dxil() ? bytecode.container().find({"ILDB"}) : nullptr;
    SourceLines lines;
    if (debug)
        read_or_warn("lines of the HLSL", warnings, [&] { lines = dxilasm::read_lines(bytecode.code(), *debug); });
    return lines;
}

vsir::SharedDebugInfo read_debug_info(const Bytecode& bytecode, std::string& warnings) {
    const std::shared_ptr<DebugInfo> debug = hashed(bytecode.bytes(), bytecode.is_dxil() ? ".dxil" : ".dxbc");
    read_or_warn("names of the resources", warnings, [&] { debug->resources = read_names(bytecode); });
    read_or_warn("semantics", warnings, [&] { debug->semantics = read_semantics(bytecode); });
    debug->lines = read_source_lines(bytecode, warnings);
    return debug;
}

vsir::SharedDebugInfo read_debug_info(const LegacyBytecode& bytecode, const d3dbc::Program& program) {
    using enum vsir::RegisterClass;
    const std::shared_ptr<DebugInfo> debug = hashed(bytecode.bytes(), ".d3dbc");
    debug->resources = {
        {{cbv, 0, 0}, "float_constants"}, {{cbv, 0, 1}, "integer_constants"}, {{cbv, 0, 2}, "bool_constants"}};
    // Reflection is what warns of a damaged table.
    std::string unreported;
    for (const d3dbc::NamedConstant& each : d3dbc::read_constant_table(bytecode.bytes(), program, unreported)) {
        if (each.set != d3dbc::RegisterSet::samplers)
            continue;
        const std::string_view name = each.name.substr(0, DebugInfo::longest_name);
        debug->resources.try_emplace({srv, 0, each.first_register}, name);
        debug->resources.try_emplace({sampler, 0, each.first_register}, formatted("{}_sampler", name));
    }
    return debug;
}

vsir::SharedDebugInfo read_debug_info(Bytes vsir_text) {
    return hashed(vsir_text, ".vsir");
}

void name_varyings(vsir::Module& module) {
    const std::vector<vsir::SemanticName>& names = module.debug->semantics;
    for (const vsir::VaryingId id : module.varyings.ids()) {
        const vsir::Varying& varying = module.varyings[id];
        const auto found = std::find_if(names.begin(), names.end(), [&](const vsir::SemanticName& each) {
            return each.direction == varying.direction && each.is_patch == varying.is_patch &&
                   each.stream == varying.stream && each.location == varying.location &&
                   bit_field(each.mask, varying.first_component, 1);
        });
        if (found != names.end() && !varying.is_barycentric)
            module.name_varying(id, found->name);
    }
}

} // namespace d3dspv::api
