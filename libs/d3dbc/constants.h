#pragma once

#include "d3dbc/context.h"
#include "d3dbc/reader.h"

namespace d3dspv::d3dbc {

/// The registers c#, i# and b#: what the shader defines, and for the rest a buffer each.
class Constants {
public:
    explicit Constants(Context& context) : context_(context), builder_(context.builder) {}

    /// Takes def, defi and defb. All must come before the first read.
    void define(const Instruction& definition);
    std::vector<Definition> definitions() const;

    /// These give four components.
    ValueId floats(uint32_t index);
    ValueId indexed_floats(ValueId index);
    ValueId integers(uint32_t index);
    ValueId boolean(uint32_t index);

private:
    /// Their numbers are those of their buffers' registers.
    enum class Bank : uint8_t { floats, integers, bools };

    /// Consecutive definitions. Long runs have a table.
    struct Run {
        uint32_t first;
        uint32_t count;
        std::optional<vsir::ArrayId> table;
    };

    ValueId defined(Bank bank, uint32_t index) const;
    ValueId load(Bank bank, ValueId row, uint32_t row_count);
    void find_runs();
    ValueId with_definitions(const Run& run, ValueId index, ValueId otherwise);

    Context& context_;
    vsir::Builder& builder_;
    /// By Bank, then by register.
    std::array<std::vector<ValueId>, 3> definitions_;
    std::array<std::optional<vsir::ResourceId>, 3> buffers_;
    std::vector<Run> runs_;
};

} // namespace d3dspv::d3dbc
