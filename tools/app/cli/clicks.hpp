#pragma once

#include <string>
#include <string_view>

#include "vision/teach/teach.hpp"

// Places in a picture, as the command line spells them. Anything else is a `UsageError` that names the flag.
namespace mirobridge::cli {

/// X,Y
vision::Pixel parse_pixel(std::string_view flag, const std::string& text);

/// TEAM:ID@X,Y,DEGREES
vision::RobotClick parse_robot(const std::string& text);

}  // namespace mirobridge::cli
