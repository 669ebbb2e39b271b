#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/notice.hpp"
#include "core/safety/contact.hpp"
#include "core/safety/frozen_picture.hpp"
#include "core/safety/robot_supervisor.hpp"
#include "core/world/observation.hpp"

namespace mirobridge {

/// Checks that the real robots do as they are told. It stops one that does not, and finds the causes that they share: a
/// picture that is not live, commands that reach other robots, and a team that is not in view.
class Supervisor {
public:
    /// One real robot that is driven from here, in one picture.
    struct Subject {
        RobotId id;
        bool driven = false;  ///< its last command was to move
        bool calibrated = false;
        double track = 0;                   ///< m
        std::optional<double> speed_limit;  ///< m/s to which it is held for lack of a calibration
        std::optional<Residual> residual;
    };

    struct Verdict {
        std::vector<Notice> notices;
        std::optional<std::string> shared_fault;  ///< all have to be disarmed
    };

    /// `contacts` has to outlive it.
    explicit Supervisor(const ContactModel& contacts) : contacts_(&contacts) {}

    /// Once for each picture. `world` is what the tracker made of it, and `subjects` are those that it believes to be
    /// in it.
    Verdict watch(const Observation& observation, const World& world, std::span<const Subject> subjects,
                  PerTeam<bool> driven_teams, bool armed);

    /// What this robot's wheels may do, when its strategy wants this.
    WheelSpeeds allowed(RobotId id, WheelSpeeds wanted) const;
    /// The test that this robot is under, or null.
    const Probe* probe_of(RobotId id) const;
    /// Whether that may be something else.
    bool intervenes(RobotId id) const;
    /// The robots that stay stopped until the user arms again, and why.
    std::map<RobotId, std::string> stopped() const;
    /// Why it would be pointless to arm, if it would.
    std::optional<std::string> refusal() const;
    /// The user has armed.
    void release();
    /// Forgets everything, as when play moves to another arena.
    void restart() { *this = Supervisor(*contacts_); }

private:
    struct Watched {
        RobotSupervisor supervisor;
        FrozenPictureWatch picture;
    };

    void note_paths(const Observation& observation);
    void look_for_teams(const World& world, bool any_subject, PerTeam<bool> driven_teams);
    void judge(const Subject& subject, const World& world, Verdict& verdict);
    std::optional<std::string> mix_up(const Subject& subject) const;
    bool all_stood_still_at_once(Seconds now) const;
    bool last_changed_together() const;
    std::optional<std::string> general_failure(Seconds now);
    bool any_obeys(Seconds now) const;

    const ContactModel* contacts_;
    std::map<RobotId, Watched> watched_;
    std::map<RobotId, std::deque<TimedPose>> paths_;            ///< of every robot in view, driven or not
    std::optional<std::pair<Seconds, std::string>> last_stop_;  ///< of a single robot, and its cause
    std::optional<Seconds> last_in_view_;
    std::optional<std::string> absence_;
};

}  // namespace mirobridge
