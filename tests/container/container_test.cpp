#include "container/checksum.h"
#include "container/writer.h"
#include "support/refusal.h"

#include <gmock/gmock.h>

namespace d3dspv::container {
namespace {

using test::refusal;
using testing::ElementsAre;
using testing::HasSubstr;
using Buffer = std::vector<uint8_t>;

Buffer two_parts() {
    const std::array parts = {NewPart{"AAAA", {1, 2}}, NewPart{"BBBB", {}}};
    return write_container(parts);
}

Buffer with_word(Buffer bytes, size_t offset, uint32_t word) {
    std::memcpy(&bytes.at(offset), &word, 4);
    return bytes;
}

std::string error_of(const Buffer& bytes, Fault fault = Fault::invalid_shader) {
    return refusal([&] { return Container(bytes, ChecksumPolicy::ignore); }, fault);
}

TEST(Container, IsWrittenInItsLayout) {
    const Buffer bytes = two_parts();
    std::vector<uint32_t> words((bytes.size() - checksummed_offset) / 4);
    std::memcpy(words.data(), &bytes[checksummed_offset], 4 * words.size());
    EXPECT_TRUE(Container::has_magic(bytes));
    EXPECT_THAT(words, ElementsAre(1, 64, 2, 40, 56, 0x41414141, 8, 1, 2, 0x42424242, 0));
}

TEST(Container, FindsParts) {
    const Buffer bytes = two_parts();
    const Container container(bytes, ChecksumPolicy::verify);
    EXPECT_EQ(container.find({"CCCC"}), nullptr);
    EXPECT_EQ(container.find({"CCCC", "BBBB"}), &container.parts().at(1));
    EXPECT_EQ(container.parts()[0].offset, 48U);
    EXPECT_THAT(Buffer(container.parts()[0].data.begin(), container.parts()[0].data.end()),
                ElementsAre(1, 0, 0, 0, 2, 0, 0, 0));
}

TEST(Container, MayBeUnalignedAndFollowedByOtherData) {
    Buffer bytes = two_parts();
    bytes.insert(bytes.begin(), 0);
    bytes.insert(bytes.end(), {1, 2, 3});
    EXPECT_EQ(Container(Bytes(bytes).subspan(1), ChecksumPolicy::verify).parts().size(), 2U);
}

TEST(Container, IsRefusedWhereverItIsCutOff) {
    const Buffer bytes = two_parts();
    for (auto end = bytes.begin(); end != bytes.end(); ++end)
        EXPECT_THAT(error_of({bytes.begin(), end}), HasSubstr(end - bytes.begin() < 4 ? "\"DXBC\"" : "is cut off"));
}

TEST(Container, RefusesAWrongHeader) {
    const Buffer bytes = two_parts();
    EXPECT_EQ(error_of(with_word(bytes, 20, 2), Fault::unsupported), "byte 20: container version 0x2 is not supported");
    EXPECT_EQ(error_of(with_word(bytes, 24, 31)), "byte 24: a container size of 31 is less than its header");
    EXPECT_EQ(error_of(with_word(bytes, 28, 9)), "byte 28: 9 parts do not fit in the container");
    EXPECT_EQ(error_of(with_word(bytes, 36, 57)), "byte 57: part 1 ends outside the container");
    EXPECT_EQ(error_of(with_word(bytes, 36, 0xfffffffc)), "byte 4294967292: part 1 ends outside the container");
    EXPECT_EQ(error_of(with_word(bytes, 44, 0xffffffff)), "byte 40: part 0 ends outside the container");
}

TEST(Checksum, MustMatchUnlessIgnored) {
    const Buffer edited = with_word(two_parts(), 48, 3);
    EXPECT_THAT(refusal([&] { return Container(edited, ChecksumPolicy::verify); }, Fault::checksum),
                HasSubstr("the checksum does not match"));
    EXPECT_EQ(Container(edited, ChecksumPolicy::ignore).parts().size(), 2U);
}

TEST(Checksum, IsNotNeededInAnUnsignedContainer) {
    Buffer bytes = two_parts();
    for (const int filler : {0, 1, 2}) {
        std::memset(&bytes[4], filler, sizeof(Checksum));
        EXPECT_EQ(Container(bytes, ChecksumPolicy::verify).parts().size(), 2U);
    }
    std::memset(&bytes[4], 3, sizeof(Checksum));
    EXPECT_THAT(refusal([&] { return Container(bytes, ChecksumPolicy::verify); }, Fault::checksum),
                HasSubstr("checksum"));
}

// The values are those of DXC's ComputeHashRetail() for the bytes 0, 1, 2 and so on.
TEST(Checksum, IsRightForEachWayThatTheLastBlockFills) {
    const auto checksum_of = [](size_t size) {
        Buffer bytes(checksummed_offset);
        for (size_t i = 0; i < size; ++i)
            bytes.push_back(static_cast<uint8_t>(i));
        return compute_checksum(bytes);
    };
    EXPECT_EQ(checksum_of(12), (Checksum{0x14dda726, 0x72b4c4c6, 0x1c3e69f3, 0x416b37d7}));
    EXPECT_EQ(checksum_of(55), (Checksum{0x53552e84, 0xaa3da94b, 0xd54be993, 0x030c9baf}));
    EXPECT_EQ(checksum_of(56), (Checksum{0x96ccf900, 0x81ecf24f, 0x3f4a9d95, 0x3fe62c09}));
    EXPECT_EQ(checksum_of(63), (Checksum{0x28d40044, 0x750e1da4, 0x36b998dc, 0xfb7b3f69}));
    EXPECT_EQ(checksum_of(64), (Checksum{0x6cb02ef4, 0x78c821a9, 0xb8e335e4, 0x132bf9d4}));
    EXPECT_EQ(checksum_of(200), (Checksum{0x9621004f, 0x12e1b111, 0xd1cbe7f7, 0x9a26645d}));
}

} // namespace
} // namespace d3dspv::container
