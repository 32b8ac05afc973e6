// Changes that keep an input's framing whole, so that it gets past the checksum and the decoder.
#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

namespace d3dspv::fuzz {

/// Each method makes one change to `input`, and may take material from `donor`.
class Mutator {
public:
    /// Changes up to `size` bytes in place, in room for `most`, and returns the new size; as LLVMFuzzerMutate() does.
    using ByteMutator = size_t (*)(uint8_t* data, size_t size, size_t most);

    Mutator(uint32_t seed, ByteMutator byte_mutator) : random_(seed), byte_mutator_(byte_mutator) {}

    /// One part, in the way that suits its tag.
    std::string container(std::string_view input, std::string_view donor);
    /// Shader models 1 to 3.
    std::string legacy_tokens(std::string_view input, std::string_view donor);
    std::string text(std::string_view input, std::string_view donor);

private:
    /// Instructions of tokens, records of operands, or lines of words.
    template <typename Atom>
    using Statements = std::vector<std::vector<Atom>>;

    size_t below(size_t bound) { return random_() % bound; }
    bool one_in(size_t chances) { return below(chances) == 0; }

    std::string part(std::string_view tag, std::string_view input, std::string_view donor);
    std::string bytes(std::string_view input);
    std::string words(std::string_view input);
    std::string tokens(std::string_view input, std::string_view donor);
    std::string records(std::string_view input, std::string_view donor);

    template <typename Atom>
    void edit(Statements<Atom>& statements, const Statements<Atom>& donor, size_t chosen);
    void change(uint32_t& word);
    void change(uint64_t& operand);
    void change(std::string& word);

    std::minstd_rand random_;
    ByteMutator byte_mutator_;
};

} // namespace d3dspv::fuzz
