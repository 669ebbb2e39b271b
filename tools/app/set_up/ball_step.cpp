#include "tools/app/set_up/ball_step.hpp"

#include <fmt/core.h>

#include "config/calibration_file.hpp"
#include "config/output_file.hpp"
#include "core/loop/ball_drill_run.hpp"
#include "tools/app/runtime/live_rig.hpp"
#include "tools/app/runtime/real_arena.hpp"
#include "tools/app/set_up/refit_step.hpp"
#include "tools/os/clock.hpp"

namespace mirobridge::set_up {
namespace {

constexpr sim::RefitOptions ball_alone{.motors = false, .hold_out = false};

PlayLog watch_rolls(const config::Lab& lab, const Setup& setup, Seconds limit,
                    const std::function<bool()>& has_had_enough, const StepObserver& observer) {
    constexpr std::pair<std::ptrdiff_t, std::ptrdiff_t> enough{6, 4};
    const std::unique_ptr<vision::VisionSource> cameras = runtime::open_vision_source(lab);
    runtime::CameraWatch watch(wall_time());
    PlayLog log;
    std::pair<std::ptrdiff_t, std::ptrdiff_t> found;  // rolls and rebounds
    Seconds counted_at{};
    while ((found.first < enough.first || found.second < enough.second) && !has_had_enough()) {
        const Observation* seen = cameras->next(vision::picture_patience);
        watch.looked(wall_time(), seen != nullptr);
        if (seen == nullptr) {
            if (!cameras->ended() && !watch.is_gone()) continue;
            if (cameras->is_live() && found.first == 0)
                throw Error(cameras->source() + ": no picture is coming; check the camera");
            break;
        }
        log.add(*seen, {});
        const Seconds now = log.frames().back().time;
        if (now > limit) break;
        if (observer.see) observer.see(*seen, cameras->view(), {});
        if (now - counted_at < Seconds(1)) continue;
        counted_at = now;
        log.keep_only_last(Seconds(300));
        const std::vector<Episode> episodes = find_episodes(log, setup);
        const std::pair counts{std::ranges::count(episodes, Episode::Kind::rolling, &Episode::kind),
                               std::ranges::count(episodes, Episode::Kind::rebound, &Episode::kind)};
        if (std::exchange(found, counts) == counts) continue;
        observer.progress(
            fmt::format("{} of {} rolls, {} of {} bounces", found.first, enough.first, found.second, enough.second));
    }
    return log;
}

bool is_measured(const sim::Refit& refit, sim::ModelPart::Kind kind) {
    return std::ranges::any_of(refit.parts, [&](const sim::PartRefit& one) {
        return one.part.kind == kind && one.verdict != sim::PartRefit::Verdict::too_little_play;
    });
}

void check_lab(const config::Lab& lab) {
    runtime::require_camera(lab);
    config::check_output(config::calibration_path(lab.path), config::FileKind::calibration);
}

PlayLog drill(const config::Lab& lab, const runtime::Roster& roster, const runtime::Requests& requests,
              const StepObserver& observer) {
    using namespace runtime::request;
    std::vector<int> numbers;
    for (const runtime::BodyAssignment& robot : roster.links.front().robots) {
        if (roster.setup.bodies[robot.id].calibrated) numbers.push_back(robot.id.number);
    }
    if (numbers.empty())
        throw Error("no robot's motors are calibrated, so its strikes would tell nothing; calibrate the motors first");
    runtime::RealArena field(lab, roster, true);
    BallDrillRun run(roster.setup, field, lab.team, numbers);
    while (!run.is_finished()) {
        run.sense();
        while (const std::optional<runtime::Request> request = requests.take()) {
            if (!runtime::is<Stop, Quit, Close, Resumed>(request)) continue;
            throw runtime::Interruption("interrupted, with the wheels stopped and nothing changed",
                                        runtime::is<Quit>(request));
        }
        if (const std::optional<std::string>& failure = field.camera_failure()) throw Error(*failure);
        const std::string before = run.progress();
        run.act();
        if (run.progress() != before) observer.progress(run.progress());
        for (const std::string& warning : run.take_warnings()) observer.warn(warning);
        if (observer.see && !field.views().empty()) observer.see(run.observation(), field.views().front(), {});
    }
    return run.log();
}

}  // namespace

sim::Refit calibrate_ball_by_hand(const config::Lab& lab, Seconds limit, const std::function<bool()>& has_had_enough,
                                  const StepObserver& observer) {
    check_lab(lab);
    const Setup setup = runtime::make_roster(lab).setup;
    const PlayLog log = watch_rolls(lab, setup, limit, has_had_enough, observer);
    sim::Refit refit = sim::refit(log, find_episodes(log, setup), setup, ball_alone);
    if (!is_measured(refit, sim::ModelPart::Kind::floor)) {
        throw Error(
            "the ball was not seen to roll freely twice, so nothing is changed; roll it across open floor, clear of "
            "the robots");
    }
    if (!is_measured(refit, sim::ModelPart::Kind::walls))
        observer.warn("it was not seen to bounce off a wall twice, so its bounce is left as it was");
    std::erase_if(refit.parts, [](const sim::PartRefit& one) { return one.episodes == 0; });
    save_refit(lab, refit);
    return refit;
}

sim::Refit calibrate_ball_by_robot(const config::Lab& lab, const runtime::Requests& requests,
                                   const StepObserver& observer) {
    check_lab(lab);
    if (lab.scene)
        throw Error(lab.path + ": this lab has a scene, and the strikes need an open field; add --set scene=");
    runtime::Roster roster = runtime::make_roster(lab);
    roster.links.resize(1);
    const PlayLog log = drill(lab, roster, requests, observer);
    observer.progress("fitting the model");
    const sim::Refit refit = sim::refit(log, find_episodes(log, roster.setup), roster.setup, ball_alone);
    if (!is_measured(refit, sim::ModelPart::Kind::strikes)) {
        throw Error(
            "too few strikes were seen clearly, so nothing is changed; put the ball in the open, and take off the "
            "field "
            "what is not needed");
    }
    if (runtime::is<runtime::request::Quit>(requests.take()))
        throw runtime::Interruption("interrupted, with nothing changed", true);
    save_refit(lab, refit);
    return refit;
}

}  // namespace mirobridge::set_up
