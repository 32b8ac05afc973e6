// Checks the printer and the parser on a corpus: against FXC's listings, and against each other. DXIL is only listed.
#include "shaders.h"

#include "d3dasm/letters.h"
#include "d3dasm/numbers.h"
#include "dxilasm/disassembler.h"

#include <cmath>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <set>
#include <sstream>

namespace d3dspv::test {
namespace {

namespace fs = std::filesystem;
using Strings = std::vector<std::string>;

std::string read_file(const fs::path& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

Strings split(const std::string& text, char separator) {
    Strings pieces;
    std::istringstream stream(text);
    for (std::string piece; std::getline(stream, piece, separator);)
        pieces.push_back(piece);
    return pieces;
}

/// A line as words, numbers and punctuation in lower case, with a space after each.
std::string normalised(std::string_view line) {
    const auto is_in_word = [](char letter) {
        return d3dasm::is_word_character(letter) || letter == '.' || letter == '-';
    };
    std::string result;
    for (size_t i = 0; i < line.size(); ++i) {
        if (line[i] <= ' ')
            continue;
        result += d3dasm::lower_case(line[i]);
        if (i + 1 == line.size() || !is_in_word(line[i]) || !is_in_word(line[i + 1]))
            result += ' ';
    }
    return result;
}

/// From the profile on. What comes before is comments, and code for feature level 9.
Strings instructions(const std::string& listing) {
    Strings lines;
    for (const std::string& whole : split(listing, '\n')) {
        const size_t last_quote = whole.find("f \"") == std::string::npos ? 0 : whole.rfind('"');
        const std::string line = normalised(whole.substr(0, whole.find("//", last_quote)));
        const bool is_profile = line.size() == 7 && (line.substr(1, 4) == "s_4_" || line.substr(1, 4) == "s_5_");
        if (is_profile || (!lines.empty() && !line.empty() && !line.starts_with("# line")))
            lines.push_back(line);
    }
    return lines;
}

/// The titles and the rows.
Strings signature_tables(const std::string& listing) {
    Strings lines;
    bool is_in_table = false;
    for (const std::string& whole : split(listing, '\n')) {
        const std::string line = normalised(whole);
        is_in_table = is_in_table && line.starts_with("/ / ") && line != "/ / ";
        if (is_in_table || line.ends_with(" signature : "))
            lines.push_back(line);
        is_in_table = is_in_table || line.starts_with("/ / name index mask ");
    }
    std::erase_if(lines, [](const std::string& line) { return line.starts_with("/ / --"); });
    return lines;
}

/// Whether ours is FXC's number with digits that it needs in order to read back.
bool has_needed_digits(const std::string& ours, const std::string& theirs) {
    const std::optional<uint32_t> bits = d3dasm::read_float(ours);
    return bits && ours.find('.') != std::string::npos && ours.size() > theirs.size() &&
           bits != d3dasm::read_float(theirs) && std::abs(std::bit_cast<float>(*bits) - std::stod(theirs)) <= 5.001e-7;
}

bool has_more_than_17_digits(const std::string& ours, const std::string& theirs) {
    const std::optional<uint32_t> bits = d3dasm::read_float(ours);
    return bits && bits == d3dasm::read_float(theirs) && std::abs(std::bit_cast<float>(*bits)) >= 1e17F;
}

/// FXC writes a tiny float as 0.000000. Where no type is known, that is printed again as 0.
bool lost_digits(const std::string& ours, const std::string& theirs) {
    return (ours == "0" && theirs == "0.000000") || has_more_than_17_digits(ours, theirs);
}

bool differ_only_by(const std::string& ours, const std::string& theirs, decltype(has_needed_digits) explains) {
    const Strings left = split(ours, ' ');
    const Strings right = split(theirs, ' ');
    return std::equal(left.begin(), left.end(), right.begin(), right.end(), [&](const auto& a, const auto& b) {
        return a == b || has_needed_digits(a, b) || explains(a, b);
    });
}

/// Empty for a difference that is not accounted for.
std::string_view kind_of_difference(const std::string& ours, const std::string& theirs) {
    const auto rest_after = [&](std::string_view start) {
        return ours.starts_with(start) ? ours.substr(start.size()) : "";
    };
    if (theirs == "discard " + rest_after("discard_nz "))
        return "FXC 9.29 writes discard_nz as discard";
    if (theirs == "dcl_input_ps_sgv " + rest_after("dcl_input_ps_sgv constant "))
        return "FXC 9.30 leaves constant out of dcl_input_ps_sgv";
    if (differ_only_by(ours, theirs, has_needed_digits))
        return "digits past FXC's six decimals";
    if (differ_only_by(ours, theirs, has_more_than_17_digits))
        return "FXC 9.30 writes zeros after 17 digits";
    return "";
}

class Survey {
public:
    void check(const fs::path& file, bool is_in_tiers) {
        const fs::path listing_file = fs::path(file).replace_extension(".fxc.txt");
        const bool has_listing = fs::exists(listing_file);
        if (!has_listing && !is_in_tiers)
            return;
        file_ = file.string();
        const std::string bytes = read_file(file);
        const Dxbc shader({bytes.begin(), bytes.end()}, container::ChecksumPolicy::ignore);
        if (is_in_tiers)
            run("printed and assembled again", [&] { check_round_trip(shader); });
        if (has_listing) {
            run("printed as FXC prints them", [&] { check_printing(shader, read_file(listing_file)); });
            run("assembled from FXC's listing", [&] { check_reading(shader, read_file(listing_file)); });
        }
    }

    void check_dxil(const fs::path& file) {
        file_ = file.string();
        run("of DXIL listed", [&] {
            const std::string bytes = read_file(file);
            const Dxbc shader({bytes.begin(), bytes.end()}, container::ChecksumPolicy::ignore);
            const container::Part* code = shader.container().find({"DXIL", "ILDB"});
            require(code, "there is no code");
            require(dxilasm::disassemble(shader.container(), *code, d3dasm::Colour::off).find("\ndefine ") !=
                        std::string::npos,
                    "there is no function");
        });
    }

    bool report() const {
        size_t total = 0;
        for (const auto& [title, count] : passed_) {
            std::cout << count << " shaders " << title << "\n";
            total += count;
        }
        for (const auto& [kind, files] : differences_)
            std::cout << files.size() << " lines in " << std::set(files.begin(), files.end()).size()
                      << " listings differ: " << kind << "\n";
        std::cout << total << " passed, " << failed_ << " failed\n";
        return total != 0 && failed_ == 0;
    }

private:
    template <typename Check>
    void run(std::string_view title, Check action) {
        try {
            action();
            ++passed_[title];
        } catch (const std::exception& error) {
            std::cout << file_ << ": not " << title << ": " << error.what() << "\n";
            ++failed_;
        }
    }

    static void require(bool condition, const std::string& otherwise) {
        if (!condition)
            throw std::runtime_error(otherwise);
    }

    static void check_round_trip(const Dxbc& shader) {
        const Dxbc again(shader.listing());
        require(again.tokens() == shader.tokens(), "the tokens differ");
        require(again.signatures() == shader.signatures(), "the signatures differ");
    }

    /// `explain` returns whether two lines may differ as they do.
    template <typename Explain>
    static void compare(const std::string& our_listing, const std::string& their_listing, Explain explain) {
        require(signature_tables(our_listing) == signature_tables(their_listing), "the signature tables differ");
        const Strings ours = instructions(our_listing);
        const Strings theirs = instructions(their_listing);
        require(ours.size() == theirs.size() && !ours.empty(), "the numbers of lines differ");
        for (size_t i = 0; i < ours.size(); ++i) {
            if (ours[i] != theirs[i])
                require(explain(ours[i], theirs[i]), "\n  ours " + ours[i] + "\n  FXC  " + theirs[i]);
        }
    }

    void check_printing(const Dxbc& shader, const std::string& listing) {
        compare(shader.listing(), listing, [&](const std::string& ours, const std::string& theirs) {
            const std::string_view kind = kind_of_difference(ours, theirs);
            differences_[kind.empty() ? "unexplained" : kind].push_back(file_);
            return !kind.empty();
        });
    }

    /// FXC's listing lacks digits and unused words, so the tokens are compared through their text.
    static void check_reading(const Dxbc& shader, const std::string& listing) {
        const Dxbc assembled(listing);
        require(assembled.signatures() == shader.signatures(), "the signatures differ");
        compare(assembled.listing(), listing, [](const std::string& ours, const std::string& theirs) {
            return !kind_of_difference(ours, theirs).empty() || differ_only_by(ours, theirs, lost_digits);
        });
    }

    std::string file_;
    std::map<std::string_view, size_t> passed_;
    /// For each kind, the file of each line.
    std::map<std::string_view, Strings> differences_;
    size_t failed_ = 0;
};

bool check_corpus(const fs::path& folder) {
    Survey survey;
    for (const std::string& row : split(read_file(folder / "manifest.tsv"), '\n')) {
        // The columns start with the path, the tier and the format.
        const Strings columns = split(row, '\t');
        if (columns.at(2) == "dxbc")
            survey.check(folder / columns[0], columns[1] == "core" || columns[1] == "complete");
        else if (columns[2] == "dxil" && columns[1] != "odd")
            survey.check_dxil(folder / columns[0]);
    }
    return survey.report();
}

} // namespace
} // namespace d3dspv::test

int main(int argc, char** argv) {
    try {
        if (argc == 2)
            return d3dspv::test::check_corpus(argv[1]) ? 0 : 1;
        std::cerr << "usage: d3dasm-corpus-check CORPUS_FOLDER\n";
    } catch (const std::exception& error) {
        std::cerr << error.what() << "\n";
    }
    return 2;
}
