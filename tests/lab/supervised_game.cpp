#include "tests/lab/supervised_game.hpp"

#include <map>

#include "config/built_in_strategies.hpp"
#include "radio/calibration/calibrate_body.hpp"

namespace mirobridge::test {
namespace {

twin::LabSettings of_kind(twin::LabSettings settings, const LabKind& kind) {
    settings.robots = kind.robots;
    settings.camera = kind.camera;
    settings.link = kind.link;
    return settings;
}

const Setup& calibrated_setup(std::uint64_t seed, const LabKind& kind) {
    static std::map<std::pair<std::uint64_t, LabKind>, Setup> setups;
    const auto [entry, is_new] = setups.try_emplace({seed, kind});
    for (int number = 0; is_new && number < entry->second.field.robots_per_team; ++number) {
        DirectLab lab(of_kind(lone_robot(seed, number), kind));
        constexpr double step = DirectLab::throttle_step;
        const radio::BodyCalibration body =
            radio::calibrate_body(lab, {}, number, step, radio::twitch(lab, number, step)).body;
        entry->second.sensing = body.sensing;
        entry->second.bodies[{Team::blue, number}] = {body.model, true, step};
    }
    return entry->second;
}

}  // namespace

/// One controller's view of the lab. The game itself carries the pictures and the commands.
class SupervisedGame::Seat final : public Arena {
public:
    explicit Seat(bool supervised) : supervised_(supervised) {}

    void enter(const World& /*world*/) override {}
    Report observe() override { return {}; }
    void drive(std::span<const Command> /*commands*/) override {}
    void leave() override {}
    bool is_real(RobotId /*id*/) const override { return true; }
    bool is_dry_run() const override { return !supervised_; }
    std::optional<std::string> arm() override { return std::nullopt; }
    void disarm() override {}
    bool place(const World& /*world*/) override { return false; }

private:
    bool supervised_;
};

SupervisedGame::SupervisedGame(const GameSettings& settings)
    : lab(of_kind({.seed = settings.seed}, settings.kind), Seconds(1.0 / settings.rate)),
      blue_(make_built_in_strategy(settings.strategy)),
      yellow_(make_built_in_strategy(settings.opponent.empty() ? "still" : settings.opponent)),
      blue_seat_(std::make_shared<Seat>(true)),
      yellow_seat_(std::make_shared<Seat>(false)) {
    const Setup typical;
    loop_.emplace(settings.calibrated ? calibrated_setup(settings.seed, settings.kind) : typical, *blue_seat_,
                  PerTeam<Strategy*>{blue_.get(), nullptr});
    // The opponents are not calibrated, but their owner knows roughly how fast they are.
    Setup theirs;
    theirs.control = {.gentle = false, .top_speed = 0.8};
    for (const twin::EmulatedLab::Robot& robot : lab.lab().robots()) {
        if (!robot.body.design().firmware) continue;
        const SpeedCurve curve = SpeedCurve::straight(robot.body.design().top_speed);
        theirs.bodies[robot.id].model.left = theirs.bodies[robot.id].model.right = {curve, curve, 0, Seconds(0.04)};
    }
    opponents_loop_.emplace(theirs, *yellow_seat_, PerTeam<Strategy*>{nullptr, yellow_.get()});
    loop_->apply(input::Arm{});
    opponents_loop_->apply(input::Arm{});
}

void SupervisedGame::play_frame() {
    std::vector<Command> commands;
    for (Loop* loop : {&*loop_, &*opponents_loop_}) {
        loop->sense(lab.observe());
        loop->act();
        commands.insert(commands.end(), loop->commands().begin(), loop->commands().end());
    }
    lab.drive(commands);
    opponents_loop_->take_notices();
    for (const Notice& notice : loop_->take_notices()) {
        if (notice.level != Notice::Level::news) complaints += notice.text + "\n";
    }
    for (const Command& command : loop_->commands()) {
        const bool held = loop_->supervisor().intervenes(command.id);
        pauses += !std::exchange(held_[command.id], held) && held ? 1 : 0;
    }
}

void SupervisedGame::play(Seconds duration) {
    for (const Seconds end = lab.lab().time() + duration; lab.lab().time() < end - Seconds(1e-6);) play_frame();
}

bool SupervisedGame::is_driven(int number) const {
    const auto command = std::ranges::find(loop_->commands(), RobotId{Team::blue, number}, &Command::id);
    return command != loop_->commands().end() && command->throttle != Throttle{};
}

std::optional<Seconds> SupervisedGame::time_to_stop(const std::vector<int>& numbers, Seconds limit) {
    Seconds start = lab.lab().time();
    Seconds last_driven = start;
    bool has_work = false;
    for (const Seconds end = start + limit; lab.lab().time() < end;) {
        play_frame();
        // A keeper may stand until the ball comes near.
        if (!has_work) last_driven = start = lab.lab().time();
        has_work |= std::ranges::any_of(loop_->commands(), [&](const Command& command) {
            return std::ranges::count(numbers, command.id.number) > 0 &&
                   std::abs(command.wanted.left) + std::abs(command.wanted.right) > 0.1;
        });
        if (std::ranges::any_of(numbers, [&](int number) { return is_driven(number); })) last_driven = lab.lab().time();
        const auto is_stopped = [&](int number) {
            return loop_->supervisor().stopped().contains({Team::blue, number});
        };
        if (!loop_->arming().armed() || std::ranges::all_of(numbers, is_stopped)) return last_driven - start;
    }
    return std::nullopt;
}

}  // namespace mirobridge::test
