// Writes the names and lines that debuggers show.
#include "spirv/function_writer.h"

namespace d3dspv::spirv {
namespace {

/// Returns the name in the bytecode or, if that was stripped, one such as "t3_space1".
std::string resource_name(const vsir::Module& module, const vsir::Resource& resource) {
    if (resource.is_heap)
        return resource.kind == vsir::ResourceKind::sampler ? "SamplerDescriptorHeap" : "ResourceDescriptorHeap";
    // Shader models 1 to 3 have no spaces, though their reader puts the kinds of one texture in several.
    const uint32_t space = module.properties.is_legacy() ? 0 : resource.space;
    const auto& names = module.debug->resources;
    if (const auto found = names.find({resource.register_class, space, resource.first_register}); found != names.end())
        return found->second;
    const char letter = std::string_view("tubs")[number(resource.register_class)];
    return formatted("{}{}{}", letter, resource.first_register, space ? formatted("_space{}", space) : "");
}

std::string binding_name(const vsir::Module& module, const vsir::Binding& binding) {
    switch (binding.role) {
    case vsir::Role::view: return resource_name(module, module.resources[binding.resource]);
    case vsir::Role::counter: return resource_name(module, module.resources[binding.resource]) + "_counter";
    case vsir::Role::offsets: return "view_offsets";
    case vsir::Role::addresses: return "buffer_addresses";
    case vsir::Role::faults: return "faults";
    default: return binding.kind == vsir::BindingKind::shader_record ? "shader_record" : "root_data";
    }
}

} // namespace

/// A SPIR-V string must be UTF-8, and text from a shader need not be, so it is escaped.
Id FunctionWriter::write_string(std::string_view text) {
    const Id id = out_.new_id();
    out_.sources.emit_text(spv::Op::OpString, std::array{id}, printable(text));
    return id;
}

void FunctionWriter::write_source(std::string_view name) {
    const Id file = write_string(name);
    out_.sources.emit(spv::Op::OpSource, spv::SourceLanguage::Unknown, 0, file);
}

void FunctionWriter::write_name(Id id, std::string_view name) {
    out_.names.emit_text(spv::Op::OpName, std::array{id}, printable(name.substr(0, vsir::DebugInfo::longest_name)));
}

void FunctionWriter::write_names() {
    write_source(formatted("{:016x}{}", module_.debug->hash, module_.debug->extension));
    write_name(Assembler::entry_point, module_.entry_name.empty() ? std::string_view("main") : module_.entry_name);
    for (const vsir::BindingId id : module_.bindings.ids()) {
        for (const Id variable : descriptors_.variables_of(id))
            write_name(variable, binding_name(module_, module_.bindings[id]));
    }
    for (const vsir::VaryingId id : module_.varyings.ids()) {
        if (const uint32_t name = module_.varyings[id].name; name != 0 && stage_.find_varying(id))
            write_name(stage_.find_varying(id), module_.varying_names[name - 1]);
    }
}

/// An instruction without a line of its own keeps that of the one before it.
void FunctionWriter::write_line(ValueId value) {
    const SourceLines& source = module_.debug->lines;
    const SourceLines::Line* line = source.find(module_.origin_near(value));
    if (!line || (line_ && line->file == line_->file && line->line == line_->line && line->column == line_->column))
        return;
    line_ = line;
    Id& file = files_[line->file];
    if (!file)
        file = write_string(source.files[line->file]);
    out_.code.emit(spv::Op::OpLine, file, line->line, line->column);
}

} // namespace d3dspv::spirv
