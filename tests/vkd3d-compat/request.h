// Calls the adapter as its programs do.
#pragma once

#include "vkd3d-compat/abi.h"

#include <string>
#include <vector>

namespace d3dspv::test {

/// Of any model from 1 to 5.
std::string assemble(const std::string& text);

struct Answer {
    vkd3d::Result result;
    std::string code, messages;
};

struct Request {
    /// The source type is found from the bytes.
    explicit Request(std::string bytes);

    /// The structure must outlive the request.
    template <typename Structure>
    Request& with(Structure& structure) {
        structure.link.next = next;
        next = &structure;
        return *this;
    }
    Request& with(vkd3d::OptionName name, uint32_t value);

    vkd3d::CompileInfo info() const;
    Answer compile() const;
    /// As text. Ends the test unless there is a module, and it is valid for Vulkan 1.1.
    std::string spirv() const;
    /// Ends the test if it fails.
    void scan() const;

    std::string source;
    vkd3d::SourceType source_type;
    vkd3d::TargetType target_type = vkd3d::TargetType::spirv_binary;
    vkd3d::LogLevel log_level = vkd3d::LogLevel::info;
    std::vector<vkd3d::CompileOption> options;
    const void* next = nullptr;
};

/// Copies and frees it.
std::string take(vkd3d::Code code);

/// The values that a module's text gives to a decoration, in order.
std::vector<uint32_t> decorations(const std::string& spirv, const std::string& name);

} // namespace d3dspv::test
