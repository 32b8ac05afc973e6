#include "dxil/handles.h"

namespace d3dspv::dxil {

using namespace vsir;
using Kind = Value::Kind;

Value Handles::value_of(TypeId type, const Handle& handle) {
    handles_.push_back(handle);
    return {.kind = Kind::handle, .type = type, .data = handles_.size() - 1};
}

Handle Handles::handle_of(const Value& value) const {
    if (value.kind != Kind::handle)
        malformed("an operand is not the handle of a resource");
    return handles_[static_cast<size_t>(value.data)];
}

ResourceId Handles::range_at(uint32_t register_class, uint32_t space, uint32_t first_register) {
    if (ranges_by_binding_.empty()) {
        for (const std::vector<ResourceId>& ranges : entry_point_.ranges) {
            for (const ResourceId id : ranges) {
                const Resource& range = module_.resources[id];
                ranges_by_binding_[{number(range.register_class), range.space, range.first_register}] = id;
            }
        }
    }
    const auto range = ranges_by_binding_.find({register_class, space, first_register});
    if (range == ranges_by_binding_.end())
        malformed("no range of class {} starts at register {} of space {}", register_class, first_register, space);
    return range->second;
}

} // namespace d3dspv::dxil
