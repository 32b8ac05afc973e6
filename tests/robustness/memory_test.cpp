// Each allocation of each function fails in turn.
#include "api/objects.h"
#include "robustness/heap.h"
#include "robustness/inputs.h"

namespace d3dspv::test {
namespace {

/// Stands for what an object holds, and allocates nothing.
size_t digest(const d3dspv_module* module) {
    size_t size = 0;
    const void* code = d3dspv_module_get_code(module, &size);
    return std::hash<std::string_view>()({static_cast<const char*>(code), size});
}

size_t digest(const void*) {
    return 0;
}

struct Outcome {
    d3dspv_result result;
    bool has_object;
    size_t digest;

    bool operator==(const Outcome&) const = default;
};

/// A call may get by without the memory, as for a message. Otherwise it must say that it ran out.
template <typename Object>
void fail_each_allocation(auto create, void (*destroy)(Object*), auto... arguments) {
    const auto call = [&](Heap& heap) {
        Outcome outcome{};
        heap.watch([&] {
            Object* object = nullptr;
            char* messages = nullptr;
            const d3dspv_result result = create(arguments..., &object, &messages);
            outcome = {result, object != nullptr, object ? digest(object) : 0};
            destroy(object);
            d3dspv_free_messages(messages);
        });
        return outcome;
    };
    Heap ample;
    const Outcome expected = call(ample);
    size_t refusals = 0;
    for (size_t i = 0; i < ample.attempts; ++i) {
        for (const size_t last : {i, SIZE_MAX}) {
            Heap heap{i, last};
            const Outcome outcome = call(heap);
            const bool ran_out = outcome == Outcome{D3DSPV_ERROR_OUT_OF_MEMORY};
            ASSERT_TRUE(ran_out || outcome == expected) << "allocation " << i << " gave " << outcome.result;
            ASSERT_EQ(heap.unreleased, 0) << "allocation " << i;
            refusals += ran_out ? 1 : 0;
        }
    }
    EXPECT_GT(refusals, 0U);
    EXPECT_TRUE(call(ample) == expected);
}

TEST(OutOfMemory, InTranslatingOrListingEachFormat) {
    for (const Source& source : one_of_each_format()) {
        SCOPED_TRACE(source.name);
        const d3dspv_source_info input = source.info();
        for (const auto type : {D3DSPV_OUTPUT_SPIRV, D3DSPV_OUTPUT_D3D_ASM}) {
            const d3dspv_compile_info info{.type = D3DSPV_STRUCTURE_TYPE_COMPILE_INFO, .output_type = type};
            fail_each_allocation(d3dspv_translate, d3dspv_module_free, &input, &info);
        }
        fail_each_allocation(d3dspv_shader_parse, d3dspv_shader_free, &input);
    }
}

TEST(OutOfMemory, InRefusing) {
    const Source source = read_source("tests/api/shaders/unsupported.dxil");
    const d3dspv_source_info input = source.info();
    fail_each_allocation(d3dspv_translate, d3dspv_module_free, &input, nullptr);
}

TEST(OutOfMemory, LeavesAShaderUsable) {
    const auto shader = parse_shader(read_source("tests/behaviour/shaders/flow.dxil"));
    for (const Options& options : {Options{.flags = D3DSPV_COMPILE_LOWER_SWITCH, .materialise = D3DSPV_MATERIALISE_ALL},
                                   Options{.output_type = D3DSPV_OUTPUT_CFG_DOT}}) {
        d3dspv_compile_info info = options.info();
        info.flags = options.flags;
        fail_each_allocation(d3dspv_shader_compile, d3dspv_module_free, shader.get(), &info);
    }
}

TEST(OutOfMemory, InALibrary) {
    const Source source = read_source("tests/api/shaders/rays.dxil");
    const d3dspv_source_info input = source.info();
    fail_each_allocation(d3dspv_shader_parse, d3dspv_shader_free, &input);
    const auto library = parse_shader(source);
    fail_each_allocation(d3dspv_shader_compile, d3dspv_module_free,
                         d3dspv_shader_get_entry_point(library.get(), 0)->shader, nullptr);

    fail_each_allocation(d3dspv_container_parse, d3dspv_container_free, &input);
    const auto container = make(d3dspv_container_parse, d3dspv_container_free, &input);
    uint32_t count = 0;
    const d3dspv_part* parts = d3dspv_container_get_parts(container.get(), &count);
    fail_each_allocation(d3dspv_container_write, d3dspv_blob_free, parts, count);
}

/// An entry point is read when it is first used, which may be in a function that cannot report a failure.
TEST(OutOfMemory, InReadingAnEntryPoint) {
    const Source source = read_source("tests/api/shaders/rays.dxil");
    const d3dspv_source_info input = source.info();
    const d3dspv_compile_info info{.type = D3DSPV_STRUCTURE_TYPE_COMPILE_INFO, .entry_point = "generate"};
    fail_each_allocation(d3dspv_translate, d3dspv_module_free, &input, &info);

    const auto compile = [](const d3dspv_shader* shader) {
        d3dspv_module* module = nullptr;
        const d3dspv_result result = d3dspv_shader_compile(shader, nullptr, &module, nullptr);
        return std::pair(result, module ? Module(module).text() : "");
    };
    const auto expected = compile(d3dspv_shader_get_entry_point(parse_shader(source).get(), 0)->shader);
    ASSERT_EQ(expected.first, D3DSPV_OK);
    for (size_t failing = 0, attempts = 1; failing < attempts; ++failing) {
        const auto compiled = parse_shader(source);
        const d3dspv_shader* entry = d3dspv_shader_get_entry_point(compiled.get(), 0)->shader;
        d3dspv_module* module = nullptr;
        Heap{failing, failing}.watch([&] { d3dspv_shader_compile(entry, nullptr, &module, nullptr); });
        d3dspv_module_free(module);
        EXPECT_EQ(compile(entry), expected) << "allocation " << failing;

        const auto reflected = parse_shader(source);
        entry = d3dspv_shader_get_entry_point(reflected.get(), 0)->shader;
        Heap heap{failing, failing};
        const d3dspv_resource* resource = nullptr;
        heap.watch([&] { resource = d3dspv_shader_get_resource(entry, 0); });
        EXPECT_EQ(compile(entry).first, resource ? D3DSPV_OK : D3DSPV_ERROR_OUT_OF_MEMORY) << "allocation " << failing;
        attempts = heap.attempts + (resource ? 0 : 1);
    }
}

TEST(OutOfMemory, InRootSignaturesAndLayouts) {
    const Source source = read_source("tests/api/shaders/root.v1_1.dxil");
    const d3dspv_source_info input = source.info();
    fail_each_allocation(d3dspv_root_signature_parse, d3dspv_root_signature_free, &input);
    const auto signature = make(d3dspv_root_signature_parse, d3dspv_root_signature_free, &input);
    fail_each_allocation(d3dspv_root_signature_create, d3dspv_root_signature_free,
                         d3dspv_root_signature_get_info(signature.get()));
    fail_each_allocation(d3dspv_root_signature_convert, d3dspv_root_signature_free, signature.get(),
                         D3DSPV_ROOT_SIGNATURE_1_2);
    fail_each_allocation(d3dspv_root_signature_write, d3dspv_blob_free, signature.get());
    fail_each_allocation(d3dspv_layout_create, d3dspv_layout_free, signature.get(), nullptr);
}

TEST(OutOfMemory, InReplaysAndWhatTheyChain) {
    const Source source = read_source("tests/api/shaders/format_1.replay");
    const d3dspv_source_info file = source.info();
    fail_each_allocation(d3dspv_replay_parse, d3dspv_replay_free, &file);
    const auto replay = make(d3dspv_replay_parse, d3dspv_replay_free, &file);
    const d3dspv_source_info* input = d3dspv_replay_get_source(replay.get());
    const d3dspv_compile_info* info = d3dspv_replay_get_compile_info(replay.get());
    fail_each_allocation(d3dspv_replay_write, d3dspv_blob_free, input, info);
    fail_each_allocation(d3dspv_translate, d3dspv_module_free, input, info);

    const auto get_key = [&](void**, char** messages) {
        d3dspv_cache_key key;
        return d3dspv_get_cache_key(input, info, &key, messages);
    };
    fail_each_allocation<void>(get_key, [](void*) {});
}

TEST(OutOfMemory, InMakingAPassThrough) {
    const auto shader = parse_shader(read_source("tests/support/whole_target.asm"));
    fail_each_allocation(d3dspv_make_pass_through, d3dspv_blob_free,
                         &d3dspv_shader_get_signatures(shader.get())->outputs, D3DSPV_PRIMITIVE_TRIANGLES);
}

} // namespace
} // namespace d3dspv::test
