#include "tools/app/console/catalogue.hpp"

namespace mirobridge::console {

void Catalogue::start(set_up::Folders folders, std::vector<std::string> given) {
    const std::lock_guard lock(mutex_);
    folders_ = std::move(folders);
    given_ = std::move(given);
}

Catalogue::Offer Catalogue::discover() {
    std::unique_lock lock(mutex_);
    const set_up::Folders folders = folders_;
    lock.unlock();
    Offer found{set_up::discover_strategies(folders), set_up::discover_rules(folders)};
    lock.lock();
    for (const std::string& name : given_) {
        std::error_code unknown;
        std::erase_if(found.strategies, [&](const set_up::Choice& choice) {
            return choice.value.starts_with('/') && std::filesystem::equivalent(choice.value, name, unknown);
        });
        if (!name.empty() && !offers(found.strategies, name))
            found.strategies.push_back({name, "from the command line"});
    }
    return offer_ = std::move(found);
}

Catalogue::Offer Catalogue::offer() const {
    const std::lock_guard lock(mutex_);
    return offer_;
}

}  // namespace mirobridge::console
