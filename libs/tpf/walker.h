#pragma once

#include "tpf/decoder.h"

#include <map>
#include <optional>

namespace d3dspv::tpf {

/// Where calls may go.
struct Subroutines {
    /// Direct3D's limit.
    static constexpr uint32_t interface_slots = 253;

    /// The bodies of each table, by call site.
    std::map<uint32_t, std::vector<uint32_t>> tables;
    /// The tables that each interface slot may have, by the first slot of its array.
    std::map<uint32_t, std::vector<uint32_t>> interfaces;
    /// Just after each label of the present phase, by its register's type and number. Empty until one is entered.
    std::map<std::pair<RegisterType, uint32_t>, Decoder> bodies;
    uint64_t inlined_count = 0;

    /// Takes a dcl_function_table or a dcl_interface.
    void declare(const Instruction& declaration);
};

/// Reads the main program, or one phase of a hull shader, with the code of each subroutine in the place of its call.
/// A copy reads ahead without disturbing the original.
class Walker {
public:
    /// `call` and `callc` are followed by their body and `end_of_body`. `fcall` is followed by `start_of_body`, a body
    /// and `end_of_body` for each of its tables, and then by one more `end_of_body`. A last `ret` is left out.
    enum class Step : uint8_t { instruction, start_of_body, end_of_body, end };

    Walker(const container::Part& part, Subroutines& subroutines) : decoder_(part), subroutines_(&subroutines) {}

    const Decoder& decoder() const { return decoder_; }

    /// When looking ahead, an instruction may lack its sources.
    Step next(Instruction& instruction, bool looks_ahead = false);
    /// After `start_of_body`.
    uint32_t table() const { return table_; }

    /// After `end`: passes over the subroutines to the next phase of a hull shader, and says which kind it is.
    std::optional<Opcode> next_phase();

private:
    struct Call {
        Decoder after;
        /// Of an fcall: the tables that are still to come, and which of their bodies is meant.
        std::span<const uint32_t> tables;
        uint32_t site = 0;
        bool is_in_body = false;
    };

    bool is_at_end_of_body() const;
    void begin_call(const Instruction& instruction);
    void find_bodies();
    void enter_body(RegisterType type, uint32_t index);
    Step continue_call();

    Decoder decoder_;
    Subroutines* subroutines_;
    std::vector<Call> calls_;
    uint32_t table_ = 0;
};

} // namespace d3dspv::tpf
