#pragma once

#include <string>
#include <vector>

#include "vision/tops/design.hpp"

namespace mirobridge::config {

/// Every top of a preset or a YAML file like it: blue from 0 up, then yellow.
std::vector<vision::TopDesign> load_top_designs(const std::string& name_or_path = "standard");

}  // namespace mirobridge::config
