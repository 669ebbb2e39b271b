#pragma once

#include "config/section.hpp"
#include "core/control/drive_model.hpp"

// The figures of a drive model that are plain numbers, as a calibration stores them and a person can write them.
namespace mirobridge::config {

/// `others`, and the keys that `read_body_figures` reads.
std::vector<std::string> with_body_keys(std::vector<std::string> others);
/// Reads all but the wheels. What `section` does not give stays as it is.
void read_body_figures(const Section& section, DriveModel& model);

/// `others`, and the keys that `read_drive_figures` reads.
std::vector<std::string> with_drive_keys(std::vector<std::string> others);
/// The body's figures, and `top_speed`, `lag` and `friction` for two like wheels with straight curves.
void read_drive_figures(const Section& section, DriveModel& model);

}  // namespace mirobridge::config
