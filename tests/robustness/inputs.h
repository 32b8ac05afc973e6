// Inputs that no compiler would make.
#pragma once

#include "fuzz/records.h"
#include "support/translate.h"

namespace d3dspv::test {

/// DXIL; DXBC and shader model 3, each as bytecode and as assembly; and VSIR.
std::vector<Source> one_of_each_format();

Source assembly(const std::string& text);

/// `pattern` so many times, with each # replaced by the count so far and each @ by the next.
std::string repeated(const std::string& pattern, size_t count);

/// A compute shader in DXIL, from records that the test gives.
struct Dxil {
    using Records = std::vector<fuzz::Record>;
    enum Type : uint64_t { void_type, function_type, i32, i1, first_own_type };
    static constexpr uint64_t first_own_metadata = 6;

    static fuzz::Record record(auto code, auto... operands) {
        return {static_cast<uint64_t>(code), static_cast<uint64_t>(operands)...};
    }

    /// The values are numbered in this order: the functions, of which the first is the entry point; the globals;
    /// the i32 constants 1 and 4; and the other constants.
    Records types;
    std::vector<Records> functions;
    Records globals;
    Records constants;
    /// Its items are numbered from first_own_metadata.
    Records metadata;

    Source source() const;
};

} // namespace d3dspv::test
