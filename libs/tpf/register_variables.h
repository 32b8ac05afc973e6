#pragma once

#include "vsir/register_file.h"

namespace d3dspv::tpf {

/// Reads and writes the components of registers. Nearly always they are in the register file, which builds SSA form.
/// The slots of crowded code (see WriteSets::is_crowded) are in TEMPs instead, because a TEMP costs one instruction for
/// each access, however many edges its value crosses.
class RegisterVariables {
public:
    RegisterVariables(vsir::Builder& builder, vsir::RegisterFile& registers)
        : builder_(builder), registers_(registers) {}

    /// Whether every slot is in the register file.
    bool is_empty() const { return variables_.empty(); }
    vsir::Component get(vsir::Slot slot) {
        if (!variables_.empty()) [[unlikely]]
            return load(slot);
        return registers_[slot];
    }
    void set(vsir::Slot slot, vsir::Component component) {
        if (!variables_.empty()) [[unlikely]]
            store(slot, component);
        else
            registers_[slot] = component;
    }
    /// Makes the slot unwritten again.
    void clear(vsir::Slot slot);

    /// Keeps these slots in TEMPs from now on. The builder's block must dominate the rest of the code.
    void adopt(std::span<const vsir::Slot> slots);

private:
    struct Variable {
        vsir::TempId temp = vsir::TempId::none;
        /// The TEMP is known to hold `content` in this block, which saves loads.
        vsir::BlockId known_in = vsir::BlockId::none;
        vsir::Component content;
    };

    bool has_temp(vsir::Slot slot) const {
        return slot < variables_.size() && variables_[slot].temp != vsir::TempId::none;
    }
    vsir::Component load(vsir::Slot slot);
    void store(vsir::Slot slot, vsir::Component component);

    vsir::Builder& builder_;
    vsir::RegisterFile& registers_;
    FlatVector<Variable> variables_;
};

} // namespace d3dspv::tpf
