#include "tools/app/set_up/ball_step.hpp"

#include <fmt/core.h>

#include "config/calibration_file.hpp"
#include "config/motor_calibration.hpp"
#include "config/output_file.hpp"
#include "core/error.hpp"
#include "core/fit/ball_fit.hpp"
#include "tools/app/runtime/camera_watch.hpp"
#include "tools/app/runtime/vision_sources.hpp"
#include "tools/os/clock.hpp"

namespace mirobridge::set_up {
namespace {

constexpr std::size_t fewest_rolls = 2;
constexpr std::size_t enough_rolls = 6;
constexpr std::size_t enough_bounces = 4;

void watch_rolls(const config::Lab& lab, Seconds limit, const std::function<bool()>& has_had_enough,
                 const StepObserver& observer, BallFit& fit) {
    const std::unique_ptr<vision::VisionSource> cameras = runtime::open_vision_source(lab);
    runtime::CameraWatch watch(wall_time());
    std::optional<Seconds> start;
    while ((fit.rolls() < enough_rolls || fit.bounces() < enough_bounces) && !has_had_enough()) {
        const Observation* seen = cameras->next(vision::picture_patience);
        watch.looked(wall_time(), seen != nullptr);
        if (seen == nullptr) {
            if (!cameras->ended() && !watch.is_gone()) continue;
            if (cameras->is_live() && fit.rolls() < fewest_rolls)
                throw Error(cameras->source() + ": no picture is coming; check the camera");
            return;
        }
        if (!start) start = seen->time;
        if (seen->time - *start > limit) return;
        const std::size_t before = fit.rolls() + fit.bounces();
        fit.watch(*seen);
        if (observer.see) observer.see(*seen, cameras->view(), {});
        if (fit.rolls() + fit.bounces() > before) {
            observer.progress(fmt::format("{} of {} rolls, {} of {} bounces", fit.rolls(), enough_rolls, fit.bounces(),
                                          enough_bounces));
        }
    }
}

}  // namespace

BallOutcome calibrate_ball(const config::Lab& lab, Seconds limit, const std::function<bool()>& has_had_enough,
                           const StepObserver& observer) {
    runtime::require_camera(lab);
    config::check_output(config::calibration_path(lab.path), config::FileKind::calibration);
    const BallModel before = lab.calibration.ball.get();
    BallFit fit(lab.field);
    watch_rolls(lab, limit, has_had_enough, observer, fit);
    if (fit.rolls() < fewest_rolls) {
        throw Error(
            "the ball was not seen to roll freely twice, so nothing is changed; roll it across open floor, clear of "
            "the robots");
    }
    if (fit.bounces() == 0) observer.warn("it was not seen to bounce off a wall, so its bounce is left as it was");
    const BallOutcome outcome{fit.model(before), fit.rolls(), fit.bounces()};
    config::save_ball_calibration(lab, outcome.model);
    return outcome;
}

}  // namespace mirobridge::set_up
