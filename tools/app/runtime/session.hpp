#pragma once

#include <functional>
#include <optional>

#include "tools/app/league/server.hpp"
#include "tools/app/runtime/arenas.hpp"
#include "tools/app/runtime/health_meter.hpp"
#include "tools/app/runtime/journal.hpp"
#include "tools/app/runtime/requests.hpp"
#include "tools/app/runtime/snapshot.hpp"
#include "tools/app/runtime/teams.hpp"

namespace mirobridge::runtime {

struct SessionSettings {
    Mode mode = Mode::sim;
    bool arm = false;      ///< arm as soon as the first picture comes, in the mode that it starts in
    bool attended = true;  ///< someone can mend a lost camera, and arm again
    std::string strategy;  ///< empty for the clients, or `default` if none are served
    std::string opponent;  ///< empty for the clients, or else `chaser` in our simulator and none elsewhere
    league::Protocols serve;
    std::optional<Seconds> duration;
    std::uint64_t seed = 1;
    std::optional<Rules> rules;  ///< starts a match; without them it is free play
};

/// Those who watch a session. They are called from the loop after the radio has its bytes, and must not wait.
/// Any may be left empty.
struct Audience {
    std::function<void(const Notice&)> tell;
    std::function<void(const Snapshot&)> show;              ///< every cycle, and 60 times a second while paused
    std::function<void(const vision::View&)> show_picture;  ///< for each camera's new frame, in the simulator too
    std::function<void(const Cycle&, const Snapshot&)> record;
    std::function<void(const StageTimes&)> time;  ///< for each cycle that had a picture, after all the above
};

/// The loop, its arenas, and the user's requests. It holds the camera, the radio and the league's ports until it is
/// destroyed. They are free from then on, for a calibration or another session in the same process.
class Session {
public:
    enum class Ending { finished, quit, closed };

    /// Throws an `Error` if the mode needs a camera or a radio that cannot be had. An attended one that starts in the
    /// simulator opens them if it can, and otherwise warns.
    Session(config::Lab lab, SessionSettings settings);

    /// Plays, once, until the time is up or a `Quit` or a `Close` comes. Requests behind that one stay in the queue.
    /// Throws an `Error` if a fault ended it. Either way the wheels are stopped.
    Ending run(const Requests& requests, const Audience& audience);

    const config::Lab& lab() const { return lab_; }
    /// As at the start: the side and the rules of the moment are in the snapshot.
    const Setup& setup() const { return roster_.setup; }
    const Snapshot& snapshot() const { return snapshot_; }
    bool has_hardware() { return arenas_.real() != nullptr; }
    /// Whether it starts with real robots, or someone could switch to them.
    bool may_be_real() const;
    /// Whether it goes as fast as it is answered, with no deadline on the wall clock.
    bool is_in_lockstep() const;

private:
    // session.cpp: the start, the cycle and the end
    const Loop& loop() const { return journal_->loop(); }
    void choose_teams();
    void start_referee();
    void cast(Team team);
    void keep_pace();
    void play_cycle(const Requests& requests);
    void sense();
    bool is_over();
    void check_for_failure(const Audience& audience);
    bool in_our_simulator() const { return mode_ == Mode::sim && arenas_.our_simulator() != nullptr; }

    // session_requests.cpp
    void serve(const Requests& requests);
    void serve(const request::Arm& arm);
    void serve(const request::Stop& stop);
    void serve(const request::Quit& quit);
    void serve(const request::Close& close);
    void serve(const request::Resumed& resumed);
    void serve(const request::Warn& warning);
    void serve(const request::Switch& wish);
    void serve(const request::ChooseMode& choice);
    void serve(const request::ChooseStrategy& choice);
    void serve(const request::ChooseSide& choice);
    void serve(const request::StartMatch& match);
    void serve(const Ruling& ruling);
    void serve(const request::PlaceRobot& place);
    void serve(const request::PlaceBall& place);
    void serve(const request::Pause& pause);
    void serve(const request::Step& step);
    void serve(const request::SetSpeed& speed);
    void serve(const request::StartFrom& start);
    void serve(const request::RestartScene& restart);
    void serve(const request::Drive& drive);
    void serve(const request::Reposition& reposition);
    void serve(const request::HandBack& hand_back);
    void warn(std::string text) { notices_.push_back({Notice::Level::warning, std::move(text)}); }
    bool controls_time();
    bool can_take(RobotId robot);
    void lease(const Hand& hand);
    World& stage();
    Rules with_time_to_place(Rules rules) const;

    // session_reports.cpp
    void follow_up(const Audience& audience);
    void watch_hardware(const Audience& audience);
    void announce_state();
    void report(const Audience& audience);
    void measure(const Audience& audience);
    void fill_snapshot();
    void list_robots();

    config::Lab lab_;
    SessionSettings settings_;
    Roster roster_;
    Mode mode_;
    Mode hardware_mode_;  ///< where a switch from the simulator goes
    Teams teams_;
    std::optional<league::Server> server_;
    Arenas arenas_;
    std::optional<Journal> journal_;
    std::optional<Ending> ending_;
    bool arm_when_ready_;

    bool paused_ = false;
    int steps_wanted_ = 0;
    double speed_ = 1;
    std::optional<World> staged_;  ///< what the user has arranged, until the next tick starts from it
    Seconds lease_ends_{};         ///< on the wall clock, like the next six
    std::optional<Seconds> last_picture_;
    std::optional<Seconds> last_upset_;  ///< a fault or a suspension
    Seconds next_tick_{};
    Seconds observed_at_{};
    Seconds tracked_at_{};
    Seconds acted_at_{};

    /// The end of a video is a fault to the loop, but no failure of the run.
    struct VideoEnd {
        Arming before;
        int faults = 0;  ///< with this one
    };
    std::optional<VideoEnd> video_end_;

    std::vector<Notice> notices_;
    HealthMeter meter_;
    Snapshot snapshot_;
};

}  // namespace mirobridge::runtime
