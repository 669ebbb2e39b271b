#include "tools/app/set_up/discovery.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <functional>
#include <set>

#include "config/built_in_strategies.hpp"
#include "config/field_file.hpp"
#include "config/files.hpp"
#include "config/presets.hpp"
#include "config/radio_format.hpp"
#include "config/rules_file.hpp"
#include "config/spelling.hpp"
#include "config/team_file.hpp"
#include "core/error.hpp"
#include "radio/link/port_list.hpp"
#include "vision/capture/capture_settings.hpp"

namespace mirobridge::set_up {
namespace {

namespace fs = std::filesystem;

/// In order, and empty if the folder cannot be read.
std::set<fs::path> entries_of(const fs::path& folder) {
    constexpr std::size_t most_entries = 2000;
    std::set<fs::path> entries;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error);
         !error && entry != fs::directory_iterator() && entries.size() < most_entries; entry.increment(error)) {
        if (!entry->path().filename().string().starts_with('.')) entries.insert(entry->path());
    }
    return entries;
}

fs::file_type type_of(const fs::path& path) {
    std::error_code unreadable;
    return fs::status(path, unreadable).type();
}

bool is_file_of(const fs::path& path, std::initializer_list<std::string_view> extensions) {
    const auto is_its = [&](std::string_view extension) {
        return config::same_name(path.extension().string(), extension);
    };
    return std::ranges::any_of(extensions, is_its) && type_of(path) == fs::file_type::regular;
}

/// Small enough to be read while someone waits.
bool is_text_of(const fs::path& path, std::initializer_list<std::string_view> extensions) {
    constexpr std::uintmax_t largest = 1 << 18;
    std::error_code unreadable;
    return is_file_of(path, extensions) && fs::file_size(path, unreadable) <= largest;
}

/// `describe` gives nothing, or throws an `Error`, for an entry that is not of the kind.
void add_entries(const Folders& folders, bool from_first, const std::function<std::string(const fs::path&)>& describe,
                 Choices& choices) {
    for (const fs::path& folder : folders) {
        for (const fs::path& path : entries_of(folder)) {
            const std::string value = from_first && folder == folders.front() ? path.filename() : path;
            try {
                const std::string description = describe(path);
                if (!description.empty() && !offers(choices, value)) choices.push_back({value, description});
            } catch (const Error&) {
                continue;
            }
        }
    }
}

std::string first_line_of(const fs::path& path) {
    std::string line;
    std::ifstream file(path);
    std::getline(file, line);
    return line;
}

Choices video_devices() {
    Choices devices;
    for (const fs::path& node : entries_of("/sys/class/video4linux")) {
        // A camera's further nodes carry metadata, not pictures.
        if (!node.filename().string().starts_with("video") || first_line_of(node / "index") != "0") continue;
        fs::path device = "/dev" / node.filename();
        for (const fs::path& lasting_name : entries_of("/dev/v4l/by-id")) {
            std::error_code broken;
            if (fs::canonical(lasting_name, broken) == device) device = lasting_name;
        }
        devices.push_back({device, fmt::format("camera {}", first_line_of(node / "name"))});
    }
    return devices;
}

std::string describe_footage(const fs::path& path) {
    // A name can be made to read as a pipeline.
    if (!vision::names_a_file(path.string()) || path.string().find('!') != std::string::npos) return {};
    if (type_of(path) == fs::file_type::fifo) return "live video through a FIFO";
    if (is_file_of(path, {".y4m", ".mp4", ".mkv", ".avi", ".mov", ".webm"})) return "video file";
    const bool is_our_own = path.filename().string().find(".calibration") != std::string::npos;
    return is_file_of(path, {".png", ".jpg", ".jpeg"}) && !is_our_own ? "still picture" : "";
}

Choices serial_ports() {
    Choices choices;
    const std::vector<radio::ListedPort> ports = radio::list_ports();
    for (const radio::ListedPort& port : ports) {
        const std::optional<radio::UsbIdentity> identity = radio::lasting_identity(port, ports);
        choices.push_back(
            {identity ? to_string(*identity) : port.path, fmt::format("{} on {}", port.description, port.path)});
    }
    return choices;
}

std::string describe_terminal(const fs::path& path) {
    std::error_code broken;
    const std::string device = fs::canonical(path, broken);
    const bool is_terminal =
        device.starts_with("/dev/pts/") || device.starts_with("/dev/tty") || device.starts_with("/dev/rfcomm");
    return is_terminal && type_of(path) == fs::file_type::character ? "link to a serial port" : "";
}

Choices presets_and_files(std::string_view kind, const Folders& folders, bool from_first,
                          const std::function<std::string(const std::string&)>& describe) {
    Choices choices;
    for (const std::string& name : config::preset_names(kind)) choices.push_back({name, describe(name)});
    add_entries(
        folders, from_first,
        [&](const fs::path& path) {
            return is_text_of(path, {".yaml", ".yml"}) ? describe(path) : std::string();
        },
        choices);
    return choices;
}

std::string describe_format(const std::string& name) {
    const std::string description = config::load_radio_format(name).description;
    return description.empty() ? "your own format" : description;
}

std::string describe_field(const std::string& name) {
    const Field field = config::load_field(name);
    return fmt::format("{:.3g} × {:.3g} m, {} a side", field.length, field.width, field.robots_per_team);
}

std::string describe_strategy(const fs::path& path) {
    if (is_text_of(path, {".yaml", ".yml"})) {
        config::parse_team(config::read_file(path), path);
        return "team file";
    }
    if (!is_text_of(path, {".py", ".cpp"})) return {};
    const std::string source = config::read_file(path);
    const auto has = [&](const char* word) { return source.find(word) != std::string::npos; };
    return has("import mirobridge") || has("from mirobridge") || has("mirobridge.hpp") || has("CStrategySystem::")
               ? "program"
               : "";
}

}  // namespace

Equipment discover_equipment(const Folders& folders) {
    Equipment equipment{video_devices(), serial_ports(), presets_and_files("radios", folders, true, describe_format),
                        presets_and_files("fields", folders, true, describe_field)};
    add_entries(folders, true, describe_footage, equipment.cameras);
    add_entries(folders, true, describe_terminal, equipment.ports);
    return equipment;
}

Choices discover_strategies(const Folders& folders) {
    Choices choices;
    for (const std::string& name : built_in_strategy_names()) choices.push_back({name, "built in"});
    for (const fs::path& folder : folders)
        add_entries({folder, folder / "strategies"}, false, describe_strategy, choices);
    return choices;
}

Choices discover_rules(const Folders& folders) {
    return presets_and_files("rules", folders, false,
                             [](const std::string& name) { return config::load_rules(name).name; });
}

Choices discover_recordings(const Folders& folders) {
    Choices choices;
    add_entries(
        folders, false, [](const fs::path& path) { return is_file_of(path, {".mcap"}) ? "recording" : ""; }, choices);
    return choices;
}

bool offers(const Choices& choices, const std::string& value) {
    return std::ranges::find(choices, value, &Choice::value) != choices.end();
}

fs::path folder_of(const std::string& lab_path) {
    return lab_path.empty() ? fs::current_path() : fs::absolute(lab_path).parent_path().lexically_normal();
}

}  // namespace mirobridge::set_up
