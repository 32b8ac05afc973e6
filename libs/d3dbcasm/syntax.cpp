#include "d3dbcasm/syntax.h"

#include "base/ids.h"

namespace d3dspv::d3dbcasm {
namespace {

using d3dasm::Name;
using d3dbc::Comparison;
using d3dbc::ResultFlags;
using d3dbc::TextureType;

constexpr auto comparison_list = std::to_array<Name>({{number(Comparison::greater), "gt"},
                                                      {number(Comparison::equal), "eq"},
                                                      {number(Comparison::greater_equal), "ge"},
                                                      {number(Comparison::less), "lt"},
                                                      {number(Comparison::not_equal), "ne"},
                                                      {number(Comparison::less_equal), "le"}});

constexpr auto shift_list =
    std::to_array<Name>({{1, "x2"}, {2, "x4"}, {3, "x8"}, {0xff, "d2"}, {0xfe, "d4"}, {0xfd, "d8"}});

constexpr auto result_flag_list = std::to_array<Name>(
    {{ResultFlags::saturate, "sat"}, {ResultFlags::partial_precision, "pp"}, {ResultFlags::centroid, "centroid"}});

constexpr auto texture_type_list = std::to_array<Name>({{number(TextureType::one_d), "1d"},
                                                        {number(TextureType::two_d), "2d"},
                                                        {number(TextureType::cube), "cube"},
                                                        {number(TextureType::volume), "volume"}});

} // namespace

constinit const d3dasm::Names comparisons{"comparison", comparison_list};
constinit const d3dasm::Names shifts{"shift", shift_list};
constinit const d3dasm::Names result_flags{"modifier", result_flag_list};
constinit const d3dasm::Names texture_types{"texture type", texture_type_list};

} // namespace d3dspv::d3dbcasm
