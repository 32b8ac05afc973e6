#include "fuzz/records.h"

#include "bitcode/stream.h"

namespace d3dspv::fuzz {
namespace {

constexpr size_t header_size = 24;

class Writer {
public:
    explicit Writer(std::string_view header) : bytes_(header) {
        bytes_.resize(header_size);
        bytes_ += "BC\xc0\xde";
    }

    void write(const Record& record) {
        if (record[0] == block_start) {
            enter(record.back());
        } else if (record[0] == block_end) {
            leave();
        } else {
            fixed(3, id_width);
            variable(record[0], 6);
            variable(record.size() - 1, 6);
            for (const uint64_t operand : std::span(record).subspan(1))
                variable(operand, 6);
        }
    }

    std::string finish() {
        while (!starts_.empty())
            leave();
        align();
        set_word(4, bytes_.size() / 4);
        set_word(16, header_size - 8);
        set_word(20, bytes_.size() - header_size);
        return bytes_;
    }

private:
    static constexpr uint32_t id_width = 2;

    void fixed(uint64_t value, uint32_t width) {
        pending_ |= value << pending_bits_;
        for (pending_bits_ += width; pending_bits_ >= 8; pending_bits_ -= 8, pending_ >>= 8)
            bytes_ += static_cast<char>(pending_);
    }

    void variable(uint64_t value, uint32_t width) {
        const uint64_t more = uint64_t{1} << (width - 1);
        for (; value >= more; value /= more)
            fixed(value % more + more, width);
        fixed(value, width);
    }

    void align() { fixed(0, (32 - (bytes_.size() % 4 * 8 + pending_bits_)) % 32); }

    void set_word(size_t offset, size_t value) {
        const auto word = static_cast<uint32_t>(value);
        std::memcpy(&bytes_[offset], &word, sizeof word);
    }

    void enter(uint64_t block) {
        fixed(1, id_width);
        variable(block, 8);
        variable(id_width, 4);
        align();
        fixed(0, 32);
        starts_.push_back(bytes_.size());
    }

    void leave() {
        fixed(0, id_width);
        align();
        if (starts_.empty())
            return;
        set_word(starts_.back() - 4, (bytes_.size() - starts_.back()) / 4);
        starts_.pop_back();
    }

    std::string bytes_;
    uint64_t pending_ = 0;
    uint32_t pending_bits_ = 0;
    std::vector<size_t> starts_;
};

} // namespace

std::vector<Record> read_records(std::string_view part) {
    using Entry = bitcode::Stream::Entry;
    part.remove_prefix(std::min(header_size, part.size()));
    std::vector<Record> records;
    try {
        bitcode::Stream stream({reinterpret_cast<const uint8_t*>(part.data()), part.size()});
        size_t depth = 0;
        do {
            const Entry entry = stream.next();
            if (entry == Entry::block) {
                records.push_back({block_start, stream.block_id()});
                stream.enter_block();
                ++depth;
            } else if (entry == Entry::end_of_block) {
                records.push_back({block_end});
                --depth;
            } else {
                Record& record = records.emplace_back(1 + stream.record().size(), stream.record().code);
                std::copy(stream.record().operands.begin(), stream.record().operands.end(), record.begin() + 1);
            }
        } while (depth != 0);
    } catch (const Error&) {
        return records;
    }
    return records;
}

std::string write_records(std::string_view part, const std::vector<Record>& records) {
    Writer writer(part.substr(0, header_size));
    for (const Record& record : records)
        writer.write(record);
    return writer.finish();
}

} // namespace d3dspv::fuzz
