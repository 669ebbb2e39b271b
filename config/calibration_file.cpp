#include "config/calibration_file.hpp"

#include <fmt/core.h>

#include <charconv>
#include <filesystem>
#include <map>

#include "config/camera_calibration.hpp"
#include "config/field_file.hpp"
#include "config/files.hpp"
#include "config/looks.hpp"
#include "config/motor_calibration.hpp"
#include "config/section.hpp"
#include "config/yaml.hpp"
#include "core/error.hpp"

namespace mirobridge::config {
namespace {

namespace fs = std::filesystem;

constexpr int calibration_version = 1;
constexpr std::size_t history_length = 10;

fs::path calibration_beside(fs::path lab_path) {
    return lab_path.replace_extension(".calibration.yaml");
}

Value load_calibration_document(const std::string& path) {
    Value document = load_yaml(path);
    check_version(document, calibration_version);
    const Section known_keys(document, {"version", "field", "camera", "motors", "robot", "ball", "contacts"});
    return document;
}

template <typename Read, typename T = std::invoke_result_t<Read, const Value&>>
Measured<T> read_measured(const Value* section, Read read, const T& otherwise = {}) {
    if (section == nullptr || section->is_nothing()) return {false, otherwise};
    try {
        return {true, read(*section)};
    } catch (const Error& error) {
        return {true, std::nullopt, error.what()};
    }
}

fs::path history_folder(const std::string& lab_path) {
    return fs::path(calibration_path(lab_path)).replace_extension(".history");
}

/// By serial number, the newest first. Files with other names are not ours.
std::map<long, fs::path, std::greater<>> history_files(const std::string& lab_path) {
    std::map<long, fs::path, std::greater<>> files;
    std::error_code missing;
    for (const fs::path& path : fs::directory_iterator(history_folder(lab_path), missing)) {
        const std::string name = path.filename();
        int serial = 0;
        std::from_chars(name.data(), name.data() + name.size(), serial);
        if (name == fmt::format("{}.yaml", serial)) files[serial] = path;
    }
    return files;
}

void add_to_history(const std::string& lab_path) {
    const std::string path = calibration_path(lab_path);
    const std::string text = read_file(path);
    const auto files = history_files(lab_path);
    if (!files.empty() && read_file(files.begin()->second) == text) return;
    const fs::path copy =
        history_folder(lab_path) / fmt::format("{}.yaml", files.empty() ? 1 : files.begin()->first + 1);
    std::error_code reported_by_the_write;
    fs::create_directory(copy.parent_path(), fs::absolute(copy).parent_path().parent_path(), reported_by_the_write);
    write_file(copy, FileKind::calibration, text);
    fs::last_write_time(copy, fs::last_write_time(path));
}

/// The caller holds the lock.
void replace_calibration(const std::string& lab_path, const std::string& text, History history) {
    const std::string path = calibration_path(lab_path);
    OutputFile file(path, FileKind::calibration);
    if (file_exists(path) && read_file(path) == text) return;
    file.write(text);
    if (history == History::keep && file_exists(path)) add_to_history(lab_path);
    file.commit();
    std::size_t count = 0;
    std::error_code stays;
    for (const auto& [serial, old] : history_files(lab_path)) {
        if (++count > history_length && !is_write_protected(old)) fs::remove(old, stays);
    }
}

}  // namespace

std::string resolve_lab_path(const std::string& lab_path) {
    fs::path path = lab_path;
    std::error_code missing;
    // A loop of links has no status.
    while (fs::is_symlink(path, missing) && fs::status_known(fs::status(path, missing)) &&
           !file_exists(calibration_beside(path))) {
        // A pipe, as in `run <(...)`, has no folder to go to.
        if (fs::is_other(path, missing) || path.string().starts_with("/dev/std")) break;
        path = path.parent_path() / fs::read_symlink(path);
    }
    return path;
}

std::string calibration_path(const std::string& lab_path) {
    return calibration_beside(resolve_lab_path(lab_path));
}

Value load_calibration(const std::string& lab_path) {
    const std::string path = calibration_path(lab_path);
    if (lab_path.empty() || !file_exists(path)) return Value::map({{"version", calibration_version}});
    return load_calibration_document(path);
}

Calibration read_calibration(const Value& document, const PhysicsFile& physics) {
    const auto robot = [&](const Value& value) { return read_robot_calibration(value, physics.robot); };
    const auto ball = [&](const Value& value) { return read_ball_calibration(value, physics.ball); };
    const auto contacts = [&](const Value& value) { return read_contacts(value, physics.contacts); };
    Calibration calibration{.motors = read_measured(document.find("motors"), read_motor_calibration),
                            .robot = read_measured(document.find("robot"), robot, physics.robot),
                            .ball = read_measured(document.find("ball"), ball, physics.ball),
                            .contacts = read_measured(document.find("contacts"), contacts, physics.contacts)};
    if (const Value* field = document.find("field")) calibration.field = field_named_by(*field);
    if (const Value* cameras = document.find("camera")) {
        for (const Value& entry : cameras->as_list()) {
            const Value* looks = entry.kind() == Value::Kind::map ? entry.find("looks") : nullptr;
            calibration.cameras.push_back(
                {read_measured(&entry, read_camera_calibration), read_measured(looks, read_looks)});
        }
    }
    return calibration;
}

Calibration load_calibration_file(const std::string& path) {
    return read_calibration(load_calibration_document(path));
}

void update_calibration(const std::string& lab_path, const std::function<void(Value&)>& change, History history) {
    const FolderLock lock(calibration_path(lab_path));
    Value document = load_calibration(lab_path);
    document.set("version", calibration_version);
    change(document);
    replace_calibration(lab_path,
                        "# Measured by `mirobridge calibrate`, which rewrites this file. Settings and notes belong "
                        "in the lab file.\n" +
                            to_yaml(document),
                        history);
}

std::vector<EarlierCalibration> calibration_history(const std::string& lab_path) {
    using std::chrono::system_clock;
    std::vector<EarlierCalibration> history;
    for (const auto& [serial, path] : history_files(lab_path))
        history.push_back({path, system_clock::to_time_t(std::chrono::file_clock::to_sys(fs::last_write_time(path)))});
    return history;
}

void restore_calibration(const std::string& lab_path, std::size_t number) {
    const FolderLock lock(calibration_path(lab_path));
    const std::vector<EarlierCalibration> history = calibration_history(lab_path);
    if (number < 1 || number > history.size()) {
        throw Error(
            fmt::format("{0}: there is no earlier calibration {1}; `mirobridge calibrate history --lab {0}` "
                        "lists those that are kept",
                        lab_path, number));
    }
    const std::string& path = history[number - 1].path;
    load_calibration_document(path);
    replace_calibration(lab_path, read_file(path), History::keep);
}

}  // namespace mirobridge::config
