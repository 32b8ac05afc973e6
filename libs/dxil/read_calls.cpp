// Calls of DXIL's operations, and calls of the module's own functions, which are inlined.
#include "dxil/function_reader.h"
#include "dxil/intrinsics.h"
#include "dxil/llvm_codes.h"

#include <algorithm>
#include <memory>

namespace d3dspv::dxil {
namespace {

using namespace vsir;
using Kind = Value::Kind;

constexpr Limit inlined_size_limit{"the size in bytes of the bitcode of all calls", 256U << 20};

// Inlining recurses once for each level of calls, and must fit a small stack. The checks are therefore out of line, so
// that what their messages need is not in the recursive frames.

/// Checks a call, and returns a stream at the function's block.
[[gnu::noinline]] std::unique_ptr<bitcode::Stream> open_callee(Context& context, uint32_t function,
                                                               size_t argument_count) {
    Program& program = context.program;
    const auto body = std::partition_point(program.source.bodies.begin(), program.source.bodies.end(),
                                           [&](const LlvmModule::Body& other) { return other.function < function; });
    if (body == program.source.bodies.end() || body->function != function)
        malformed("a function calls itself, or has no code");
    if (program.types[program.values[function].type].members.count != argument_count)
        malformed("a function is given {} arguments, which it does not take", argument_count);
    program.adopt_attributes(function);
    limits::call_depth.check(++context.call_depth);
    auto stream = std::make_unique<bitcode::Stream>(*program.source.stream, body->code);
    // Bytes are limited as well as instructions, because each call reads the function's constants again.
    inlined_size_limit.check(context.inlined_size += stream->block_size());
    return stream;
}

[[gnu::noinline]] void close_callee(Context& context, uint32_t function, uint32_t instruction_count) {
    limits::inlined_instructions.check(context.inlined_count += instruction_count);
    if (!context.inlined_functions.insert(function).second)
        limits::repeated_instructions.check(context.repeated_count += instruction_count);
    --context.call_depth;
}

} // namespace

Value FunctionReader::inline_call(Context& context, uint32_t function, std::span<const Value> arguments) {
    Program& program = context.program;
    const std::unique_ptr<bitcode::Stream> stream = open_callee(context, function, arguments.size());
    // Each of the callee's own values takes a record, and a record takes at least three bits.
    const ValueTable::Caller caller =
        program.values.begin_call(program.source.global_count, arguments.size() + stream->block_size() * 8 / 3);
    const uint64_t bits_after = stream->bits_left() - uint64_t{8} * stream->block_size();
    const auto reader = std::make_unique<FunctionReader>(context);
    reader->read(*stream, arguments);
    if (stream->bits_left() < bits_after)
        malformed("a function is longer than its block says");
    const Value result = reader->join_returns();
    close_callee(context, function, reader->translations_.size());
    program.values.end_call(caller);
    return result;
}

TypeId FunctionReader::callee_type(const Record& record) const {
    const TypeId type = types_.checked(record[2]);
    if (!(record[1] & explicit_call_type_flag) || types_[type].kind != TypeKind::function)
        malformed("a call does not give its function's type");
    return type;
}

Value FunctionReader::read_inlined_call(const Record& record, uint32_t function, size_t cursor) {
    std::vector<Value> arguments;
    for (; cursor < record.size(); ++cursor) {
        Value& argument = value_at(record[cursor]);
        // A global must get its array now, because the callee is given only a copy of the value.
        if (!resource_variables_.is_variable(argument) && Memory::is_pointer(argument))
            memory_.pointer_of(argument);
        arguments.push_back(argument);
    }
    const TypeId result_type = types_[callee_type(record)].element;
    const Value result = inline_call(context_, function, arguments);
    if (types_[result_type].kind == TypeKind::void_)
        return {};
    return result.kind == Kind::pending ? Value{Kind::undefined, result_type} : result;
}

Value FunctionReader::read_call(const Record& record) {
    const LlvmType& type = types_[callee_type(record)];
    size_t cursor = 3;
    const Kind callee = typed_value(record, cursor).kind;
    if (callee == Kind::defined_function)
        return read_inlined_call(record, static_cast<uint32_t>(position_.value - record[3]), cursor);
    if (callee == Kind::external_function)
        unsupported("calling a function that another library defines");
    if (callee != Kind::declared_function)
        unsupported("calling a function through a pointer");

    // The first parameter of a DXIL operation is an i32. LLVM's markers for debugging and lifetimes have no result and
    // start with neither an i32 nor a pointer; they are ignored.
    if (type.members.count == 0 || types_[types_.member(type, 0)].held_as != u32) {
        const bool takes_pointer = type.members.count != 0 && types_[types_.member(type, 0)].kind == TypeKind::pointer;
        if (types_[type.element].kind != TypeKind::void_ || takes_pointer)
            unsupported("calling a function that is not a DXIL operation");
        return {};
    }
    std::array<Value*, Call::max_arguments + 1> arguments;
    const size_t count = record.size() - std::min(cursor, record.size());
    if (count != type.members.count || count > arguments.size())
        malformed("a call has {} arguments", count);
    for (size_t i = 0; i < count; ++i)
        arguments[i] = &value_at(record.operands[cursor + i]);
    const std::optional<uint64_t> opcode = values_.integer(*arguments[0]);
    if (!opcode)
        malformed("a DXIL operation's number is not a constant");
    return intrinsics::translate(context_.calls, *opcode, type.element, std::span(arguments).subspan(1, count - 1));
}

} // namespace d3dspv::dxil
