#include "config/dependencies.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "config/calibration_file.hpp"
#include "config/camera_calibration.hpp"
#include "config/motor_calibration.hpp"
#include "radio/format/checksum.hpp"
#include "radio/format/encoder.hpp"
#include "vision/teach/turn.hpp"

// These texts are stored in users' files. A change to how one is made would make their measurements stale.
namespace mirobridge::config {
namespace {

constexpr std::string_view outside_vision = "ssl-vision";

std::string crc_text(const radio::Bytes& bytes) {
    const radio::ChecksumRule crc32{.method = radio::ChecksumRule::Method::crc,
                                    .bits = 32,
                                    .initial = 0xFFFFFFFF,
                                    .polynomial = 0x04C11DB7,
                                    .reflected = true,
                                    .final_xor = 0xFFFFFFFF};
    return fmt::format("crc-{:08x}", radio::checksum_of(bytes, crc32));
}

std::string picture_checksum(const vision::TopLook& look) {
    radio::Bytes bytes;
    for (const vision::Rgb colour : look.samples) {
        for (const float level : {colour.red, colour.green, colour.blue})
            bytes.push_back(static_cast<std::uint8_t>(std::clamp(std::lround(level), 0L, 255L)));
    }
    return crc_text(bytes);
}

/// As written, since a recording's copy of the lab has no folder.
std::string_view source_kind(const std::string& source) {
    if (vision::is_pipeline(source)) return "pipeline";
    if (!vision::names_a_file(source)) return "stream";
    return source.starts_with("/dev/") && !source.starts_with("/dev/shm/") ? "device" : "file";
}

/// Motors that were measured before any camera was calibrated can only have been seen by another program.
std::string or_outside_vision(const Lab& lab, std::string dependency) {
    return stored_camera(lab, 0) == nullptr ? std::string(outside_vision) : std::move(dependency);
}

bool has_changed(const std::string& then, const std::string& now) {
    return !then.empty() && !now.empty() && then != now;
}

/// Another camera that was taught this top with another front than the first camera, or 0.
std::size_t camera_with_other_front(const Lab& lab, RobotId top) {
    constexpr double largest_difference = 0.35;  // rad
    std::vector<vision::TopLook> first;
    for (std::size_t camera = 0; camera < lab.cameras.size() && lab.cameras.size() > 1; ++camera) {
        std::vector<vision::TopLook> looks = stored_looks(lab, camera).value_or(vision::Looks{}).tops;
        std::erase_if(looks, [&](const vision::TopLook& look) { return look.id != top; });
        if (camera == 0) {
            first = std::move(looks);
        } else if (!looks.empty() &&
                   vision::turn_of_front(first, looks[0]).value_or(Angle()).size() > largest_difference) {
            return camera;
        }
    }
    return 0;
}

/// Why the stored front and pairing of a top do not hold, or nothing.
std::string top_change(const Lab& lab, const radio::MotorCalibration& motors, RobotId top,
                       const radio::Dependencies& body) {
    const auto recorded = motors.tops.find(top);
    const std::string now = recorded != motors.tops.end() ? top_dependency(lab, top) : camera_dependency(lab);
    // A top that was never twitched goes by its body's wiring, which was found for the fronts of one kind of vision.
    const std::string& then = recorded != motors.tops.end() ? recorded->second : body.camera;
    if (!has_changed(then, now)) return {};
    if (then == outside_vision) return "it was measured through ssl-vision, whose fronts may differ from the camera's";
    if (now == outside_vision) return "it was measured through the camera, whose fronts may differ from ssl-vision's";
    return recorded != motors.tops.end() ? "its top was taught anew after it was measured" : "";
}

void record_missing_of_team(const Lab& lab, const LabRadio& link, radio::MotorCalibration& motors,
                            radio::TeamCalibration& team) {
    // A lab file that says nothing of its radio may get it from --set.
    const bool names_format = link.names_format || !link.link.port.empty() || !link.link.ports.empty();
    for (const auto& [address, body] : team.bodies) {
        radio::Dependencies& record = team.dependencies[address];
        if (record.camera.empty()) record.camera = or_outside_vision(lab, camera_dependency(lab));
        if (record.format.empty() && names_format) record.format = format_dependency(link.link.format, address);
    }
    for (const auto& [number, address] : team.pairing) {
        const RobotId top{link.link.team, number};
        // A top of the other colour may have been twitched in its place.
        if (!motors.tops.contains(top) && !motors.tops.contains({other(top.team), number}))
            motors.tops[top] = or_outside_vision(lab, top_dependency(lab, top));
    }
}

}  // namespace

std::string camera_dependency(const Lab& lab) {
    if (lab.cameras.front().ssl_vision) return std::string(outside_vision);
    const auto source = lab.written.find("camera.source");
    const StoredCamera* stored = stored_camera(lab, 0);
    if (source == lab.written.end() || stored == nullptr || !stored->calibration.value) return {};
    const vision::CameraModel& camera = stored->calibration.value->camera;
    return fmt::format("{} {}x{}", source_kind(source->second), camera.width, camera.height);
}

std::string format_dependency(const radio::Format& format, int address) {
    if (!radio::can_address(format, address)) return "unreachable";
    // A change of colour keeps the calibration, so the team is always the same here.
    radio::Encoder encoder(format, Team::blue);
    radio::Bytes bytes;
    for (int step = -20; step <= 20; ++step) {
        for (const Throttle throttle : {Throttle{step / 20.0, step / 50.0}, Throttle{0, step / 20.0}}) {
            const radio::RobotCommand command{address, throttle};
            for (const radio::Bytes& frame : encoder.encode({&command, 1}))
                bytes.insert(bytes.end(), frame.begin(), frame.end());
        }
    }
    return crc_text(bytes);
}

std::string top_dependency(const Lab& lab, RobotId top) {
    if (lab.cameras.front().ssl_vision) return std::string(outside_vision);
    const std::optional<vision::Looks> looks = stored_looks(lab, 0);
    if (!looks) return {};
    const auto look = std::ranges::find(looks->tops, top, &vision::TopLook::id);
    return look != looks->tops.end() ? picture_checksum(*look) : "untaught";
}

bool model_holds(const Lab& lab, const radio::TeamCalibration& team, const radio::Format& format, int address) {
    const auto recorded = team.dependencies.find(address);
    return recorded == team.dependencies.end() ||
           !(has_changed(recorded->second.format, format_dependency(format, address)) ||
             has_changed(recorded->second.camera, camera_dependency(lab)));
}

Staleness staleness_of(const Lab& lab, const radio::MotorCalibration& motors, const radio::TeamCalibration& team,
                       const radio::Format& format, RobotId top, int address) {
    using enum Staleness::Extent;
    const auto recorded = team.dependencies.find(address);
    const radio::Dependencies body = recorded != team.dependencies.end() ? recorded->second : radio::Dependencies{};
    if (!body.format.empty() && body.format != format_dependency(format, address))
        return {direction, "the radio format has changed since it was measured"};
    if (std::string cause = top_change(lab, motors, top, body); !cause.empty()) return {direction, std::move(cause)};
    if (const std::size_t camera = motors.tops.contains(top) ? camera_with_other_front(lab, top) : 0; camera > 0)
        return {direction,
                fmt::format("cameras 0 and {} have different fronts for its top, so teach it again first", camera)};
    if (const std::string now = camera_dependency(lab); team.bodies.contains(address) && has_changed(body.camera, now))
        return {model, fmt::format("it was measured with the camera \"{}\", which is now \"{}\"", body.camera, now)};
    return {};
}

void record_missing_dependencies(const Lab& lab, radio::MotorCalibration& motors) {
    for (const auto& [top, front] : motors.fronts) {
        if (motors.tops[top].empty()) motors.tops[top] = or_outside_vision(lab, top_dependency(lab, top));
    }
    record_missing_of_team(lab, lab.radio, motors, motors.own);
    if (lab.opponent_radio) record_missing_of_team(lab, *lab.opponent_radio, motors, motors.opponents);
}

void save_missing_dependencies(const Lab& lab) {
    if (!lab.calibration.motors.get().lacks_dependencies()) return;
    update_motor_calibration(lab, [](radio::MotorCalibration& /*motors*/) {});
}

void convert_fronts(std::span<const vision::TopLook> before, std::span<const vision::TopLook> after,
                    radio::MotorCalibration& motors) {
    for (const vision::TopLook& now : after) {
        const auto old = std::ranges::find(before, now.id, &vision::TopLook::id);
        const auto recorded = motors.tops.find(now.id);
        if (old == before.end() || recorded == motors.tops.end() || recorded->second != picture_checksum(*old) ||
            recorded->second == picture_checksum(now)) {
            continue;
        }
        const std::optional<Angle> turn = vision::turn_of_front(before, now);
        if (!turn) continue;
        recorded->second = picture_checksum(now);
        if (const auto front = motors.fronts.find(now.id); front != motors.fronts.end())
            front->second = front->second - *turn;
    }
}

}  // namespace mirobridge::config
