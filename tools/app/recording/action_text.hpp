#pragma once

#include <string>

#include "tools/app/runtime/request.hpp"

namespace mirobridge::recording {

/// What a user asked for, to be read by a person: "drive" and "blue 2: left 1, right 0".
struct ActionText {
    std::string kind;
    std::string details;
};

ActionText text_of(const runtime::Request& request);

}  // namespace mirobridge::recording
