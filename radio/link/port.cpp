#include "radio/link/port.hpp"

#include <fmt/core.h>
#include <linux/major.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <termios.h>

#include <algorithm>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/serial_port.hpp>
#include <chrono>
#include <filesystem>
#include <optional>
#include <thread>
#include <tuple>
#include <utility>

#include "core/error.hpp"
#include "radio/link/port_list.hpp"

namespace mirobridge::radio {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;
using namespace std::chrono_literals;

constexpr std::size_t read_size = 1024;

/// The count of a transfer that may not have been possible yet.
std::size_t transferred(std::size_t count, const error_code& error) {
    if (error && error != asio::error::would_block) {
        throw Error(error == asio::error::eof ? "it hung up" : error.message());
    }
    return count;
}

[[noreturn]] void refuse(const std::string& path, const error_code& error) {
    switch (error.value()) {
        case ENOENT:
            throw Error(
                fmt::format("the radio port {} does not exist; plug the radio in, or run `mirobridge ports` to "
                            "see its name",
                            path));
        case EACCES:
        case EPERM:
            throw Error(
                fmt::format("no permission to use the radio port {}; run `sudo usermod -aG dialout $USER`, then "
                            "log out and in again",
                            path));
        case EBUSY:
            throw Error(
                fmt::format("the radio port {} is busy; close the other mirobridge or serial monitor that has "
                            "it (`fuser -v {}` names it)",
                            path, path));
        case ENOTTY:
        case EISDIR:
            throw Error(fmt::format("{} is not a serial port; run `mirobridge ports` to see the radio's name", path));
        default:
            throw Error(
                fmt::format("the radio port {} cannot be opened ({}); plug the radio in again", path, error.message()));
    }
}

bool is_pty(const std::string& path) {
    struct stat device {};
    return ::stat(path.c_str(), &device) == 0 && major(device.st_rdev) >= UNIX98_PTY_SLAVE_MAJOR &&
           major(device.st_rdev) < UNIX98_PTY_SLAVE_MAJOR + UNIX98_PTY_MAJOR_COUNT;
}

/// Differs for a symbolic link that has been made anew. Nothing for anything but a link.
using LinkStamp = std::optional<std::tuple<ino_t, time_t, long>>;

LinkStamp link_stamp(const std::string& path) {
    struct stat link {};
    if (::lstat(path.c_str(), &link) != 0 || !S_ISLNK(link.st_mode)) {
        return std::nullopt;
    }
    return std::tuple{link.st_ino, link.st_ctim.tv_sec, link.st_ctim.tv_nsec};
}

/// An identity that tells the device at `path` from all others that are plugged in.
std::optional<UsbIdentity> own_identity(const std::string& path) {
    const std::vector<ListedPort> ports = list_ports();
    for (const ListedPort& port : ports) {
        std::error_code ignored;
        if (port.usb && std::filesystem::equivalent(port.path, path, ignored)) {
            const auto is_alike = [&](const ListedPort& other) {
                return other.usb && to_string(*other.usb) == to_string(*port.usb);
            };
            return std::ranges::count_if(ports, is_alike) == 1 ? port.usb : std::nullopt;
        }
    }
    return std::nullopt;
}

class SerialPort final : public Port {
public:
    SerialPort(std::string path, std::optional<UsbIdentity> identity, int baud)
        : path_(std::move(path)), identity_(std::move(identity)), baud_(baud) {}

    void open() override {
        if (identity_) {
            path_ = find_port(*identity_, list_ports());
        }
        // The number of a closed pty goes to the next terminal that anyone opens, which must not get our frames.
        if (kind_ == Kind::pty && link_stamp(path_) == opened_link_) {
            throw Error(fmt::format("the other end of the radio port {} is gone", path_));
        }
        asio::serial_port device = open_locked();
        const bool pty = is_pty(path_);
        configure(device, pty);
        // Asio's serial_port waits when it is full, and its plain descriptor can be told not to.
        stream_.assign(::dup(device.native_handle()));
        stream_.non_blocking(true);

        kind_ = pty ? Kind::pty : Kind::serial;
        opened_link_ = link_stamp(path_);
        was_open_ = true;
        if (!pty && !identity_) {
            identity_ = own_identity(path_);
        }
    }

    void close() override {
        // Closing would wait half a minute for bytes that cannot leave.
        if (queued() > 0) {
            ::tcflush(descriptor(), TCOFLUSH);
        }
        error_code ignored;
        stream_.close(ignored);
    }

    std::size_t write(ByteView bytes) override {
        error_code error;
        const std::size_t count = stream_.write_some(asio::buffer(bytes.data(), bytes.size()), error);
        return transferred(count, error);
    }

    Bytes read() override {
        Bytes bytes(read_size);
        error_code error;
        const std::size_t count = stream_.read_some(asio::buffer(bytes), error);
        bytes.resize(transferred(count, error));
        return bytes;
    }

    std::size_t queued() override {
        int count = 0;
        return ::ioctl(descriptor(), TIOCOUTQ, &count) == 0 ? static_cast<std::size_t>(count) : 0;
    }

    int descriptor() override { return stream_.native_handle(); }
    [[nodiscard]] Kind kind() const override { return kind_; }

private:
    asio::serial_port open_locked() {
        // A program that was just killed leaves a guardian that holds the port for its last stops.
        const auto give_up = std::chrono::steady_clock::now() + (was_open_ ? 0ms : 500ms);
        for (;;) {
            asio::serial_port device(context_);
            error_code error;
            device.open(path_, error);
            if (!error && ::flock(device.native_handle(), LOCK_EX | LOCK_NB) != 0) {
                error.assign(EBUSY, boost::system::system_category());
            }
            if (!error) {
                return device;
            }
            if (error.value() != EBUSY || std::chrono::steady_clock::now() >= give_up) {
                refuse(path_, error);
            }
            std::this_thread::sleep_for(20ms);
        }
    }

    void configure(asio::serial_port& device, bool pty) const {
        using Base = asio::serial_port_base;
        try {
            device.set_option(Base::baud_rate(static_cast<unsigned>(baud_)));
            device.set_option(Base::stop_bits(Base::stop_bits::one));
            device.set_option(Base::flow_control(Base::flow_control::none));
        } catch (const boost::system::system_error&) {
            throw Error(fmt::format(
                "the radio port {} cannot run at {} baud; set `baud` to a usual rate such as 115200", path_, baud_));
        }
        if (pty) {
            return;  // On a pty the settings below would outlive us.
        }
        // Keeps out programs that take no lock, such as a serial monitor.
        ::ioctl(device.native_handle(), TIOCEXCL);
        // Closing must not reset a board that is still passing on the last stops.
        termios settings{};
        if (::tcgetattr(device.native_handle(), &settings) == 0) {
            settings.c_cflag &= ~static_cast<tcflag_t>(HUPCL);
            ::tcsetattr(device.native_handle(), TCSANOW, &settings);
        }
    }

    std::string path_;
    std::optional<UsbIdentity> identity_;
    int baud_;
    Kind kind_{Kind::serial};
    bool was_open_{false};
    LinkStamp opened_link_;
    asio::io_context context_;
    asio::posix::stream_descriptor stream_{context_};
};

class UdpPort final : public Port {
public:
    explicit UdpPort(UdpAddress address) : address_(std::move(address)) {}

    void open() override {
        try {
            if (!robots_) {  // Only once, since a name server can take seconds.
                robots_ = resolve();
            }
            // Connecting finds out whether there is a route. The socket in use stays unconnected, so that it hears
            // the answers to a broadcast, and a robot that is switched off is no fault.
            broadcasting_socket().connect(*robots_);
            socket_ = broadcasting_socket();
        } catch (const boost::system::system_error& error) {
            throw Error(
                fmt::format("the robots at udp://{}:{} cannot be reached ({}); join their network, and check "
                            "the address",
                            address_.host, address_.port, error.code().message()));
        }
    }

    void close() override {
        error_code ignored;
        socket_.close(ignored);
    }

    std::size_t write(ByteView bytes) override {
        error_code error;
        const std::size_t count = socket_.send_to(asio::buffer(bytes.data(), bytes.size()), *robots_, 0, error);
        return transferred(count, error);
    }

    Bytes read() override {
        Bytes bytes(read_size);
        error_code error;
        const std::size_t count = socket_.receive(asio::buffer(bytes), 0, error);
        bytes.resize(transferred(count, error));
        return bytes;
    }

    std::size_t queued() override { return 0; }
    int descriptor() override { return socket_.native_handle(); }
    [[nodiscard]] Kind kind() const override { return Kind::udp; }

private:
    using Udp = asio::ip::udp;

    Udp::endpoint resolve() {
        const auto found = Udp::resolver(context_).resolve(address_.host, std::to_string(address_.port),
                                                           Udp::resolver::numeric_service);
        // Of a name with both kinds of address, a robot's small network stack listens on IPv4.
        const auto ipv4 = std::find_if(found.begin(), found.end(),
                                       [](const auto& entry) { return entry.endpoint().address().is_v4(); });
        return (ipv4 == found.end() ? found.begin() : ipv4)->endpoint();
    }

    Udp::socket broadcasting_socket() {
        Udp::socket socket(context_, robots_->protocol());
        socket.set_option(Udp::socket::broadcast(true));
        socket.non_blocking(true);
        return socket;
    }

    UdpAddress address_;
    std::optional<Udp::endpoint> robots_;
    asio::io_context context_;
    Udp::socket socket_{context_};
};

}  // namespace

std::unique_ptr<Port> make_port(const std::string& name, int baud) {
    const PortName parsed = parse_port_name(name);
    if (const auto* address = std::get_if<UdpAddress>(&parsed)) {
        return std::make_unique<UdpPort>(*address);
    }
    if (const auto* identity = std::get_if<UsbIdentity>(&parsed)) {
        return std::make_unique<SerialPort>(name, *identity, baud);
    }
    return std::make_unique<SerialPort>(name, std::nullopt, baud);
}

}  // namespace mirobridge::radio
