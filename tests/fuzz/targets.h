#pragma once

#include "fuzz/checks.h"
#include "fuzz/mutator.h"
#include "fuzz/seeds.h"

namespace d3dspv::fuzz {

struct Target {
    const char* name;
    Seeds (*seeds)();
    std::string (Mutator::*mutate)(std::string_view input, std::string_view donor);
    void (*check)(std::string_view input);
};

inline constexpr Target targets[] = {
    {"container", container_seeds, &Mutator::container, check_container},
    {"d3dbc", d3dbc_seeds, &Mutator::legacy_tokens, check_bytecode},
    {"dxbc", dxbc_seeds, &Mutator::container, check_bytecode},
    {"dxil", dxil_seeds, &Mutator::container, check_bytecode},
    {"assembly", assembly_seeds, &Mutator::text, check_assembly},
    {"vsir", vsir_seeds, &Mutator::text, check_vsir},
    {"replay", replay_seeds, &Mutator::container, check_replay},
};

} // namespace d3dspv::fuzz
