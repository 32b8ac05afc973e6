#include "vsir/declarations.h"

#include "base/error.h"

namespace d3dspv::vsir {

void check_group_size(const std::array<uint32_t, 3>& size) {
    constexpr uint32_t most = 1024;
    const auto [x, y, z] = size;
    if (x > most || y > most || z > most || x * y * z > most || x * y * z == 0)
        malformed("a thread group of {} by {} by {} is not between 1 and {} threads", x, y, z, most);
}

Type type_of(SystemValue value) {
    switch (value) {
    case SystemValue::position: return f32x4;
    case SystemValue::clip_distance:
    case SystemValue::cull_distance:
    case SystemValue::depth: return f32;
    case SystemValue::is_front_face: return boolean;
    case SystemValue::thread_id:
    case SystemValue::group_id:
    case SystemValue::thread_id_in_group: return u32x3;
    default: return u32;
    }
}

bool is_available(SystemValue value, Stage stage, Direction direction) {
    const bool is_input = direction == Direction::input;
    switch (value) {
    case SystemValue::vertex_id:
    case SystemValue::instance_id:
    case SystemValue::base_vertex:
    case SystemValue::base_instance: return is_input && stage == Stage::vertex;
    case SystemValue::position:
    case SystemValue::clip_distance:
    case SystemValue::cull_distance:
    case SystemValue::layer:
    case SystemValue::viewport: return stage == (is_input ? Stage::pixel : Stage::vertex);
    case SystemValue::primitive_id:
    case SystemValue::is_front_face:
    case SystemValue::sample_index: return is_input && stage == Stage::pixel;
    case SystemValue::coverage: return stage == Stage::pixel;
    case SystemValue::depth:
    case SystemValue::stencil_ref: return !is_input && stage == Stage::pixel;
    case SystemValue::thread_id:
    case SystemValue::group_id:
    case SystemValue::thread_id_in_group:
    case SystemValue::thread_index_in_group: return is_input && stage == Stage::compute;
    case SystemValue::lane_index:
    case SystemValue::lane_count: return is_input;
    }
    return false;
}

} // namespace d3dspv::vsir
