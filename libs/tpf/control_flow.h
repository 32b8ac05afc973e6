#pragma once

#include "tpf/register_file.h"

#include <optional>

namespace d3dspv::tpf {

/// Turns the nesting of ifs, loops and switches into structured blocks, and tells the register file where paths
/// meet. Each construct is given the slots that it writes.
class ControlFlow {
public:
    ControlFlow(vsir::Builder& builder, RegisterFile& registers);

    /// False after a jump, until a label or the end of a construct. Nothing may be opened or emitted then.
    bool is_reachable() const { return is_reachable_; }
    bool is_nested() const { return !open_.empty(); }

    /// The first arm runs when the condition equals `sense`.
    void begin_if(vsir::ValueId condition, bool sense, std::span<const Slot> written);
    void begin_else();
    void end_if();
    void begin_loop(std::span<const Slot> written);
    void end_loop();
    void begin_switch(vsir::ValueId selector, std::span<const Slot> written);
    /// Without a label, the default. `follows_case` says that there is no code since the last.
    void begin_case(std::optional<uint32_t> label, bool follows_case);
    void end_switch();

    /// Without a condition these always jump.
    void leave(vsir::ValueId condition, bool sense);
    void repeat(vsir::ValueId condition, bool sense);
    void end_shader();

    void finish();

private:
    using Incoming = RegisterFile::Incoming;
    enum class Kind : uint8_t { if_, else_, loop, switch_ };

    struct Construct {
        Kind kind;
        vsir::BlockId header;
        vsir::BlockId merge;
        std::span<const Slot> written;
        RegisterFile::Snapshot at_start;
        std::vector<Incoming> exits;
        /// Of an if: the edge that skips the first arm.
        uint32_t other_edge = 0;
        // Of a loop.
        RegisterFile::MeetingId header_meeting{};
        std::vector<Incoming> repeats;
        // Of a switch. The first target is the default's.
        vsir::ValueId selector = vsir::ValueId::none;
        std::vector<vsir::Edge> targets;
        std::vector<vsir::SwitchCase> cases;
        uint32_t current_target = 0;
        RegisterFile::MeetingId current_meeting{};
    };

    Construct& open(Kind kind, vsir::BlockId header, std::span<const Slot> written);
    Construct& innermost(std::initializer_list<Kind> kinds, const char* otherwise);
    Construct& enclosing(std::initializer_list<Kind> kinds, const char* otherwise);
    void close();
    void start_block(vsir::BlockId block, bool is_dominated);
    void jump_to(vsir::BlockId target, const Construct& construct, std::vector<Incoming>& edges,
                 vsir::ValueId condition = {}, bool sense = true);
    void branch(vsir::ValueId condition, bool sense, vsir::BlockId taken, vsir::BlockId other, vsir::BlockId merge);

    vsir::Builder& builder_;
    vsir::Module& module_;
    RegisterFile& registers_;
    std::vector<Construct> open_;
    bool is_reachable_ = true;
    bool has_fall_through_ = false;
};

} // namespace d3dspv::tpf
