#include "tools/wiring/strategies.hpp"

#include "config/presets.hpp"
#include "core/error.hpp"
#include "core/strategy/built_in.hpp"

namespace mirobridge::wiring {

std::unique_ptr<Strategy> load_strategy(const std::string& flag, const std::string& name) {
    const std::vector<std::string> names = built_in_strategy_names();
    try {
        return make_built_in_strategy(names[config::argument(flag, name).as_choice(names)]);
    } catch (const Error& error) {
        throw UsageError(error.what());
    }
}

}  // namespace mirobridge::wiring
