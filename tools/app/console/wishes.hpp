#pragma once

#include <string_view>
#include <variant>

#include "tools/app/console/catalogue.hpp"
#include "tools/app/runtime/request.hpp"
#include "tools/app/set_up/tasks.hpp"

namespace mirobridge::console {

/// Starts the simulator from a moment of a recording, which it names by its id on the shelf.
struct Relive {
    std::string recording;
    Seconds time{};
};

using Wish = std::variant<runtime::Request, set_up::Task, Relive>;

/// What a message from the page asks for, such as `{"do": "stop"}`. `page/messages.js` lists them all.
/// Throws an `Error` for anything else, and for a strategy or rules that `catalogue` does not offer.
Wish wish_in(std::string_view message, const Catalogue& catalogue);

}  // namespace mirobridge::console
