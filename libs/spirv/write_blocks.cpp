#include "base/error.h"
#include "spirv/bindings.h"
#include "spirv/function_writer.h"

namespace d3dspv::spirv {
namespace {

using spv::Op;
using vsir::Exit;

/// These are generous estimates, because a code section that has to grow triples its memory for a moment.
constexpr size_t words_per_value = 7;
constexpr size_t words_per_block = 10;
/// An estimate of the words that come before the code.
constexpr size_t declaration_words = 512;
/// An OpPhi starts with its opcode, its type and its result.
constexpr uint32_t phi_header_words = 3;

spv::SelectionControlMask control_of(vsir::Hint hint) {
    using enum spv::SelectionControlMask;
    return hint == vsir::Hint::flatten ? Flatten : hint == vsir::Hint::dont_flatten ? DontFlatten : MaskNone;
}

spv::LoopControlMask control_of(vsir::LoopHint hint) {
    using enum spv::LoopControlMask;
    return hint == vsir::LoopHint::unroll ? Unroll : hint == vsir::LoopHint::dont_unroll ? DontUnroll : MaskNone;
}

} // namespace

Output write(const vsir::Module& module, const Target& target, std::string_view entry_name, std::string_view label) {
    if (module.level != vsir::Level::finalised)
        fail(Fault::internal, "the SPIR-V writer takes only a finalised module");
    return FunctionWriter(module, target).run(entry_name, label);
}

FunctionWriter::FunctionWriter(const vsir::Module& module, const Target& target)
    : module_(module), out_(target), usage_(module), descriptors_(out_, module, usage_), stage_(out_, module, usage_),
      ids_(module.values.size()), blocks_(module.blocks.size()), temps_(module.temps.size()),
      arrays_(module.arrays.size()), residency_codes_(usage_.sparse_loads.size()) {}

Output FunctionWriter::run(std::string_view entry_name, std::string_view label) {
    if (module_.properties.reconverges_maximally) {
        out_.require(D3DSPV_FEATURE_MAXIMAL_RECONVERGENCE);
        out_.add_mode(execution_mode_maximally_reconverges);
    }
    size_t words = declaration_words + words_per_value * module_.values.size();
    for (const BlockId block : module_.layout) {
        blocks_[block].label = out_.new_id();
        words += words_per_block;
        for (const vsir::EdgeId edge : module_.edges_of(block)) {
            ++blocks_[module_.edges[edge].target].predecessor_count;
            words += 2 * size_t{module_.edges[edge].arguments.count};
        }
    }
    out_.code.reserve(words);
    if (module_.properties.has_default_point_size)
        out_.report(D3DSPV_FEATURE_MAINTENANCE_5);
    if (usage_.has_matrices)
        require_matrices();
    if (usage_.has_hit_objects)
        clear_empty_hit_object();
    // Every shader that a trace or a call may reach must declare its payload, even if it does not use it.
    for (const vsir::ArrayId id : module_.arrays.ids()) {
        if (const vsir::Storage storage = module_.arrays[id].storage;
            storage == vsir::Storage::incoming_payload || storage == vsir::Storage::incoming_callable_data)
            array_variable(id);
    }
    for (const BlockId block : module_.layout)
        write_block(block);
    fill_phis();
    declare_float_modes(out_, module_.properties);
    if (!label.empty())
        write_source(label);
    if (module_.debug)
        write_names();
    return {out_.finish(execution_model(module_.properties.stage), blocks_[BlockId::entry].label, entry_name),
            list_bindings(module_), out_.features()};
}

void FunctionWriter::write_block(BlockId id) {
    // The assembler writes the first label, because the function's variables must follow it.
    label_ = blocks_[id].label;
    if (id != BlockId::entry)
        out_.code.emit(Op::OpLabel, label_);
    reserve_phis(id);
    line_ = nullptr;
    write_instructions(id);
    if (!has_trait(module_.values[module_.blocks[id].last].op, vsir::traits::ends_shader))
        write_terminator(module_.blocks[id]);
}

/// The operands of a phi may not have ids yet, so they are filled in at the end.
void FunctionWriter::reserve_phis(BlockId id) {
    BlockState& state = blocks_[id];
    state.phi_offset = out_.code.size();
    for (const ValueId phi : module_.list(module_.blocks[id].phis)) {
        const Id type = out_.type(module_.type_of(phi));
        uint32_t* words = out_.code.start(Op::OpPhi, phi_header_words - 1 + 2 * size_t{state.predecessor_count});
        words[0] = type;
        words[1] = ids_[phi] = out_.new_id();
    }
}

void FunctionWriter::fill_phis() {
    for (const BlockId block : module_.layout) {
        for (const vsir::EdgeId id : module_.edges_of(block)) {
            const vsir::Edge& edge = module_.edges[id];
            BlockState& target = blocks_[edge.target];
            size_t offset = target.phi_offset + phi_header_words + 2 * size_t{target.filled_count++};
            for (const ValueId argument : module_.list(edge.arguments)) {
                out_.code.data()[offset] = id_of(argument);
                out_.code.data()[offset + 1] = blocks_[block].label;
                offset += phi_header_words + 2 * size_t{target.predecessor_count};
            }
        }
    }
}

void FunctionWriter::write_terminator(const vsir::Block& block) {
    const vsir::Terminator& terminator = block.terminator;
    const auto label_of = [&](uint32_t edge) { return blocks_[module_.edges[terminator.edges[edge]].target].label; };
    if (block.is_loop_header())
        out_.code.emit(Op::OpLoopMerge, blocks_[block.merge].label, blocks_[block.continue_target].label,
                       control_of(terminator.loop_hint));
    else if (block.merge != BlockId::none)
        out_.code.emit(Op::OpSelectionMerge, blocks_[block.merge].label, control_of(terminator.hint));
    switch (terminator.exit) {
    case Exit::unreachable: out_.code.emit(Op::OpUnreachable); break;
    case Exit::return_: out_.code.emit(Op::OpReturn); break;
    case Exit::kill:
        out_.code.emit(out_.target().version >= Vulkan::v1_3 ? Op::OpTerminateInvocation : Op::OpKill);
        break;
    case Exit::jump: out_.code.emit(Op::OpBranch, label_of(0)); break;
    case Exit::branch:
        out_.code.emit(Op::OpBranchConditional, id_of(terminator.condition), label_of(0), label_of(1));
        break;
    case Exit::switch_: {
        const Id selector = id_of(terminator.condition);
        uint32_t* word = out_.code.start(Op::OpSwitch, 2 + 2 * size_t{terminator.cases.count});
        *word++ = selector;
        *word++ = label_of(0);
        for (const vsir::SwitchCase& label : module_.cases(terminator)) {
            *word++ = static_cast<uint32_t>(label.label);
            *word++ = label_of(label.edge);
        }
    }
    }
}

} // namespace d3dspv::spirv
