#pragma once

#include "dxil-spirv-compat/translate.h"

struct dxil_spv_converter_s {
    dxil_spv_parsed_blob_s& blob;
    d3dspv::dxil_spirv::Settings settings;
    /// The size of the shader record so far, in bytes.
    uint32_t record_size = 0;
    /// The offset in the record of a table that has been begun and not ended.
    std::optional<uint32_t> open_table;
    /// The first failure of a function that cannot return one. Running the converter returns it.
    dxil_spv_result setup_result = DXIL_SPV_SUCCESS;
    std::optional<d3dspv::dxil_spirv::Translation> translation;
};
