#include "system.h"

#include "files.h"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <string>
#include <vector>

namespace d3dspv::compiler {
namespace {

HANDLE handle_of(std::FILE* stream) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the C runtime returns handles as integers.
    return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

} // namespace

std::FILE* open_stream(const std::filesystem::path& path, Access access) {
    if (access != Access::create_new)
        return _wfopen(path.c_str(), access == Access::read ? L"rb" : L"wb");
    // msvcrt.dll's fopen() has no "x".
    const int descriptor = _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    return descriptor < 0 ? nullptr : _fdopen(descriptor, "wb");
}

bool is_terminal(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode);
}

bool takes_escapes(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) &&
           SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool has_piped_input() {
    const DWORD type = GetFileType(handle_of(stdin));
    return type == FILE_TYPE_DISK || type == FILE_TYPE_PIPE;
}

} // namespace d3dspv::compiler

// main() would get the arguments in the system's code page, which cannot spell every file's name.
int wmain(int count, wchar_t** wide_arguments) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    std::vector<std::string> texts;
    std::vector<const char*> arguments;
    texts.reserve(count);
    arguments.reserve(count);
    for (int i = 0; i < count; ++i)
        arguments.push_back(texts.emplace_back(d3dspv::compiler::to_text(wide_arguments[i])).c_str());
    return d3dspv::compiler::run(count, arguments.data());
}
