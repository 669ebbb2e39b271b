#pragma once

#include "core/control/throttle_history.hpp"

namespace mirobridge {

/// Both wheels scaled together to at most `limit`, so that the curve is kept. Anything not finite is a stop.
WheelSpeeds limited(WheelSpeeds wanted, double limit);

/// The larger of the two, in either direction.
double size_of(Throttle throttle);
/// Both scaled together to at most `limit`.
Throttle capped(Throttle throttle, double limit);

/// `wanted`, turning no harder than the tyres can hold at the speed that the robot has `now`.
WheelSpeeds within_grip(const DriveModel& model, WheelSpeeds now, WheelSpeeds wanted);

/// The most that `quick_throttle` speeds a robot up on a straight line, in m/s².
double hardest_acceleration(const DriveModel& model);
/// The same for braking. It is more where the motors are weaker than the tyres.
double hardest_braking(const DriveModel& model);
/// The same into a curve.
double hardest_cornering(const DriveModel& model);
/// The same for each wheel, in a turn on the spot.
double hardest_turning(const DriveModel& model);
/// The time constant, in seconds, with which `quick_throttle` closes a small gap in speed.
double response_time(Seconds period, Seconds jitter);
/// What a strategy can count on, with some left for steering.
double usable_acceleration(const DriveModel& model);

/// The throttle at which the wheels would settle at `wanted`.
Throttle steady_throttle(const DriveModel& model, WheelSpeeds wanted);

/// The throttle that takes the wheels from `now` toward `wanted` in about two frames, within the robot's grip, if it is
/// held for one frame of `period`, give or take `jitter`. When there is not enough power or grip for both, turning
/// comes before speed.
Throttle quick_throttle(const DriveModel& model, const FreeWheels& now, WheelSpeeds wanted, Seconds period,
                        Seconds jitter);

/// Raises the throttle of a wheel that is at rest and should not be, so that it breaks away.
Throttle with_breakaway(const DriveModel& model, WheelSpeeds now, WheelSpeeds wanted, Throttle throttle);

/// The nearest throttle that a radio with steps of this size can carry. A step of zero carries any.
Throttle quantised(Throttle throttle, double step);

}  // namespace mirobridge
