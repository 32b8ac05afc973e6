// Reads and writes serialised root signatures, which consist of words and of byte offsets from their start.
#include "base/ids.h"
#include "container/root_signature.h"

#include <array>

namespace d3dspv::container {
namespace {

constexpr uint32_t header_words = 6;
constexpr uint32_t parameter_words = 3;

constexpr uint32_t range_words(d3dspv_root_signature_version version) {
    return version == D3DSPV_ROOT_SIGNATURE_1_0 ? 5 : 6;
}

/// A sampler is stored as a d3dspv_static_sampler, whose last field exists only from version 1.2.
constexpr uint32_t sampler_words(d3dspv_root_signature_version version) {
    static_assert(sizeof(d3dspv_static_sampler) == 14 * 4);
    return version == D3DSPV_ROOT_SIGNATURE_1_2 ? 14 : 13;
}

class Reader {
public:
    explicit Reader(Bytes data) : bytes_(data, "the root signature"), version_(read_version()) {}

    RootSignature read() {
        RootSignature signature(version_, bytes_.word(20));
        const uint32_t parameter_count = bytes_.word(4);
        const uint32_t parameters = start_of_list(8, parameter_count, parameter_words);
        root_parameter_limit.check(parameter_count);
        for (uint32_t i = 0; i < parameter_count; ++i)
            read_parameter(parameters + 4 * parameter_words * i, signature);

        const uint32_t sampler_count = bytes_.word(12);
        const uint32_t samplers = start_of_list(16, sampler_count, sampler_words(version_));
        static_sampler_limit.check(sampler_count);
        for (uint32_t i = 0; i < sampler_count; ++i)
            signature.add(read_sampler(samplers + 4 * sampler_words(version_) * i));
        return signature;
    }

private:
    d3dspv_root_signature_version read_version() const {
        const uint32_t version = bytes_.word(0);
        if (version == 0)
            malformed("the root signature has the version 0");
        if (version > D3DSPV_ROOT_SIGNATURE_1_2)
            unsupported("a root signature of version {:#x}, which is later than 1.2,", version);
        return static_cast<d3dspv_root_signature_version>(version);
    }

    /// Follows the offset at `place`, and checks that the whole list is there.
    uint32_t start_of_list(uint64_t place, uint32_t count, uint32_t item_words) const {
        const uint32_t start = bytes_.word(place);
        if (count != 0)
            bytes_.slice(start, uint64_t{4} * item_words * count);
        return start;
    }

    template <typename Enum>
    Enum enumerant(uint32_t place, Enum last, const char* what) const {
        const uint32_t value = bytes_.word(place);
        if (value > number(last))
            malformed("the {} {} at byte {} of the root signature is unknown", what, value, place);
        return static_cast<Enum>(value);
    }

    void read_parameter(uint32_t place, RootSignature& signature) {
        d3dspv_root_parameter parameter{.type = enumerant(place, D3DSPV_ROOT_UAV, "parameter type"),
                                        .visibility = enumerant(place + 4, D3DSPV_VISIBILITY_MESH, "visibility")};
        const uint64_t payload = bytes_.word(place + 8);
        if (parameter.type == D3DSPV_ROOT_TABLE)
            return signature.add(parameter, read_table(payload));
        parameter.register_index = bytes_.word(payload);
        parameter.space = bytes_.word(payload + 4);
        if (parameter.type == D3DSPV_ROOT_CONSTANTS)
            parameter.constant_count = bytes_.word(payload + 8);
        else if (version_ != D3DSPV_ROOT_SIGNATURE_1_0)
            parameter.flags = bytes_.word(payload + 8);
        signature.add(parameter, {});
    }

    std::vector<d3dspv_descriptor_range> read_table(uint64_t payload) {
        const uint32_t count = bytes_.word(payload);
        const uint32_t size = 4 * range_words(version_);
        uint32_t place = start_of_list(payload + 4, count, range_words(version_));
        // Tables may share their ranges, so the size of the input does not bound the total.
        descriptor_range_limit.check(range_count_ += count);
        std::vector<d3dspv_descriptor_range> ranges(count);
        for (d3dspv_descriptor_range& range : ranges) {
            range = {.register_class = enumerant(place, D3DSPV_REGISTER_SAMPLER, "range type"),
                     .space = bytes_.word(place + 12),
                     .first_register = bytes_.word(place + 8),
                     .count = bytes_.word(place + 4),
                     .offset = bytes_.word(place + size - 4),
                     .flags = version_ == D3DSPV_ROOT_SIGNATURE_1_0 ? 0 : bytes_.word(place + 16)};
            place += size;
        }
        return ranges;
    }

    d3dspv_static_sampler read_sampler(uint32_t place) const {
        enumerant(place + 48, D3DSPV_VISIBILITY_MESH, "visibility");
        const Bytes stored = bytes_.slice(place, 4 * sampler_words(version_));
        d3dspv_static_sampler sampler{};
        std::memcpy(&sampler, stored.data(), stored.size());
        return sampler;
    }

    ByteReader bytes_;
    d3dspv_root_signature_version version_;
    uint64_t range_count_ = 0;
};

void write_payload(const d3dspv_root_parameter& parameter, bool has_flags, std::vector<uint32_t>& words) {
    if (parameter.type != D3DSPV_ROOT_TABLE) {
        words.insert(words.end(), {parameter.register_index, parameter.space});
        if (parameter.type == D3DSPV_ROOT_CONSTANTS)
            words.push_back(parameter.constant_count);
        else if (has_flags)
            words.push_back(parameter.flags);
        return;
    }
    words.insert(words.end(), {parameter.range_count, 4 * (size32(words) + 2)});
    for (const d3dspv_descriptor_range& range : ranges_of(parameter)) {
        words.insert(words.end(), {number(range.register_class), range.count, range.first_register, range.space});
        if (has_flags)
            words.push_back(range.flags);
        words.push_back(range.offset);
    }
}

} // namespace

RootSignature read_root_signature(Bytes data) {
    RootSignature signature = Reader(data).read();
    validate(signature.info());
    return signature;
}

NewPart write_root_signature(const d3dspv_root_signature_info& info) {
    std::vector<uint32_t> words = {
        number(info.version), info.parameter_count, 4 * header_words, info.static_sampler_count, 0, info.flags};
    words.resize(header_words + parameter_words * info.parameter_count);
    size_t place = header_words;
    for (const d3dspv_root_parameter& parameter : parameters_of(info)) {
        words[place++] = number(parameter.type);
        words[place++] = number(parameter.visibility);
        words[place++] = 4 * size32(words);
        write_payload(parameter, info.version != D3DSPV_ROOT_SIGNATURE_1_0, words);
    }
    words[4] = 4 * size32(words);
    for (const d3dspv_static_sampler& sampler : samplers_of(info)) {
        const auto stored = std::bit_cast<std::array<uint32_t, 14>>(sampler);
        words.insert(words.end(), stored.begin(), stored.begin() + sampler_words(info.version));
    }
    return {"RTS0", std::move(words)};
}

} // namespace d3dspv::container
