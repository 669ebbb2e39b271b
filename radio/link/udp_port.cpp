#include <fmt/core.h>

#include <algorithm>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>

#include "radio/link/asio_port.hpp"

namespace mirobridge::radio {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;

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

std::unique_ptr<Port> make_udp_port(UdpAddress address) {
    return std::make_unique<UdpPort>(std::move(address));
}

}  // namespace mirobridge::radio
