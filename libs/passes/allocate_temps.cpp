// This is a linear-scan allocator. In a structured layout only back edges go backward, so a TEMP's live range is one
// interval: from its first access to its last, widened to include each loop that carries its value.
#include "passes/passes.h"
#include "passes/temp_pool.h"

#include <algorithm>

namespace d3dspv::passes {
namespace {

using namespace vsir;

bool accesses_temp(const Instruction& instruction) {
    return instruction.op == Op::load_temp || instruction.op == Op::store_temp;
}

class TempAllocator {
public:
    explicit TempAllocator(Module& module) : module_(module), lives_(module.temps.size()) {}

    /// Returns whether it removed any access.
    bool run() {
        find_accesses();
        for (const TempId temp : lives_.ids())
            widen(lives_[temp], module_.temps[temp].is_per_iteration);
        assign();
        return rewrite();
    }

private:
    enum class LoopId : uint32_t { none = 0xffffffff };

    /// Time advances by one at each access, and at the start and the end of each loop.
    struct Loop {
        LoopId parent;
        uint32_t start;
        uint32_t end;
    };

    struct Life {
        uint32_t start = 0;
        uint32_t end = 0;
        /// The innermost loops around the first and the last access.
        LoopId first_loop = LoopId::none;
        LoopId last_loop = LoopId::none;
        bool is_read = false;
        TempId assigned = TempId::none;
        TempId next_starting = TempId::none;
        TempId next_ending = TempId::none;
    };

    /// The heads of the lists of the TEMPs whose live ranges start and end at one time.
    struct Moment {
        TempId first_starting = TempId::none;
        TempId first_ending = TempId::none;
    };

    struct Access {
        BlockId block;
        /// The instruction before the access, which removing it needs.
        ValueId previous;
        ValueId value;
    };

    void find_accesses() {
        std::vector<BlockId> continue_targets;
        LoopId loop = LoopId::none;
        for (const BlockId block : module_.layout) {
            if (module_.blocks[block].is_loop_header()) {
                loop = loops_.add({loop, ++time_, 0});
                continue_targets.push_back(module_.blocks[block].continue_target);
            }
            ValueId previous = ValueId::none;
            for (const ValueId value : module_.instructions(block)) {
                if (accesses_temp(module_.values[value])) {
                    accesses_.push_back({block, previous, value});
                    record_access(module_.values[value], loop);
                }
                previous = value;
            }
            if (!continue_targets.empty() && continue_targets.back() == block) {
                loops_[loop].end = ++time_;
                loop = loops_[loop].parent;
                continue_targets.pop_back();
            }
        }
    }

    void record_access(const Instruction& access, LoopId loop) {
        Life& life = lives_[TempId{access.immediate}];
        life.end = ++time_;
        life.last_loop = loop;
        life.is_read = life.is_read || access.op == Op::load_temp;
        if (life.start == 0) {
            life.start = time_;
            life.first_loop = loop;
        }
    }

    void widen(Life& life, bool is_per_iteration) const {
        const uint32_t first = life.start;
        const uint32_t last = life.end;
        for (LoopId loop : {life.first_loop, life.last_loop}) {
            for (; loop != LoopId::none; loop = loops_[loop].parent) {
                if (is_per_iteration && loops_[loop].start < first && last < loops_[loop].end)
                    break;
                life.start = std::min(life.start, loops_[loop].start);
                life.end = std::max(life.end, loops_[loop].end);
            }
        }
    }

    void assign() {
        std::vector<Moment> moments(time_ + 1);
        for (uint32_t i = lives_.size(); i-- > 0;) {
            if (Life& life = lives_[TempId{i}]; life.is_read) {
                life.next_starting = std::exchange(moments[life.start].first_starting, TempId{i});
                life.next_ending = std::exchange(moments[life.end].first_ending, TempId{i});
            }
        }
        TempPool pool;
        for (const Moment& moment : moments) {
            for (TempId temp = moment.first_starting; temp != TempId::none; temp = lives_[temp].next_starting)
                lives_[temp].assigned = pool.acquire(module_.temps[temp].type);
            for (TempId temp = moment.first_ending; temp != TempId::none; temp = lives_[temp].next_ending)
                pool.release(lives_[temp].assigned);
        }
        module_.temps = pool.finish();
        contents_.resize(module_.temps.size());
    }

    bool rewrite() {
        std::optional<Access> last_removed;
        for (Access access : accesses_) {
            if (rename(access.block, access.value))
                continue;
            if (last_removed && last_removed->value == access.previous)
                access.previous = last_removed->previous;
            module_.remove(access.block, access.previous, access.value);
            last_removed = access;
        }
        return last_removed.has_value();
    }

    /// Returns whether the access is needed. A store is not needed if nothing reads it, or if the TEMP holds that
    /// value.
    bool rename(BlockId block, ValueId value) {
        Instruction& access = module_.values[value];
        const TempId temp = lives_[TempId{access.immediate}].assigned;
        if (temp == TempId::none)
            return false;
        access.immediate = number(temp);
        const Content content{block, access.op == Op::load_temp ? value : module_.operand(value, 0)};
        return std::exchange(contents_[temp], content) != content;
    }

    using Content = std::pair<BlockId, ValueId>;

    Module& module_;
    uint32_t time_ = 0;
    FlatVector<Access> accesses_;
    IdVector<LoopId, Loop> loops_;
    IdVector<TempId, Life> lives_;
    /// The value that each new TEMP is known to hold, and the block in which that is known.
    IdVector<TempId, Content> contents_;
};

} // namespace

void allocate_temps(Module& module) {
    if (module.temps.size() == 0)
        return;
    // Removing a store may have left its operand unused.
    if (TempAllocator(module).run())
        remove_dead_code(module);
}

} // namespace d3dspv::passes
