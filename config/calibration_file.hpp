#pragma once

#include <ctime>
#include <functional>
#include <string>
#include <vector>

#include "config/calibration.hpp"
#include "config/physics_file.hpp"

namespace mirobridge::config {

/// Where a lab is at home: `lab_path` with symbolic links followed, up to the first that has a calibration beside it.
std::string resolve_lab_path(const std::string& lab_path);

/// Measurements live beside the lab file, so that the program never rewrites what the user wrote:
/// `lab.yaml` has `lab.calibration.yaml`.
std::string calibration_path(const std::string& lab_path);

/// The measurements of a lab, a section for each `calibrate` job. Empty if there are none yet.
Value load_calibration(const std::string& lab_path);

Calibration read_calibration(const Value& document, const PhysicsFile& physics = {});
Calibration load_calibration_file(const std::string& path);

/// Whether the calibration that is replaced joins the history. A job that saves many times keeps only the first.
enum class History { keep, skip };

/// Reads the calibration anew, lets `change` edit it, and replaces it, all under a lock. So jobs that run at the same
/// time keep each other's results.
void update_calibration(const std::string& lab_path, const std::function<void(Value&)>& change,
                        History history = History::keep);

struct EarlierCalibration {
    std::string path;
    std::time_t saved = 0;
};

/// The last calibrations that were replaced, the newest first.
std::vector<EarlierCalibration> calibration_history(const std::string& lab_path);

/// Goes back to one of them, counted from 1. The present one joins the history, even if it is damaged.
void restore_calibration(const std::string& lab_path, std::size_t number);

}  // namespace mirobridge::config
