#include "passes/temp_pool.h"

#include "base/error.h"

namespace d3dspv::passes {

using namespace vsir;

TempId TempPool::acquire(Type type) {
    std::vector<TempId>& candidates = free_[type.index()];
    if (candidates.empty()) {
        is_held_.add(true);
        return temps_.add({type});
    }
    const TempId temp = candidates.back();
    candidates.pop_back();
    is_held_[temp] = true;
    return temp;
}

void TempPool::release(TempId temp) {
    if (!is_held_.contains(temp) || !std::exchange(is_held_[temp], false))
        fail(Fault::internal, "TEMP t{} is released but is not held", number(temp));
    free_[temps_[temp].type.index()].push_back(temp);
}

IdVector<TempId, Temp> TempPool::finish() {
    for (const TempId temp : temps_.ids()) {
        if (is_held_[temp])
            fail(Fault::internal, "TEMP t{} is never released", number(temp));
    }
    return std::move(temps_);
}

} // namespace d3dspv::passes
