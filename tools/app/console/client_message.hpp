#pragma once

#include <string_view>
#include <variant>

#include "tools/app/console/catalogue.hpp"
#include "tools/app/runtime/request.hpp"
#include "tools/app/set_up/tasks.hpp"

namespace mirobridge::console {

/// Starts the simulator from a moment of a recording, which it names by its id in the list.
struct SimulateFrom {
    std::string recording;
    Seconds time{};
};

using ClientMessage = std::variant<runtime::Request, set_up::Task, SimulateFrom>;

/// What a message from the page asks for, such as `{"do": "stop"}`. `page/messages.js` lists them all.
/// Throws an `Error` for anything else, and for a strategy or rules that `catalogue` does not offer.
ClientMessage client_message_in(std::string_view text, const Catalogue& catalogue);

}  // namespace mirobridge::console
