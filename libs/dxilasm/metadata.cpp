#include "dxilasm/metadata.h"

#include <algorithm>
#include <utility>

namespace d3dspv::dxilasm {
namespace {

using dxil::MetadataCode;

bool is_node(const Record* record) {
    return record && (MetadataCode{record->code} == MetadataCode::node ||
                      MetadataCode{record->code} == MetadataCode::distinct_node);
}

} // namespace

Metadata::Metadata(const Block& module, Symbols& symbols) : symbols_(symbols) {
    std::string name;
    module.for_each_in(dxil::BlockCode::metadata, [&](const Record& record) {
        switch (MetadataCode{record.code}) {
        case MetadataCode::name: name = record.text(); break;
        case MetadataCode::named_node: named_nodes_.emplace_back(std::exchange(name, {}), &record); break;
        case MetadataCode::kind: kinds_[record[0]] = record.text(1); break;
        default: items_.push_back(&record);
        }
    });
}

const Record* Metadata::item(uint64_t reference) const {
    if (reference > items_.size())
        malformed("metadata !{} is not defined", reference - 1);
    return reference == 0 ? nullptr : items_[static_cast<size_t>(reference - 1)];
}

std::span<const uint64_t> Metadata::fields(uint64_t reference) const {
    const Record* record = item(reference);
    return is_node(record) ? std::span(record->operands) : std::span<const uint64_t>();
}

std::string Metadata::reference_text(uint64_t reference) {
    const Record* record = item(reference);
    if (!record)
        return "null";
    switch (MetadataCode{record->code}) {
    case MetadataCode::string: return symbols_.counted(formatted("!\"{}\"", record->text()));
    case MetadataCode::value: {
        // A function is printed without its type, which is too long to repeat.
        const Type& type = *symbols_.value((*record)[1]).type;
        const bool is_function = type.code == dxil::TypeCode::pointer && type.part(0).code == dxil::TypeCode::function;
        return is_function ? symbols_.text((*record)[1]) : symbols_.typed_text((*record)[1]);
    }
    default: return is_node(record) ? formatted("!{}", reference - 1) : "<debug information>";
    }
}

std::string Metadata::attachment_text(uint64_t kind, uint64_t id) {
    return symbols_.counted(formatted("!{} !{}", kinds_[kind], id));
}

void Metadata::print(d3dasm::Listing& listing) {
    const auto node_text = [&](const Record& record, uint64_t to_reference) {
        std::string list;
        for (const uint64_t operand : record.operands)
            add_to_list(list, reference_text(operand + to_reference));
        return formatted("!{{{}}}", list);
    };
    for (const auto& [name, record] : named_nodes_)
        listing.add(formatted("!{} = {}\n", name, node_text(*record, 1)));
    listing.add("\n");
    for (size_t id = 0; id < items_.size(); ++id) {
        if (is_node(items_[id]))
            listing.add(formatted("!{} = {}\n", id, node_text(*items_[id], 0)));
    }
}

std::string Metadata::resource_row(size_t register_class, std::span<const uint64_t> range) {
    enum Field : size_t { id, variable, name, space, first_register, count, shape, field_count };
    constexpr std::array<std::string_view, 4> prefixes = {"t", "u", "b", "s"};
    constexpr auto shapes = std::to_array<std::string_view>(
        {"unknown", "texture1d", "texture2d", "texture2dms", "texture3d", "texturecube", "texture1darray",
         "texture2darray", "texture2dmsarray", "texturecubearray", "buffer", "raw_buffer", "structured_buffer",
         "cbuffer", "sampler", "tbuffer", "acceleration", "feedback2d", "feedback2darray"});
    constexpr size_t first_shapeless_class = 2;
    constexpr size_t cbuffer_shape = 13;
    if (range.size() < field_count)
        malformed("the metadata of a resource is cut off");

    const auto word = [&](Field field) {
        const Record* record = item(range[field]);
        if (!record || MetadataCode{record->code} != MetadataCode::value)
            malformed("the metadata of a resource lacks a number");
        return static_cast<uint32_t>(symbols_.integer((*record)[1]));
    };
    const uint64_t own_shape =
        register_class < first_shapeless_class ? word(shape) : cbuffer_shape + register_class - first_shapeless_class;
    const Record* name_record = item(range[name]);
    return symbols_.counted(formatted("{:<30} {:>17} {:>5} {:>8} {:>10} {:>9}", name_record ? name_record->text() : "",
                                      name_at(shapes, own_shape, "resource shape"), word(id),
                                      formatted("{}{}", prefixes[register_class], word(first_register)), word(space),
                                      word(count) == 0xffffffff ? "unbounded" : formatted("{}", word(count))));
}

void Metadata::print_resources(d3dasm::Listing& listing) {
    const auto resources = std::find_if(named_nodes_.begin(), named_nodes_.end(),
                                        [](const auto& node) { return node.first == "dx.resources"; });
    if (resources == named_nodes_.end())
        return;
    listing.comment();
    listing.comment("Resource Bindings:");
    listing.comment();
    listing.comment("Name                                       Shape    ID Register      Space     Count");
    listing.comment("------------------------------ ----------------- ----- -------- ---------- ---------");
    const std::span<const uint64_t> classes = fields((*resources->second)[0] + 1);
    for (size_t register_class = 0; register_class < std::min<size_t>(classes.size(), 4); ++register_class) {
        for (const uint64_t range : fields(classes[register_class]))
            listing.comment(resource_row(register_class, fields(range)));
    }
    listing.comment();
}

} // namespace d3dspv::dxilasm
