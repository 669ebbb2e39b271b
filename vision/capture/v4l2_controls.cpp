#include "vision/capture/v4l2_controls.hpp"

#include <fmt/core.h>
#include <linux/videodev2.h>

#include <cmath>

namespace mirobridge::vision {
namespace {

class Controls {
public:
    Controls(const VideoDevice& device, std::string source) : device_(device), source_(std::move(source)) {}

    std::optional<int> get(std::uint32_t id) {
        v4l2_control control{id, 0};
        return device_.request(VIDIOC_G_CTRL, &control) == 0 ? std::optional(control.value) : std::nullopt;
    }

    /// A camera without the automatic has nothing to turn off.
    void turn_off(std::uint32_t id, int manual, std::string_view what) {
        if (get(id) && set(id, manual) != manual) warn(fmt::format("automatic {} cannot be turned off", what));
    }

    /// `unit` is the size of one of the driver's steps in the lab file's unit.
    void hold(std::uint32_t id, std::optional<int> wanted, std::string_view key, double unit = 1) {
        if (!wanted) return;
        const std::optional<int> granted = set(id, *wanted);
        if (!granted) {
            warn(fmt::format("camera.{} is ignored, since the camera has no such control", key));
        } else if (granted != wanted) {
            warn(fmt::format("camera.{} is {:g}, not the {:g} asked for", key, *granted * unit, *wanted * unit));
        }
    }

    std::optional<int> set(std::uint32_t id, int value) {
        v4l2_control control{id, value};
        device_.request(VIDIOC_S_CTRL, &control);  // drivers clamp or ignore silently, so only reading back tells
        return get(id);
    }

    void warn(std::string_view problem) { warnings.push_back(fmt::format("{}: {}", source_, problem)); }

    std::vector<std::string> warnings;

private:
    const VideoDevice& device_;
    std::string source_;
};

}  // namespace

std::vector<std::string> lock_controls(const VideoDevice& device, const CaptureSettings& settings) {
    constexpr double exposure_step = 100e-6;
    Controls controls(device, settings.source);
    // A manual value is ignored while its automatic is on, so the order matters.
    controls.turn_off(V4L2_CID_EXPOSURE_AUTO, V4L2_EXPOSURE_MANUAL, "exposure");
    controls.turn_off(V4L2_CID_EXPOSURE_AUTO_PRIORITY, 0, "frame rate");
    controls.turn_off(V4L2_CID_AUTOGAIN, 0, "gain");
    controls.turn_off(V4L2_CID_AUTO_WHITE_BALANCE, 0, "white balance");
    controls.turn_off(V4L2_CID_FOCUS_AUTO, 0, "focus");

    if (settings.exposure) {
        const auto steps = static_cast<int>(std::lround(*settings.exposure / exposure_step));
        controls.hold(V4L2_CID_EXPOSURE_ABSOLUTE, steps, "exposure", exposure_step);
    }
    controls.hold(V4L2_CID_GAIN, settings.gain, "gain");
    controls.hold(V4L2_CID_WHITE_BALANCE_TEMPERATURE, settings.white_balance, "white_balance");
    controls.hold(V4L2_CID_FOCUS_ABSOLUTE, settings.focus, "focus");
    if (settings.mains) {
        const int filter =
            settings.mains == 50 ? V4L2_CID_POWER_LINE_FREQUENCY_50HZ : V4L2_CID_POWER_LINE_FREQUENCY_60HZ;
        if (controls.set(V4L2_CID_POWER_LINE_FREQUENCY, filter) != filter) {
            controls.warn(
                fmt::format("camera.mains is ignored, since the camera has no {} Hz filter", *settings.mains));
        }
    }
    return std::move(controls.warnings);
}

}  // namespace mirobridge::vision
