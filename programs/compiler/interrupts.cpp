#include "interrupts.h"

#include <atomic>
#include <chrono>
#include <csignal>
#include <thread>

namespace d3dspv::compiler {
namespace {

constexpr int ending_signals[] = {
    SIGINT,
    SIGTERM,
#ifdef SIGHUP
    SIGHUP,
#endif
};

std::atomic<int> deferring_threads = 0;
std::atomic<int> waiting_signal = 0;

void end_program(int signal) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void handle_signal(int signal) {
    waiting_signal = signal;
    if (deferring_threads == 0)
        end_program(signal);
}

void stop_deferring() {
    if (--deferring_threads == 0 && waiting_signal != 0)
        end_program(waiting_signal);
}

bool install_handlers() {
    for (const int signal : ending_signals) {
        // A signal stays ignored if the program was started so, as nohup starts it.
        if (std::signal(signal, handle_signal) == SIG_IGN)
            std::signal(signal, SIG_IGN);
    }
    return true;
}

} // namespace

InterruptsDeferred::InterruptsDeferred() {
    [[maybe_unused]] static const bool has_handlers = install_handlers();
    ++deferring_threads;
    if (waiting_signal == 0)
        return;
    stop_deferring();
    // Another thread ends the program when it has finished its file.
    for (;;)
        std::this_thread::sleep_for(std::chrono::seconds(1));
}

InterruptsDeferred::~InterruptsDeferred() {
    stop_deferring();
}

} // namespace d3dspv::compiler
