#include "config/calibration_file.hpp"

#include <filesystem>

#include "config/files.hpp"
#include "config/section.hpp"
#include "config/yaml.hpp"

namespace mirobridge::config {
namespace {

constexpr int calibration_version = 1;

}  // namespace

std::string calibration_path(const std::string& lab_path) {
    return std::filesystem::path(lab_path).replace_extension(".calibration.yaml");
}

Value load_calibration(const std::string& lab_path) {
    const std::string path = calibration_path(lab_path);
    if (lab_path.empty() || !file_exists(path)) return Value::map({{"version", calibration_version}});
    Value document = load_yaml(path);
    check_version(document, calibration_version);
    const Section known_keys(document, {"version", "field", "camera", "motors", "ball"});
    return document;
}

void save_calibration(const std::string& lab_path, std::initializer_list<std::pair<std::string, Value>> sections) {
    Value document = load_calibration(lab_path);
    document.set("version", calibration_version);
    for (const auto& [key, section] : sections) document.set(key, section);
    write_file_atomically(calibration_path(lab_path),
                          "# Measured by `mirobridge calibrate`, which rewrites this file. Settings and notes belong "
                          "in the lab file.\n" +
                              to_yaml(document));
}

}  // namespace mirobridge::config
