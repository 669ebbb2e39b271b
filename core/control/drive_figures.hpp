#pragma once

#include <functional>
#include <string_view>

#include "core/control/drive_model.hpp"

namespace mirobridge {

/// One number of a model that a least-squares fit can adjust.
struct DriveFigure {
    std::string_view name;  ///< such as "grip" or "left.lag"
    double least;
    double most;
};
using DriveFigureVisitor = std::function<void(double& value, const DriveFigure& figure)>;

/// Visits each figure of the model but the knots of its curves, always in one order. A wheel's `strength` stands for
/// the height of its curves.
void for_each_figure(DriveModel& model, const DriveFigureVisitor& visit);

/// Moves each wheel's `strength` into its curves, which are what is stored.
void fold_strength_into_curves(DriveModel& model);

}  // namespace mirobridge
