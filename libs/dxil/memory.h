#pragma once

#include "dxil/scalars.h"

#include <set>

namespace d3dspv::dxil {

/// A place in a VSIR array: `offset` + `index` * `scale` bytes from its start. VSIR has no pointers, so they exist
/// only while reading.
struct Pointer {
    vsir::ArrayId array{};
    TypeId pointee{};
    uint32_t offset = 0;
    vsir::ValueId index = vsir::ValueId::none;
    uint32_t scale = 0;
};

/// Flattens LLVM's globals and allocas to arrays of scalars, and its pointers to indices.
class Memory {
public:
    explicit Memory(Program& program)
        : types_(program.types), values_(program.values), builder_(program.builder), scalars_(program) {}

    static bool is_pointer(const Value& value) {
        using enum Value::Kind;
        return value.kind == pointer || (value.kind >= cast_expression && value.kind <= shared_global);
    }

    Pointer allocate(vsir::Storage storage, TypeId id);
    /// Returns the variable through which an object of this type passes to or from other shaders.
    Pointer shared_with_others(vsir::Storage storage, TypeId id);
    /// If the pointer is to a whole groupshared variable, makes that variable the task payload and returns true. This
    /// saves a copy.
    bool adopt_as_task_payload(const Pointer& pointer);
    /// Copies an object of the type that `to` points to.
    void copy(Pointer to, Pointer from);

    /// Returns the pointer that an instruction's result, a global or a constant expression stands for.
    Pointer pointer_of(Value& value, uint32_t depth = 0);
    /// Replaces a constant getelementptr that has computed indices with its result. The code that this emits must
    /// dominate every use.
    void compute_address(Value& expression) { expression = value_of(evaluate_gep(expression, 0, true)); }
    Value value_of(const Pointer& pointer);

    /// Applies one index of a getelementptr, which is `literal` if that is set and otherwise the u32 `index`. The first
    /// index steps over whole objects.
    void step(Pointer& pointer, bool is_first, std::optional<uint64_t> literal, vsir::ValueId index);
    /// Returns a pointer to an element or a field of the pointee.
    Pointer part(Pointer pointer, uint32_t index) {
        step(pointer, false, index, vsir::ValueId::none);
        return pointer;
    }
    /// element_index() returns the index of the array element that a pointer points to. with_index() returns a pointer
    /// to another element of the same array.
    vsir::ValueId element_index(const Pointer& pointer);
    Pointer with_index(const Pointer& pointer, vsir::ValueId index) const {
        return {pointer.array, pointer.pointee, 0, index, unit_of(pointer).bytes()};
    }
    Pointer cast(Pointer pointer, TypeId pointer_type) const;

    vsir::ValueId load(const Pointer& pointer, vsir::Type type);
    void store(const Pointer& pointer, vsir::ValueId value);
    vsir::ValueId atomic(const Pointer& pointer, vsir::Atomic operation, vsir::ValueId value, vsir::ValueId comparand);
    /// Changes float arrays that have atomic operations into integer arrays, since those operations work on the bits.
    /// Call it after all the code is translated.
    void retype_atomic_floats();

private:
    Pointer declare_global(const Value& global);
    Pointer evaluate_gep(const Value& expression, uint32_t depth, bool may_compute = false);
    void initialise(vsir::ArrayId array, uint64_t offset, const Value& constant);
    void initialise_scalar(vsir::ArrayId id, uint64_t offset, const LlvmType& type, uint64_t bits);
    vsir::Type unit_of(const Pointer& pointer) const { return builder_.module().arrays[pointer.array].element; }
    void check_writable(const Pointer& pointer) const;
    uint32_t units_in(const Pointer& pointer, vsir::Type type) const;

    const TypeTable& types_;
    ValueTable& values_;
    vsir::Builder& builder_;
    Scalars scalars_;
    std::vector<Pointer> pointers_;
    std::vector<vsir::ArrayId> passed_;
    std::set<vsir::ArrayId> atomic_floats_;
    uint64_t initial_count_ = 0;
};

} // namespace d3dspv::dxil
