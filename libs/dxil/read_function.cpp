#include "dxil/function_reader.h"
#include "dxil/llvm_codes.h"

#include <algorithm>

namespace d3dspv::dxil {
namespace {

using namespace vsir;
using bitcode::Stream;
using Code = InstructionCode;

/// These estimates reserve enough memory for nearly all shaders. Reserved memory that stays unused is never touched,
/// whereas growing an array copies all of it.
constexpr size_t bytes_per_instruction = 5;
constexpr size_t bytes_per_operand = 2;
constexpr size_t bytes_per_value = 3;

Hint branch_hint(Metadata::Ref node) {
    constexpr uint32_t first_hint = 2;
    for (uint32_t i = first_hint; i < node.searchable_size(); ++i) {
        if (const uint32_t hint = node[i].word(); hint == 1 || hint == 2)
            return hint == 1 ? Hint::dont_flatten : Hint::flatten;
    }
    return Hint::none;
}

LoopHint loop_hint(Metadata::Ref node) {
    for (uint32_t i = 1; i < node.searchable_size(); ++i) {
        const std::string_view name = node[i][0].text();
        if (name == "llvm.loop.unroll.disable" || name == "llvm.loop.unroll.full")
            return name.ends_with("full") ? LoopHint::unroll : LoopHint::dont_unroll;
    }
    return LoopHint::none;
}

} // namespace

FunctionReader::FunctionReader(Context& context)
    : context_(context), types_(context.program.types), values_(context.program.values),
      metadata_(context.program.source.metadata), module_(context.program.module), builder_(context.program.builder),
      entry_point_(context.entry_point), scalars_(context.program), memory_(context.memory),
      composites_(context.composites), handles_(context.handles), resource_variables_(context.resource_variables) {}

void FunctionReader::read_shader(Stream& stream, std::span<const Value> arguments) {
    values_.reserve(values_.size() + stream.block_size() / bytes_per_instruction);
    module_.reserve(stream.block_size() / bytes_per_value, stream.block_size() / bytes_per_operand);
    read(stream, arguments);
    for (const auto& [block, result] : returns_)
        module_.set_return(block);
}

void FunctionReader::read(Stream& stream, std::span<const Value> arguments) {
    for (const Value& argument : arguments)
        values_.add(argument);
    translations_.reserve(stream.block_size() / bytes_per_instruction);
    stream.enter_block();
    position_.value = values_.size();
    if (!std::exchange(context_.has_begun, true) && values_.has_expressions())
        translate_expressions(0, context_.program.source.global_count);
    for (Stream::Entry entry = stream.next(); entry != Stream::Entry::end_of_block; entry = stream.next()) {
        if (entry == Stream::Entry::record && Code{stream.record().code} == Code::declare_blocks) {
            declare_blocks(stream.record()[0], stream.bits_left());
        } else if (entry == Stream::Entry::record) {
            if (module_.debug) [[unlikely]]
                module_.add_origin(context_.program.source.bitcode_offset + static_cast<uint32_t>(stream.offset()));
            read_record(stream.record());
        } else if (BlockCode{stream.block_id()} == BlockCode::constants && position_.instruction == 0) {
            values_.read_constants(stream);
            const uint32_t first = std::exchange(position_.value, values_.size());
            if (values_.has_expressions())
                translate_expressions(first, position_.value);
        } else if (BlockCode{stream.block_id()} == BlockCode::metadata_attachments) {
            translate_postponed();
            stream.for_each_record([&](const Record& record) { read_attachment(record); });
        } else {
            stream.skip_block();
        }
    }
    translate_postponed();
    connect_phis();
}

void FunctionReader::declare_blocks(uint64_t count, uint64_t bits_left) {
    limits::blocks.check(count);
    if (!last_blocks_.empty() || count == 0 || count > bits_left)
        malformed("the function cannot have {} blocks", count);
    if (context_.call_depth == 0) {
        module_.blocks.reserve(2 * static_cast<size_t>(count));
        module_.layout.reserve(2 * static_cast<size_t>(count));
    }
    last_blocks_.reserve(static_cast<size_t>(count));
    last_blocks_.push_back(builder_.block());
    second_block_ = module_.blocks.size();
    while (last_blocks_.size() < count)
        last_blocks_.push_back(module_.layout.emplace_back(module_.add_block()));
    is_translating_ = true;
    edge_indices_.resize(last_blocks_.size());
    if (count > 1)
        latest_users_.resize(size32(last_blocks_));
}

void FunctionReader::read_record(const Record& record) {
    const Code code{record.code};
    if (code == Code::debug_location || code == Code::debug_location_again)
        return;
    translations_.extend(1);
    if (is_translating_) [[likely]] {
        try {
            if (translate(record))
                begin_next_block();
            return;
        } catch (const NotYetDefined&) {
            postponed_.push_back({position_, position_.value});
        }
    }
    postpone(record);
}

void FunctionReader::begin_next_block() {
    note_end_of_block();
    is_translating_ = position_.block < last_blocks_.size();
    if (is_translating_)
        builder_.append_to(current_block());
}

/// Returns whether the instruction ends its block.
bool FunctionReader::translate(const Record& record) {
    const uint32_t first_value = module_.values.size();
    // Half of all instructions are binary operations, so they are tested for first.
    const Value result = Code{record.code} == Code::binary ? read_binary(record) : read_other(record);
    translations_[position_.instruction++] = {builder_.block(), {first_value, module_.values.size() - first_value}};
    if (result.kind == Value::Kind::pending) {
        const bool ends = ends_block(Code{record.code});
        position_.block += ends ? 1 : 0;
        return ends;
    }
    if (result.kind == Value::Kind::scalar && types_[result.type].is_minimum_float() &&
        number(result.id) >= first_value)
        builder_.relax(result.id);
    if (const uint32_t index = position_.value++; index == values_.size())
        values_.add(result);
    else
        values_[index] = result;
    return false;
}

/// Returns a pending value if the instruction has no result.
Value FunctionReader::read_other(const Record& record) {
    switch (Code{record.code}) {
    case Code::call: {
        const Value result = read_call(record);
        // A call may have ended the block.
        last_blocks_[position_.block] = builder_.block();
        return result;
    }
    case Code::cast: return read_cast(record);
    case Code::compare: return read_compare(record);
    case Code::select: return read_select(record);
    case Code::extract_value: return read_extract_value(record);
    case Code::insert_value: return read_insert_value(record);
    case Code::extract_element: return read_extract_element(record);
    case Code::insert_element: return read_insert_element(record);
    case Code::shuffle_vector: return read_shuffle(record);
    case Code::phi: return read_phi(record);
    case Code::alloca: return read_alloca(record);
    case Code::gep: return read_gep(record);
    case Code::load: return read_load(record);
    case Code::atomic_rmw: return read_atomic(record);
    case Code::compare_exchange: return read_compare_exchange(record);
    case Code::store: read_store(record); return {};
    case Code::branch: read_branch(record); return {};
    case Code::switch_: read_switch(record); return {};
    case Code::return_: read_return(record); return {};
    case Code::unreachable: return {};
    default: unsupported("the LLVM instruction with code {}", record.code);
    }
}

bool FunctionReader::has_result(const Record& record) const {
    const Code code{record.code};
    if (code == Code::call)
        return types_[types_[callee_type(record)].element].kind != TypeKind::void_;
    return code != Code::store && !ends_block(code);
}

/// Saves a record for later, and advances the numbering as if it had been translated.
void FunctionReader::postpone(const Record& record) {
    if (position_.block >= last_blocks_.size())
        malformed("an instruction is outside the function's blocks");
    std::vector<uint64_t>& records = postponed_.back().records;
    records.insert(records.end(), {record.code, record.size(), module_.debug ? module_.origins.back().offset : 0});
    records.insert(records.end(), record.operands.begin(), record.operands.end());
    ++position_.instruction;
    if (has_result(record)) {
        values_.add({});
        ++position_.value;
    }
    is_translating_ = false;
    if (ends_block(Code{record.code})) {
        ++position_.block;
        begin_next_block();
    }
}

/// Continues a postponed block. If the block has to wait again, returns the value that it waits for.
std::optional<uint32_t> FunctionReader::resume(Postponed& postponed) {
    postponed.is_started = true;
    while (postponed.next < postponed.records.size()) {
        const auto stored = std::span(postponed.records).subspan(postponed.next);
        position_ = postponed.position;
        if (builder_.block() != current_block())
            builder_.append_to(current_block());
        module_.note_origin(static_cast<uint32_t>(stored[2]));
        try {
            translate({static_cast<uint32_t>(stored[0]), stored.subspan(3, static_cast<size_t>(stored[1]))});
        } catch (const NotYetDefined& missing) {
            return missing.value;
        }
        postponed.position = position_;
        postponed.next += 3 + static_cast<size_t>(stored[1]);
    }
    return std::nullopt;
}

/// Translates the postponed blocks depth first: when a block waits for a value, the block that defines it goes next.
void FunctionReader::translate_postponed() {
    if (last_blocks_.empty() || position_.block != last_blocks_.size())
        malformed("the function ends before its last block does");
    const Position end = position_;
    std::vector<Postponed*> waiting;
    for (Postponed& block : postponed_) {
        waiting.push_back(&block);
        while (!waiting.empty()) {
            const std::optional<uint32_t> missing = resume(*waiting.back());
            if (!missing) {
                waiting.pop_back();
                continue;
            }
            const auto after = std::partition_point(postponed_.begin(), postponed_.end(), [&](const Postponed& other) {
                return other.first_value <= *missing;
            });
            if (after == postponed_.begin() || after[-1].is_started)
                malformed("value {} is used before it is defined", *missing);
            waiting.push_back(&after[-1]);
        }
    }
    postponed_.clear();
    position_ = end;
}

void FunctionReader::read_attachment(const Record& record) {
    // The record has an instruction's number, then pairs of a kind and a node. Without the number, the pairs belong to
    // the function.
    if (record.size() % 2 == 0)
        return;
    if (record[0] >= translations_.size())
        malformed("metadata is attached to instruction {}, which does not exist", record[0]);
    auto& [block, values] = translations_[static_cast<uint32_t>(record[0])];
    for (size_t i = 1; i < record.size(); i += 2) {
        switch (metadata_.attachment(record[i])) {
        case Metadata::Attachment::precise:
            // The range is cleared so that repeated attachments cost no more work.
            for (const ValueId value : std::exchange(values, {})) {
                if (family_of(module_.values[value].op) != Family::value)
                    module_.values[value].flags |= Flags::precise;
            }
            break;
        case Metadata::Attachment::branch_hints:
            module_.blocks[block].terminator.hint = branch_hint(metadata_.at(record[i + 1]));
            break;
        case Metadata::Attachment::loop_hints:
            module_.blocks[block].terminator.loop_hint = loop_hint(metadata_.at(record[i + 1]));
            break;
        case Metadata::Attachment::other: break;
        }
    }
}

} // namespace d3dspv::dxil
