#pragma once

#include "tpf/decoder.h"
#include "tpf/register_file.h"

#include <optional>

namespace d3dspv::tpf {

/// The slot of an output register that stands alone, such as oDepth.
std::optional<Slot> special_output_slot(RegisterType type);

/// Which slots each if, loop and switch writes. Only those are saved and merged, so that a construct costs
/// what it contains and not what the shader declares.
class WriteSets {
public:
    /// Reads ahead from just inside an outermost construct to its end, and puts the decoder back.
    void scan(Decoder& decoder, uint32_t slot_count);
    /// For each of the scanned constructs in turn, in the order in which they open.
    std::span<const Slot> take_next();

private:
    struct OpenConstruct {
        uint32_t index;
        /// Where its writes start in written_.
        uint32_t first_write;
    };

    void open();
    void close();
    void note_write(const Operand& destination);

    std::vector<vsir::Slice> sets_;
    std::vector<Slot> slots_;
    uint32_t next_ = 0;

    std::vector<OpenConstruct> open_;
    std::vector<Slot> written_;
    /// Per slot, the last set that listed it.
    std::vector<uint32_t> stamps_;
    uint32_t stamp_ = 0;
};

} // namespace d3dspv::tpf
