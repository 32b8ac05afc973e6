#include "support/programs.h"

#include "support/files.h"
#include "support/stop.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>

namespace d3dspv::test {

ScratchFolder::ScratchFolder() {
    std::string name = std::filesystem::temp_directory_path() / "d3dspv-test-XXXXXX";
    if (!mkdtemp(name.data()))
        fail_test("cannot create " + name);
    path_ = name;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

Exit run_program(Command command) {
    const ScratchFolder captured;
    const std::filesystem::path output = captured.path() / "output";
    const std::filesystem::path errors = captured.path() / "errors";
    const int append = O_WRONLY | O_CREAT | O_APPEND | O_NOCTTY;

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, command.input.c_str(), O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO,
                                     (command.output.empty() ? output : command.output).c_str(), append, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors.c_str(), append, 0600);

    std::vector<char*> arguments;
    for (std::string& word : command.words)
        arguments.push_back(word.data());
    arguments.push_back(nullptr);
    pid_t process = 0;
    const int error = posix_spawnp(&process, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error)
        fail_test(command.words[0] + " did not start: " + std::strerror(error));

    int status = 0;
    if (waitpid(process, &status, 0) != process || !WIFEXITED(status))
        fail_test(command.words[0] + " crashed: " + read_file(errors));
    return {WEXITSTATUS(status), command.output.empty() ? read_file(output) : "", read_file(errors)};
}

} // namespace d3dspv::test
