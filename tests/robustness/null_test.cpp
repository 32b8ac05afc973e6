// Every function, given null pointers. tests/api has the other kinds of misuse.
#include "api/objects.h"

namespace d3dspv::test {
namespace {

template <typename Object>
void expect_refusals(auto create, void (*destroy)(Object*), auto... arguments) {
    EXPECT_THAT(failure_of(D3DSPV_ERROR_INVALID_ARGUMENT, create, destroy, arguments...), testing::HasSubstr("NULL"));
    EXPECT_EQ(create(arguments..., nullptr, nullptr), D3DSPV_ERROR_INVALID_ARGUMENT);
    destroy(nullptr);
}

TEST(Null, IsRefusedByEachFunctionThatMakesSomething) {
    expect_refusals(d3dspv_translate, d3dspv_module_free, nullptr, nullptr);
    expect_refusals(d3dspv_shader_parse, d3dspv_shader_free, nullptr);
    expect_refusals(d3dspv_shader_compile, d3dspv_module_free, nullptr, nullptr);
    expect_refusals(d3dspv_make_pass_through, d3dspv_blob_free, nullptr, D3DSPV_PRIMITIVE_POINTS);
    expect_refusals(d3dspv_container_parse, d3dspv_container_free, nullptr);
    expect_refusals(d3dspv_container_write, d3dspv_blob_free, nullptr, 1U);
    expect_refusals(d3dspv_replay_write, d3dspv_blob_free, nullptr, nullptr);
    expect_refusals(d3dspv_replay_parse, d3dspv_replay_free, nullptr);
    expect_refusals(d3dspv_root_signature_parse, d3dspv_root_signature_free, nullptr);
    expect_refusals(d3dspv_root_signature_create, d3dspv_root_signature_free, nullptr);
    expect_refusals(d3dspv_root_signature_convert, d3dspv_root_signature_free, nullptr, D3DSPV_ROOT_SIGNATURE_1_0);
    expect_refusals(d3dspv_root_signature_write, d3dspv_blob_free, nullptr);
    expect_refusals(d3dspv_layout_create, d3dspv_layout_free, nullptr, nullptr);

    d3dspv_cache_key key;
    const Source source;
    const d3dspv_source_info info = source.info();
    EXPECT_EQ(d3dspv_get_cache_key(nullptr, nullptr, &key, nullptr), D3DSPV_ERROR_INVALID_ARGUMENT);
    EXPECT_EQ(d3dspv_get_cache_key(&info, nullptr, nullptr, nullptr), D3DSPV_ERROR_INVALID_ARGUMENT);
}

TEST(Null, GivesNullFromEachGetter) {
    const void* const answers[] = {
        d3dspv_shader_get_stage(nullptr),
        d3dspv_shader_get_properties(nullptr),
        d3dspv_shader_get_entry_name(nullptr),
        d3dspv_shader_get_entry_point(nullptr, 0),
        d3dspv_shader_get_resource(nullptr, 0),
        d3dspv_shader_get_sampler_pair(nullptr, 0),
        d3dspv_shader_get_signatures(nullptr),
        d3dspv_shader_get_named_constant(nullptr, 0),
        d3dspv_shader_get_definition(nullptr, 0),
        d3dspv_module_get_code(nullptr, nullptr),
        d3dspv_module_get_properties(nullptr),
        d3dspv_module_get_binding(nullptr, 0),
        d3dspv_module_get_features(nullptr, nullptr),
        d3dspv_module_get_extension(nullptr, 0),
        d3dspv_blob_get_data(nullptr, nullptr),
        d3dspv_container_get_parts(nullptr, nullptr),
        d3dspv_container_get_signatures(nullptr),
        d3dspv_container_get_subobject(nullptr, 0),
        d3dspv_replay_get_source(nullptr),
        d3dspv_replay_get_compile_info(nullptr),
        d3dspv_replay_get_version(nullptr),
        d3dspv_root_signature_get_info(nullptr),
        d3dspv_layout_get_properties(nullptr),
    };
    EXPECT_THAT(answers, testing::Each(nullptr));
}

} // namespace
} // namespace d3dspv::test
