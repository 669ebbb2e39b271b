#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace mirobridge::programs {

/// A SimuroSot team's sources, as they lie in its Visual Studio project.
struct WindowsProject {
    enum class League { eleven_a_side, five_a_side, later_five_a_side };

    League league = League::eleven_a_side;
    std::filesystem::path entry;                 ///< has `CStrategySystem::Action`, `Strategy` or `RunStrategy`
    std::vector<std::filesystem::path> sources;  ///< the others that it may need
    std::vector<std::filesystem::path> files;    ///< all that may be included
    std::vector<std::string> definitions;        ///< NAME or NAME=VALUE, from the project file

    /// The file that `#include` of `name` means in `from`, in any letter case, if it is one of the project's.
    std::optional<std::filesystem::path> included(const std::string& name, const std::filesystem::path& from) const;
};

/// The project that the absolute `path` names, as its folder or as one of its sources. None if it is not SimuroSot's.
/// Throws an `Error` if a folder holds several teams.
std::optional<WindowsProject> find_windows_project(const std::filesystem::path& path);

}  // namespace mirobridge::programs
