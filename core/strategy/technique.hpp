#pragma once

namespace mirobridge {

/// How a robot goes about its skills. A team file sets those that the built-in team uses under `technique`.
struct Technique {
    double steering = 1;           ///< times the turn gain of its limits
    double tightest_turn = 0.022;  ///< m, the least radius on which it swings in behind the ball
    double swing_width = 0.073;    ///< m that a swing may take it aside; more makes wider and faster curves
    double run_up = 0.015;         ///< m of straight run before it touches the ball
    double face_slack = 0.018;     ///< m off the middle of its face at which the ball may be met
    double patience = 0.15;        ///< s that it will wait for a moving ball, for each radian of swing that this saves
    double caution = 0.81;         ///< times the least time in which it could be at the ball
    double clearance = 0.097;      ///< m from centre to centre, when passing a robot
    double keeper_anticipation = 0.55;  ///< how far the keeper trusts the line on which an opponent runs at the ball
    double keeper_parry = 0.2;          ///< s; with an opponent this close behind a shot, the keeper spins it aside
    double keeper_post = 0.049;         ///< m beyond the post at which it waits for a ball that is at the end wall
    double keeper_charge = 0.34;        ///< m from a ball that comes along the end wall, at which the keeper charges it
    double keeper_reach = 0.28;         ///< m beyond the post that it charges
    double keeper_sally = 0.38;         ///< s by which the keeper has to be first at the ball, to leave its line
};

}  // namespace mirobridge
