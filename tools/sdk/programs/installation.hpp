#pragma once

#include <filesystem>

namespace mirobridge::programs {

/// The folder with what strategies are built and run with: `include`, `lib`, `python`, `simurosot` and `starters`.
/// It is `kit` beside the executable in a build tree, and `../lib/mirobridge` from an installed one.
/// Throws an `Error` if it is in neither place.
std::filesystem::path kit_folder();

/// The radio's guardian, which is kept with the kit.
std::filesystem::path guardian_program();

std::filesystem::path this_executable();

}  // namespace mirobridge::programs
