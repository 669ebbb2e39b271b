#include "tools/console/admission.hpp"

#include <arpa/inet.h>

#include <algorithm>

namespace mirobridge::console {
namespace {

std::string lower_case(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), [](unsigned char letter) { return std::tolower(letter); });
    return lower;
}

std::string without_port(const std::string& host) {
    return host.starts_with('[') ? host.substr(1, host.find(']') - 1) : host.substr(0, host.find(':'));
}

bool is_address(const std::string& name) {
    in6_addr address{};
    return ::inet_pton(AF_INET, name.c_str(), &address) == 1 || ::inet_pton(AF_INET6, name.c_str(), &address) == 1;
}

}  // namespace

std::optional<std::string> Admission::refusal(std::string_view host_header, std::string_view origin) const {
    const std::string name = without_port(lower_case(host_header));
    const bool own_name = name == "localhost" || name == "127.0.0.1" || name == "::1" || name == lower_case(host);
    if (!own_name && (key.empty() || !is_address(name)))
        return "This console answers only at the address that mirobridge printed.";
    if (!origin.empty() && lower_case(origin) != "http://" + lower_case(host_header)) {
        return "This console answers only its own page.";
    }
    return std::nullopt;
}

bool Admission::opens_socket(std::string_view target) const {
    return key.empty() ? target.starts_with("/live") : target == "/live?key=" + key;
}

}  // namespace mirobridge::console
