#pragma once

#include <future>
#include <list>
#include <memory>

#include "config/lab.hpp"
#include "tools/app/runtime/journal.hpp"
#include "tools/sdk/programs/live_program.hpp"

namespace mirobridge::runtime {

/// The strategies of one session, built in or programs, and what their failing or changing means for the loop.
class Teams {
public:
    /// `lab` has to outlive it.
    Teams(const config::Lab& lab, programs::Pace pace) : lab_(&lab), pace_(pace) {}
    Teams(const Teams&) = delete;
    Teams& operator=(const Teams&) = delete;
    ~Teams();

    /// Gives `team` the strategy that `flag` names. Throws an `Error` if it is a program that does not load.
    void load(Team team, const std::string& flag, const std::string& name);
    /// The same on another thread, from the next `follow_up` on. It replaces any such wish that is not yet met.
    void load_in_background(Team team, const std::string& name);
    /// What is being loaded, or nothing.
    const std::string& loading(Team team) const { return wishes_[team].name; }

    /// Null if it was given none.
    Strategy* strategy(Team team) const { return playing_[team].strategy.get(); }
    const input::Cast& cast(Team team) const { return playing_[team].cast; }

    /// Tells the programs whether their robots may move in this cycle.
    void prepare(const Loop& loop);
    /// After the cycle. A strategy of real robots that has failed, was reloaded or was replaced disarms.
    /// Returns the teams whose strategy is now another object: the loop has to be given it before it is next used.
    PerTeam<bool> follow_up(Journal& journal, std::vector<Notice>& notices);
    /// Starts the programs that have ended again.
    void revive();
    /// Of a program that has not been started again since.
    std::optional<std::string> failure() const;

private:
    struct Loaded {
        input::Cast cast;
        std::unique_ptr<Strategy> strategy;
        programs::LiveProgram* program = nullptr;  ///< the same object, if it is one
    };

    struct Wish {
        std::string name;
        std::stop_source give_up{std::nostopstate};
        std::future<Loaded> loaded;  ///< valid once the work has begun
    };

    Loaded make(Team team, const std::string& flag, const std::string& name, const std::stop_token& stop) const;
    void install(Loaded loaded);
    void tend_program(Team team, Journal& journal, std::vector<Notice>& notices);
    bool grant_wish(Team team, Journal& journal, std::vector<Notice>& notices);
    /// Destroys it on another thread, since a program takes a while to end.
    template <typename T>
    void retire(T leaving);

    const config::Lab* lab_;
    programs::Pace pace_;
    int serial_ = 0;
    PerTeam<Loaded> playing_;
    PerTeam<Wish> wishes_;
    std::list<std::future<void>> retiring_;
};

}  // namespace mirobridge::runtime
