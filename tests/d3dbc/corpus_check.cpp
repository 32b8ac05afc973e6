// Checks the printer and the parser on a corpus: against FXC's listings, and against each other.
#include "d3dasm/numbers.h"
#include "d3dbc/tokens.h"
#include "d3dbcasm/assembler.h"
#include "d3dbcasm/disassembler.h"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>

namespace d3dspv::test {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<uint32_t>;

std::string contents_of(const fs::path& path) {
    std::ostringstream contents;
    contents << std::ifstream(path, std::ios::binary).rdbuf();
    return contents.str();
}

/// Walks the tokens without the decoder. Only the literals of a definition could be taken for a comment or the end.
Words without_comments(const std::string& bytes) {
    using namespace d3dbc::tokens;
    const std::map<uint32_t, size_t> definition_lengths = {{47, 3}, {48, 6}, {81, 6}};
    Words all(bytes.size() / 4);
    std::memcpy(all.data(), bytes.data(), 4 * all.size());
    Words kept;
    for (size_t i = 0, in_definition = 0; i < all.size(); ++i) {
        const bool is_instruction = in_definition == 0 && !(all[i] & marker);
        if (is_instruction && opcode.of(all[i]) == comment) {
            i += comment_length.of(all[i]);
            continue;
        }
        kept.push_back(all[i]);
        if (is_instruction && all[i] == end)
            break;
        if (is_instruction && definition_lengths.contains(opcode.of(all[i])))
            in_definition = definition_lengths.at(opcode.of(all[i]));
        in_definition -= in_definition != 0 ? 1 : 0;
    }
    return kept;
}

/// The lines of code without spaces, in lower case, and with each literal of a def as its bits.
std::vector<std::string> instructions(const std::string& listing) {
    std::vector<std::string> lines;
    std::istringstream stream(listing);
    for (std::string line; std::getline(stream, line);) {
        line.erase(std::min(line.find("//"), line.size()));
        std::erase_if(line, [](char letter) { return letter <= ' '; });
        std::istringstream operands(line);
        std::string text;
        for (std::string operand; std::getline(operands, operand, ',');) {
            const auto bits = line.starts_with("defc") ? d3dasm::read_float(operand) : std::nullopt;
            text += (bits ? d3dasm::hex_text(*bits) : operand) + ",";
        }
        std::transform(text.begin(), text.end(), text.begin(),
                       [](unsigned char letter) { return std::tolower(letter); });
        if (!text.empty())
            lines.push_back(text);
    }
    return lines;
}

class Tally {
public:
    /// `action` returns what is wrong, or nothing.
    template <typename Action>
    void count(const fs::path& file, const char* title, Action action) {
        std::string fault;
        try {
            fault = action();
        } catch (const Error& error) {
            fault = error.what();
        }
        ++totals_[title].tried;
        totals_[title].passed += fault.empty() ? 1 : 0;
        if (!fault.empty())
            std::cout << file.string() << ": not " << title << ": " << fault << "\n";
    }

    bool report() const {
        bool all_passed = !totals_.empty();
        for (const auto& [title, total] : totals_) {
            std::cout << total.passed << " of " << total.tried << " shaders " << title << "\n";
            all_passed = all_passed && total.passed == total.tried;
        }
        return all_passed;
    }

private:
    struct Total {
        int passed = 0;
        int tried = 0;
    };

    std::map<std::string, Total> totals_;
};

void check(const fs::path& file, Tally& tally) {
    const std::string bytes = contents_of(file);
    const auto our_listing = [&] {
        return d3dbcasm::disassemble({reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()},
                                     d3dasm::Colour::off);
    };
    const auto compare_tokens = [&](const std::string& listing) {
        return d3dbcasm::assemble(listing).words == without_comments(bytes) ? "" : "the tokens differ";
    };
    tally.count(file, "printed and assembled again", [&] { return compare_tokens(our_listing()); });

    const fs::path listing_file = fs::path(file).replace_extension(".fxc.txt");
    if (!fs::exists(listing_file))
        return;
    const std::string their_listing = contents_of(listing_file);
    tally.count(file, "assembled from FXC's listing", [&] { return compare_tokens(their_listing); });
    tally.count(file, "printed as FXC prints them", [&] {
        const std::vector<std::string> ours = instructions(our_listing());
        const std::vector<std::string> theirs = instructions(their_listing);
        const auto [our, their] = std::mismatch(ours.begin(), ours.end(), theirs.begin(), theirs.end());
        if (our != ours.end() && their != theirs.end())
            return formatted("ours {} FXC's {}", *our, *their);
        return std::string(ours.size() == theirs.size() ? "" : "the numbers of lines differ");
    });
}

} // namespace
} // namespace d3dspv::test

int main(int argc, char** argv) try {
    if (argc != 2) {
        std::cerr << "usage: d3dbc-corpus-check CORPUS_FOLDER\n";
        return 2;
    }
    const std::filesystem::path folder = argv[1];
    d3dspv::test::Tally tally;
    std::ifstream manifest(folder / "manifest.tsv");
    for (std::string path, tier, rest; manifest >> path >> tier && std::getline(manifest, rest);) {
        if (tier == "legacy")
            d3dspv::test::check(folder / path, tally);
    }
    return tally.report() ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 2;
}
