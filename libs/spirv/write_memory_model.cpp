// In Vulkan's memory model, a barrier orders only the accesses that are marked as not private. Each access also says
// what the Coherent and Volatile decorations say in GLSL's model.
#include "spirv/function_writer.h"

namespace d3dspv::spirv {

/// Writes a load or a store of a buffer. Only a module with matrices uses Vulkan's memory model.
Id FunctionWriter::write_load_or_store(const Instruction& instruction) {
    if (!usage_.has_matrices || module_.binding_of(instruction).kind == vsir::BindingKind::texel_buffer) [[likely]]
        return write_resource_access(instruction);
    const bool stores = instruction.type.is_none();
    const Id pointer = buffer_pointer(instruction);
    return stores ? write_modelled_access(instruction, spv::Op::OpStore, pointer, {id_of(last_operand(instruction))})
                  : write_modelled_access(instruction, spv::Op::OpLoad, pointer, {});
}

/// Writes a load or a store of a buffer or of groupshared memory, and returns its result or 0. `after_pointer` holds
/// the operands between the pointer and the memory operands.
Id FunctionWriter::write_modelled_access(const Instruction& instruction, spv::Op op, Id pointer,
                                         std::initializer_list<Id> after_pointer) {
    using enum spv::MemoryAccessMask;
    const bool stores = instruction.type.is_none();
    std::vector<uint32_t> words;
    if (!stores)
        words = {result_type(instruction), out_.new_id()};
    words.push_back(pointer);
    words.insert(words.end(), after_pointer);
    const size_t mask = words.size();
    words.push_back(number(NonPrivatePointer));

    if (accesses_resource(instruction.op)) {
        const vsir::Binding& binding = module_.binding_of(instruction);
        if (!module_.view_of(binding).is_uav())
            words[mask] = number(MaskNone);
        if (binding.declaration.is_volatile)
            words[mask] |= number(Volatile);
        if (const uint32_t alignment = stated_alignment(instruction)) {
            words[mask] |= number(Aligned);
            words.push_back(alignment);
        }
        if (binding.declaration.is_coherent) {
            words[mask] |= number(stores ? MakePointerAvailable : MakePointerVisible);
            words.push_back(out_.memory_scope(spv::Scope::Device));
        }
    }
    out_.code.emit_list(op, words);
    return stores ? 0 : words[1];
}

} // namespace d3dspv::spirv
