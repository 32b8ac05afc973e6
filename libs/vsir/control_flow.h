#pragma once

#include "vsir/register_file.h"

#include <optional>

namespace d3dspv::vsir {

/// Turns nested ifs, loops and switches into structured blocks, and tells the register file where paths join. The
/// caller gives each construct the slots that it writes.
class ControlFlow {
public:
    ControlFlow(Builder& builder, RegisterFile& registers);

    /// This is false from a jump until the next label or the end of the construct. Nothing may be emitted meanwhile.
    bool is_reachable() const { return is_reachable_; }
    bool is_nested() const { return !open_.empty(); }

    /// The first arm runs when the condition equals `sense`.
    void begin_if(ValueId condition, bool sense, std::span<const Slot> written);
    void begin_else();
    void end_if();
    void begin_loop(std::span<const Slot> written);
    void end_loop();
    void begin_switch(ValueId selector, std::span<const Slot> written);
    /// Starts a case, or the default if there is no label. `follows_case` means that the previous case has no code.
    void begin_case(std::optional<uint32_t> label, bool follows_case);
    void end_switch();
    /// Starts inlined code, which may return early.
    void begin_call(std::span<const Slot> written);
    void end_call();
    bool is_in_call() const { return call_depth_ != 0; }

    /// These are `break`, `continue` and a subroutine's `ret`. With ValueId::none they jump unconditionally.
    void leave(ValueId condition, bool sense);
    void repeat(ValueId condition, bool sense);
    void return_from_call(ValueId condition, bool sense);
    void end_shader();

    void finish();

private:
    using Incoming = RegisterFile::Incoming;
    enum class Kind : uint8_t { if_, else_, loop, switch_, call };

    struct Construct {
        Kind kind;
        BlockId header;
        BlockId merge;
        std::span<const Slot> written;
        RegisterFile::Snapshot at_start;
        std::vector<Incoming> exits;
        /// For an if, the edge that skips the first arm.
        uint32_t other_edge = 0;
        // A loop also has the phis of its header, and the edges that go back to that header.
        RegisterFile::MeetingId header_meeting{};
        std::vector<Incoming> repeats;
        // The rest are for a switch. The first target is the default.
        ValueId selector = ValueId::none;
        std::vector<Edge> targets;
        std::vector<SwitchCase> cases;
        uint32_t current_target = 0;
        RegisterFile::MeetingId current_meeting{};
    };

    Construct& open(Kind kind, BlockId header, std::span<const Slot> written);
    Construct& innermost(std::initializer_list<Kind> kinds, const char* otherwise);
    Construct& enclosing(std::initializer_list<Kind> kinds, const char* otherwise);
    void close();
    void start_block(BlockId block, bool is_dominated);
    void jump_to(BlockId target, const Construct& construct, std::vector<Incoming>& edges, ValueId condition = {},
                 bool sense = true);
    void branch(ValueId condition, bool sense, BlockId taken, BlockId other, BlockId merge);

    Builder& builder_;
    Module& module_;
    RegisterFile& registers_;
    std::vector<Construct> open_;
    bool is_reachable_ = true;
    uint32_t call_depth_ = 0;
    bool is_structured_ = true;
};

} // namespace d3dspv::vsir
