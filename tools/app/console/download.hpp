#pragma once

#include <string>

namespace mirobridge::console {

/// The answer to one of the page's requests for data.
struct Download {
    std::string type;  ///< as for Content-Type
    std::string body;
};

}  // namespace mirobridge::console
