#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

namespace d3dspv::adapter {

struct Register {
    uint32_t register_class;
    uint32_t space;
    uint32_t number;
};

struct RegisterRange {
    Register first;
    uint32_t count;
};

/// Finds the entries of a caller's list of register ranges that hold a register, without scanning the list.
class RangeIndex {
public:
    /// `range_of(entry)` returns an entry's RegisterRange.
    template <typename Entry>
    RangeIndex(std::span<const Entry> list, auto range_of) {
        rows_.reserve(list.size());
        for (const Entry& entry : list) {
            const RegisterRange range = range_of(entry);
            const uint64_t end = uint64_t{range.first.number} + range.count;
            rows_.push_back({range.first, rows_.size(), end, end});
        }
        std::ranges::sort(rows_, precedes, &Row::first);
        for (size_t i = 1; i < rows_.size(); ++i) {
            if (are_in_one_space(rows_[i - 1].first, rows_[i].first))
                rows_[i].farthest_end = std::max(rows_[i].end, rows_[i - 1].farthest_end);
        }
    }

    /// Returns the first position in the list whose range holds the register, and for which `suits(position)` holds.
    std::optional<size_t> find(Register wanted, auto suits) const {
        std::optional<size_t> found;
        for (auto row = std::ranges::upper_bound(rows_, wanted, precedes, &Row::first); row != rows_.begin();) {
            --row;
            if (!are_in_one_space(row->first, wanted) || row->farthest_end <= wanted.number)
                break;
            if (wanted.number < row->end && (!found || row->position < *found) && suits(row->position))
                found = row->position;
        }
        return found;
    }
    std::optional<size_t> find(Register wanted) const {
        return find(wanted, [](size_t) { return true; });
    }

private:
    struct Row {
        Register first;
        size_t position;
        uint64_t end;
        /// The greatest end among the rows of its space up to this one. Ranges may overlap.
        uint64_t farthest_end;
    };

    static bool precedes(Register one, Register other) {
        return std::tie(one.register_class, one.space, one.number) <
               std::tie(other.register_class, other.space, other.number);
    }

    static bool are_in_one_space(Register one, Register other) {
        return one.register_class == other.register_class && one.space == other.space;
    }

    std::vector<Row> rows_;
};

} // namespace d3dspv::adapter
