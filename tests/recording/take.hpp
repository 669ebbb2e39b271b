#pragma once

#include <map>
#include <vector>

#include "tools/app/recording/recorder.hpp"
#include "tools/app/runtime/session.hpp"

namespace mirobridge::test {

/// One cycle, as a recorder gets it.
struct Moment {
    runtime::Cycle cycle;
    stored::Status status;
};

using Take = std::vector<Moment>;

/// Plays in the simulator, as fast as it goes. `script` has what the user asks for after each cycle, by its number.
inline Take play(runtime::SessionSettings settings, const std::multimap<std::size_t, runtime::Request>& script = {}) {
    const runtime::Requests requests;
    requests.post(runtime::request::SetSpeed{runtime::request::SetSpeed::fastest});
    Take take;
    const auto keep = [&](const runtime::Cycle& cycle, const stored::Status& status) {
        for (auto [wish, end] = script.equal_range(take.size()); wish != end; ++wish) requests.post(wish->second);
        take.push_back({cycle, status});
    };
    settings.attended = false;
    runtime::Session(config::load_lab(""), std::move(settings)).run(requests, {.record = keep});
    return take;
}

/// Returns what the recorder says is missing. With an empty `path`, the take is kept in the lab's folder.
inline std::optional<std::string> record(const Take& take, const std::string& path,
                                         const config::Lab& lab = config::load_lab("")) {
    recording::Recorder recorder(lab, {path, true, [](const std::string& /*warning*/) {}});
    for (const Moment& moment : take) recorder.record(moment.cycle, moment.status);
    return recorder.finish();
}

}  // namespace mirobridge::test
