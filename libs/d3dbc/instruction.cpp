#include "d3dbc/instruction.h"

namespace d3dspv::d3dbc {

std::string Operand::name() const {
    const RegisterInfo& row = info(type);
    return row.is_numbered() ? formatted("{}{}", row.name, number) : std::string(row.name);
}

} // namespace d3dspv::d3dbc
