// vkd3d's demos, as the system has them, draw on a virtual screen with the adapter preloaded.
#include "preload.h"
#include "request.h"

#include "support/files.h"
#include "support/programs.h"
#include "support/settings.h"
#include "support/vulkan/run.h"

#include <gmock/gmock.h>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <functional>
#include <thread>

namespace d3dspv::test {
namespace {

namespace fs = std::filesystem;

/// Runs until it is destroyed.
class Background {
public:
    Background(std::vector<std::string> words, const fs::path& output) {
        std::vector<char*> arguments(words.size() + 1);
        std::transform(words.begin(), words.end(), arguments.begin(), [](std::string& word) { return word.data(); });
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT, 0600);
        const int error = posix_spawnp(&process_, arguments[0], &actions, nullptr, arguments.data(), environ);
        posix_spawn_file_actions_destroy(&actions);
        if (error)
            fail_test(words[0] + " did not start");
    }
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;
    ~Background() {
        kill(process_, SIGTERM);
        waitpid(process_, nullptr, 0);
    }

private:
    pid_t process_ = 0;
};

/// The limit only keeps a failure from hanging.
bool eventually(const std::function<bool()>& holds) {
    using namespace std::chrono_literals;
    const auto end = std::chrono::steady_clock::now() + 120s;
    while (!holds()) {
        if (std::chrono::steady_clock::now() > end)
            return false;
        std::this_thread::sleep_for(50ms);
    }
    return true;
}

using Colour = std::array<int, 3>;

struct Picture {
    static constexpr int width = 640, height = 480;

    /// An X window dump ends with its pixels: blue, green, red and a spare byte.
    Colour at(int x, int y) const {
        const size_t start = dump.size() - 4 * (width * (height - y) - x);
        const auto byte = [&](size_t i) { return static_cast<uint8_t>(dump[start + i]); };
        return {byte(2), byte(1), byte(0)};
    }

    bool has(int x, int y, Colour expected) const {
        const Colour found = at(x, y);
        return std::equal(found.begin(), found.end(), expected.begin(),
                          [](int a, int b) { return std::abs(a - b) <= 4; });
    }

    /// The pixels in which this channel is more than twice each of the others.
    int count_mostly(int channel) const {
        int count = 0;
        for (int i = 0; i < width * height; ++i) {
            const Colour colour = at(i % width, i / width);
            count += colour[channel] > 2 * std::max(colour[(channel + 1) % 3], colour[(channel + 2) % 3]) ? 1 : 0;
        }
        return count;
    }

    std::string dump;
};

class Demos : public testing::Test {
protected:
    void SetUp() override {
        if (named_device())
            skip_test("vkd3d's demos cannot be given a device");
        if (run_program({{"sh", "-c", "command -v Xvfb && command -v vkd3d-triangle"}}).status != 0)
            skip_test("this needs the packages xvfb and vkd3d-demos");
        driver();
    }

    bool draws(const std::string& demo, const std::function<bool(const Picture&)>& is_right) const {
        const ScratchFolder scratch;
        const fs::path display = scratch.path() / "display";
        const Background server(
            {"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "640x480x24", "-fbdir", scratch.path()},
            display);
        if (!eventually([&] { return read_file(display).ends_with('\n'); }))
            fail_test("Xvfb did not start");
        const Background program({"env", "DISPLAY=:" + std::to_string(std::stoi(read_file(display))), preload_adapter(),
                                  "D3DSPV_DUMP_PATH=" + dumps.path().string(),
                                  "D3DSPV_OVERRIDE_PATH=" + overrides.path().string(), demo},
                                 "/dev/null");
        return eventually([&] { return is_right({read_file(scratch.path() / "Xvfb_screen0")}); });
    }

    const ScratchFolder dumps, overrides;
};

/// The corners are red at (320, 160), green at (400, 320) and blue at (240, 320).
bool is_triangle(const Picture& picture) {
    constexpr Colour background = {0, 51, 102};
    return picture.has(320, 150, background) && picture.has(320, 330, background) &&
           picture.has(320, 180, {222, 17, 16}) && picture.has(320, 240, {127, 65, 63}) &&
           picture.has(380, 310, {15, 216, 24}) && picture.has(260, 310, {15, 25, 215});
}

/// libvkd3d has compute shaders of its own too.
std::vector<fs::path> pixel_shaders_in(const fs::path& folder) {
    std::vector<fs::path> shaders;
    for (const fs::path& shader : files_in(folder, ".dxbc")) {
        if (Request(read_file(shader)).spirv().find("OpEntryPoint Fragment") != std::string::npos)
            shaders.push_back(shader);
    }
    return shaders;
}

TEST_F(Demos, TheTriangleIsDrawnWithOurModules) {
    ASSERT_TRUE(draws("vkd3d-triangle", is_triangle));

    // Another module in place of the pixel shader changes the picture, so the driver runs what d3dspv returns.
    const std::string yellow = assemble("ps_4_0\ndcl_output o0.xyzw\nmov o0.xyzw, l(1.0, 1.0, 0, 1.0)\nret");
    for (const fs::path& shader : pixel_shaders_in(dumps.path()))
        write_file(overrides.path() / shader.filename().replace_extension(".spv"), Request(yellow).compile().code);
    EXPECT_TRUE(draws("vkd3d-triangle", [](const Picture& picture) { return picture.has(320, 240, {255, 255, 0}); }));
}

TEST_F(Demos, TheGearsAreRedGreenAndBlue) {
    EXPECT_TRUE(draws("vkd3d-gears", [](const Picture& picture) {
        return picture.has(2, 2, {0, 0, 0}) && picture.count_mostly(0) > 12000 && picture.count_mostly(1) > 3000 &&
               picture.count_mostly(2) > 2000;
    }));
    EXPECT_EQ(pixel_shaders_in(dumps.path()).size(), 2) << "for flat and for smooth faces";
}

} // namespace
} // namespace d3dspv::test
