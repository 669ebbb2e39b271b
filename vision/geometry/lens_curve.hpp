#pragma once

#include <functional>

#include "vision/geometry/camera_model.hpp"

namespace mirobridge::vision {

/// Sets the k1, k2 and k3 that best follow another lens model, given as the radius at which a ray of each radius lands.
/// Returns the worst miss in pixels, out to the middles of the picture's sides and a little beyond.
double fit_lens_curve(CameraModel& lens, const std::function<double(double)>& curve);

}  // namespace mirobridge::vision
