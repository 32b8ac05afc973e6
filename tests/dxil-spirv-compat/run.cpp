#include "run.h"

#include "support/files.h"

namespace d3dspv::test {

std::vector<std::filesystem::path> NamedFolder::files(const std::string& extension) const {
    std::vector<std::filesystem::path> found;
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(path())) {
        if (file.extension() == extension)
            found.push_back(file);
    }
    return found;
}

Slot Job::add(Resource resource) {
    const Slot slot{Slot::resource_heap, static_cast<uint32_t>(resources.size())};
    resources.emplace(slot, std::move(resource));
    return slot;
}

Slot Job::bind(unsigned binding, uint32_t element, Resource resource) {
    const Slot slot = add(std::move(resource));
    (*setup.descriptors)[{0, binding, element}] = {slot};
    return slot;
}

Module Runner::remake(Conversion& conversion) const {
    const std::string code = conversion.code();
    for (std::filesystem::path path : dumps.files(".spv")) {
        if (read_file(path) != code)
            continue;
        const Source file{read_file(path.replace_extension(".replay"))};
        const d3dspv_source_info info = file.info();
        const auto replay = runner::make(d3dspv_replay_parse, d3dspv_replay_free, &info);
        d3dspv_module* made = nullptr;
        d3dspv_translate(d3dspv_replay_get_source(replay.get()), d3dspv_replay_get_compile_info(replay.get()), &made,
                         nullptr);
        Module module(made);
        if (made && module.text() == code)
            return module;
    }
    fail_test("no dumped replay gives the converter's module");
}

Words Runner::run(Conversion& conversion, Job job) const {
    const Module module = remake(conversion);
    const Slot results = job.add(Buffer{job.results});
    Words root_data = job.root_words;
    root_data.insert(root_data.begin(), 2, 0);
    if (job.root_binding) {
        job.setup.addresses.push_back({results, 0, job.bind(*job.root_binding, 0, Buffer{root_data})});
    } else {
        job.setup.push_constants = root_data;
        job.setup.addresses.push_back({results});
    }
    return words_of(dispatch(module, job.resources, {1, 1, 1}, job.setup).at(results));
}

} // namespace d3dspv::test
