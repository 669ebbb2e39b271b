#pragma once

#include <netinet/in.h>

#include <string>

#include "core/time.hpp"
#include "radio/format/bytes.hpp"
#include "tools/os/file_descriptor.hpp"

namespace mirobridge::twin {

/// The robots' end of a radio port: a pty behind a link at `path`, or a UDP port on loopback.
class PortEnd {
public:
    /// With an empty `path` it listens on UDP.
    explicit PortEnd(std::string path);
    ~PortEnd();

    /// What a lab file in the same folder calls it.
    const std::string& name() const { return name_; }
    bool is_udp() const { return path_.empty(); }
    /// Whether a program has the pty open, or has left bytes in it. Of UDP that cannot be known.
    bool connected() const;
    /// Waits at most `patience` for something to read.
    void await(Seconds patience) const;
    /// The next bytes, or the next datagram. Empty if nothing has come.
    radio::Bytes read();
    /// As on a wire, what nobody reads is lost. A datagram goes to whoever sent the last.
    void write(radio::ByteView bytes) const;

private:
    void open_pty();
    void open_udp();

    std::string path_;
    std::string name_;
    os::FileDescriptor file_;
    sockaddr_in sender_{};
};

}  // namespace mirobridge::twin
