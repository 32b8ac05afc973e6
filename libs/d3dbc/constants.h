#pragma once

#include "d3dbc/context.h"
#include "d3dbc/reader.h"

namespace d3dspv::d3dbc {

/// Reads the registers c#, i# and b#. A register comes from the shader's own definition if it has one, and otherwise
/// from a constant buffer for its kind.
class Constants {
public:
    explicit Constants(Context& context) : context_(context), builder_(context.builder) {}

    /// Records a def, defi or defb. All definitions must be recorded before the first read.
    void define(const Instruction& definition);
    std::vector<Definition> definitions() const;

    /// The float and integer registers are returned as four components.
    ValueId floats(uint32_t index);
    ValueId indexed_floats(ValueId index);
    ValueId integers(uint32_t index);
    ValueId boolean(uint32_t index);

private:
    /// The kinds of constant. Each value is also the register number of that kind's constant buffer.
    enum class Bank : uint8_t { floats, integers, bools };

    /// A run of consecutive float definitions. A long run is stored in a table.
    struct Run {
        uint32_t first;
        uint32_t count;
        std::optional<vsir::ArrayId> table;
    };

    ValueId defined(Bank bank, uint32_t index) const;
    ValueId load(Bank bank, ValueId row, uint32_t row_count);
    uint32_t indexable_count() const;
    void find_runs();
    ValueId with_definitions(const Run& run, ValueId index, ValueId otherwise);

    Context& context_;
    vsir::Builder& builder_;
    /// The defined values, indexed by Bank and then by register.
    std::array<std::vector<ValueId>, 3> definitions_;
    std::array<std::optional<vsir::ResourceId>, 3> buffers_;
    std::vector<Run> runs_;
};

} // namespace d3dspv::d3dbc
