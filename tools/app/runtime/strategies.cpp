#include "tools/app/runtime/strategies.hpp"

#include <fmt/core.h>

#include <mutex>

#include "config/built_in_strategies.hpp"
#include "config/files.hpp"
#include "config/spelling.hpp"
#include "config/team_file.hpp"
#include "core/error.hpp"
#include "core/strategy/team/default_team.hpp"
#include "tools/sdk/programs/program.hpp"
#include "tools/sdk/programs/source_files.hpp"

namespace mirobridge::runtime {
namespace {

/// Says each thing once, however many games run into it.
class Warnings {
public:
    void tell(const std::string& text) {
        const std::lock_guard lock(mutex_);
        if (told_.insert(text).second) fmt::print(stderr, "warning: {}\n", text);
    }

private:
    std::mutex mutex_;
    std::set<std::string> told_;
};

/// A program in a game that nobody watches, whose result would mean nothing once the program had failed.
class Contestant final : public Strategy {
public:
    Contestant(const programs::Source& source, const os::Invocation& invocation, std::shared_ptr<Warnings> warnings)
        : program_(source, invocation, programs::Pace::lockstep), warnings_(std::move(warnings)) {}

    Orders decide(const Situation& situation) override {
        const Orders orders = program_.decide(situation);
        for (const Notice& notice : program_.take_notices()) {
            if (notice.level == Notice::Level::fault) throw Error(notice.text);
            warnings_->tell(notice.text);
        }
        return orders;
    }
    Swing swing_of(int number) const override { return program_.swing_of(number); }
    void world_jumped() override { program_.world_jumped(); }
    bool lines_up() const override { return program_.lines_up(); }
    Places places_for(const Situation& situation, const Restart& restart) override {
        return program_.places_for(situation, restart);
    }

private:
    programs::Program program_;
    std::shared_ptr<Warnings> warnings_;
};

}  // namespace

bool is_team_file(const std::string& name) {
    const std::string extension = programs::lower_case(std::filesystem::path(name).extension());
    return extension == ".yaml" || extension == ".yml";
}

TeamFile load_team_file(const std::string& flag, const std::string& name) {
    const std::string text = config::load_team_text(flag, name);
    if (const auto notice = config::notice_of_retired_keys(text, name)) fmt::print(stderr, "warning: {}\n", *notice);
    return {text, config::parse_team(text, name)};
}

std::optional<programs::Source> program_named(const std::string& flag, const std::string& name,
                                              const config::Lab& lab) {
    if (is_team_file(name) || make_built_in_strategy(programs::lower_case(name))) return std::nullopt;
    std::error_code unreadable;
    if (std::filesystem::exists(name, unreadable)) return programs::Source{name, lab.programs, lab.simurosot};
    throw UsageError(fmt::format("{} is \"{}\", which is no file and no built-in strategy; {}", flag, name,
                                 config::spelling_advice(name, built_in_strategy_names())));
}

std::function<std::unique_ptr<Strategy>()> strategy_factory(const std::string& flag, const std::string& name,
                                                            const config::Lab& lab) {
    if (is_team_file(name)) return [team = load_team_file(flag, name).settings] { return make_team(team); };
    const std::optional<programs::Source> source = program_named(flag, name, lab);
    if (!source) return [name] { return make_built_in_strategy(programs::lower_case(name)); };
    programs::Inputs inputs;
    return [source, invocation = programs::prepare(*source, inputs), warnings = std::make_shared<Warnings>()] {
        return std::make_unique<Contestant>(*source, invocation, warnings);
    };
}

}  // namespace mirobridge::runtime
