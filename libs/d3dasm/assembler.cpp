#include "d3dasm/assembler.h"

#include "container/writer.h"
#include "d3dasm/custom_data.h"
#include "d3dasm/derive_signatures.h"
#include "d3dasm/parse_instruction.h"
#include "d3dasm/saved_text.h"
#include "d3dasm/signature_table.h"
#include "d3dasm/syntax.h"

#include <algorithm>

namespace d3dspv::d3dasm {
namespace {

using tpf::ProgramType;

struct Profile {
    ProgramType type;
    /// The model as the version token encodes it, such as 0x51 for 5.1.
    uint32_t model;

    bool has_ranges() const { return model >= 0x51; }
};

std::optional<Profile> accept_profile(Scanner& scanner) {
    Scanner after = scanner;
    const std::optional<uint32_t> type = after.accept_name(names::program_types);
    const std::optional<uint32_t> model = after.accept_name(names::shader_models, "_");
    if (!type || !model)
        return std::nullopt;
    scanner = after;
    return Profile{static_cast<ProgramType>(*type), *model};
}

bool at_legacy_profile(Scanner scanner) {
    return scanner.accept_name(names::program_types) &&
           (scanner.accept("_1_") || scanner.accept("_2_") || scanner.accept("_3_"));
}

std::vector<uint8_t> write_shader(const Profile& profile, const container::Signatures& signatures,
                                  const tpf::Words& code) {
    const auto any_element = [&](auto has_property) {
        return std::any_of(signatures.input.begin(), signatures.input.end(), has_property) ||
               std::any_of(signatures.output.begin(), signatures.output.end(), has_property) ||
               std::any_of(signatures.patch_constant.begin(), signatures.patch_constant.end(), has_property);
    };
    const bool has_precisions = any_element([](const auto& element) { return element.min_precision != 0; });
    const bool has_streams = any_element([](const auto& element) { return element.stream != 0; }) ||
                             (profile.type == ProgramType::geometry && profile.model >= 0x50);
    const std::string_view usual_output_tag = has_streams ? "OSG5" : "OSGN";

    std::vector<container::NewPart> parts;
    parts.push_back(container::write_signature(has_precisions ? "ISG1" : "ISGN", signatures.input));
    parts.push_back(container::write_signature(has_precisions ? "OSG1" : usual_output_tag, signatures.output));
    if (profile.type == ProgramType::hull || profile.type == ProgramType::domain || !signatures.patch_constant.empty())
        parts.push_back(container::write_signature(has_precisions ? "PSG1" : "PCSG", signatures.patch_constant));
    parts.push_back({profile.model >= 0x50 || profile.type == ProgramType::compute ? "SHEX" : "SHDR", code});
    return container::write_container(parts);
}

class Assembler {
public:
    explicit Assembler(std::string_view text) : scanner_(text) {}

    Assembly run() {
        const Profile profile = read_profile();
        tpf::Encoder encoder(profile.type, profile.model >> 4, profile.model & 0xf);
        std::vector<uint32_t> lines(encoder.words().size(), scanner_.line());
        for (end_statement(); find_statement(); end_statement()) {
            const uint32_t line = scanner_.line();
            read_instruction(encoder, profile);
            lines.resize(encoder.words().size(), line);
        }

        tpf::Decoder decoder({"SHEX", container::as_bytes(encoder.words()), 0});
        container::Signatures signatures = derive_signatures(decoder);
        tables_.apply(signatures, profile.type);
        return {write_shader(profile, signatures, encoder.words()), std::move(lines),
                is_listing_ || tables_.has_column_names(), lacks_return_};
    }

private:
    /// Skips comments and FXC's #line marks. Returns false at the end of the text.
    bool find_statement() {
        while (!scanner_.at_end()) {
            scanner_.skip_numbering();
            if (!scanner_.at_statement_end() && !scanner_.accept_word("#line"))
                return true;
            if (Scanner comment = scanner_; comment.accept("//") && comment.accept(no_return_comment))
                lacks_return_ = true;
            is_listing_ = is_listing_ || at_compiler_credit(scanner_);
            if (!tables_.accept_table(scanner_))
                scanner_.next_line();
        }
        return false;
    }

    void end_statement() {
        if (!scanner_.at_statement_end())
            scanner_.expected("the end of the line");
        scanner_.next_line();
    }

    /// A shader for feature level 9 is listed twice, first as shader model 2. That first listing is skipped.
    Profile read_profile() {
        find_statement();
        const Scanner first = scanner_;
        const bool is_legacy = at_legacy_profile(first);
        do {
            if (const std::optional<Profile> profile = accept_profile(scanner_))
                return *profile;
            scanner_.next_line();
        } while (is_legacy && find_statement());

        first.expected("a profile of shader model 1.0 to 5.1, such as ps_5_0");
    }

    void read_instruction(tpf::Encoder& encoder, const Profile& profile) {
        const Scanner start = scanner_;
        std::optional<tpf::NewInstruction> instruction = parse_custom_data(scanner_, profile.has_ranges());
        if (!instruction)
            instruction = parse_instruction(scanner_, profile.has_ranges());
        try {
            encoder.add(*instruction);
        } catch (Error& error) {
            error.add_place(start.place());
            throw;
        }
    }

    Scanner scanner_;
    SignatureReader tables_;
    bool is_listing_ = false;
    bool lacks_return_ = false;
};

} // namespace

Assembly assemble(std::string_view text) {
    return Assembler(without_additions(text)).run();
}

} // namespace d3dspv::d3dasm
