#include "core/control/drive_figures.hpp"

namespace mirobridge {

void for_each_figure(DriveModel& model, const DriveFigureVisitor& visit) {
    const auto visit_time = [&](Seconds& time, const DriveFigure& figure) {
        double count = time.count();
        visit(count, figure);
        time = Seconds(count);
    };
    visit(model.track, {"track", 0.02, 0.3});
    visit(model.grip, {"grip", 1, 15});
    visit(model.agility, {"agility", 0.4, 4});
    visit(model.balance, {"balance", -0.03, 0.03});
    visit(model.left.strength, {"left.strength", 0.1, 6});
    visit(model.right.strength, {"right.strength", 0.1, 6});
    visit_time(model.left.lag, {"left.lag", 0.004, 0.8});
    visit_time(model.right.lag, {"right.lag", 0.004, 0.8});
    visit(model.left.friction, {"left.friction", 0, 1.5});
    visit(model.right.friction, {"right.friction", 0, 1.5});
    visit(model.skid_friction, {"skid_friction", 0, 0.4});
    visit(model.skid_scrub, {"skid_scrub", 0, 0.15});
    if (!model.speed_loop) {
        // A speed loop makes up for these.
        visit(model.load_transfer, {"load_transfer", 0, 0.2});
        visit(model.scrub, {"scrub", 0, 0.5});
        visit(model.curve_drag, {"curve_drag", 0, 0.05});
        visit(model.understeer, {"understeer", -0.1, 0.1});
        return;
    }
    SpeedLoop& loop = *model.speed_loop;
    visit(loop.feedforward, {"speed_loop.feedforward", 0, 2});
    visit_time(loop.integral_time, {"speed_loop.integral_time", 0.01, 2});
    // The time to gain 1 m/s, since a fit can take that to nothing, but not a ramp to infinity.
    double ramp_time = 1 / loop.ramp;
    visit(ramp_time, {"speed_loop.ramp_time", 1 / SpeedLoop::no_ramp, 2});
    loop.ramp = 1 / ramp_time;
    visit(loop.free_speed, {"speed_loop.free_speed", 0.2, 10});
    visit(loop.stall_acceleration, {"speed_loop.stall_acceleration", 2, 100});
}

void fold_strength_into_curves(DriveModel& model) {
    for (WheelModel* wheel : {&model.left, &model.right}) {
        for (SpeedCurve* curve : {&wheel->forward, &wheel->backward}) {
            for (double& effort : curve->efforts) effort *= wheel->strength;
        }
        wheel->strength = 1;
    }
}

}  // namespace mirobridge
