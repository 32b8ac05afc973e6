#include "container/writer.h"
#include "support/refusal.h"

#include <gmock/gmock.h>

namespace d3dspv::container {
namespace {

using test::refusal;

constexpr uint32_t name_ab = 0x00004241;

/// Holds the bytes that the signatures refer to.
struct Read {
    explicit Read(const NewPart& part)
        : bytes(write_container({&part, 1})), signatures(read_signatures({bytes, ChecksumPolicy::verify})) {}

    std::vector<uint8_t> bytes;
    Signatures signatures;
};

struct Variant {
    NewPart part;
    Signature Signatures::*signature;
    uint32_t stream;
    uint32_t min_precision;
};

TEST(Signature, IsReadAndWrittenInEveryVariant) {
    const std::vector<uint32_t> plain = {1, 8, 32, 5, 2, 3, 7, 0x0206, name_ab};
    const std::vector<uint32_t> with_stream = {1, 8, 3, 36, 5, 2, 3, 7, 0x0206, name_ab};
    const std::vector<uint32_t> with_precision = {1, 8, 3, 40, 5, 2, 3, 7, 0x0206, 1, name_ab};
    const std::vector<Variant> variants = {
        {{"ISGN", plain}, &Signatures::input, 0, 0},
        {{"OSGN", plain}, &Signatures::output, 0, 0},
        {{"PCSG", plain}, &Signatures::patch_constant, 0, 0},
        {{"OSG5", with_stream}, &Signatures::output, 3, 0},
        {{"ISG1", with_precision}, &Signatures::input, 3, 1},
        {{"OSG1", with_precision}, &Signatures::output, 3, 1},
        {{"PSG1", with_precision}, &Signatures::patch_constant, 3, 1},
    };
    for (const auto& [part, signature, stream, min_precision] : variants) {
        Signatures expected;
        expected.*
            signature = {{"AB", 5, SystemName::clip_distance, ComponentType::f32, 7, 6, 2, stream, min_precision}};
        EXPECT_EQ(Read(part).signatures, expected) << part.tag;
        EXPECT_EQ(write_signature(part.tag, expected.*signature).words, part.words) << part.tag;
    }
}

TEST(Signature, KeepsNamesOfEveryLengthApart) {
    const Signature signature = {{""}, {"A"}, {"ABC"}, {"ABCD"}, {"ABCDE"}};
    EXPECT_EQ(Read(write_signature("ISGN", signature)).signatures.input, signature);
}

// Elements may share a name, so without bounds a small container could hold a vast signature.
TEST(Signature, IsBounded) {
    const auto error_of = [](const Signature& signature) {
        return refusal([&] { return Read(write_signature("ISGN", signature)); }, Fault::limit);
    };
    const std::string name(1025, 'A');
    EXPECT_THAT(error_of({{name}}), testing::HasSubstr("the length of a semantic is 1025"));
    EXPECT_THAT(error_of(Signature(1025)), testing::HasSubstr("the number of elements in a signature is 1025"));
}

TEST(Signature, IsRefusedWhenCutOff) {
    const auto error_of = [](const std::vector<uint32_t>& words) {
        return refusal([&] { return Read({"ISGN", words}); });
    };
    const std::string start = "part ISGN at byte 44: the signature is cut off";
    EXPECT_EQ(error_of({1}), start + ": it needs 8 bytes and has 4");
    EXPECT_EQ(error_of({1, 8, 0, 0, 0, 0, 0}), start + ": it needs 32 bytes and has 28");
    EXPECT_EQ(error_of({0x20000000, 8}), start + ": it needs 12884901896 bytes and has 8");
    EXPECT_EQ(error_of({1, 8, 32, 0, 0, 0, 0, 0, 0x41414141}), start + " inside the name at its byte 32");
    EXPECT_EQ(error_of({1, 8, 999, 0, 0, 0, 0, 0}), start + " inside the name at its byte 999");
}

} // namespace
} // namespace d3dspv::container
