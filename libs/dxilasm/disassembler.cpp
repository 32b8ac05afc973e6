#include "dxilasm/disassembler.h"

#include "d3dasm/signature_table.h"
#include "dxil/part_header.h"
#include "dxilasm/instructions.h"
#include "dxilasm/metadata.h"

#include <algorithm>
#include <utility>

namespace d3dspv::dxilasm {
namespace {

using d3dasm::Listing;
using d3dasm::Style;
using dxil::BlockCode;
using dxil::InstructionCode;
using dxil::ModuleCode;

class ModulePrinter {
public:
    ModulePrinter(Listing& listing, const Block& module, const SourceLines& lines)
        : listing_(listing), module_(module), lines_(lines), symbols_(module), metadata_(module, symbols_) {}

    void print() {
        read_globals();
        metadata_.print_resources(listing_);
        listing_.end_paragraph();
        listing_.add(symbols_.definitions());
        listing_.end_paragraph();
        for (size_t id = 0; id < globals_.size(); ++id) {
            if (ModuleCode{globals_[id]->code} == ModuleCode::global)
                print_variable(id);
        }
        listing_.end_paragraph();
        print_functions();
        listing_.end_paragraph();
        metadata_.print(listing_);
    }

private:
    void read_globals() {
        for (const Record& record : module_.records) {
            const ModuleCode code{record.code};
            if (code == ModuleCode::version && record[0] != 1)
                unsupported("bitcode version {}", record[0]);
            if (code == ModuleCode::alias || code == ModuleCode::old_alias)
                unsupported("an LLVM alias");
            if (code == ModuleCode::global || code == ModuleCode::function) {
                symbols_.values().push_back({&pointer_type(record), formatted("@{}", globals_.size())});
                globals_.push_back(&record);
            }
        }
        module_.for_each_in(BlockCode::symbols, [&](const Record& record) {
            symbols_.value(record[0]).name = formatted("@{}", quoted_if_needed(record.text(1)));
        });
        symbols_.read_constants(module_);
    }

    /// Returns the pointer type of a global or a function. Its record gives either that type or the pointee's.
    const Type& pointer_type(const Record& record) {
        const Type& type = symbols_.type(record[0]);
        const bool is_function = ModuleCode{record.code} == ModuleCode::function;
        if (is_function ? type.code == dxil::TypeCode::pointer : (record[1] & 2) == 0)
            return type;
        return symbols_.keep(symbols_.pointer_type(type, is_function ? 0 : record[1] >> 2));
    }

    void print_variable(size_t id) {
        const Record& record = *globals_[id];
        const Type& pointer = *symbols_.value(id).type;
        const std::string space = pointer.number ? formatted("addrspace({}) ", pointer.number) : "";
        listing_.add(formatted("{} = {}{} {}\n", symbols_.text(id), space, record[1] & 1 ? "constant" : "global",
                               record[2] ? symbols_.typed_text(record[2] - 1) : symbols_.text(pointer.part(0))));
    }

    void print_functions() {
        auto body = module_.blocks.begin();
        for (size_t id = 0; id < globals_.size(); ++id) {
            if (ModuleCode{globals_[id]->code} != ModuleCode::function)
                continue;
            if ((*globals_[id])[2]) {
                print_heading(id, false);
                continue;
            }
            body = std::find_if(body, module_.blocks.end(),
                                [](const Block& block) { return block.code == BlockCode::function; });
            if (body == module_.blocks.end())
                malformed("a function has no code");
            const size_t shared_values = symbols_.values().size();
            listing_.end_paragraph();
            print_heading(id, true);
            print_body(*body++, symbols_.values().size() - shared_values);
            symbols_.values().resize(shared_values);
        }
    }

    /// Prints a function's signature. For a definition, it also adds the parameters to the values.
    void print_heading(size_t id, bool is_definition) {
        const Type& function = symbols_.value(id).type->part(0);
        std::string parameters;
        for (size_t i = 1; i < function.parts.size(); ++i) {
            add_to_list(parameters, symbols_.text(function.part(i)));
            if (is_definition) {
                symbols_.values().push_back({&function.part(i), formatted("%{}", i - 1)});
                append(parameters, " %{}", i - 1);
            }
        }
        listing_.add(Style::keyword, is_definition ? "define" : "declare");
        listing_.add(formatted(" {} {}({}){}\n", symbols_.text(function.part(0)), symbols_.text(id), parameters,
                               is_definition ? " {" : ""));
    }

    /// Names the function's results, and returns the labels of its blocks. As in LLVM, both share one sequence of
    /// numbers.
    std::vector<std::string> name_results(const Block& body, size_t next_name) {
        std::vector<std::string> labels;
        bool starts_block = true;
        for (const Record& record : body.records) {
            if (!is_instruction(record))
                continue;
            if (std::exchange(starts_block, dxil::ends_block(InstructionCode{record.code})))
                labels.push_back(formatted("{}", next_name++));
            if (const Type* result = read_instruction(record, symbols_, {symbols_.values().size()}).result)
                symbols_.values().push_back({result, formatted("%{}", next_name++)});
        }
        return labels;
    }

    /// Returns the text of the metadata attachments, keyed by the position of their instruction.
    std::map<uint64_t, std::string> read_attachments(const Block& body) {
        std::map<uint64_t, std::string> attachments;
        body.for_each_in(BlockCode::metadata_attachments, [&](const Record& record) {
            for (size_t i = 1; record.size() % 2 == 1 && i < record.size(); i += 2)
                attachments[record[0]] += ", " + metadata_.attachment_text(record[i], record[i + 1]);
        });
        return attachments;
    }

    void print_body(const Block& body, size_t parameter_count) {
        symbols_.read_constants(body);
        Position position{symbols_.values().size()};
        const std::vector<std::string> labels = name_results(body, parameter_count);
        position.labels = labels;
        const std::map<uint64_t, std::string> attachments = read_attachments(body);

        size_t block = 0;
        uint64_t index = 0;
        for (const Record& record : body.records) {
            if (!is_instruction(record))
                continue;
            const Instruction instruction = read_instruction(record, symbols_, position);
            const std::string result = instruction.result ? symbols_.text(position.next_value++) + " = " : "";
            const auto attached = attachments.find(index++);
            if (!instruction.is_debug_information)
                print_instruction(record.offset, result, instruction,
                                  attached == attachments.end() ? "" : attached->second);
            if (dxil::ends_block(InstructionCode{record.code}) && ++block < labels.size())
                listing_.add(formatted("\n{}:\n", labels[block]));
        }
        listing_.add("}\n\n");
    }

    void print_instruction(uint32_t offset, const std::string& result, const Instruction& instruction,
                           const std::string& attached) {
        listing_.add_offset(offset);
        listing_.add("  " + result);
        listing_.add(Style::mnemonic, instruction.mnemonic);
        listing_.add(formatted("{}{}{}", instruction.operands.empty() ? "" : " ", instruction.operands, attached));
        if (!instruction.operation.empty())
            listing_.add(Style::comment, formatted("  ; {}", instruction.operation));
        if (const SourceLines::Line* line = lines_.find(offset))
            listing_.add(Style::comment,
                         formatted("  ; {}:{}:{}", printable(lines_.files[line->file]), line->line, line->column));
        listing_.add("\n");
    }

    Listing& listing_;
    const Block& module_;
    const SourceLines& lines_;
    Symbols symbols_;
    Metadata metadata_;
    /// The records of the global variables and functions, indexed by value number.
    std::vector<const Record*> globals_;
};

void print_header(Listing& listing, const container::Container& container, const dxil::PartHeader& header) {
    constexpr auto profiles = std::to_array<std::string_view>(
        {"ps", "vs", "gs", "hs", "ds", "cs", "lib", "", "", "", "", "", "", "ms", "as"});
    const std::string_view profile = name_at(profiles, header.kind, "shader kind");
    listing.comment(formatted("{}_{}_{}", profile, header.model_major, header.model_minor));
    // A mesh shader's third signature is an output, like a hull shader's, so it is printed in the same way.
    const auto type = profile == "ms" ? tpf::ProgramType::hull : static_cast<tpf::ProgramType>(header.kind);
    if (profile != "lib")
        d3dasm::print_signatures(listing, container::read_signatures(container), type);
}

} // namespace

std::string disassemble(const container::Container& container, const container::Part& code, d3dasm::Colour colour,
                        d3dasm::Offsets offsets, const SourceLines& lines) {
    try {
        const dxil::PartHeader header(code.data);
        Listing listing(colour, offsets, ";");
        print_header(listing, container, header);
        const Block module = read_module(code);
        ModulePrinter(listing, module, lines).print();
        return listing.take();
    } catch (Error& error) {
        error.add_place(formatted("part {} at byte {}", code.tag, code.offset));
        throw;
    }
}

} // namespace d3dspv::dxilasm
