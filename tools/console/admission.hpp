#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mirobridge::console {

/// Who may use the console. It can arm robots, so a page from another site must not reach it: not by asking (its Origin
/// gives it away), and not by pointing its own name at this machine (its Host does).
struct Admission {
    std::string host;  ///< the name given to `--listen`
    std::string key;   ///< needed by every socket when the console listens beyond loopback; otherwise empty

    /// Why a request is refused, if it is. `origin` is empty if it has none.
    std::optional<std::string> refusal(std::string_view host_header, std::string_view origin) const;
    bool opens_socket(std::string_view target) const;
};

}  // namespace mirobridge::console
