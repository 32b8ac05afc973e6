#include "options.h"

#include "system.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace d3dspv::compiler {
namespace {

void check_layout(const Options& options) {
    const d3dspv_layout_info& layout = options.layout;
    const bool is_given = layout.flags || layout.first_set || layout.first_root_binding ||
                          layout.max_push_constant_size || layout.resource_heap_size || layout.sampler_heap_size;
    if (is_given && !options.root_signature && !options.uses_embedded_root_signature &&
        options.format->name != std::string_view("reflection"))
        throw std::invalid_argument("The options of a layout need --root-signature or --embedded-root-signature");
}

} // namespace

void check_combination(const Options& options) {
    if (options.inputs.empty())
        throw std::invalid_argument("Give a FILE to translate, as in: d3dspv-compiler shader.cso -o shader.spv");
    if (options.saved_replay && options.has_many_inputs)
        throw std::invalid_argument("--save-replay takes one input");
    if (options.saved_replay && (options.saved_replay->empty() || options.saved_replay == standard_stream))
        throw std::invalid_argument("--save-replay needs the name of a file");
    if (options.strides.size() > std::size(d3dspv_stream_output_info{}.strides))
        throw std::invalid_argument("--strides takes at most four values");
    check_layout(options);
    const d3dspv_output_type output_type = options.format->output_type;
    const bool prints_accounts = options.uses_standard_output() && options.format->name == std::string_view("info");
    if (options.has_many_inputs && !options.output_folder && !options.only_checks && !prints_accounts)
        throw std::invalid_argument("A folder or several inputs need --output-dir DIR; -o is only for one input");
    if (options.output.empty() || (options.output_folder && options.output_folder->empty()))
        throw std::invalid_argument("The name of the output is empty");
    if (options.output_folder && std::count(options.inputs.begin(), options.inputs.end(), standard_stream))
        throw std::invalid_argument("Standard input has no name for --output-dir to use; give -o");
    if (options.format->is_binary && options.uses_standard_output() && is_terminal(stdout))
        throw std::invalid_argument("Binary output would go to a terminal; give -o FILE, or a text form with -b");
    if (options.stop_after && output_type != D3DSPV_OUTPUT_VSIR && output_type != D3DSPV_OUTPUT_CFG_DOT)
        throw std::invalid_argument("--stop-after needs -b vsir or -b cfg-dot");
    if (options.validate && output_type != D3DSPV_OUTPUT_SPIRV)
        throw std::invalid_argument(
            fmt::format("--validate checks SPIR-V, and -b {} makes none", options.format->name));
}

} // namespace d3dspv::compiler
