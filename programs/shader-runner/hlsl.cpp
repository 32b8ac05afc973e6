#include "shader-runner/hlsl.h"

#include "common/escape.h"
#include "shader-runner/errors.h"
#include "shader-runner/files.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>

namespace d3dspv::runner {
namespace {

class TemporaryFile {
public:
    TemporaryFile() : name_(std::filesystem::temp_directory_path() / "d3dspv-XXXXXX") {
        const int descriptor = mkstemp(name_.data());
        if (descriptor < 0)
            throw Failure("cannot create " + name_ + ": " + std::strerror(errno));
        close(descriptor);
    }
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile() { unlink(name_.c_str()); }

    const std::string& name() const { return name_; }

private:
    std::string name_;
};

bool succeeds(std::vector<std::string>& command) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command)
        arguments.push_back(word.data());
    arguments.push_back(nullptr);
    pid_t process = 0;
    if (const int error = posix_spawnp(&process, arguments[0], nullptr, nullptr, arguments.data(), environ))
        throw Failure("cannot start " + command[0] + ": " + std::strerror(error));
    int status = 0;
    return waitpid(process, &status, 0) == process && status == 0;
}

} // namespace

std::string compile_hlsl(std::vector<std::string> dxc, const std::filesystem::path& source, const std::string& profile,
                         const std::string& entry) {
    if (dxc.empty())
        throw Failure(escaped(source.string()) + " is HLSL, so name a compiler with --dxc");
    const TemporaryFile output;
    // An absolute path cannot be mistaken for an option.
    dxc.insert(dxc.end(), {"-T", profile, "-E", entry, "-Fo", output.name(), std::filesystem::absolute(source)});
    if (!succeeds(dxc))
        throw Failure(dxc[0] + " did not compile " + escaped(source.string()));
    return read_file(output.name());
}

} // namespace d3dspv::runner
