#pragma once

#include <functional>
#include <vector>

#include "tools/sdk/programs/inputs.hpp"

namespace mirobridge::programs {

/// Our folder in the one that an XDG `variable` names, which by default is `under_home`.
std::filesystem::path user_folder(const char* variable, const std::filesystem::path& under_home);

/// Makes the file `program`, with `scratch` as an empty folder to work in.
using Build = std::function<void(const std::filesystem::path& program, const std::filesystem::path& scratch)>;

/// The program that `build` makes, from the user's cache if none of its inputs has changed. `recipe` is all else that
/// it depends on. Any number of threads and processes may ask at once. `build` notes what it reads in `inputs`, and
/// the cache does so in its place.
std::filesystem::path cached_program(const std::vector<std::string>& recipe, Inputs& inputs, const Build& build);

}  // namespace mirobridge::programs
