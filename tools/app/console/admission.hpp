#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/time.hpp"

namespace mirobridge::console {

/// Who may use the console. It can arm robots, so a page from another site must not reach it: not by asking (its Origin
/// gives it away), and not by pointing its own name at this machine (its Host does).
struct Admission {
    std::string host;   ///< the name given to `--listen`
    std::string token;  ///< the first folder of every address; empty if none is needed

    /// Why a request is refused, if it is. `origin` is empty if it has none.
    std::optional<std::string> refusal(std::string_view host_header, std::string_view origin,
                                       std::string_view target) const;
    /// Where every address starts: "/", or "/TOKEN/".
    std::string root() const;
};

/// For a console bound to this numeric address: 128 random bits beyond loopback or if `always`, and otherwise none.
std::string token_for(const std::string& address, bool always);

/// How many messages one browser may send. A page that drives by hand sends about 60 a second.
class RateLimit {
public:
    static constexpr double a_second = 200;
    static constexpr double burst = 400;

    bool allows(Seconds now);

private:
    double credit_ = burst;
    Seconds last_{};
};

}  // namespace mirobridge::console
