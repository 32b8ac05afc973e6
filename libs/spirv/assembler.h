#pragma once

#include "base/flat_vector.h"
#include "spirv/features.h"
#include "spirv/section.h"
#include "vsir/matrices.h"

#include <vector>

namespace d3dspv::spirv {

/// Builds the parts of a SPIR-V module other than its code. Each capability, type, constant and variable is declared
/// when it is first requested.
class Assembler {
public:
    explicit Assembler(const Target& target) : target_(target) {}

    const Target& target() const { return target_; }
    Id new_id() { return next_id_++; }

    /// Declares the capability and extension for a feature, or refuses the shader if the target lacks it.
    void require(Feature feature) {
        if (!features_[feature])
            add_feature(feature);
    }
    /// Records a feature that the module needs for correct results, but not in order to be valid.
    void report(Feature feature) { features_.set(feature); }
    /// Returns the id of a memory scope. If Vulkan's memory model is enabled, the Device scope needs a feature.
    Id memory_scope(spv::Scope scope);
    /// A module with cooperative matrices must use Vulkan's memory model. All others use GLSL's.
    bool uses_vulkan_memory_model() const { return features_[D3DSPV_FEATURE_COOPERATIVE_MATRIX]; }
    void add_capability(spv::Capability capability);
    const FeatureSet& features() const { return features_; }

    Id type(vsir::Type type) {
        const Id id = value_types_[type.index()];
        return id ? id : declare_value_type(type);
    }
    /// Returns the type of the components of a matrix, which may have 8 bits.
    Id component_type(vsir::MatrixType matrix);
    bool has_type(vsir::Type type) const { return value_types_[type.index()] != 0; }
    Id pointer_type(spv::StorageClass storage, Id pointee) {
        return shared_type(spv::Op::OpTypePointer, storage, pointee);
    }
    Id array_type(Id element, uint32_t length) { return shared_type(spv::Op::OpTypeArray, element, uint(length)); }

    /// Returns a type that is declared only once. It is shared, so it must not be decorated.
    template <typename... Operands>
    Id shared_type(spv::Op op, Operands... operands) {
        const auto [id, is_new] = intern({static_cast<uint32_t>(op), static_cast<uint32_t>(operands)...});
        if (is_new)
            globals.emit(op, id, operands...);
        return id;
    }

    /// The writer itself asks for these numbers all the time, so they have a table of their own.
    static constexpr uint32_t small_number_count = 64;
    Id uint(uint32_t value) {
        if (value < small_number_count && small_numbers_[value])
            return small_numbers_[value];
        return shared_constant(vsir::u32, value);
    }
    template <typename Enum>
    Id enumerant(Enum value) {
        return uint(static_cast<uint32_t>(value));
    }
    /// Returns a 32-bit scalar constant.
    Id shared_constant(vsir::Type type, uint32_t bits);
    /// Returns a constant vector, using as many of the ids as the type has components.
    Id shared_vector(vsir::Type type, const std::array<Id, 3>& components);
    Id zero(vsir::Type zero_type) { return zero_of(type(zero_type)); }
    Id zero_of(Id type_id);
    /// Returns a 32-bit specialisation constant, which is declared once for each constant id.
    Id specialisation_constant(vsir::Type type, uint32_t bits, uint32_t constant_number);

    Id variable(spv::StorageClass storage, Id pointee, Id initial = 0);

    template <typename... Operands>
    void decorate(Id id, spv::Decoration decoration, Operands... operands) {
        decorations.emit(spv::Op::OpDecorate, id, decoration, operands...);
    }
    template <typename... Operands>
    void add_mode(spv::ExecutionMode mode, Operands... operands) {
        modes_.emit(spv::Op::OpExecutionMode, entry_point, mode, operands...);
    }

    template <typename... Operands>
    void add_mode_with_ids(spv::ExecutionMode mode, Operands... operands) {
        modes_.emit(spv::Op::OpExecutionModeId, entry_point, mode, operands...);
    }

    /// Emits an instruction that has a result into the function, and returns the result's id.
    template <typename... Operands>
    Id compute(spv::Op op, Id result_type, Operands... operands) {
        const Id id = new_id();
        code.emit(op, result_type, id, operands...);
        return id;
    }

    /// Joins the sections into a module. `code` must hold the function's blocks, without the label of the first.
    Section finish(spv::ExecutionModel model, Id first_label, std::string_view entry_name);

    static constexpr Id entry_point = 1;
    static constexpr Id glsl_instructions = 2;
    bool uses_glsl_instructions = false;

    Section sources;
    Section names;
    Section decorations;
    Section globals;
    /// Instructions that run first, and so can be used anywhere in `code`.
    Section prologue;
    Section code;

private:
    /// An opcode and up to seven operands, which is what OpTypeImage needs.
    using Key = std::array<uint32_t, 8>;

    struct Interned {
        Key key;
        Id id;
    };

    void add_feature(Feature feature);
    [[gnu::noinline]] Id declare_value_type(vsir::Type declared);
    Id declare_matrix_type(vsir::MatrixType matrix);
    std::pair<Id, bool> intern(const Key& key);
    uint32_t& slot_for(const Key& key);

    const Target& target_;
    Id next_id_ = glsl_instructions + 1;
    FeatureSet features_;
    std::vector<spv::Capability> capabilities_;
    std::vector<std::string_view> extensions_;
    FlatVector<Id> interface_;
    Section modes_;
    Section locals_;
    uint32_t local_count_ = 0;
    uint32_t global_count_ = 0;

    std::array<Id, vsir::Type::index_count> value_types_{};
    std::array<Id, small_number_count> small_numbers_{};
    FlatVector<Interned> interned_;
    /// An open-addressed hash table. Each slot holds a position in interned_ plus one, or 0 if it is empty.
    std::vector<uint32_t> slots_;
};

} // namespace d3dspv::spirv
