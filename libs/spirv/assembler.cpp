#include "spirv/assembler.h"

#include "base/ids.h"
#include "base/limits.h"

#include <algorithm>

namespace d3dspv::spirv {
namespace {

using spv::Op;

constexpr Limit id_bound{"the number of SPIR-V ids", 4194303};
constexpr Limit local_variables{"the number of SPIR-V variables in a function", 524287};
constexpr Limit global_variables{"the number of global SPIR-V variables", 65535};

/// The newest SPIR-V version that each version of Vulkan accepts.
constexpr std::array<uint32_t, 5> spirv_versions = {0x10000, 0x10300, 0x10500, 0x10600, 0x10600};

template <typename Item>
void add_once(std::vector<Item>& items, Item item) {
    if (std::find(items.begin(), items.end(), item) == items.end())
        items.push_back(item);
}

} // namespace

void Assembler::add_feature(Feature feature) {
    const FeatureInfo& row = info(feature);
    if (const Vulkan earliest = row.extension ? row.earliest : row.core; target_.version < earliest)
        fail(Fault::missing_feature, "the shader needs {}, which requires Vulkan 1.{}", row.name, number(earliest));
    if (!target_.allows(feature))
        fail(Fault::missing_feature, "the shader needs {}, which the target does not list", row.name);
    if (target_.version < row.core)
        add_once(extensions_, std::string_view(row.extension));
    if (row.capability)
        add_capability(*row.capability);
    features_.set(feature);
}

Id Assembler::memory_scope(spv::Scope scope) {
    // In Vulkan's model this scope means what Device means in GLSL's, and needs no feature.
    if (scope == spv::Scope::Device && uses_vulkan_memory_model())
        return enumerant(spv::Scope::QueueFamily);
    if (scope == spv::Scope::Device && target_.lists(D3DSPV_FEATURE_MEMORY_MODEL)) {
        require(D3DSPV_FEATURE_MEMORY_MODEL);
        require(D3DSPV_FEATURE_MEMORY_MODEL_DEVICE_SCOPE);
    }
    return enumerant(scope);
}

void Assembler::add_capability(spv::Capability capability) {
    add_once(capabilities_, capability);
}

Id Assembler::component_type(vsir::MatrixType matrix) {
    if (matrix.component_bytes() > 1)
        return type(matrix.element());
    if (!matrix.is_float8()) {
        require(D3DSPV_FEATURE_INT8);
        return shared_type(Op::OpTypeInt, 8, 0);
    }
    require(D3DSPV_FEATURE_FLOAT8);
    require(D3DSPV_FEATURE_FLOAT8_COOPERATIVE_MATRIX);
    return shared_type(Op::OpTypeFloat, 8,
                       matrix.component == vsir::MatrixComponent::e4m3 ? encoding_e4m3 : encoding_e5m2);
}

Id Assembler::declare_matrix_type(vsir::MatrixType matrix) {
    const Id component = component_type(matrix);
    const Id scope = enumerant(spv::Scope::Subgroup);
    const Id side = uint(vsir::matrix_side);
    const Id use = enumerant(matrix.use);
    return shared_type(matrix_op::type, component, scope, side, side, use);
}

Id Assembler::declare_value_type(vsir::Type declared) {
    if (declared.is_matrix())
        return value_types_[declared.index()] = declare_matrix_type(matrix_type_of(declared));
    const Id element = declared.count() > 1 ? type(declared.element()) : 0;
    const Id id = value_types_[declared.index()] = new_id();
    if (element)
        globals.emit(Op::OpTypeVector, id, element, declared.count());
    else if (declared.is_none())
        globals.emit(Op::OpTypeVoid, id);
    else if (declared.is_bool())
        globals.emit(Op::OpTypeBool, id);
    else if (declared.is_float())
        globals.emit(Op::OpTypeFloat, id, declared.bits());
    else
        globals.emit(Op::OpTypeInt, id, declared.bits(), declared.is_signed());

    if (declared.bits() == 16)
        require(declared.is_float() ? D3DSPV_FEATURE_FLOAT16 : D3DSPV_FEATURE_INT16);
    else if (declared.bits() == 64)
        require(declared.is_float() ? D3DSPV_FEATURE_FLOAT64 : D3DSPV_FEATURE_INT64);
    return id;
}

uint32_t& Assembler::slot_for(const Key& key) {
    uint32_t hash = 0;
    for (const uint32_t word : key)
        hash = hash * 31 + word;
    for (uint32_t position = hash * 0x9e3779b1 >> 8;; ++position) {
        uint32_t& slot = slots_[position & (slots_.size() - 1)];
        if (slot == 0 || interned_[slot - 1].key == key)
            return slot;
    }
}

std::pair<Id, bool> Assembler::intern(const Key& key) {
    if (interned_.size() >= slots_.size() / 2) {
        slots_.assign(std::max<size_t>(64, slots_.size() * 4), 0);
        interned_.reserve(slots_.size() / 2);
        for (uint32_t i = 0; i < interned_.size(); ++i)
            slot_for(interned_[i].key) = i + 1;
    }
    uint32_t& slot = slot_for(key);
    const bool is_new = slot == 0;
    if (is_new) {
        interned_.push_back({key, new_id()});
        slot = size32(interned_);
    }
    return {interned_[slot - 1].id, is_new};
}

Id Assembler::shared_constant(vsir::Type constant_type, uint32_t bits) {
    const Id type_id = type(constant_type);
    const auto [id, is_new] = intern({number(Op::OpConstant), type_id, bits});
    if (is_new)
        globals.emit(Op::OpConstant, type_id, id, bits);
    if (constant_type == vsir::u32 && bits < small_number_count)
        small_numbers_[bits] = id;
    return id;
}

Id Assembler::shared_vector(vsir::Type vector_type, const std::array<Id, 3>& components) {
    const auto [x, y, z] = components;
    if (vector_type.count() == 1)
        return x;
    const Id type_id = type(vector_type);
    const auto [id, is_new] = intern({number(Op::OpConstantComposite), type_id, x, y, z});
    const std::array words = {type_id, id, x, y, z};
    if (is_new)
        globals.emit_list(Op::OpConstantComposite, std::span(words).first(2 + vector_type.count()));
    return id;
}

Id Assembler::specialisation_constant(vsir::Type constant_type, uint32_t bits, uint32_t constant_number) {
    const Id type_id = type(constant_type);
    const auto [id, is_new] = intern({number(Op::OpSpecConstant), type_id, constant_number});
    if (is_new) {
        globals.emit(Op::OpSpecConstant, type_id, id, bits);
        decorate(id, spv::Decoration::SpecId, constant_number);
    }
    return id;
}

Id Assembler::zero_of(Id type_id) {
    const auto [id, is_new] = intern({number(Op::OpConstantNull), type_id});
    if (is_new)
        globals.emit(Op::OpConstantNull, type_id, id);
    return id;
}

Id Assembler::variable(spv::StorageClass storage, Id pointee, Id initial) {
    const Id pointer = pointer_type(storage, pointee);
    const Id id = new_id();
    const bool is_local = storage == spv::StorageClass::Function;
    Section& section = is_local ? locals_ : globals;
    if (initial)
        section.emit(Op::OpVariable, pointer, id, storage, initial);
    else
        section.emit(Op::OpVariable, pointer, id, storage);

    if (is_local)
        local_variables.check(++local_count_);
    else
        global_variables.check(++global_count_);
    // From SPIR-V 1.4, the entry point lists every global variable.
    const bool is_varying = storage == spv::StorageClass::Input || storage == spv::StorageClass::Output;
    if (is_varying || (!is_local && target_.version >= Vulkan::v1_2))
        interface_.push_back(id);
    return id;
}

Section Assembler::finish(spv::ExecutionModel model, Id first_label, std::string_view entry_name) {
    const Id void_type = type(vsir::no_type);
    const Id function_type = shared_type(Op::OpTypeFunction, void_type);
    id_bound.check(next_id_);

    constexpr size_t fixed_words = 40;
    constexpr size_t words_per_extension = 16;
    Section head;
    head.reserve(fixed_words + 2 * capabilities_.size() + words_per_extension * extensions_.size() + interface_.size() +
                 modes_.size() + sources.size() + names.size() + decorations.size() + globals.size() + locals_.size() +
                 prologue.size());
    const std::array<uint32_t, 5> header = {spv::MagicNumber, spirv_versions[number(target_.version)], 0, next_id_, 0};
    std::copy(header.begin(), header.end(), head.extend(header.size()));

    head.emit(Op::OpCapability, spv::Capability::Shader);
    for (const spv::Capability capability : capabilities_)
        head.emit(Op::OpCapability, capability);
    for (const std::string_view extension : extensions_)
        head.emit_text(Op::OpExtension, {}, extension);
    if (uses_glsl_instructions)
        head.emit_text(Op::OpExtInstImport, std::array{glsl_instructions}, "GLSL.std.450");
    const bool has_addresses = features_[D3DSPV_FEATURE_BUFFER_DEVICE_ADDRESS];
    head.emit(Op::OpMemoryModel,
              has_addresses ? spv::AddressingModel::PhysicalStorageBuffer64 : spv::AddressingModel::Logical,
              uses_vulkan_memory_model() ? spv::MemoryModel::Vulkan : spv::MemoryModel::GLSL450);
    head.emit_text(Op::OpEntryPoint, std::array{number(model), entry_point}, entry_name, interface_);
    head.append(modes_);
    head.append(sources);
    head.append(names);
    head.append(decorations);
    head.append(globals);
    head.emit(Op::OpFunction, void_type, entry_point, spv::FunctionControlMask::MaskNone, function_type);
    head.emit(Op::OpLabel, first_label);
    head.append(locals_);
    head.append(prologue);
    code.emit(Op::OpFunctionEnd);
    code.prepend(head);
    return std::move(code);
}

} // namespace d3dspv::spirv
