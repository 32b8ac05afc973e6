// Between containers and text, for tests.
#pragma once

#include "container/signature.h"
#include "d3dasm/assembler.h"
#include "d3dasm/disassembler.h"

namespace d3dspv::test {

/// Owns a container's bytes.
class Dxbc {
public:
    explicit Dxbc(std::vector<uint8_t> bytes, container::ChecksumPolicy policy = container::ChecksumPolicy::verify)
        : bytes_(std::move(bytes)), container_(bytes_, policy) {}
    explicit Dxbc(std::string_view assembly) : Dxbc(d3dasm::assemble(assembly).container) {}
    Dxbc(const Dxbc&) = delete;

    const std::vector<uint8_t>& bytes() const { return bytes_; }
    const container::Container& container() const { return container_; }
    const container::Part& code() const { return *container_.find({"SHDR", "SHEX"}); }
    container::Signatures signatures() const { return container::read_signatures(container_); }

    /// With the version and the length.
    std::vector<uint32_t> tokens() const {
        const ByteReader reader(code().data, "the code");
        std::vector<uint32_t> words(reader.word(4));
        for (size_t i = 0; i < words.size(); ++i)
            words[i] = reader.word(4 * i);
        return words;
    }

    std::string listing(d3dasm::Colour colour = d3dasm::Colour::off) const {
        return d3dasm::disassemble(container_, code(), colour);
    }

private:
    std::vector<uint8_t> bytes_;
    container::Container container_;
};

} // namespace d3dspv::test
