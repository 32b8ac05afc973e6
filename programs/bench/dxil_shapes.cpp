// Writes DXIL libraries record by record, with the bitcode writer of the fuzzer.
#include "bench/shapes.h"
#include "dxil/llvm_codes.h"
#include "fuzz/parts.h"
#include "fuzz/records.h"

namespace d3dspv::bench {
namespace {

using namespace dxil;
using Records = std::vector<fuzz::Record>;

fuzz::Record record(auto code, auto... operands) {
    return {static_cast<uint64_t>(code), static_cast<uint64_t>(operands)...};
}

fuzz::Record text_record(MetadataCode code, std::string_view text) {
    fuzz::Record letters = record(code);
    std::copy(text.begin(), text.end(), std::back_inserter(letters));
    return letters;
}

/// A library of compute shaders, named e0 and so on, which share one helper function. Each function repeats a step that
/// increments a groupshared variable.
struct Library {
    uint32_t entries = 1;
    uint32_t buffers = 0;
    uint32_t helper_steps = 1;
    /// An entry point calls the helper after each of its steps.
    uint32_t entry_steps = 1;

    Job job() const;

private:
    enum Type : uint64_t { void_type, function_type, i32 };
    /// The values are the groupshared variable, the buffers, the helper, the entry points, and the integers from 0 on.
    static constexpr uint64_t shared_variable = 0;
    uint64_t helper() const { return 1 + uint64_t{buffers}; }
    uint64_t integer(uint64_t value) const { return helper() + 1 + entries + value; }
    uint64_t integer_count() const { return 12 + uint64_t{buffers}; }

    Records metadata() const;
    Records body(uint32_t steps, bool calls_helper) const;
};

Records Library::metadata() const {
    constexpr uint64_t raw_buffer = 11, group_size_tag = 4, kind_tag = 8, compute = 5, null = 0;
    Records all;
    // A node counts its operands from 1.
    const auto add = [&](fuzz::Record item) {
        all.push_back(std::move(item));
        return all.size();
    };
    const auto node = [&](auto... operands) { return add(record(MetadataCode::node, operands...)); };
    const auto word = [&](uint64_t value) { return value + 1; };
    for (uint64_t value = 0; value < integer_count(); ++value)
        add(record(MetadataCode::value, i32, integer(value)));

    fuzz::Record ranges = record(MetadataCode::node);
    for (uint64_t i = 0; i < buffers; ++i)
        ranges.push_back(node(word(i), add(record(MetadataCode::value, i32, 1 + i)), null, word(0), word(i), word(1),
                              word(raw_buffer)));
    fuzz::Record list = record(MetadataCode::named_node, node(null, null, null, node(add(ranges))) - 1);
    const uint64_t tags = node(word(kind_tag), word(compute), word(group_size_tag), node(word(1), word(1), word(1)));
    for (uint64_t i = 0; i < entries; ++i) {
        const uint64_t function = add(record(MetadataCode::value, function_type, helper() + 1 + i));
        const uint64_t name = add(text_record(MetadataCode::string, "e" + std::to_string(i)));
        list.push_back(node(function, name, null, null, tags) - 1);
    }
    all.insert(all.end(), {text_record(MetadataCode::name, "dx.entryPoints"), list});
    return all;
}

Records Library::body(uint32_t steps, bool calls_helper) const {
    using Code = InstructionCode;
    Records code = {record(Code::declare_blocks, 1)};
    // An operand is the distance back from the next value's number.
    uint64_t next = integer(integer_count());
    for (uint32_t i = 0; i < steps; ++i, next += 2) {
        code.push_back(record(Code::load, next - shared_variable, i32, 0, 0));
        code.push_back(record(Code::binary, 1, next + 1 - integer(1), BinaryCode::add));
        code.push_back(record(Code::store, next + 2 - shared_variable, 1, 0, 0));
        if (calls_helper)
            code.push_back(record(Code::call, 0, explicit_call_type_flag, function_type, next + 2 - helper()));
    }
    code.push_back(record(Code::return_));
    return code;
}

Job Library::job() const {
    Records all = {record(fuzz::block_start, BlockCode::module), record(ModuleCode::version, 1)};
    const auto add_block = [&](BlockCode code, const Records& records) {
        all.push_back(record(fuzz::block_start, code));
        all.insert(all.end(), records.begin(), records.end());
        all.push_back(record(fuzz::block_end));
    };
    add_block(BlockCode::types,
              {record(TypeCode::void_), record(TypeCode::function, 0, void_type), record(TypeCode::integer, 32)});
    constexpr uint64_t has_explicit_type = 2, in_shared_memory = 3 << 2;
    all.push_back(record(ModuleCode::global, i32, has_explicit_type | in_shared_memory, 0));
    all.insert(all.end(), buffers, record(ModuleCode::global, i32, has_explicit_type, 0));
    all.insert(all.end(), size_t{entries} + 1, record(ModuleCode::function, function_type, 0, 0));
    Records integers;
    for (uint64_t value = 0; value < integer_count(); ++value)
        integers.push_back(record(ConstantCode::integer, value << 1));
    add_block(BlockCode::constants, integers);
    add_block(BlockCode::metadata, metadata());
    add_block(BlockCode::function, body(helper_steps, false));
    const Records entry = body(entry_steps, true);
    for (uint32_t i = 0; i < entries; ++i)
        add_block(BlockCode::function, entry);

    constexpr std::string_view lib_6_3_header{"\x63\0\6\0\0\0\0\0DXIL", 12};
    Job job{fuzz::write_parts({{"DXIL", fuzz::write_records(lib_6_3_header, all)}})};
    job.options.entry_point = "e0";
    return job;
}

} // namespace

std::vector<Shape> dxil_shapes() {
    return {
        {"dxil/entries+buffers", 1000, [](uint32_t size) { return Library{.entries = size, .buffers = size}.job(); }},
        {"dxil/entries+shared-code", 1000,
         [](uint32_t size) { return Library{.entries = size, .helper_steps = size}.job(); }},
        {"dxil/calls+values", 1000, [](uint32_t size) { return Library{.entry_steps = size}.job(); }},
        {"dxil/entries+compilations", 1000,
         [](uint32_t size) {
             Job job = Library{.entries = size}.job();
             job.takes_every_entry = true;
             return job;
         }},
    };
}

} // namespace d3dspv::bench
