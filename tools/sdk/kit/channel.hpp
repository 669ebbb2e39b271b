#pragma once

#include <optional>
#include <string>

#include "core/time.hpp"
#include "tools/os/file_descriptor.hpp"

namespace google::protobuf {
class MessageLite;
}

namespace mirobridge::kit {

/// Where a program that mirobridge started finds its end of the channel.
inline constexpr int channel_descriptor = 3;

/// Protobuf messages over a stream socket, each after its length. It owns the socket.
/// A `patience` of none waits for as long as it takes.
class MessageSocket {
public:
    enum class Outcome { done, late, closed, garbled };

    explicit MessageSocket(os::FileDescriptor socket) : socket_(std::move(socket)) {}

    /// After anything but `done`, nothing more can be sent.
    Outcome send(const google::protobuf::MessageLite& message, std::optional<Seconds> patience = {});
    /// What has come of a `late` message is kept for the next call.
    Outcome receive(google::protobuf::MessageLite& message, std::optional<Seconds> patience = {});
    /// The other end reads `closed` from now on.
    void hang_up() const;

private:
    os::FileDescriptor socket_;
    std::string outgoing_;
    std::string incoming_;
};

}  // namespace mirobridge::kit
