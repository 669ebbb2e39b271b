#pragma once

#include <initializer_list>
#include <string>
#include <utility>

#include "config/value.hpp"

namespace mirobridge::config {

/// Measurements live beside the lab file, so that the program never rewrites what the user wrote:
/// `lab.yaml` has `lab.calibration.yaml`.
std::string calibration_path(const std::string& lab_path);

/// The measurements of a lab, a section for each `calibrate` job. Empty if there are none yet.
Value load_calibration(const std::string& lab_path);

/// Replaces these sections in one atomic write, and keeps the others.
void save_calibration(const std::string& lab_path, std::initializer_list<std::pair<std::string, Value>> sections);

}  // namespace mirobridge::config
