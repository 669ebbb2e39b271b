#pragma once

#include "command.hpp"

// Each command has a file of its own, with one function that adds it to its parent.
namespace mirobridge::cli {

// Playing

// Vision

// Radio

}  // namespace mirobridge::cli
