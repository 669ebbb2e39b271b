#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

#include "radio/link/ipc_socket.hpp"
#include "tools/os/file_descriptor.hpp"

namespace mirobridge::radio {

/// The guardian's file, held open: after an upgrade or a rebuild, a replacement still has to be of this version.
class GuardianProgram {
public:
    /// Throws Error if it is not there.
    explicit GuardianProgram(std::string path);

    /// Starts it with `socket` as its standard input. Throws Error if that fails.
    [[nodiscard]] pid_t start(int socket) const;

private:
    [[noreturn]] void fail(int error) const;

    std::string path_;
    os::FileDescriptor file_;
};

/// Owns a running guardian. It is in a session of its own with the usual signals blocked, so nothing that a terminal
/// does to the controller reaches it, and it ends when its socket is closed.
class GuardianProcess {
public:
    /// Throws Error if it cannot be started.
    GuardianProcess(const GuardianProgram& program, const Setup& setup);
    /// Waits for its last stops.
    ~GuardianProcess();

    IpcSocket& socket() { return *socket_; }
    [[nodiscard]] pid_t pid() const { return pid_; }

    /// Ends one that no longer answers.
    void kill();

private:
    std::optional<IpcSocket> socket_;
    pid_t pid_{0};
    bool killed_{false};
};

}  // namespace mirobridge::radio
