#include "container/subobjects.h"

#include "base/limits.h"

namespace d3dspv::container {
namespace {

constexpr Limit subobject_limit{"the number of subobjects", 1U << 20};
constexpr Limit export_limit{"the number of exports in associations", 1U << 20};

/// The part RDAT is itself divided into sections.
enum class Section : uint32_t { strings = 1, indices = 2, bytes = 5, subobjects = 6 };

Bytes find_section(Bytes data, Section wanted) {
    constexpr uint32_t first_version = 0x10;
    const ByteReader reader(data, "the runtime data");
    if (reader.word(0) < first_version)
        unsupported("runtime data from before DXIL 1.3");
    for (uint64_t i = 0; i < reader.word(4); ++i) {
        const uint64_t offset = reader.word(8 + 4 * i);
        if (Section{reader.word(offset)} == wanted)
            return reader.slice(offset + 8, reader.word(offset + 4));
    }
    return {};
}

class SubobjectReader {
public:
    explicit SubobjectReader(Bytes data)
        : strings_(find_section(data, Section::strings)),
          indices_(find_section(data, Section::indices), "the table of indices"),
          bytes_(find_section(data, Section::bytes), "the table of bytes") {
        // If the table ends in a zero byte, every string in it is terminated, so none has to be checked.
        if (!strings_.empty() && strings_.back() != 0)
            malformed("the table of strings is cut off");
    }

    Subobjects read(const ByteReader& table) {
        const uint32_t count = table.word(0);
        const uint32_t stride = table.word(4);
        subobject_limit.check(count);
        for (uint64_t i = 0; i < count; ++i)
            read_record({table.slice(8 + i * stride, stride), "a subobject"});
        return std::move(result_);
    }

private:
    const char* string(uint32_t offset) const {
        if (offset >= strings_.size())
            malformed("a subobject's name lies outside the table of strings");
        return as_text(strings_).data() + offset;
    }

    void read_record(const ByteReader& record) {
        const uint32_t kind = record.word(0);
        const auto field = [&](uint32_t index) { return record.word(8 + 4 * index); };
        d3dspv_subobject subobject{};
        switch (kind) {
        case D3DSPV_SUBOBJECT_STATE_CONFIG: subobject.flags = field(0); break;
        case D3DSPV_SUBOBJECT_GLOBAL_ROOT_SIGNATURE:
        case D3DSPV_SUBOBJECT_LOCAL_ROOT_SIGNATURE:
            subobject.root_signature = bytes_.slice(field(0), field(1)).data();
            subobject.root_signature_size = field(1);
            break;
        case D3DSPV_SUBOBJECT_ASSOCIATION:
            subobject.subobject = string(field(0));
            read_exports(field(1), subobject);
            break;
        case D3DSPV_SUBOBJECT_SHADER_CONFIG:
            subobject.max_payload_size = field(0);
            subobject.max_attribute_size = field(1);
            break;
        case D3DSPV_SUBOBJECT_PIPELINE_CONFIG_1: subobject.flags = field(1); [[fallthrough]];
        case D3DSPV_SUBOBJECT_PIPELINE_CONFIG: subobject.max_recursion_depth = field(0); break;
        case D3DSPV_SUBOBJECT_HIT_GROUP:
            subobject.hit_group_type = field(0);
            subobject.any_hit = string(field(1));
            subobject.closest_hit = string(field(2));
            subobject.intersection = string(field(3));
            break;
        default: return;
        }
        subobject.kind = static_cast<d3dspv_subobject_kind>(kind);
        subobject.name = string(record.word(4));
        result_.list.push_back(subobject);
    }

    /// A row of the index table is a count, followed by that many string offsets.
    void read_exports(uint64_t row, d3dspv_subobject& association) {
        constexpr uint32_t no_row = 0xffffffff;
        association.export_count = row == no_row ? 0 : indices_.word(4 * row);
        export_limit.check(export_count_ += association.export_count);
        if (association.export_count != 0)
            indices_.slice(4 * (row + 1), uint64_t{4} * association.export_count);
        auto names = std::make_unique<const char*[]>(association.export_count);
        for (uint32_t i = 0; i < association.export_count; ++i)
            names[i] = string(indices_.word(4 * (row + 1 + i)));
        association.exports = result_.exports.emplace_back(std::move(names)).get();
    }

    Bytes strings_;
    ByteReader indices_;
    ByteReader bytes_;
    Subobjects result_;
    uint64_t export_count_ = 0;
};

} // namespace

Subobjects read_subobjects(const Container& container) {
    const Part* part = container.find({"RDAT"});
    const Bytes table = part ? find_section(part->data, Section::subobjects) : Bytes();
    return table.empty() ? Subobjects() : SubobjectReader(part->data).read({table, "the table of subobjects"});
}

} // namespace d3dspv::container
