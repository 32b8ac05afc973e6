// Checks Direct3D 12's rules for root signatures.
#include "base/float_mode.h"
#include "base/ids.h"
#include "container/root_signature.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace d3dspv::container {
namespace {

constexpr uint32_t known_signature_flags = 0xfff;
constexpr uint32_t data_flags = D3DSPV_DATA_VOLATILE | D3DSPV_DATA_STATIC_WHILE_SET_AT_EXECUTE | D3DSPV_DATA_STATIC;
constexpr uint32_t descriptor_flags = D3DSPV_DESCRIPTORS_VOLATILE | D3DSPV_DESCRIPTORS_STATIC_KEEPING_BOUNDS_CHECKS;
constexpr uint32_t sampler_flags = D3DSPV_SAMPLER_UINT_BORDER_COLOUR | D3DSPV_SAMPLER_NON_NORMALISED_COORDINATES;
constexpr uint32_t first_reserved_space = 0xfffffff0;
constexpr uint64_t register_count = uint64_t{1} << 32;

/// Identifies a parameter, range or static sampler for messages.
struct Owner {
    static constexpr uint32_t no_range = 0xffffffff;

    const char* kind;
    uint32_t index;
    uint32_t range = no_range;

    std::string name() const {
        return formatted("{} {}", kind, index) + (range == no_range ? "" : formatted(", range {}", range));
    }
};

/// The registers from `first` up to, but not including, `end`, and what binds them.
struct Claim {
    d3dspv_register_class register_class;
    uint32_t space;
    uint32_t first;
    uint64_t end;
    d3dspv_visibility visibility;
    Owner owner;
};

void check_flags(uint32_t flags, uint32_t known) {
    if (flags & ~known)
        malformed("the flags {:#x} do not exist here in this version", flags & ~known);
}

void check_volatility(uint32_t flags, uint32_t known) {
    check_flags(flags, known);
    if (std::popcount(flags & data_flags) > 1)
        malformed("the flags {:#x} make more than one promise about data", flags);
    if ((flags & descriptor_flags) == descriptor_flags)
        malformed("the flags {:#x} call the descriptors both volatile and static", flags);
    if ((flags & D3DSPV_DESCRIPTORS_VOLATILE) && (flags & D3DSPV_DATA_STATIC))
        malformed("the flags {:#x} promise static data behind volatile descriptors", flags);
}

/// D3D12_FILTER has a bit for linear mips, magnification and minification, one for anisotropy, and a reduction.
bool is_filter(uint32_t filter) {
    constexpr uint32_t anisotropic = 0x40;
    constexpr uint32_t linear_min_mag = 0x14;
    return (filter & ~0x1d5U) == 0 && (!(filter & anisotropic) || (filter & linear_min_mag) == linear_min_mag);
}

void check_sampler_state(const d3dspv_static_sampler& sampler) {
    constexpr uint32_t address_border = 4;
    if (!is_filter(sampler.filter))
        malformed("the filter {:#x} is unknown", sampler.filter);
    for (const uint32_t mode : {sampler.address_u, sampler.address_v, sampler.address_w}) {
        if (mode < 1 || mode > 5)
            malformed("the address mode {} is unknown", mode);
        if (mode == address_border && sampler.border_colour > 4)
            malformed("the border colour {} is unknown", sampler.border_colour);
    }
    const DefaultFloatMode mode;
    if (!(sampler.mip_lod_bias >= -16.0F && sampler.mip_lod_bias <= 15.99F))
        malformed("the LOD bias {} is not between -16 and 15.99", sampler.mip_lod_bias);
    if (sampler.max_anisotropy > 16)
        malformed("the anisotropy {} is over 16", sampler.max_anisotropy);
    const bool compares = bit_field(sampler.filter, 7, 2) == 1;
    if (compares && (sampler.comparison < 1 || sampler.comparison > 8))
        malformed("the comparison function {} is unknown", sampler.comparison);
    if (std::isnan(sampler.min_lod) || std::isnan(sampler.max_lod))
        malformed("a bound of the LOD is not a number");
}

class Validator {
public:
    explicit Validator(const d3dspv_root_signature_info& info) : info_(info) {}

    void run() {
        if (info_.flags & ~known_signature_flags)
            malformed("the root signature flags {:#x} are unknown", info_.flags & ~known_signature_flags);
        if ((info_.flags & D3DSPV_ROOT_SIGNATURE_LOCAL) && info_.flags != D3DSPV_ROOT_SIGNATURE_LOCAL)
            malformed("a local root signature has the other flags {:#x}", info_.flags ^ D3DSPV_ROOT_SIGNATURE_LOCAL);
        try {
            for (owner_ = {"root parameter", 0}; owner_.index < info_.parameter_count; ++owner_.index)
                check_parameter(info_.parameters[owner_.index]);
            for (owner_ = {"static sampler", 0}; owner_.index < info_.static_sampler_count; ++owner_.index)
                check_sampler(info_.static_samplers[owner_.index]);
        } catch (Error& error) {
            error.add_place(owner_.name());
            throw;
        }
        check_overlaps();
    }

private:
    uint32_t since(d3dspv_root_signature_version version, uint32_t flags) const {
        return info_.version >= version ? flags : 0;
    }

    void claim(d3dspv_register_class register_class, uint32_t space, uint32_t first, uint32_t count,
               d3dspv_visibility visibility) {
        if (space >= first_reserved_space)
            malformed("the space {:#x} is reserved for the system", space);
        const uint64_t end = count == D3DSPV_UNBOUNDED ? register_count : uint64_t{first} + count;
        if (end > register_count)
            malformed("{} registers from {} run past the last", count, first);
        claims_.push_back({register_class, space, first, end, visibility, owner_});
    }

    void check_parameter(const d3dspv_root_parameter& parameter) {
        if (parameter.type == D3DSPV_ROOT_TABLE)
            return check_table(parameter);
        if (parameter.type != D3DSPV_ROOT_CONSTANTS)
            check_volatility(parameter.flags, since(D3DSPV_ROOT_SIGNATURE_1_1, data_flags));
        claim(register_class_of(parameter.type), parameter.space, parameter.register_index, 1, parameter.visibility);
    }

    void check_table(const d3dspv_root_parameter& table) {
        uint64_t end = 0;
        for (owner_.range = 0; owner_.range < table.range_count; ++owner_.range) {
            const d3dspv_descriptor_range& range = table.ranges[owner_.range];
            const bool is_sampler = range.register_class == D3DSPV_REGISTER_SAMPLER;
            if (is_sampler != (table.ranges[0].register_class == D3DSPV_REGISTER_SAMPLER))
                malformed("samplers share a table with other descriptors");
            if (range.count == 0)
                malformed("the range is empty");
            check_volatility(range.flags, since(D3DSPV_ROOT_SIGNATURE_1_1, descriptor_flags | data_flags));
            if (is_sampler && (range.flags & data_flags))
                malformed("the flags {:#x} make a promise about data, and samplers have none", range.flags);
            if (range.offset == D3DSPV_OFFSET_APPEND && end == register_count)
                malformed("the range is appended to an unbounded range");
            const uint64_t start = range.offset == D3DSPV_OFFSET_APPEND ? end : range.offset;
            end = range.count == D3DSPV_UNBOUNDED ? register_count : start + range.count;
            if (end > register_count)
                malformed("{} descriptors from the offset {} run past the end of any table", range.count, start);
            claim(range.register_class, range.space, range.first_register, range.count, table.visibility);
        }
        owner_.range = Owner::no_range;
    }

    void check_sampler(const d3dspv_static_sampler& sampler) {
        check_flags(sampler.flags, since(D3DSPV_ROOT_SIGNATURE_1_2, sampler_flags));
        check_sampler_state(sampler);
        claim(D3DSPV_REGISTER_SAMPLER, sampler.space, sampler.register_index, 1, sampler.visibility);
    }

    /// Stages do not see each other's registers, so each stage is checked separately.
    void check_overlaps() {
        std::stable_sort(claims_.begin(), claims_.end(), [](const Claim& a, const Claim& b) {
            return std::tie(a.register_class, a.space, a.first) < std::tie(b.register_class, b.space, b.first);
        });
        for (uint32_t stage = D3DSPV_VISIBILITY_VERTEX; stage <= D3DSPV_VISIBILITY_MESH; ++stage) {
            const Claim* before = nullptr;
            for (const Claim& next : claims_) {
                if (next.visibility != D3DSPV_VISIBILITY_ALL && number(next.visibility) != stage)
                    continue;
                if (before && before->register_class == next.register_class && before->space == next.space &&
                    before->end > next.first)
                    malformed("{}: {}{} of space {} is also bound by {}", next.owner.name(),
                              "tubs"[next.register_class], next.first, next.space, before->owner.name());
                before = &next;
            }
        }
    }

    const d3dspv_root_signature_info& info_;
    Owner owner_{};
    std::vector<Claim> claims_;
};

} // namespace

void validate(const d3dspv_root_signature_info& info) {
    Validator(info).run();
}

} // namespace d3dspv::container
