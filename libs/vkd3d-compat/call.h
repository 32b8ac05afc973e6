// What the exported functions share: failures, messages, the log, and memory that the caller will own.
#pragma once

#include "adapter/shader_files.h"
#include "vkd3d-compat/heap.h"

#include <cstdlib>
#include <cstring>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace d3dspv::vkd3d {

struct Failure {
    Result result;
    /// The message, as whole lines.
    std::string text;
};

[[noreturn]] void fail(Result result, const std::string& cause);
void require_argument(bool holds, const char* otherwise);

/// Sends whole lines to the program's callback, or else to standard error.
void log(const std::string& text);
void set_log(LogCallback callback);

/// One call of an exported function.
class Call {
public:
    static Result run(char** messages, LogLevel level, const std::function<void(Call&)>& body) noexcept;

    /// Calls a function of d3dspv.h with all but its last two arguments, and returns its object in a smart pointer.
    template <typename Object>
    auto make(void (*release)(Object*), auto function, auto... arguments) {
        Object* made = nullptr;
        char* text = nullptr;
        const d3dspv_result result = function(arguments..., &made, &text);
        std::unique_ptr<Object, void (*)(Object*)> object(made, release);
        check(result, text);
        return object;
    }

    /// The result for damaged input. A container counts as an invalid argument, and its code as an invalid shader.
    Result damage = Result::invalid_argument;
    /// Whether to log a failure if the caller takes no message. It is off where callers expect failures, as when they
    /// look for a root signature.
    bool logs_failure = false;

private:
    void check(d3dspv_result result, char* text);

    std::string warnings_;
};

template <typename Item>
std::span<const Item> list_of(const Item* items, size_t count) {
    require_argument(items || count == 0, "a list is NULL");
    return {items, count};
}

d3dspv_source_info source_of(const Code* code, const char* name = nullptr);

/// Copies items to memory that the caller will own. Returns null if there are none.
template <typename Item>
Item* hand_over(const std::vector<Item>& items) {
    const size_t size = items.size() * sizeof(Item);
    return size ? static_cast<Item*>(std::memcpy(allocate(size), items.data(), size)) : nullptr;
}

/// These copy bytes to memory that the caller will own, and add a zero byte after them.
Code hand_over(std::string_view bytes);
Code hand_over(const d3dspv_blob& blob);

using adapter::bytes_of;

} // namespace d3dspv::vkd3d
