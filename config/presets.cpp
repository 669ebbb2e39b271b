#include "config/presets.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <optional>
#include <span>

#include "config/embedded_file.hpp"
#include "config/files.hpp"
#include "config/spelling.hpp"
#include "config/yaml.hpp"
#include "core/error.hpp"

namespace mirobridge {
std::span<const EmbeddedFile> embedded_presets();
}

namespace mirobridge::config {
namespace {

/// The preset's own spelling of `text`, if it names one.
std::optional<std::string> preset_named(std::string_view folder, const std::string& text) {
    for (const std::string& name : preset_names(folder)) {
        if (same_name(name, text)) return name;
    }
    return std::nullopt;
}

}  // namespace

std::vector<std::string> preset_names(std::string_view folder) {
    const std::string prefix = std::string(folder) + "/";
    std::vector<std::string> names;
    for (const EmbeddedFile& file : embedded_presets()) {
        if (file.path.starts_with(prefix)) {
            names.emplace_back(file.path.substr(prefix.size(), file.path.rfind('.') - prefix.size()));
        }
    }
    return names;
}

std::string_view preset_text(std::string_view folder, std::string_view name) {
    const std::string path = fmt::format("{}/{}.yaml", folder, name);
    for (const EmbeddedFile& file : embedded_presets()) {
        if (same_name(file.path, path)) return file.content;
    }
    throw Error(fmt::format("there is no preset \"{}\"; {}", name, spelling_advice(name, preset_names(folder))));
}

Value load_preset_or_file(std::string_view folder, const Value& name_or_path) {
    const std::string& text = name_or_path.as_text();
    if (const auto name = preset_named(folder, text)) return parse_yaml(preset_text(folder, *name), *name);
    if (file_exists(name_or_path.as_path())) return load_yaml(name_or_path.as_path());
    name_or_path.fail(fmt::format("is \"{}\", which is neither a preset nor a file; {}, or the path of a YAML file",
                                  text, spelling_advice(text, preset_names(folder))));
}

std::string named_from_anywhere(std::string_view folder, const std::string& name_or_path) {
    if (const auto name = preset_named(folder, name_or_path)) return *name;
    return file_exists(name_or_path) ? std::filesystem::absolute(name_or_path).string() : name_or_path;
}

Value argument(std::string_view flag, const std::string& text) {
    Value value(text);
    value.set_origin({"command line", std::string(flag)});
    return value;
}

}  // namespace mirobridge::config
