#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/time.hpp"
#include "radio/link/device_identity.hpp"
#include "radio/link/link_settings.hpp"
#include "radio/link/link_update.hpp"
#include "tools/os/file_descriptor.hpp"

namespace mirobridge::radio {

/// By the name of the port.
using DeviceIdentities = std::map<std::string, DeviceIdentity>;

/// The controller's first message.
struct Setup {
    std::vector<LinkSettings> links;
    bool lockstep{false};
    bool takes_over{false};    ///< from a guardian that died, while robots may be moving
    DeviceIdentities devices;  ///< as far as they are known
};

/// All its later ones.
struct Order {
    enum class Kind { drive, arm, disarm };

    Kind kind{Kind::drive};
    Seconds sent_at{0};
    std::uint64_t faults_known{0};       ///< arm: it is void if there has been another since
    std::size_t link{0};                 ///< drive
    std::vector<RobotCommand> commands;  ///< drive
};

/// The guardian's messages.
struct Report {
    LinkUpdate update;
    std::uint64_t faults{0};
    std::optional<std::string> trouble;  ///< why it will not arm; in a first report, why it will not start
    Seconds ready_at{0};                 ///< when every board is over its reset
    DeviceIdentities devices;
};

/// One end of the socket between a controller and its guardian. Messages arrive whole or not at all, and no call waits.
class IpcSocket {
public:
    /// Takes over a SOCK_SEQPACKET socket.
    explicit IpcSocket(os::FileDescriptor socket) : socket_(std::move(socket)) {}

    /// False if there is no room, or no listener. For Setup, Order and Report.
    template <typename Message>
    bool send(const Message& message);
    template <typename Message>
    std::optional<Message> receive();

    /// Whether `receive` has had the other side's last message.
    [[nodiscard]] bool is_over() const { return over_; }
    void stop_sending() const;

    /// Waits for POLLIN or POLLOUT, or for the other side to go. False if the time runs out first.
    [[nodiscard]] bool wait_for(short event, Seconds limit) const;
    [[nodiscard]] int descriptor() const { return socket_.number(); }

private:
    os::FileDescriptor socket_;
    bool over_{false};
    Bytes buffer_ = Bytes(std::size_t{1} << 18);  ///< more than a socket takes in one message
};

}  // namespace mirobridge::radio
