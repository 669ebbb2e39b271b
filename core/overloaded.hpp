#pragma once

namespace mirobridge {

/// For `std::visit` with a lambda for each alternative.
template <typename... Handlers>
struct Overloaded : Handlers... {
    using Handlers::operator()...;
};

template <typename... Handlers>
Overloaded(Handlers...) -> Overloaded<Handlers...>;

}  // namespace mirobridge
