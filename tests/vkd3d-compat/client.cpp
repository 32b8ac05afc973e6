// A program that knows only of the stand-in. It scans and compiles standard input, and prints the two results.
// Its arguments are the numbers of a source type, a target type and a SPIR-V environment.
#include "vkd3d-compat/abi.h"

#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <iterator>
#include <string>

using namespace d3dspv::vkd3d;

int main(int count, char** arguments) {
    if (count != 4)
        return 2;
    const std::string source(std::istreambuf_iterator<char>(std::cin), {});
    const SpirvTargetInfo target{.environment = static_cast<SpirvEnvironment>(std::atoi(arguments[3]))};
    const CompileInfo info{{.next = &target},
                           {source.data(), source.size()},
                           static_cast<SourceType>(std::atoi(arguments[1])),
                           static_cast<TargetType>(std::atoi(arguments[2]))};
    Code code{};
    const Result scanned = vkd3d_shader_scan(&info, nullptr);
    const Result compiled = vkd3d_shader_compile(&info, &code, nullptr);
    vkd3d_shader_free_shader_code(&code);
    std::printf("%d %d\n", static_cast<int>(scanned), static_cast<int>(compiled));
    return 0;
}
