#include "config/camera_calibration.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <tuple>

#include "config/calibration_file.hpp"
#include "config/dependencies.hpp"
#include "config/field_file.hpp"
#include "config/looks.hpp"
#include "config/motor_calibration.hpp"
#include "config/section.hpp"
#include "core/error.hpp"

namespace mirobridge::config {
namespace {

vision::CameraModel read_geometry(const Value& value) {
    const Section section(value, {"size", "focal_length", "principal_point", "distortion", "position", "rotation"});
    vision::CameraModel camera;
    std::tie(camera.width, camera.height) = as_picture_size(section["size"]);
    const std::vector<double> focal = section["focal_length"].as_numbers(2, {1, 1e6, "pixels"});
    camera.focal_x = focal[0];
    camera.focal_y = focal[1];
    const std::vector<double> centre = section["principal_point"].as_numbers(2, {-1e5, 1e5, "pixels"});
    camera.principal_point = {centre[0], centre[1]};
    const std::vector<double> distortion = section["distortion"].as_numbers(5, {-1e5, 1e5});
    camera.k1 = distortion[0];
    camera.k2 = distortion[1];
    camera.p1 = distortion[2];
    camera.p2 = distortion[3];
    camera.k3 = distortion[4];
    const std::vector<double> position = section["position"].as_numbers(3, {-100, 100, "metres"});
    camera.position = {position[0], position[1]};
    camera.elevation = section["position"].as_list()[2].as_number({0.1, 100, "metres"});
    const std::vector<double> rotation = section["rotation"].as_numbers(9, {-1.001, 1.001});
    for (std::size_t i = 0; i < rotation.size(); ++i) camera.rotation[i / 3][i % 3] = rotation[i];
    return camera;
}

Value to_value(const vision::CameraModel& camera) {
    Value rotation = Value::list();
    for (const auto& row : camera.rotation) {
        for (const double number : row) rotation.push_back(number);
    }
    return Value::map({{"size", Value::list({camera.width, camera.height})},
                       {"focal_length", Value::list({camera.focal_x, camera.focal_y})},
                       {"principal_point", Value::list({camera.principal_point.x, camera.principal_point.y})},
                       {"distortion", Value::list({camera.k1, camera.k2, camera.p1, camera.p2, camera.k3})},
                       {"position", Value::list({camera.position.x, camera.position.y, camera.elevation})},
                       {"rotation", rotation}});
}

std::vector<vision::Landmark> read_landmarks(const Value& list) {
    std::vector<vision::Landmark> landmarks;
    for (const Value& item : list.as_list()) {
        item.as_numbers(4);
        const std::vector<Value>& numbers = item.as_list();
        const Range place{0, vision::largest_picture_side, "pixels"};
        landmarks.push_back({numbers[0].as_int(place), numbers[1].as_int(place), numbers[2].as_int({-1, 1}),
                             numbers[3].as_int({-1, 1})});
    }
    return landmarks;
}

Value to_value(const std::vector<vision::Landmark>& landmarks) {
    Value list = Value::list();
    for (const auto& [x, y, brighter_x, brighter_y] : landmarks)
        list.push_back(Value::list({x, y, brighter_x, brighter_y}));
    return list;
}

bool was_calibrated_on(const Lab& lab, const Field& field) {
    return !lab.calibration.field || same_playing_area(*lab.calibration.field, field);
}

std::vector<vision::TopLook> stored_tops(const Lab& lab, std::size_t camera) {
    return stored_looks(lab, camera).value_or(vision::Looks{}).tops;
}

/// A three-way merge: takes over each top that another job has taught since `base`, unless `ours` has too.
void merge_tops(const std::vector<vision::TopLook>& base, const std::vector<vision::TopLook>& theirs,
                std::vector<vision::TopLook>& ours) {
    const auto is_in_base = [&](const vision::TopLook& top) {
        const auto old = std::ranges::find(base, top.id, &vision::TopLook::id);
        return old != base.end() && old->samples == top.samples;
    };
    for (const vision::TopLook& top : theirs) {
        if (is_in_base(top)) continue;
        const auto own = std::ranges::find(ours, top.id, &vision::TopLook::id);
        if (own == ours.end()) {
            ours.insert(std::ranges::upper_bound(ours, top.id, {}, &vision::TopLook::id), top);
        } else if (is_in_base(*own)) {
            *own = top;
        }
    }
}

}  // namespace

vision::CameraCalibration read_camera_calibration(const Value& entry) {
    const Section section(entry, {"geometry", "landmarks", "looks"});
    return {read_geometry(section["geometry"]), read_looks(section["looks"]),
            read_landmarks(section.or_nothing("landmarks"))};
}

Value to_value(const vision::CameraCalibration& calibration) {
    return Value::map({{"geometry", to_value(calibration.camera)},
                       {"landmarks", to_value(calibration.landmarks)},
                       {"looks", to_value(calibration.looks)}});
}

std::optional<vision::CameraCalibration> find_camera_calibration(const Lab& lab, std::size_t camera) {
    const StoredCamera* stored = stored_camera(lab, camera);
    if (stored == nullptr || !was_calibrated_on(lab, lab.field)) return std::nullopt;
    return stored->calibration.get();
}

vision::CameraCalibration camera_calibration(const Lab& lab, std::size_t camera) {
    if (auto calibration = find_camera_calibration(lab, camera)) return std::move(*calibration);
    const std::string file = lab.path.empty() ? "LAB.yaml" : lab.path;
    const std::string which = camera == 0 ? "the camera" : fmt::format("camera {}", camera);
    const std::string problem =
        was_calibrated_on(lab, lab.field)
            ? "is not calibrated"
            : fmt::format("was calibrated on {}, not on {}", lab.calibration.field->name, lab.field.name);
    throw Error(fmt::format("{0}: {1} {2}; run `mirobridge calibrate camera INPUT --lab {0}{3}`", file, which, problem,
                            camera == 0 ? "" : fmt::format(" --camera {}", camera)));
}

const StoredCamera* stored_camera(const Lab& lab, std::size_t camera) {
    const std::vector<StoredCamera>& cameras = lab.calibration.cameras;
    return camera < cameras.size() && cameras[camera].calibration.is_stored ? &cameras[camera] : nullptr;
}

std::optional<vision::Looks> stored_looks(const Lab& lab, std::size_t camera) {
    const StoredCamera* stored = stored_camera(lab, camera);
    return stored != nullptr && stored->looks.is_stored ? std::optional(stored->looks.get()) : std::nullopt;
}

std::vector<RobotId> taught_robots(const Lab& lab) {
    if (!was_calibrated_on(lab, lab.field)) return {};
    std::vector<RobotId> ids;
    for (const vision::TopLook& top : stored_tops(lab, 0)) ids.push_back(top.id);
    return ids;
}

std::string calibration_picture_path(const std::string& lab_path, std::size_t camera) {
    return std::filesystem::path(lab_path).replace_extension(camera == 0 ? ".calibration.jpg"
                                                                         : fmt::format(".calibration-{}.jpg", camera));
}

void save_camera_calibration(const Lab& lab, const Field& field, const vision::CameraCalibration& calibration,
                             std::size_t camera) {
    update_calibration(lab.path, [&](Value& document) {
        Lab current = lab;
        current.calibration = read_calibration(document);
        const std::vector<vision::TopLook> before = stored_tops(current, camera);
        vision::CameraCalibration merged = calibration;
        merge_tops(stored_tops(lab, camera), before, merged.looks.tops);

        const Value* stored = document.find("camera");
        std::vector<Value> entries;
        if (stored != nullptr && was_calibrated_on(current, field)) entries = stored->as_list();
        entries.resize(std::max(entries.size(), camera + 1));
        entries[camera] = to_value(merged);
        // A scene's bare floor has no goals, so it could not be read back as a field.
        if (field.goal.width != 0) document.set("field", to_value(field));
        document.set("camera", Value::list(std::move(entries)));

        if (!current.calibration.motors.is_stored) return;
        radio::MotorCalibration motors = current.calibration.motors.get();
        record_missing_dependencies(current, motors);
        if (camera == 0) convert_fronts(before, merged.looks.tops, motors);
        document.set("motors", to_value(motors));
    });
}

}  // namespace mirobridge::config
