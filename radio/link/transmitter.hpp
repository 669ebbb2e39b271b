#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "radio/link/link_news.hpp"
#include "radio/link/link_settings.hpp"

namespace mirobridge::radio {

struct TransmitterSettings {
    std::vector<LinkSettings> links;
    /// For a lab that takes its time from the video: no pacing, timers or watchdog. Each `send` is written exactly
    /// once, and nothing else is, but for one round of stops at the end.
    bool lockstep{false};
    /// A program that calls `run_guardian`.
    std::vector<std::string> guardian_command{"/proc/self/exe", "guardian"};
};

/// The controller's side of the radio. A separate process, the guardian, is the only one to write to the ports, and it
/// stops the robots if this one dies or freezes.
///
/// It starts disarmed, and then sends only stops. `arm` lets commands through, until `disarm` or any fault. Going 200
/// ms without a `send` while armed is a fault. Nothing but `arm` ever arms. For one thread at a time.
class Transmitter {
public:
    /// Throws Error if a port is missing, forbidden or busy, or a format cannot reach its addresses.
    explicit Transmitter(TransmitterSettings settings);
    Transmitter(const Transmitter&) = delete;
    Transmitter& operator=(const Transmitter&) = delete;
    Transmitter(Transmitter&&) = delete;
    Transmitter& operator=(Transmitter&&) = delete;
    /// Returns once the last stops are written and the ports are free.
    ~Transmitter();

    /// Arms, or says why not: a board is still resetting, a link is lost, or a fault has yet to be polled.
    [[nodiscard]] std::optional<std::string> arm();
    /// Sends stops at once; in lockstep, the next `send` carries them.
    void disarm();
    /// False from the `poll` that reports a fault.
    [[nodiscard]] bool armed() const;
    /// How long until the boards are over their reset.
    [[nodiscard]] Seconds until_ready() const;

    /// One cycle of one link, counted as in the settings. An address in use that has no command stops. Never blocks.
    void send(std::size_t link, std::span<const Command> commands);

    /// Call it every cycle: it is also what replaces a guardian that has died. Never blocks.
    LinkNews poll();

    [[nodiscard]] int guardian_pid() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace mirobridge::radio
