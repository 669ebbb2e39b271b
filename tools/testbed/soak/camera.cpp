#include "tools/testbed/soak/camera.hpp"

#include <algorithm>

namespace mirobridge::soak {
namespace {

/// Scales each sample's distance from `zero`, and then shifts it.
void relight(std::span<std::uint8_t> samples, int zero, double gain, int shift) {
    const int steps = static_cast<int>(gain * 64);
    for (std::uint8_t& sample : samples)
        sample = static_cast<std::uint8_t>(std::clamp(((sample - zero) * steps >> 6) + zero + shift, 0, 255));
}

}  // namespace

Camera::Camera(const twin::TwinSettings& settings)
    : optics_(twin::draw_optics(settings.lab.field, settings.lab.seed, settings.width, settings.height)),
      renderer_(settings.lab.field, optics_, settings.lab.seed),
      video_(settings.folder + "/camera.y4m", settings.rate) {}

const vision::Picture& Camera::picture_of(const twin::EmulatedLab& lab) {
    const vision::Picture& picture = renderer_.render(lab.figures(optics_.lens));
    const Light now = dark ? Light{0} : light;
    if (now.gain == 1 && now.blue_shift == 0) return picture;
    relit_ = picture;
    const std::size_t quarter = relit_.bytes().size() / 6;
    relight(relit_.bytes().first(4 * quarter), 0, now.gain, 0);
    relight(relit_.bytes().subspan(4 * quarter, quarter), 128, now.gain, now.blue_shift);
    relight(relit_.bytes().last(quarter), 128, now.gain, -now.blue_shift);
    return relit_;
}

bool Camera::film(const twin::EmulatedLab& lab) {
    if (unplugged) video_.disconnect();
    if (unplugged || stalled || !video_.connect() || video_.busy()) return false;
    if (loop_.size() < loop_length_) loop_.push_back(picture_of(lab));
    video_.send(loop_.empty() ? picture_of(lab) : loop_[looped_++ % loop_length_]);
    return true;
}

void Camera::loop(std::size_t frames) {
    loop_.clear();
    loop_length_ = frames;
    looped_ = 0;
}

}  // namespace mirobridge::soak
