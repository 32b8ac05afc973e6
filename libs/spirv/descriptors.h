#pragma once

#include "spirv/assembler.h"
#include "spirv/usage.h"

namespace d3dspv::spirv {

/// The descriptor that an instruction uses.
struct DescriptorRef {
    vsir::BindingId binding;
    /// The id of the index, or 0 if the binding is not an array. For an address binding, it is the address.
    Id index;
    bool is_dynamic;
    bool is_non_uniform;
};

/// Declares the variables of bindings, and emits the code that accesses them.
class Descriptors {
public:
    Descriptors(Assembler& assembler, const vsir::Module& module, const Usage& usage)
        : assembler_(assembler), module_(module), usage_(usage), states_(module.bindings.size()) {}

    /// Returns a pointer into a constant or storage buffer, which is treated as an array of `element`.
    Id element_pointer(const DescriptorRef& ref, vsir::Type element, Id index);
    /// Returns a raw access chain to this byte offset in a structure or, if `structure` is 0, in the buffer.
    Id chained_pointer(const DescriptorRef& ref, vsir::Type moved, uint32_t stride, Id structure, Id offset);
    /// Returns a pointer to the word or row of the push constants or shader record that a load_word names.
    Id word_pointer(uint32_t immediate, vsir::Type type);
    Id element_count(const DescriptorRef& ref, vsir::Type element);

    Id image_pointer(const DescriptorRef& ref);
    /// Loads an image or a sampler. A load is reused within the block that has this label.
    Id load(const DescriptorRef& ref, Id label);
    Id sampled_image(const DescriptorRef& image, const DescriptorRef& sampler, Id label);

    /// Returns the variables that have been declared for a binding.
    std::vector<Id> variables_of(vsir::BindingId id) const;

private:
    /// One variable of a binding. A buffer has a variable for each type of element that it is accessed as.
    struct View {
        vsir::Type element;
        Id variable = 0;
        /// The block, image or sampler type.
        Id type = 0;
        /// The type of a pointer to one element, image or sampler.
        Id pointer_type = 0;
        /// The type of the image inside a combined image sampler.
        Id image_type = 0;
    };

    struct Loaded {
        Id label = 0;
        Id first = 0;
        Id second = 0;
        Id result = 0;
    };

    struct State {
        View main;
        std::vector<View> others;
        Loaded loaded;
        Loaded sampled;
    };

    struct BlockType {
        vsir::Type element;
        uint32_t length;
        spv::Decoration decoration;
        std::optional<spv::Decoration> access;
        Id id;
    };

    const View& buffer_view(vsir::BindingId id, vsir::Type element);
    View declare_buffer(vsir::BindingId id, vsir::Type element);
    Id block_pointer(const DescriptorRef& ref, const View& view);
    View declare_words(vsir::BindingId id);
    Id load_descriptor(const DescriptorRef& ref, Id label);
    const View& image_view(vsir::BindingId id);
    Id block_type(vsir::Type element, uint32_t length, spv::Decoration decoration,
                  std::optional<spv::Decoration> access = {});
    Id declare_variable(spv::StorageClass storage, Id type, const vsir::Binding& binding);
    void decorate_access(Id variable, const vsir::BindingDeclaration& declaration);
    Id mark_indexed(const DescriptorRef& ref, Id result);
    spv::StorageClass storage_buffer_class() const;

    Assembler& assembler_;
    const vsir::Module& module_;
    const Usage& usage_;
    IdVector<vsir::BindingId, State> states_;
    std::vector<BlockType> block_types_;
};

} // namespace d3dspv::spirv
