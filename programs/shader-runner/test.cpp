#include "shader-runner/test.h"

#include <algorithm>

namespace d3dspv::runner {

Pipeline pipeline_of(d3dspv_stage stage) {
    switch (stage) {
    case D3DSPV_STAGE_COMPUTE: return Pipeline::compute;
    case D3DSPV_STAGE_AMPLIFICATION:
    case D3DSPV_STAGE_MESH: return Pipeline::mesh;
    default: return stage >= D3DSPV_STAGE_RAY_GENERATION ? Pipeline::rays : Pipeline::vertices;
    }
}

Pipeline Test::pipeline() const {
    return pipeline_of((shaders[0].stage == D3DSPV_STAGE_PIXEL ? shaders.back() : shaders[0]).stage);
}

bool Test::indexes_heaps() const {
    return std::ranges::any_of(tables, [](const auto& table) { return std::ranges::any_of(table, &View::is_in_heap); });
}

} // namespace d3dspv::runner
