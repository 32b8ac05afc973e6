#include "shader-runner/local_layouts.h"

#include "shader-runner/files.h"

namespace d3dspv::runner {

LocalLayouts::LocalLayouts(const Test& test, const RootLayout& global) : test_(test), global_(global) {
    for (size_t i = 0; i < test.shaders.size(); ++i) {
        const std::optional<std::filesystem::path>& file = test.shaders[i].local_root_signature;
        if (!file)
            continue;
        Local& local = locals_[i];
        local.signature = parse_root_signature({.bytes = read_file(*file), .name = *file});
        local.layout = global.lay_out(local.signature);
        for (const d3dspv_binding_info* info :
             {&global.binding_info(), d3dspv_layout_get_properties(local.layout.get())->binding_info})
            local.mappings.insert(local.mappings.end(), info->mappings, info->mappings + info->mapping_count);
        local.info = global.binding_info();
        local.info.mappings = local.mappings.data();
        local.info.mapping_count = static_cast<uint32_t>(local.mappings.size());
    }
}

const d3dspv_binding_info& LocalLayouts::binding_info(size_t shader) const {
    const auto found = locals_.find(shader);
    return found == locals_.end() ? global_.binding_info() : found->second.info;
}

Record LocalLayouts::make_record(const TableEntry& entry, Binder& binder) {
    Record record = entry.record;
    if (!entry.signature_owner)
        return record;
    const Local& local = locals_.at(*entry.signature_owner);
    const d3dspv_layout_properties& layout = *d3dspv_layout_get_properties(local.layout.get());
    std::vector<RootArgument> arguments = entry.arguments;
    check_arguments(arguments, local.signature);
    for (RootArgument& argument : arguments) {
        if (argument.kind != RootArgument::descriptor)
            continue;
        argument.view.space = 1;
        argument.view.index = descriptor_count_++;
        binder.add(argument.view);
    }
    record.data.resize(std::max<size_t>(record.data.size(), layout.root_data_size / 4));
    write_arguments(arguments, layout, test_, global_.fields().table_shift, record.data, record.addresses);
    return record;
}

} // namespace d3dspv::runner
