#include "radio/link/udp_port.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>

#include "radio/link/asio_port.hpp"

namespace mirobridge::radio {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;

using Udp = asio::ip::udp;

class UdpPort final : public Port {
public:
    UdpPort(UdpAddress address, std::optional<DeviceIdentity> known)
        : address_(std::move(address)), identity_(std::move(known)) {}

    void open() override {
        // A name is looked up only once: a name server can take seconds, and may give another host the next time.
        identity_ = DeviceIdentity{resolve({identity_ ? identity_->location : address_.host, address_.port}).host};
        robots_ = {asio::ip::make_address(identity_->location), address_.port};
        // It stays unconnected, so that it hears the answers to a broadcast, and a robot that is off is no fault.
        error_code error;
        socket_.open(robots_.protocol(), error);
        if (!error) socket_.set_option(Udp::socket::broadcast(true), error);
        if (!error) socket_.non_blocking(true, error);
        if (error) throw Error("there is no UDP socket for the radio: " + error.message());
    }

    void close() override {
        error_code ignored;
        socket_.close(ignored);
    }

    std::size_t write(ByteView bytes) override {
        error_code error;
        const std::size_t count = socket_.send_to(asio::buffer(bytes.data(), bytes.size()), robots_, 0, error);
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
    void discard_queued() override {}
    int descriptor() override { return socket_.native_handle(); }
    [[nodiscard]] Kind kind() const override { return Kind::udp; }
    [[nodiscard]] std::optional<DeviceIdentity> identity() const override { return identity_; }

private:
    UdpAddress address_;
    std::optional<DeviceIdentity> identity_;
    Udp::endpoint robots_;
    asio::io_context context_;
    Udp::socket socket_{context_};
};

}  // namespace

UdpDestination resolve(const UdpAddress& address) {
    try {
        asio::io_context context;
        const auto found =
            Udp::resolver(context).resolve(address.host, std::to_string(address.port), Udp::resolver::numeric_service);
        // Of a name with both kinds of address, a robot's small network stack listens on IPv4.
        const auto ipv4 = std::find_if(found.begin(), found.end(),
                                       [](const auto& entry) { return entry.endpoint().address().is_v4(); });
        Udp::endpoint robots = (ipv4 == found.end() ? found.begin() : ipv4)->endpoint();
        if (robots.address().is_v6() && robots.address().to_v6().is_v4_mapped())
            robots.address(asio::ip::make_address_v4(asio::ip::v4_mapped, robots.address().to_v6()));

        // Connecting finds out whether there is a route. Only for a broadcast address does it need permission.
        Udp::socket probe(context, robots.protocol());
        error_code refusal;
        probe.connect(robots, refusal);
        probe.set_option(Udp::socket::broadcast(true));
        probe.connect(robots);
        const asio::ip::address host = probe.remote_endpoint().address();
        return {host.to_string(), host.is_v4() && host.is_loopback(),
                host.is_multicast() || refusal == asio::error::access_denied};
    } catch (const boost::system::system_error& error) {
        throw Error(
            fmt::format("the robots at udp://{}:{} cannot be reached ({}); join their network, and check the address",
                        address.host, address.port, error.code().message()));
    }
}

std::unique_ptr<Port> make_udp_port(UdpAddress address, std::optional<DeviceIdentity> known) {
    return std::make_unique<UdpPort>(std::move(address), std::move(known));
}

}  // namespace mirobridge::radio
