#include "tools/console/web_server.hpp"

#include <fmt/core.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <deque>
#include <random>
#include <span>
#include <thread>

#include "config/embedded_file.hpp"
#include "core/error.hpp"
#include "tools/console/admission.hpp"

namespace mirobridge {
std::span<const EmbeddedFile> embedded_page();
}

namespace mirobridge::console {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using asio::ip::tcp;
using beast::error_code;
using Request = http::request<http::empty_body>;
using Response = http::response<http::string_body>;

constexpr std::size_t most_sockets = 32;

Response text_response(http::status status, std::string_view type, std::string_view body) {
    Response response(status, 11, std::string(body));
    response.set(http::field::content_type, std::string(type) + "; charset=utf-8");
    response.set(http::field::cache_control, "no-store");
    // No other site may frame the page and lure a click onto Arm.
    response.set("Content-Security-Policy", "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'");
    response.keep_alive(false);
    response.prepare_payload();
    return response;
}

Response page_response(std::string_view target) {
    std::string_view path = target.substr(0, target.find('?'));
    path = path.size() <= 1 ? "index.html" : path.substr(1);
    for (const EmbeddedFile& file : embedded_page()) {
        if (file.path != path) continue;
        const char* type = path.ends_with(".js")    ? "text/javascript"
                           : path.ends_with(".css") ? "text/css"
                                                    : "text/html";
        return text_response(http::status::ok, type, file.content);
    }
    return text_response(http::status::not_found, "text/plain", "There is no such page.\n");
}

/// One browser's connection: a single request, or a WebSocket.
class Connection : public std::enable_shared_from_this<Connection> {
public:
    Connection(tcp::socket socket, const Admission& admission, const WebServer::Service& service)
        : socket_(std::move(socket)), admission_(&admission), service_(&service) {}

    void start() {
        socket_.next_layer().expires_after(std::chrono::seconds(30));
        http::async_read(socket_.next_layer(), buffer_, request_,
                         [self = shared_from_this()](error_code error, std::size_t) {
                             if (!error) self->answer();
                         });
    }

    bool is_live() const { return live_; }

    /// A browser that has not taken the last messages yet misses these.
    void offer(const std::vector<Message>& messages) {
        if (!live_ || !unsent_.empty() || messages.empty()) return;
        unsent_.assign(messages.begin(), messages.end());
        write_next();
    }

private:
    void answer() {
        const bool upgrade = beast::websocket::is_upgrade(request_);
        std::optional<std::string> refusal =
            admission_->refusal(request_[http::field::host], request_[http::field::origin]);
        if (upgrade && !admission_->opens_socket(request_.target()))
            refusal = "Open the address that mirobridge printed, with its key.";
        if (upgrade && !refusal) {
            go_live();
            return;
        }
        response_ = refusal ? text_response(http::status::forbidden, "text/plain", *refusal + "\n")
                            : page_response(request_.target());
        http::async_write(socket_.next_layer(), response_, [self = shared_from_this()](error_code, std::size_t) {});
    }

    void go_live() {
        error_code ignored;
        socket_.next_layer().socket().set_option(tcp::no_delay(true), ignored);
        socket_.next_layer().expires_never();
        socket_.set_option(
            beast::websocket::stream_base::timeout{std::chrono::seconds(30), std::chrono::seconds(60), true});
        socket_.read_message_max(4096);
        socket_.async_accept(request_, [self = shared_from_this()](error_code error) {
            if (error) return;
            self->live_ = true;
            self->offer({{self->service_->greeting}});
            self->read_next();
        });
    }

    void read_next() {
        buffer_.clear();
        socket_.async_read(buffer_, [self = shared_from_this()](error_code error, std::size_t size) {
            self->live_ = !error;
            if (error) return;
            self->service_->on_message({static_cast<const char*>(self->buffer_.data().data()), size});
            self->read_next();
        });
    }

    void write_next() {
        socket_.binary(unsent_.front().binary);
        socket_.async_write(asio::buffer(unsent_.front().bytes),
                            [self = shared_from_this()](error_code error, std::size_t) {
                                self->unsent_.pop_front();
                                if (!error && !self->unsent_.empty()) self->write_next();
                            });
    }

    beast::websocket::stream<beast::tcp_stream, false> socket_;
    const Admission* admission_;
    const WebServer::Service* service_;
    beast::flat_buffer buffer_;
    Request request_;
    Response response_;
    std::deque<Message> unsent_;
    bool live_ = false;
};

}  // namespace

class WebServer::Listener {
public:
    Listener(const std::string& listen, Service service) : service_(std::move(service)) {
        const std::size_t colon = listen.rfind(':');
        const std::string host = listen.substr(0, colon);
        const std::string port = colon == std::string::npos ? "" : listen.substr(colon + 1);
        if (host.empty() || port.empty() || port.size() > 5 ||
            port.find_first_not_of("0123456789") != std::string::npos || std::stoi(port) > 65535) {
            throw UsageError(fmt::format("--listen is \"{}\"; give HOST:PORT, such as 127.0.0.1:8750", listen));
        }
        admission_.host = host.starts_with('[') ? host.substr(1, host.size() - 2) : host;
        try {
            acceptor_ = tcp::acceptor(context_, *tcp::resolver(context_).resolve(admission_.host, port).begin());
        } catch (const boost::system::system_error& error) {
            throw Error(fmt::format("the console cannot listen on {} ({}); choose another address with --listen",
                                    listen, error.code().message()));
        }
        const tcp::endpoint local = acceptor_.local_endpoint();
        if (!local.address().is_loopback()) {
            std::random_device entropy;
            admission_.key = fmt::format("{:08x}{:08x}{:08x}", entropy(), entropy(), entropy());
        }
        url =
            fmt::format("http://{}:{}/{}", host, local.port(), admission_.key.empty() ? "" : "?key=" + admission_.key);
        accept_next();
        tick();
        thread_ = std::jthread([this] { context_.run(); });
    }
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    ~Listener() { context_.stop(); }

    std::string url;

private:
    void accept_next() {
        acceptor_.async_accept([this](error_code error, tcp::socket socket) {
            std::erase_if(connections_, [](const auto& connection) { return connection.expired(); });
            if (!error && connections_.size() < most_sockets) {
                const auto connection = std::make_shared<Connection>(std::move(socket), admission_, service_);
                connections_.push_back(connection);
                connection->start();
            }
            accept_next();
        });
    }

    void tick() {
        std::optional<std::vector<Message>> messages;
        for (const std::weak_ptr<Connection>& weak : connections_) {
            const std::shared_ptr<Connection> connection = weak.lock();
            if (!connection || !connection->is_live()) continue;
            if (!messages) messages = service_.next_messages();
            connection->offer(*messages);
        }
        timer_.expires_after(std::chrono::duration_cast<std::chrono::microseconds>(service_.period));
        timer_.async_wait([this](error_code) { tick(); });
    }

    Service service_;
    Admission admission_;
    asio::io_context context_;
    tcp::acceptor acceptor_{context_};
    asio::steady_timer timer_{context_};
    std::vector<std::weak_ptr<Connection>> connections_;
    std::jthread thread_;
};

WebServer::WebServer(const std::string& listen, Service service)
    : listener_(std::make_unique<Listener>(listen, std::move(service))) {}

WebServer::~WebServer() = default;

const std::string& WebServer::url() const {
    return listener_->url;
}

}  // namespace mirobridge::console
