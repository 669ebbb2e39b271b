#pragma once

#include <string>

#include "config/lab.hpp"

namespace mirobridge::config {

/// `lab` is what was read from these two documents.
LabCopy copy_of(const Lab& lab, Value document, Value calibration);

/// Throws an `Error` that calls the copy `name`. It opens no file, whatever the copy says.
Lab read_lab_copy(const LabCopy& copy, const std::string& name);

}  // namespace mirobridge::config
