#include "listing.h"

#include <set>
#include <sstream>

namespace d3dspv::test {

std::vector<std::string> operands_of(const std::string& listing, const std::string& opcode) {
    std::vector<std::string> found;
    std::istringstream lines(listing);
    for (std::string line; std::getline(lines, line);) {
        if (const size_t start = line.find(opcode + ' '); start != std::string::npos)
            found.push_back(line.substr(start + opcode.size() + 1));
    }
    return found;
}

std::vector<std::string> variables_of(const std::string& listing, const std::string& storage_class) {
    std::vector<std::string> variables;
    std::istringstream lines(listing);
    for (std::string line; std::getline(lines, line);) {
        const size_t id_end = line.find(" = OpVariable ");
        if (id_end == std::string::npos || !line.ends_with(' ' + storage_class))
            continue;
        const std::vector<std::string> decorations = operands_of(listing, "OpDecorate " + line.substr(0, id_end));
        std::string text;
        for (const std::string& decoration : std::set(decorations.begin(), decorations.end()))
            text += (text.empty() ? "" : ", ") + decoration;
        if (text.find("BuiltIn") == std::string::npos)
            variables.push_back(text);
    }
    return variables;
}

} // namespace d3dspv::test
