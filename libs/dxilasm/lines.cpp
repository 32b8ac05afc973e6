#include "dxilasm/lines.h"

#include "base/ids.h"
#include "dxilasm/blocks.h"

#include <map>
#include <optional>

namespace d3dspv::dxilasm {
namespace {

using dxil::InstructionCode;

/// An instruction, and the debug location that applies to it, which may be null.
struct Located {
    const Record* instruction;
    const Record* location;
};

/// Returns for each type whether it is that of a function whose first parameter is metadata, as llvm.dbg.value's is.
std::vector<bool> find_debug_function_types(const Block& module) {
    using dxil::TypeCode;
    constexpr size_t first_parameter = 2;
    std::vector<bool> is_debug_function;
    std::optional<uint64_t> metadata_type;
    module.for_each_in(dxil::BlockCode::types, [&](const Record& record) {
        const TypeCode code{record.code};
        if (code == TypeCode::metadata)
            metadata_type = is_debug_function.size();
        if (code != TypeCode::count && code != TypeCode::struct_name)
            is_debug_function.push_back(code == TypeCode::function && record.size() > first_parameter &&
                                        record[first_parameter] == metadata_type);
    });
    return is_debug_function;
}

/// Lists the instructions of every function, except for the calls that only describe variables.
std::vector<Located> list_instructions(const Block& module) {
    constexpr size_t callee_type = 2;
    const std::vector<bool> is_debug_function = find_debug_function_types(module);
    std::vector<Located> list;
    const Record* latest = nullptr;
    bool is_listed = false;
    module.for_each_in(dxil::BlockCode::function, [&](const Record& record) {
        if (is_instruction(record)) {
            is_listed = InstructionCode{record.code} != InstructionCode::call ||
                        record[callee_type] >= is_debug_function.size() ||
                        !is_debug_function[static_cast<size_t>(record[callee_type])];
            if (is_listed)
                list.push_back({&record, nullptr});
        } else if (InstructionCode{record.code} != InstructionCode::declare_blocks) {
            // A location follows its instruction.
            latest = InstructionCode{record.code} == InstructionCode::debug_location ? &record : latest;
            if (is_listed)
                list.back().location = latest;
        }
    });
    return list;
}

/// Finds the files of scopes. A reference to metadata is its id plus one.
class ScopeFiles {
public:
    ScopeFiles(const Block& module, std::vector<std::string>& files) : files_(files) {
        module.for_each_in(dxil::BlockCode::metadata, [&](const Record& record) {
            using enum dxil::MetadataCode;
            if (const dxil::MetadataCode code{record.code}; code != name && code != named_node && code != kind)
                items_.push_back(&record);
        });
    }

    /// Returns the position in `files` of a scope's file, and adds it if it is new.
    uint32_t file_of(uint64_t scope) {
        constexpr size_t longest_path = 1024;
        const Record& record = item(scope);
        const bool is_function = dxil::MetadataCode{record.code} == dxil::MetadataCode::subprogram;
        const uint64_t path = item(record[is_function ? 4 : 2])[1];
        const auto [known, is_new] = positions_.try_emplace(path, size32(files_));
        if (is_new) {
            const std::span letters = item(path).operands;
            std::string& text = files_.emplace_back();
            for (const uint64_t letter : letters.first(std::min(letters.size(), longest_path)))
                text += static_cast<char>(letter);
        }
        return known->second;
    }

private:
    const Record& item(uint64_t reference) const {
        if (reference - 1 >= items_.size())
            malformed("a debug location names no file");
        return *items_[static_cast<size_t>(reference - 1)];
    }

    std::vector<std::string>& files_;
    std::vector<const Record*> items_;
    std::map<uint64_t, uint32_t> positions_;
};

} // namespace

SourceLines read_lines(const container::Part& code, const container::Part& debug) {
    const Block code_module = read_module(code);
    const Block debug_module = read_module(debug);
    const std::vector<Located> instructions = list_instructions(code_module);
    const std::vector<Located> located = list_instructions(debug_module);
    const auto is_alike = [](const Located& a, const Located& b) { return a.instruction->code == b.instruction->code; };
    if (!std::equal(instructions.begin(), instructions.end(), located.begin(), located.end(), is_alike))
        malformed("the ILDB part holds other code than the DXIL part");

    SourceLines result;
    ScopeFiles scopes(debug_module, result.files);
    for (size_t i = 0; i < instructions.size(); ++i) {
        enum : size_t { line, column, scope };
        if (const Record* location = located[i].location; location && (*location)[line] != 0)
            result.lines.push_back({instructions[i].instruction->offset, scopes.file_of((*location)[scope]),
                                    static_cast<uint32_t>((*location)[line]),
                                    static_cast<uint32_t>((*location)[column])});
    }
    return result;
}

} // namespace d3dspv::dxilasm
