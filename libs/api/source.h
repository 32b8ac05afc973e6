#pragma once

#include "container/container.h"
#include "d3dasm/assembler.h"
#include "d3dspv.h"

namespace d3dspv::api {

/// The container of a source, assembled first if the source is text. It may point into the source's bytes.
class Bytecode {
public:
    explicit Bytecode(const d3dspv_source_info& source);
    Bytecode(const Bytecode&) = delete;
    Bytecode& operator=(const Bytecode&) = delete;

    /// Returns the bytecode, which may have other data after the container.
    Bytes bytes() const { return bytes_; }
    const container::Container& container() const { return container_; }
    const container::Part& code() const { return code_; }
    const std::string& warnings() const { return warnings_; }
    bool is_dxil() const { return code_.tag == "DXIL" || code_.tag == "ILDB"; }

private:
    d3dasm::Assembly assembly_;
    Bytes bytes_;
    container::Container container_;
    container::Part code_;
    std::string warnings_;
};

/// These check a source, which the other functions require. The second also refuses the source types that are text.
const d3dspv_source_info& checked_source(const d3dspv_source_info* source);
const d3dspv_source_info& checked_binary_source(const d3dspv_source_info* source);

/// Returns the source's name for messages. The source need not have been checked.
const char* name_of(const d3dspv_source_info* source);

Bytes bytes_of(const d3dspv_source_info& source);

container::Container open_container(const d3dspv_source_info& source);

} // namespace d3dspv::api
