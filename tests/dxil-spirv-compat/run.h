// Runs the adapter's modules. The runner needs a module's reflection, so each is made again from its dumped replay.
#pragma once

#include "caller.h"

#include "support/programs.h"
#include "support/vulkan/run.h"

#include <cstdlib>

namespace d3dspv::test {

/// A scratch folder that an environment variable names while this lives.
class NamedFolder : public ScratchFolder {
public:
    explicit NamedFolder(const char* variable) : variable_(variable) { setenv(variable, path().c_str(), 1); }
    ~NamedFolder() { unsetenv(variable_); }

    std::vector<std::filesystem::path> files(const std::string& extension) const;

private:
    const char* variable_;
};

/// The state of one dispatch, laid out as caller.h says.
struct Job {
    /// Adds a resource, and a descriptor of it in set 0.
    Slot bind(unsigned binding, uint32_t element, Resource resource);
    Slot add(Resource resource);

    /// The root data that follows the address of u0.
    Words root_words = Words(root_word_count);
    /// The first words of u0.
    Words results = {0, 0};
    /// If this is set, the root data is in a uniform buffer at this binding of set 0.
    std::optional<unsigned> root_binding;
    Resources resources;
    runner::Setup setup{.descriptors = std::map<runner::Place, runner::Descriptor>()};
};

/// It must be made before the blobs whose modules it is to run.
class Runner {
public:
    /// Returns the module of the dumped replay, and ends the test unless that equals the converter's.
    Module remake(Conversion& conversion) const;
    /// Returns what one group leaves in u0.
    Words run(Conversion& conversion, Job job) const;

    NamedFolder dumps{"D3DSPV_DUMP_PATH"};
};

} // namespace d3dspv::test
