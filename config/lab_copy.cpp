#include "config/lab_copy.hpp"

#include <array>

#include "config/presets.hpp"
#include "config/scene_file.hpp"
#include "config/yaml.hpp"

namespace mirobridge::config {
namespace {

constexpr std::array radios{"radio", "opponent_radio"};

void write_out(Value& map, std::string_view key, std::string_view presets) {
    const Value* named = map.find(key);
    if (named != nullptr && named->kind() != Value::Kind::map) map.set(key, load_preset_or_file(presets, *named));
}

void require_written_out(const Value* map, std::string_view key) {
    const Value* named = map != nullptr ? map->find(key) : nullptr;
    if (named != nullptr && named->kind() != Value::Kind::map) named->fail("has to be written out, not named");
}

Value without_password(Value camera) {
    if (const Value* source = camera.find("source")) camera.set("source", vision::without_password(source->as_text()));
    return camera;
}

}  // namespace

LabCopy copy_of(const Lab& lab, Value document, Value calibration) {
    if (lab.scene) document.set("scene", lab.scene->document);
    const bool scene_has_field =
        lab.scene && (lab.scene->document.find("field") != nullptr || lab.scene->document.find("floor") != nullptr);
    if (document.find("field") == nullptr && calibration.find("field") == nullptr && !scene_has_field)
        document.set("field", lab.field.name);
    document.set("physics", lab.physics.document);
    write_out(document, "field", "fields");
    write_out(calibration, "field", "fields");
    for (const char* radio : radios) {
        if (document.find(radio) != nullptr) write_out(document.entry(radio), "format", "radios");
    }
    if (const Value* camera = document.find("camera")) document.set("camera", without_password(*camera));
    if (const Value* more = document.find("more_cameras")) {
        Value cameras = Value::list();
        for (const Value& camera : more->as_list()) cameras.push_back(without_password(camera));
        document.set("more_cameras", std::move(cameras));
    }
    return {to_yaml(document), to_yaml(calibration)};
}

Lab read_lab_copy(const LabCopy& copy, const std::string& name) {
    Value document = parse_yaml(copy.lab, name + ", lab.yaml");
    const Value calibration = parse_yaml(copy.calibration, name + ", lab.calibration.yaml");
    require_written_out(&document, "field");
    require_written_out(&document, "physics");
    require_written_out(&document, "scene");
    require_written_out(document.find("scene"), "field");
    require_written_out(&calibration, "field");
    for (const char* radio : radios) require_written_out(document.find(radio), "format");
    // A copy with no physics is from when there was only one, in FIRASim too.
    if (document.kind() == Value::Kind::map && document.find("physics") == nullptr) document.set("physics", "vsss");
    return read_lab(document, calibration);
}

}  // namespace mirobridge::config
