#include "caller.h"

#include "support/files.h"
#include "support/spirv.h"
#include "support/stop.h"
#include "support/translate.h"

#include <gtest/gtest.h>

namespace d3dspv::test {
namespace {

bool is_untyped(const dxil_spv_d3d_binding& question) {
    return question.kind == DXIL_SPV_RESOURCE_KIND_RAW_BUFFER ||
           question.kind == DXIL_SPV_RESOURCE_KIND_STRUCTURED_BUFFER;
}

dxil_spv_vulkan_binding place_of_view(const dxil_spv_d3d_binding& question) {
    if (question.kind == DXIL_SPV_RESOURCE_KIND_RT_ACCELERATION_STRUCTURE)
        return in_heap(question, address_binding, DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_SSBO);
    if (is_untyped(question))
        return in_heap(question, storage_binding, DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_SSBO);
    return in_heap(question, question.kind == DXIL_SPV_RESOURCE_KIND_TYPED_BUFFER ? texel_binding : image_binding);
}

template <typename Question, typename Answer>
void set_remapper(dxil_spv_converter converter, auto setter, Remapper<Question, Answer>& remapper) {
    const auto call = [](void* userdata, const Question* question, Answer* answer) -> dxil_spv_bool {
        return (*static_cast<Remapper<Question, Answer>*>(userdata))(*question, *answer);
    };
    setter(converter, remapper ? +call : nullptr, &remapper);
}

} // namespace

std::string dxil(const std::string& name) {
    return read_file(source_path("tests/dxil-spirv-compat/" + name + ".dxil"));
}

std::string assemble(const std::string& text) {
    return translate({text, D3DSPV_SOURCE_TYPE_D3D_ASM}, {.output_type = D3DSPV_OUTPUT_DXBC_TPF}).text();
}

std::string ray_library() {
    return read_file(source_path("tests/api/shaders/rays.dxil"));
}

Log::Log() {
    dxil_spv_set_thread_log_callback(
        [](void* userdata, dxil_spv_log_level level, const char* text) {
            Log& log = *static_cast<Log*>(userdata);
            (level == DXIL_SPV_LOG_LEVEL_ERROR ? log.errors : log.warnings) += text;
        },
        this);
}

Log::~Log() {
    dxil_spv_set_thread_log_callback(nullptr, nullptr);
}

Blob parse(const std::string& bytes) {
    dxil_spv_parsed_blob blob = nullptr;
    if (dxil_spv_parse_dxil_blob(bytes.data(), bytes.size(), &blob) != DXIL_SPV_SUCCESS)
        fail_test("the shader was not parsed");
    return {blob, dxil_spv_parsed_blob_free};
}

dxil_spv_vulkan_binding in_heap(const dxil_spv_d3d_binding& question, HeapBinding binding,
                                dxil_spv_vulkan_descriptor_type type) {
    const bool is_whole_heap = question.register_space == UINT32_MAX;
    dxil_spv_vulkan_binding place{.binding = binding, .descriptor_type = type};
    place.bindless = {is_whole_heap ? 0 : question.register_index, DXIL_SPV_TRUE};
    const unsigned table = binding == sampler_binding ? sampler_table_word : view_table_word;
    place.root_constant_index = is_whole_heap ? UINT32_MAX : table;
    return place;
}

dxil_spv_vulkan_binding at_root_address(unsigned index) {
    dxil_spv_vulkan_binding place{.descriptor_type = DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_BUFFER_DEVICE_ADDRESS};
    place.root_constant_index = index;
    return place;
}

Conversion::Conversion(Blob blob) : blob_(std::move(blob)) {
    if (dxil_spv_create_converter(blob_.get(), &converter_) != DXIL_SPV_SUCCESS)
        fail_test("no converter was made");
    dxil_spv_converter_set_root_descriptor_count(converter_, 1);
    dxil_spv_converter_set_root_constant_word_count(converter_, root_word_count);
    with<dxil_spv_option_physical_storage_buffer>(DXIL_SPV_OPTION_PHYSICAL_STORAGE_BUFFER, DXIL_SPV_TRUE);
    srv = [](const dxil_spv_d3d_binding& question, dxil_spv_srv_vulkan_binding& answer) {
        answer = {place_of_view(question), {.binding = offset_binding}};
        return true;
    };
    uav = [](const dxil_spv_uav_d3d_binding& question, dxil_spv_uav_vulkan_binding& answer) {
        const dxil_spv_d3d_binding& view = question.d3d_binding;
        answer = {view.register_index == 0 && is_untyped(view) ? at_root_address(0) : place_of_view(view),
                  in_heap(view, address_binding),
                  {.binding = offset_binding}};
        return true;
    };
    cbv = [](const dxil_spv_d3d_binding& /*question*/, dxil_spv_cbv_vulkan_binding& answer) {
        answer.push_constant = DXIL_SPV_TRUE;
        answer.vulkan.push_constant = {first_constant_word};
        return true;
    };
    sampler = [](const dxil_spv_d3d_binding& question, dxil_spv_vulkan_binding& answer) {
        answer = in_heap(question, sampler_binding);
        return true;
    };
}

Conversion& Conversion::add(const dxil_spv_option_base& option) {
    if (dxil_spv_converter_add_option(converter_, &option) != DXIL_SPV_SUCCESS)
        fail_test("the option " + std::to_string(option.type) + " was refused");
    return *this;
}

std::vector<uint32_t> Conversion::words() const {
    dxil_spv_compiled_spirv compiled{};
    EXPECT_EQ(dxil_spv_converter_get_compiled_spirv(converter_, &compiled), DXIL_SPV_SUCCESS);
    const auto* first = static_cast<const uint32_t*>(compiled.data);
    return {first, first + compiled.size / 4};
}

dxil_spv_result Conversion::run() {
    set_remapper(converter_, dxil_spv_converter_set_srv_remapper, srv);
    set_remapper(converter_, dxil_spv_converter_set_uav_remapper, uav);
    set_remapper(converter_, dxil_spv_converter_set_cbv_remapper, cbv);
    set_remapper(converter_, dxil_spv_converter_set_sampler_remapper, sampler);
    set_remapper(converter_, dxil_spv_converter_set_vertex_input_remapper, vertex_input);
    set_remapper(converter_, dxil_spv_converter_set_stream_output_remapper, stream_output);
    set_remapper(converter_, dxil_spv_converter_set_stage_input_remapper, stage_input);
    set_remapper(converter_, dxil_spv_converter_set_stage_output_remapper, stage_output);
    const dxil_spv_result result = dxil_spv_converter_run(converter_);
    if (result != DXIL_SPV_SUCCESS)
        return result;
    if (const std::string error = validation_error(words()); !error.empty())
        fail_test("the module is invalid: " + error);
    return result;
}

std::string Conversion::code() {
    if (run() != DXIL_SPV_SUCCESS)
        fail_test("the shader was not converted");
    const std::vector<uint32_t> module = words();
    return {reinterpret_cast<const char*>(module.data()), 4 * module.size()};
}

std::string Conversion::listing() {
    code();
    return disassemble(words());
}

std::string Conversion::refusal(dxil_spv_result expected) {
    const Log log;
    EXPECT_EQ(run(), expected) << log.errors;
    dxil_spv_compiled_spirv compiled{};
    EXPECT_NE(dxil_spv_converter_get_compiled_spirv(converter_, &compiled), DXIL_SPV_SUCCESS);
    return log.errors;
}

} // namespace d3dspv::test
