#include "tools/sdk/programs/windows_project.hpp"

#include <algorithm>
#include <set>
#include <sstream>

#include "config/files.hpp"
#include "core/error.hpp"
#include "tools/sdk/programs/source_files.hpp"
#include "tools/sdk/programs/windows_source.hpp"

namespace mirobridge::programs {
namespace {

namespace fs = std::filesystem;
using League = WindowsProject::League;

std::optional<League> league_entered_by(const fs::path& file) {
    const WindowsSource source(file);
    if (source.has({"CStrategySystem", "::", "Action"})) return League::eleven_a_side;
    if (!source.has({"Environment", "*"})) return std::nullopt;
    if (source.defines("Strategy")) return League::five_a_side;
    if (source.defines("RunStrategy")) return League::later_five_a_side;
    return std::nullopt;
}

/// The windows and sockets of the 11-a-side client, whose work mirobridge does.
bool is_client_frame(const fs::path& file) {
    const std::set<std::string> names{"agentsock",   "baseagent",      "childfrm",        "dsetupdlg",   "mainfrm",
                                      "microclient", "microclientdoc", "microclientview", "tparsestring"};
    return names.contains(lower_case(file.stem()));
}

/// Whether the text of a project file, in lower case, names `source`.
bool lists(const std::string& project, const fs::path& source) {
    const std::string name = lower_case(source.filename());
    return std::ranges::any_of(std::string("\"\\/="),
                               [&](char before) { return project.find(before + name) != std::string::npos; });
}

/// The newest kind of project file that lists `entry`, in its folder or the one above.
std::optional<fs::path> project_file_of(const fs::path& entry) {
    for (const fs::path& folder : {entry.parent_path(), entry.parent_path().parent_path()}) {
        for (const char* kind : {".vcxproj", ".vcproj", ".dsp"}) {
            std::set<fs::path> found;
            std::error_code unreadable;
            for (const fs::path& file : fs::directory_iterator(folder, unreadable)) {
                if (lower_case(file.extension()) == kind && lists(lower_case(config::read_file(file)), entry)) {
                    found.insert(file);
                }
            }
            if (!found.empty()) return *found.begin();
        }
    }
    return std::nullopt;
}

/// The team's own preprocessor definitions. Those that say "this is Windows" or "this is a debug build" are left out.
std::vector<std::string> definitions_in(const std::string& project) {
    const std::string key = "PreprocessorDefinitions";
    const std::size_t found = project.find(key);
    if (found == std::string::npos) return {};
    const std::size_t start = project.find_first_not_of(">=\"", found + key.size());
    if (start == std::string::npos) return {};
    std::istringstream list(project.substr(start, project.find_first_of("<\"", start) - start));
    std::vector<std::string> definitions;
    for (std::string word; std::getline(list, word, ';');) {
        if (!word.empty() && std::isalpha(static_cast<unsigned char>(word.front())) != 0 && !word.starts_with("WIN")) {
            definitions.push_back(word);
        }
    }
    return definitions;
}

std::optional<fs::path> entry_in(const fs::path& folder) {
    std::vector<fs::path> entries = files_under(folder);
    std::erase_if(entries, [](const fs::path& file) { return !is_cpp_source(file) || !league_entered_by(file); });
    // Teams keep old versions beside the one that they build.
    if (std::ranges::any_of(entries, [](const fs::path& file) { return project_file_of(file).has_value(); })) {
        std::erase_if(entries, [](const fs::path& file) { return !project_file_of(file); });
    }
    if (entries.size() > 1) {
        throw Error(folder.string() + " holds more than one strategy; name one, such as " + entries[0].string() +
                    " or " + entries[1].string());
    }
    return entries.empty() ? std::nullopt : std::optional(entries.front());
}

/// The entry that goes with `source`: itself, or another file beside it if it has only a part of the class.
std::optional<fs::path> entry_for(const fs::path& source) {
    if (league_entered_by(source)) return source;
    const bool is_part = WindowsSource(source).has({"CStrategySystem", "::"});
    return is_part ? entry_in(source.parent_path()) : std::nullopt;
}

}  // namespace

std::optional<fs::path> WindowsProject::included(const std::string& name, const fs::path& from) const {
    const std::string beside = lower_case((from.parent_path() / name).lexically_normal());
    // Failing that, any of the project's folders may be on its include path.
    std::string ending = lower_case(fs::path(name).lexically_normal());
    while (ending.starts_with("../")) ending.erase(0, 3);
    std::optional<fs::path> elsewhere;
    for (const fs::path& file : files) {
        const std::string path = lower_case(file);
        if (path == beside) return file;
        const bool is_nearer = !elsewhere || path.size() < elsewhere->native().size();
        if (path.ends_with('/' + ending) && is_nearer) elsewhere = file;
    }
    if (elsewhere) return elsewhere;
    const fs::path outside = (from.parent_path() / name).lexically_normal();
    return fs::is_regular_file(outside) ? std::optional(outside) : std::nullopt;
}

std::optional<WindowsProject> find_windows_project(const fs::path& path) {
    const bool is_folder = fs::is_directory(path);
    const std::optional<fs::path> entry = is_folder ? entry_in(path) : entry_for(path);
    if (!entry) return std::nullopt;

    WindowsProject project{.league = *league_entered_by(*entry), .entry = *entry};
    const std::optional<fs::path> project_file = project_file_of(*entry);
    const std::string listing = project_file ? config::read_file(*project_file) : "";
    const fs::path home = entry->parent_path();
    const fs::path root = project_file                           ? project_file->parent_path()
                          : is_folder                            ? path
                          : lower_case(home.filename()) == "src" ? home.parent_path()
                                                                 : home;
    project.files = files_under(root);
    project.definitions = definitions_in(listing);
    for (const fs::path& file : project.files) {
        if (!is_cpp_source(file) || file == *entry || is_client_frame(file)) continue;
        const bool belongs = project_file ? lists(lower_case(listing), file) : is_folder || file.parent_path() == home;
        if (belongs && !league_entered_by(file)) project.sources.push_back(file);
    }
    return project;
}

}  // namespace mirobridge::programs
