#pragma once

#include <memory>
#include <string>

#include "core/loop/loop.hpp"
#include "tests/lab/direct_lab.hpp"

namespace mirobridge::test {

/// One of the kinds of lab that the twin can be.
struct LabKind {
    twin::DriveKind robots = twin::DriveKind::pwm;
    twin::CameraKind camera = twin::CameraKind::machine_vision;
    twin::LinkKind link = twin::LinkKind::steady;

    friend auto operator<=>(const LabKind&, const LabKind&) = default;
};

struct GameSettings {
    std::uint64_t seed = 1;
    int rate = 60;  ///< frames a second
    bool calibrated = false;
    std::string strategy = "default";
    std::string opponent;  ///< empty for opponents that stand
    LabKind kind;
};

/// Blue on a `DirectLab`, armed and supervised. Yellow has a controller of its own, as in a match.
class SupervisedGame {
public:
    explicit SupervisedGame(const GameSettings& settings);

    void play(Seconds duration);
    /// Plays until these robots have been stopped for good, and returns how long that took. Nothing if they were not
    /// within `limit`. The time is that of the last moving command to any of them.
    std::optional<Seconds> time_to_stop(const std::vector<int>& numbers, Seconds limit);
    bool is_driven(int number) const;

    DirectLab lab;
    Loop& loop() { return *loop_; }
    /// One line for each warning and fault so far.
    std::string complaints;
    /// How many times a robot was held for a moment, with no complaint.
    int pauses = 0;

private:
    class Seat;

    void play_frame();

    std::unique_ptr<Strategy> blue_;
    std::unique_ptr<Strategy> yellow_;
    std::shared_ptr<Seat> blue_seat_;
    std::shared_ptr<Seat> yellow_seat_;
    std::optional<Loop> loop_;
    std::optional<Loop> opponents_loop_;
    PerRobot<bool> held_;
};

}  // namespace mirobridge::test
