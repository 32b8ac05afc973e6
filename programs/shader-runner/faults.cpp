#include "shader-runner/faults.h"

#include "common/escape.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <cstring>

namespace d3dspv::runner {
namespace {

/// The buffer follows that of the parameters, in the first set after those of the automatic bindings and of any root
/// signature.
constexpr Slot fault_slot{Slot::state, 1, 5};

std::string describe_kind(const d3dspv_fault& fault) {
    if (fault.kind == D3DSPV_FAULT_NAN || fault.kind == D3DSPV_FAULT_INFINITY)
        return fault.kind == D3DSPV_FAULT_NAN ? "NaN" : "infinity";
    return fmt::format("{} index {} of {}", fault.kind == D3DSPV_FAULT_SAMPLER_INDEX ? "sampler" : "descriptor",
                       fault.index, fault.descriptor_count);
}

/// Returns the instruction at an offset, as the listing has it.
std::string find_instruction(const std::string& listing, uint32_t offset) {
    const std::string start = fmt::format("\n{:#010x}: ", offset);
    // In DXIL a short instruction may start in the same byte just before the one that is meant.
    const size_t line = listing.rfind(start);
    if (line == std::string::npos)
        return "code that the translation adds";
    const size_t first = listing.find_first_not_of(' ', line + start.size());
    return listing.substr(first, listing.find('\n', first) - first);
}

} // namespace

d3dspv_instrument_info place_fault_buffer(uint32_t checks, Setup& setup, Resources& resources) {
    const uint32_t set = fault_slot.space, binding = fault_slot.index;
    if (checks != 0)
        resources[fault_slot] = Buffer{Words(sizeof(d3dspv_fault_buffer) / sizeof(uint32_t))};
    if (checks != 0 && setup.layout && setup.descriptors) {
        setup.layout->push_back({set, binding, 1, {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}});
        (*setup.descriptors)[{set, binding}] = {fault_slot};
    }
    return {D3DSPV_STRUCTURE_TYPE_INSTRUMENT_INFO, nullptr, checks, set, binding};
}

std::vector<std::string> describe_faults(const Resources& resources, const std::vector<Source>& sources,
                                         const std::vector<Module>& modules) {
    const auto found = resources.find(fault_slot);
    if (found == resources.end())
        return {};
    d3dspv_fault_buffer buffer;
    std::memcpy(&buffer, words_of(found->second).data(), sizeof buffer);
    const std::span faults(buffer.faults, std::min<uint32_t>(buffer.count, D3DSPV_MAX_FAULTS));
    // Invocations report in any order, so sorting makes the output repeatable.
    std::ranges::sort(faults, {}, [](const d3dspv_fault& fault) { return std::pair(fault.offset, fault.kind); });

    std::vector<std::string> lines;
    std::set<uint64_t> described;
    for (size_t i = 0; i < modules.size(); ++i) {
        const uint64_t hash = d3dspv_module_get_shader_hash(modules[i].get());
        // The entry points of a library have the same hash.
        if (!described.insert(hash).second)
            continue;
        std::string listing;
        for (const d3dspv_fault& fault : faults) {
            if ((uint64_t{fault.hash_high} << 32 | fault.hash_low) != hash)
                continue;
            if (listing.empty())
                listing = translate_source(sources[i],
                                           {.output_type = D3DSPV_OUTPUT_D3D_ASM, .flags = D3DSPV_COMPILE_LIST_OFFSETS})
                              .module.text();
            lines.push_back(fmt::format("{}: fault: {} in shader {:016x} at {:#010x}: {}", escaped(sources[i].name),
                                        describe_kind(fault), hash, fault.offset,
                                        find_instruction(listing, fault.offset)));
        }
    }
    if (buffer.count > faults.size())
        lines.push_back(fmt::format("{} more faults did not fit in the buffer", buffer.count - faults.size()));
    return lines;
}

void check_faults(const std::vector<std::string>& patterns, Outcome& outcome) {
    std::vector<std::string> unmatched = outcome.faults;
    std::string problems;
    for (const std::string& pattern : patterns) {
        const RE2 expression(pattern, RE2::Quiet);
        if (!expression.ok())
            throw Failure(escaped("the regular expression '" + pattern + "' is wrong: " + expression.error()));
        const auto match = std::ranges::find_if(
            unmatched, [&](const std::string& line) { return RE2::PartialMatch(line, expression); });
        if (match == unmatched.end())
            problems += fmt::format("no fault matches '{}'\n", escaped(pattern));
        else
            unmatched.erase(match);
    }
    for (const std::string& line : unmatched)
        problems += fmt::format("this fault is not expected: {}\n", line);
    ++outcome.check_count;
    if (!problems.empty())
        outcome.failures.push_back(problems);
}

} // namespace d3dspv::runner
