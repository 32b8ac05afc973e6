#pragma once

#include "container/container.h"
#include "d3dasm/assembler.h"
#include "d3dspv.h"

namespace d3dspv::api {

/// A source that is a container, or assembly that has been made into one. It refers to the source's bytes.
class Bytecode {
public:
    explicit Bytecode(const d3dspv_source_info& source);
    Bytecode(const Bytecode&) = delete;
    Bytecode& operator=(const Bytecode&) = delete;

    const container::Container& container() const { return container_; }
    const container::Part& code() const { return code_; }
    const std::string& warnings() const { return warnings_; }
    bool is_dxil() const { return code_.tag == "DXIL" || code_.tag == "ILDB"; }

private:
    d3dasm::Assembly assembly_;
    container::Container container_;
    container::Part code_;
    std::string warnings_;
};

/// The other functions take a source that has passed one of these. The second is for what is never text.
const d3dspv_source_info& checked_source(const d3dspv_source_info* source);
const d3dspv_source_info& checked_binary_source(const d3dspv_source_info* source);

/// For messages. The source need not have been checked.
const char* name_of(const d3dspv_source_info* source);

Bytes bytes_of(const d3dspv_source_info& source);

container::Container open_container(const d3dspv_source_info& source);

} // namespace d3dspv::api
