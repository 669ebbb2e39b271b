#pragma once

#include "tools/sdk/programs/compiler.hpp"
#include "tools/sdk/programs/windows_project.hpp"

namespace mirobridge::programs {

/// Builds `program` from translated copies of the project's sources, which are made in `scratch`. The originals are
/// only read. A source that does not compile is left out, unless the strategy needs it.
void build_windows_project(const WindowsProject& project, Compiler& compiler, const std::filesystem::path& program,
                           const std::filesystem::path& scratch, Inputs& inputs);

}  // namespace mirobridge::programs
