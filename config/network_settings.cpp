#include "config/network_settings.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>

#include <charconv>

#include "config/section.hpp"

namespace mirobridge::config {
namespace {

void read_endpoint(const Section& section, std::string_view key, Endpoint& target) {
    if (const Value* value = section.find(key)) target = as_endpoint(*value);
}

FiraSettings read_fira(const Value& value) {
    const Section section(value, {"vision", "commands", "wheel_radius"});
    FiraSettings settings;
    read_endpoint(section, "vision", settings.vision);
    read_endpoint(section, "commands", settings.commands);
    section.read("wheel_radius", settings.wheel_radius, {0.001, 0.2, "metres"});
    return settings;
}

}  // namespace

std::string name(const Endpoint& endpoint) {
    const auto& [a, b, c, d] = endpoint.address;
    return fmt::format("{}.{}.{}.{}:{}", a, b, c, d, endpoint.port);
}

NetworkSettings read_network(const Value& value) {
    const Section section(value, {"reach", "silence", "lockstep", "referee", "simulator", "fira", "firasim", "calls",
                                  "placements", "simurosot", "ssl_vision", "assistant"});
    NetworkSettings settings;
    section.read_choice("reach", settings.reach, {"machine", "lan"});
    section.read("silence", settings.silence, {0.02, 2, "seconds"});
    section.read("lockstep", settings.lockstep);
    section.read_choice("referee", settings.referee, {"ours", "outside", "none"});
    section.read_choice("simulator", settings.simulator, {"ours", "firasim"});
    settings.fira = read_fira(section.or_nothing("fira"));
    settings.firasim = read_fira(section.or_nothing("firasim"));
    read_endpoint(section, "calls", settings.calls);
    read_endpoint(section, "placements", settings.placements);
    read_endpoint(section, "simurosot", settings.simurosot);
    read_endpoint(section, "ssl_vision", settings.ssl_vision);
    if (const Value* assistant = section.find("assistant")) settings.assistant = as_endpoint(*assistant);
    return settings;
}

Endpoint as_endpoint(const Value& value, std::string_view scheme) {
    const std::string text = value.as_text().substr(scheme.size());
    const std::size_t colon = std::min(text.rfind(':'), text.size());
    const std::string host = text.substr(0, colon) == "localhost" ? "127.0.0.1" : text.substr(0, colon);
    const char* end = text.data() + text.size();
    Endpoint endpoint;
    if (colon == text.size() || ::inet_pton(AF_INET, host.c_str(), endpoint.address.data()) != 1 ||
        std::from_chars(text.data() + colon + 1, end, endpoint.port).ptr != end || endpoint.port == 0) {
        value.fail(fmt::format("is \"{}\"; give an IPv4 address and a port, such as {}224.5.23.2:10015",
                               value.as_text(), scheme));
    }
    return endpoint;
}

}  // namespace mirobridge::config
