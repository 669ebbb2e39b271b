#include "config/lab_change.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "config/calibration_file.hpp"
#include "config/files.hpp"
#include "config/lab.hpp"
#include "config/presets.hpp"
#include "config/text_encoding.hpp"
#include "config/yaml.hpp"
#include "config/yaml_edit.hpp"

namespace mirobridge::config {
namespace {

std::string as_lab_value(const std::string& word) {
    if (word.empty()) return {};
    const std::string text = to_yaml(word);
    return text.substr(0, text.size() - 1);
}

std::string new_lab_text(const std::string& path, const std::string& field, const std::string& camera_source) {
    const std::string source = file_exists(camera_source) ? path_for_lab(camera_source, path) : camera_source;
    return fmt::format(fmt::runtime(preset_text("templates", "lab")),
                       fmt::arg("field", as_lab_value(name_for_lab("fields", field, path))),
                       fmt::arg("source", as_lab_value(source)));
}

}  // namespace

void create_lab_if_missing(const std::string& path, const std::string& field, const std::string& camera_source) {
    const FolderLock lock(path);
    if (!file_exists(path))
        write_file(path, FileKind::text, new_lab_text(resolve_lab_path(path), field, camera_source));
}

void change_lab(const std::string& lab_path, const std::string& key, const Value& value) {
    const std::string path = resolve_lab_path(lab_path);
    const FolderLock lock(path);
    const std::string before = file_exists(path) ? read_file(path) : new_lab_text(path, {}, {});
    const std::string text = with_key_set(as_utf8(before, path), path, key, value);
    read_lab(parse_yaml(text, path, std::filesystem::path(path).parent_path()), load_calibration(path));
    write_file(path, FileKind::text, encoded_like(before, text, path));
}

}  // namespace mirobridge::config
