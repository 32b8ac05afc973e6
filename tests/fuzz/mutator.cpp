#include "fuzz/mutator.h"

#include "base/bytes.h"
#include "fuzz/parts.h"
#include "fuzz/records.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace d3dspv::fuzz {
namespace {

using Words = std::vector<uint32_t>;

constexpr std::array<uint32_t, 16> edges = {0,  1,   2,    3,      4,       8,          31,         32,
                                            64, 255, 4096, 0xffff, 0x10000, 0x7fffffff, 0x80000000, 0xffffffff};
constexpr uint32_t custom_data_opcode = 53;

Words to_words(std::string_view bytes) {
    Words words(bytes.size() / 4);
    std::copy_n(bytes.data(), words.size() * 4, reinterpret_cast<char*>(words.data()));
    return words;
}

std::string to_bytes(const Words& words) {
    return {reinterpret_cast<const char*>(words.data()), words.size() * 4};
}

/// The version and the length make the first.
std::vector<Words> split_tokens(std::string_view code) {
    const Words words = to_words(code);
    std::vector<Words> instructions;
    for (auto rest = std::span(words); !rest.empty(); rest = rest.subspan(instructions.back().size())) {
        const bool is_data = bit_field(rest[0], 0, 11) == custom_data_opcode && rest.size() > 1;
        const size_t length = instructions.empty() ? 2 : is_data ? rest[1] : bit_field(rest[0], 24, 7);
        instructions.emplace_back(rest.begin(), rest.begin() + std::clamp<size_t>(length, 1, rest.size()));
    }
    return instructions;
}

/// Operands have their top bit set, and so do not start an instruction.
std::vector<Words> split_legacy_tokens(std::string_view code) {
    std::vector<Words> instructions;
    for (const uint32_t word : to_words(code)) {
        if (instructions.empty() || word >> 31 == 0)
            instructions.emplace_back();
        instructions.back().push_back(word);
    }
    return instructions;
}

/// A word is a run of letters, a run of digits, or one other character.
std::vector<std::vector<std::string>> split_text(std::string_view text) {
    const auto kind = [](unsigned char letter) {
        return std::isalpha(letter) || letter == '_' ? 1 : std::isdigit(letter) ? 2 : 0;
    };
    std::vector<std::vector<std::string>> lines;
    char previous = '\n';
    for (const char letter : text) {
        if (previous == '\n')
            lines.emplace_back();
        if (kind(letter) == 0 || kind(letter) != kind(previous))
            lines.back().emplace_back();
        lines.back().back() += previous = letter;
    }
    return lines;
}

/// The records that decide what a shader does: not its attributes, and no names.
std::vector<size_t> telling_records(const std::vector<Record>& records) {
    constexpr uint64_t attributes = 9, attribute_groups = 10, symbols = 14;
    const auto is_letter = [](uint64_t operand) { return operand >= '-' && operand <= 'z'; };
    std::vector<size_t> indices;
    uint64_t block = 0;
    for (size_t i = 0; i < records.size(); ++i) {
        const Record& record = records[i];
        if (record[0] == block_start || record[0] == block_end)
            block = record.back();
        else if (block != attributes && block != attribute_groups && block != symbols &&
                 (record.size() <= 3 || !std::all_of(record.begin() + 2, record.end(), is_letter)))
            indices.push_back(i);
    }
    return indices;
}

bool is_code(const Part& part) {
    return part.tag == "DXIL" || part.tag == "SHEX" || part.tag == "SHDR" || part.tag == "RPLY";
}

} // namespace

void Mutator::change(uint32_t& word) {
    switch (below(5)) {
    case 0: word = edges[below(edges.size())]; break;
    case 1: word += static_cast<uint32_t>(below(9)) - 4; break;
    case 2: word ^= static_cast<uint32_t>(below(256)); break;
    default: word ^= 1U << below(32);
    }
}

void Mutator::change(uint64_t& operand) {
    switch (below(8)) {
    case 0: operand = uint64_t{edges[below(edges.size())]} << below(2); break;
    case 1: operand ^= uint64_t{1} << below(64); break;
    case 2: operand = below(640); break;
    case 3:
    case 4: operand = below(40); break;
    // A signed number has its sign in the lowest bit.
    case 5: operand += 2 * (below(17) - 8); break;
    default: operand += below(9) - 4;
    }
}

void Mutator::change(std::string& word) {
    if (std::isdigit(static_cast<unsigned char>(word[0])))
        word = std::to_string(one_in(3) ? edges[below(edges.size())] : below(10));
    else
        word = bytes(word);
}

template <typename Atom>
void Mutator::edit(Statements<Atom>& statements, const Statements<Atom>& donor, size_t chosen) {
    std::vector<Atom>& statement = statements[chosen];
    const Statements<Atom>& others = donor.empty() ? statements : donor;
    const size_t first_other = below(others.size());
    const size_t place = below(statement.size());
    // A statement that starts in the same way has atoms that make sense here.
    const std::vector<Atom>* other = &others[first_other];
    for (size_t tries = one_in(2) ? 20 : 0; tries > 0 && other->front() != statement.front(); --tries)
        other = &others[below(others.size())];

    switch (below(16)) {
    case 0: statements.erase(statements.begin() + chosen); break;
    case 1: std::swap(statement, statements[below(statements.size())]); break;
    case 2: statement = *other; break;
    case 3:
    case 4: {
        const auto first = others.begin() + first_other;
        const Statements<Atom> run(first, first + 1 + below(std::min<size_t>(others.end() - first, 4)));
        statements.insert(statements.begin() + chosen, run.begin(), run.end());
        break;
    }
    case 5:
        if (one_in(2) && statement.size() > 1)
            statement.erase(statement.begin() + place);
        else
            statement.insert(statement.begin() + place, (*other)[below(other->size())]);
        break;
    case 6:
    case 7:
    case 8: statement[place] = (*other)[std::min(place, other->size() - 1)]; break;
    default: change(statement[place]);
    }
}

std::string Mutator::bytes(std::string_view input) {
    constexpr size_t most_growth = 64;
    std::string result(input);
    result.resize(input.size() + most_growth);
    result.resize(byte_mutator_(reinterpret_cast<uint8_t*>(result.data()), input.size(), result.size()));
    return result;
}

std::string Mutator::words(std::string_view input) {
    Words all = to_words(input);
    if (all.empty())
        return bytes(input);
    change(all[below(all.size())]);
    return to_bytes(all) += input.substr(all.size() * 4);
}

std::string Mutator::tokens(std::string_view input, std::string_view donor) {
    std::vector<Words> instructions = split_tokens(input);
    if (instructions.size() < 2)
        return bytes(input);
    edit(instructions, split_tokens(donor), below(instructions.size()));
    Words all;
    for (Words& instruction : instructions) {
        if (!all.empty() && bit_field(instruction[0], 0, 11) != custom_data_opcode)
            instruction[0] = (instruction[0] & 0x80ffffff) | static_cast<uint32_t>(instruction.size() % 128) << 24;
        all.insert(all.end(), instruction.begin(), instruction.end());
    }
    if (all.size() > 1)
        all[1] = static_cast<uint32_t>(all.size());
    return to_bytes(all);
}

std::string Mutator::records(std::string_view input, std::string_view donor) {
    std::vector<Record> all = read_records(input);
    if (all.empty())
        return bytes(input);
    const std::vector<size_t> telling = telling_records(all);
    const size_t chosen = telling.empty() || one_in(16) ? below(all.size()) : telling[below(telling.size())];
    // Values are numbered by their places, so little survives a record more or less.
    if (Record& record = all[chosen]; record.size() > 1 && one_in(2))
        change(record[1 + below(record.size() - 1)]);
    else
        edit(all, read_records(donor), chosen);
    return write_records(input, all);
}

std::string Mutator::part(std::string_view tag, std::string_view input, std::string_view donor) {
    if (one_in(8))
        return bytes(input);
    if (one_in(16))
        return words(input);
    // Code of both kinds has its stage in the third byte.
    if (input.size() > 2 && one_in(32))
        return std::string(input).replace(2, 1, 1, static_cast<char>(below(16)));
    if (tag == "DXIL")
        return records(input, donor);
    return tag == "SHEX" || tag == "SHDR" ? tokens(input, donor) : words(input);
}

std::string Mutator::container(std::string_view input, std::string_view donor) {
    std::vector<Part> parts = read_parts(input);
    if (parts.empty() || one_in(32))
        return with_checksum(one_in(2) ? bytes(input) : words(input));
    auto chosen = std::find_if(parts.begin(), parts.end(), is_code);
    if (chosen == parts.end() || one_in(5))
        chosen = parts.begin() + below(parts.size());
    std::string twin;
    for (const Part& other : read_parts(donor)) {
        if (other.tag == chosen->tag)
            twin = other.data;
    }
    chosen->data = one_in(32) ? twin : part(chosen->tag, chosen->data, twin);
    return write_parts(parts);
}

std::string Mutator::legacy_tokens(std::string_view input, std::string_view donor) {
    std::vector<Words> instructions = split_legacy_tokens(input);
    if (instructions.empty() || one_in(8))
        return bytes(input);
    edit(instructions, split_legacy_tokens(donor), below(instructions.size()));
    std::string result;
    for (const Words& instruction : instructions)
        result += to_bytes(instruction);
    return result;
}

std::string Mutator::text(std::string_view input, std::string_view donor) {
    auto lines = split_text(input);
    if (lines.empty() || one_in(8))
        return bytes(input);
    edit(lines, split_text(donor), below(lines.size()));
    std::string result;
    for (const auto& line : lines) {
        for (const std::string& word : line)
            result += word;
    }
    return result;
}

} // namespace d3dspv::fuzz
