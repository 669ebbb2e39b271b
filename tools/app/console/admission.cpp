#include "tools/app/console/admission.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>
#include <utility>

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

/// Takes as long wherever the first difference is.
bool starts_with_secret(std::string_view text, std::string_view secret) {
    if (text.size() < secret.size()) return false;
    int difference = 0;
    for (std::size_t i = 0; i < secret.size(); ++i) difference |= text[i] ^ secret[i];
    return difference == 0;
}

}  // namespace

std::optional<std::string> Admission::refusal(std::string_view host_header, std::string_view origin,
                                              std::string_view target) const {
    if (!starts_with_secret(target, root())) return "Open the whole address that mirobridge printed, with its token.";
    // With a token any name for this machine will do, since another site does not know the token.
    const std::string name = without_port(lower_case(host_header));
    if (token.empty() && name != "localhost" && name != "127.0.0.1" && name != "::1" && name != lower_case(host))
        return "This console answers only at the address that mirobridge printed.";
    if (!origin.empty() && lower_case(origin) != "http://" + lower_case(host_header))
        return "This console answers only its own page.";
    return std::nullopt;
}

std::string Admission::root() const {
    return token.empty() ? "/" : fmt::format("/{}/", token);
}

std::string token_for(const std::string& address, bool always) {
    if (!always && (address.starts_with("127.") || address == "::1")) return {};
    std::random_device entropy;
    return fmt::format("{:08x}{:08x}{:08x}{:08x}", entropy(), entropy(), entropy(), entropy());
}

bool RateLimit::allows(Seconds now) {
    credit_ = std::min(burst, credit_ + a_second * (now - std::exchange(last_, now)).count()) - 1;
    return credit_ >= 0;
}

}  // namespace mirobridge::console
