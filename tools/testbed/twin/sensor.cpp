#include "tools/testbed/twin/sensor.hpp"

#include <turbojpeg.h>

#include <array>

#include "core/error.hpp"

namespace mirobridge::twin {
namespace {

constexpr std::size_t noise_offsets = 1 << 16;

void check(int status) {
    if (status != 0) throw Error(std::string("the twin's camera cannot make a picture: ") + tjGetErrorStr());
}

}  // namespace

Sensor::Sensor(const Optics& optics, std::uint64_t seed)
    : quality_(optics.jpeg_quality),
      random_(seed, 11),
      noise_(noise_offsets + 3 * static_cast<std::size_t>(optics.lens.width)),
      noisy_(optics.lens.height, optics.lens.width, CV_8UC3),
      jpeg_(tjBufSize(optics.lens.width, optics.lens.height, TJSAMP_420)),
      compressor_(tjInitCompress(), tjDestroy),
      decompressor_(tjInitDecompress(), tjDestroy) {
    // Each colour gets its own noise, and brightness is their weighted mean, which has two thirds as much.
    for (std::int8_t& value : noise_) value = static_cast<std::int8_t>(std::lround(random_.normal(1.5 * optics.noise)));
}

void Sensor::read_out(const cv::Mat& rgb, cv::Rect area, vision::Picture& picture) {
    for (int y = 0; y < area.height; ++y) {
        const std::uint8_t* clean = rgb.ptr(area.y + y, area.x);
        const std::int8_t* noise = &noise_[random_.bits() % noise_offsets];
        std::uint8_t* noisy = noisy_.ptr(y);
        for (int i = 0; i < 3 * area.width; ++i)
            noisy[i] = static_cast<std::uint8_t>(std::clamp(clean[i] + noise[i], 0, 255));
    }

    const vision::Frame frame = picture.frame();
    const auto corner = [&](const vision::ColourChannel& channel) {
        const std::ptrdiff_t row = area.y >> channel.shift_y;
        return picture.bytes().data() + (channel.data - frame.y.data) + row * channel.stride +
               (area.x >> channel.shift_x);
    };
    std::array planes{corner(frame.y), corner(frame.u), corner(frame.v)};
    std::array strides{frame.y.stride, frame.u.stride, frame.v.stride};
    const int pitch = static_cast<int>(noisy_.step);
    if (quality_ == 0) {
        check(tjEncodeYUVPlanes(compressor_.get(), noisy_.data, area.width, pitch, area.height, TJPF_RGB, planes.data(),
                                strides.data(), TJSAMP_420, 0));
        return;
    }
    unsigned char* jpeg = jpeg_.data();
    unsigned long size = jpeg_.size();
    check(tjCompress2(compressor_.get(), noisy_.data, area.width, pitch, area.height, TJPF_RGB, &jpeg, &size,
                      TJSAMP_420, quality_, TJFLAG_NOREALLOC));
    check(tjDecompressToYUVPlanes(decompressor_.get(), jpeg, size, planes.data(), area.width, strides.data(),
                                  area.height, 0));
}

}  // namespace mirobridge::twin
