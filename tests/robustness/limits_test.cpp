// Input past a limit is refused by name, and no number in the input can ask for much memory.
#include "d3dspv_root_signature.h"
#include "dxil/llvm_codes.h"
#include "fuzz/parts.h"
#include "robustness/heap.h"
#include "robustness/inputs.h"
#include "robustness/nesting.h"
#include "support/project_shaders.h"

#include <gmock/gmock.h>

#include <cstring>

namespace d3dspv::test {
namespace {

using namespace dxil;
using Code = InstructionCode;
using testing::AllOf;
using testing::HasSubstr;

std::string limit_refusal(const Source& source) {
    const Translation translation = translate_source(source, {});
    EXPECT_EQ(translation.result, D3DSPV_ERROR_LIMIT) << translation.messages;
    return translation.messages;
}

TEST(Limit, OnNestingIsExact) {
    for (const Nesting& nesting : nestings()) {
        EXPECT_THAT(limit_refusal(nesting.shader(nesting.most + 1)),
                    AllOf(HasSubstr("the nesting of"), HasSubstr("the limit of " + std::to_string(nesting.most))))
            << nesting.what;
    }
}

Source compute(const std::string& code) {
    return assembly("cs_5_0\ndcl_thread_group 1, 1, 1\n" + code + "\nret\n");
}

/// So many arrays of `length` words are each loaded whole, or else are only given an address.
Source arrays(uint64_t length, size_t count, bool loads) {
    constexpr uint64_t type = Dxil::first_own_type;
    const uint64_t zeros = count + 3;
    Dxil shader{.types = {Dxil::record(TypeCode::array, length, Dxil::i32)},
                .functions = {{Dxil::record(Code::declare_blocks, 1)}},
                .globals = Dxil::Records(count, Dxil::record(ModuleCode::global, type, 2, zeros + 1)),
                .constants = {Dxil::record(ConstantCode::set_type, type), Dxil::record(ConstantCode::null)}};
    shader.functions[0].insert(shader.functions[0].end(), count,
                               loads ? Dxil::record(Code::load, zeros) : Dxil::record(Code::gep, 0, type, zeros));
    shader.functions[0].push_back(Dxil::record(Code::return_));
    return shader.source();
}

Source cast_of_vector(uint64_t length) {
    constexpr uint64_t type = Dxil::first_own_type;
    return Dxil{
        .types = {Dxil::record(TypeCode::vector, length, Dxil::i32)},
        .functions = {{Dxil::record(Code::declare_blocks, 1), Dxil::record(Code::cast, 1, type, CastCode::bitcast)}},
        .constants = {Dxil::record(ConstantCode::set_type, type), Dxil::record(ConstantCode::null)}}
        .source();
}

/// It takes no memory, but has 2^60 parts.
Source store_of_empty_structures() {
    enum : uint64_t { empty = Dxil::first_own_type, row, rows, whole };
    return Dxil{.types = {Dxil::record(TypeCode::anonymous_struct, 0), Dxil::record(TypeCode::array, 1 << 30, empty),
                          Dxil::record(TypeCode::array, 1 << 30, row),
                          Dxil::record(TypeCode::anonymous_struct, 0, rows)},
                .functions = {{Dxil::record(Code::declare_blocks, 1), Dxil::record(Code::store, 4, 1, 0, 0)}},
                .globals = {Dxil::record(ModuleCode::global, whole, 2, 0)},
                .constants = {Dxil::record(ConstantCode::set_type, whole), Dxil::record(ConstantCode::null)}}
        .source();
}

fuzz::Record with_copies(fuzz::Record record, size_t count, uint64_t operand) {
    record.insert(record.end(), count, operand);
    return record;
}

/// A constant of `count` rows, each of an i32 and `count` empty structures. It is stored, or is an initial value.
Source shared_empty_structures(size_t count, bool is_stored) {
    enum : uint64_t { empty_type = Dxil::first_own_type, row_type, whole_type };
    enum : uint64_t { global = 1, one, empty = 4, row, whole, next };
    const fuzz::Record use = is_stored ? Dxil::record(Code::store, next - global, next - whole, 0, 0)
                                       : Dxil::record(Code::gep, 0, whole_type, next - global);
    return Dxil{.types = {Dxil::record(TypeCode::anonymous_struct, 0),
                          with_copies(Dxil::record(TypeCode::anonymous_struct, 0, Dxil::i32), count, empty_type),
                          Dxil::record(TypeCode::array, count, row_type)},
                .functions = {{Dxil::record(Code::declare_blocks, 1), use, Dxil::record(Code::return_)}},
                .globals = {Dxil::record(ModuleCode::global, whole_type, 2, is_stored ? 0 : whole + 1)},
                .constants = {Dxil::record(ConstantCode::set_type, empty_type), Dxil::record(ConstantCode::null),
                              Dxil::record(ConstantCode::set_type, row_type),
                              with_copies(Dxil::record(ConstantCode::aggregate, one), count, empty),
                              Dxil::record(ConstantCode::set_type, whole_type),
                              with_copies(Dxil::record(ConstantCode::aggregate), count, row)}}
        .source();
}

Source loop_hints(size_t count) {
    constexpr uint64_t attachment_code = 11, kind = 1;
    constexpr std::string_view name = "llvm.loop";
    fuzz::Record naming = Dxil::record(MetadataCode::kind, kind);
    std::copy(name.begin(), name.end(), std::back_inserter(naming));
    return Dxil{.functions = {{Dxil::record(Code::declare_blocks, 1), Dxil::record(Code::return_),
                               Dxil::record(fuzz::block_start, BlockCode::metadata_attachments),
                               Dxil::record(attachment_code, 0, kind, Dxil::first_own_metadata),
                               Dxil::record(fuzz::block_end)}},
                .metadata = {with_copies(Dxil::record(MetadataCode::node), count, 0), naming}}
        .source();
}

/// The function that is called has one instruction, and 48 KiB of something else.
Source calls_of_padding(size_t count) {
    constexpr uint64_t explicit_type = 1U << 15, callee = 3;
    Dxil shader{.functions = {{Dxil::record(Code::declare_blocks, 1)},
                              {Dxil::record(Code::declare_blocks, 1), Dxil::record(Code::return_),
                               Dxil::record(fuzz::block_start, BlockCode::symbols),
                               with_copies(Dxil::record(1), 1 << 16, 0), Dxil::record(fuzz::block_end)}}};
    shader.functions[0].insert(shader.functions[0].end(), count,
                               Dxil::record(Code::call, 0, explicit_type, Dxil::function_type, callee));
    shader.functions[0].push_back(Dxil::record(Code::return_));
    return shader.source();
}

TEST(Limit, IsNamed) {
    const Dxil blocks{.functions = {{Dxil::record(Code::declare_blocks, (1 << 20) + 1)}}};
    const std::pair<Source, const char*> cases[] = {
        {compute("dcl_temps 4097"), "the number of temporary registers is 4097, over the limit of 4096"},
        {compute("dcl_indexableTemp x0[1048577], 1"), "the length of an array is 1048577"},
        {compute("dcl_tgsm_structured g0, 0x10000, 0x10000"), "the length of an array is 1073741824"},
        {compute("dcl_uav_raw u65536"), "the number in the name of a register is 65536"},
        {compute(repeated("dcl_indexableTemp x#[1], 4\n", 16384)), "the number of arrays is 65536"},
        {compute(repeated("dcl_sampler s#, mode_default\n", 65536)), "the number of resource ranges is 65536"},
        {assembly("ps_3_0\ncall l0\nret\n" + repeated("label l#\ncall l@\ncall l@\nret\n", 30) + "label l30\nret\n"),
         "the number of instructions, with calls inlined, is"},
        {{"shader pixel queries=65536\nb0:\nreturn\n", D3DSPV_SOURCE_TYPE_VSIR}, "ray queries or hit objects is 65536"},
        {blocks.source(), "the number of blocks is 1048577"},
        {cast_of_vector((1 << 14) + 1), "the number of parts of one vector, array or structure is 16385"},
        {store_of_empty_structures(), "the number of parts of one vector, array or structure is"},
        {shared_empty_structures(128, true), "the number of parts of one vector, array or structure is 16640"},
        {shared_empty_structures(2048, false), "the number of initial values of arrays is 4198400"},
        {loop_hints(257), "the length of a list of tags or hints in metadata is 257"},
        {calls_of_padding(6000), "the size in bytes of the bitcode of all calls is"},
        {arrays((1 << 20) + 1, 1, true), "the length of an array is 1048577"},
    };
    for (const auto& [source, message] : cases)
        EXPECT_THAT(limit_refusal(source), HasSubstr(message));
}

/// In all, by each function that reads such bytes.
size_t bytes_allocated_for(const std::string& input) {
    const d3dspv_source_info source{.type = D3DSPV_STRUCTURE_TYPE_SOURCE_INFO,
                                    .data = input.data(),
                                    .size = input.size(),
                                    .flags = D3DSPV_SOURCE_IGNORE_CHECKSUM};
    Heap heap;
    const auto call = [&]<typename Object>(auto create, void (*destroy)(Object*), auto... arguments) {
        Object* object = nullptr;
        create(&source, arguments..., &object, nullptr);
        destroy(object);
    };
    heap.watch([&] {
        call(d3dspv_translate, d3dspv_module_free, nullptr);
        call(d3dspv_container_parse, d3dspv_container_free);
        call(d3dspv_root_signature_parse, d3dspv_root_signature_free);
        call(d3dspv_replay_parse, d3dspv_replay_free);
    });
    return heap.requested_bytes;
}

/// Some are within the limits, so that no check of those hides the allocation.
constexpr uint32_t large_numbers[] = {0xfffff, 0x7fffffff};
constexpr size_t allowance = 2 << 20;

TEST(SizeField, InAnyWordAllocatesLittle) {
    std::vector<fuzz::Part> library = fuzz::read_parts(read_source("tests/api/shaders/rays.dxil").bytes);
    std::erase_if(library, [](const fuzz::Part& part) { return part.tag != "RDAT"; });
    std::vector<Source> sources = {{fuzz::write_parts(library)},
                                   read_source("tests/api/shaders/root.v1_1.dxil"),
                                   read_source("tests/api/shaders/format_1.replay"),
                                   assembled(read_source("tests/behaviour/shaders/groupshared.asm")).value()};
    for (const Source& source : one_of_each_format()) {
        if (source.type == D3DSPV_SOURCE_TYPE_BYTECODE)
            sources.push_back(source);
    }
    for (const Source& source : sources) {
        for (size_t offset = 0; offset + 4 <= source.bytes.size(); offset += 4) {
            for (const uint32_t number : large_numbers) {
                std::string damaged = source.bytes;
                std::memcpy(&damaged[offset], &number, sizeof number);
                EXPECT_LT(bytes_allocated_for(damaged), allowance) << source.name << ", byte " << offset;
            }
        }
    }
}

TEST(SizeField, InAnyOperandOfBitcodeAllocatesLittle) {
    const std::string code =
        fuzz::read_parts(read_source("tests/behaviour/shaders/groupshared.dxil").bytes).back().data;
    std::vector<fuzz::Record> records = fuzz::read_records(code);
    ASSERT_GT(records.size(), 100U);
    for (fuzz::Record& record : records) {
        // Sizes come early in a record.
        for (uint64_t& operand : std::span(record).subspan(1, std::min<size_t>(2, record.size() - 1))) {
            for (const uint32_t number : large_numbers) {
                const uint64_t original = std::exchange(operand, number);
                EXPECT_LT(bytes_allocated_for(fuzz::write_parts({{"DXIL", fuzz::write_records(code, records)}})),
                          allowance)
                    << "record " << &record - records.data();
                operand = original;
            }
        }
    }
}

TEST(SizeField, OfArraysThatStartAsZeroAllocatesLittle) {
    const Source source = arrays(1 << 20, 100, false);
    EXPECT_LT(bytes_allocated_for(source.bytes), allowance);
    EXPECT_EQ(try_translate(source).result, D3DSPV_OK);
}

TEST(SizeField, OfSharedMemoryThatIsZeroedAddsNoCode) {
    const auto size_with = [](const std::string& bytes) {
        const Source source = compute("dcl_tgsm_raw g0, " + bytes + "\nstore_raw g0.x, l(0), l(1)");
        return translate(source, {.workarounds = D3DSPV_WORKAROUND_ZERO_GROUP_SHARED}).words().size();
    };
    EXPECT_EQ(size_with("0x400000"), size_with("400"));
}

} // namespace
} // namespace d3dspv::test
