#pragma once

#include <cstdint>
#include <memory>
#include <opencv2/core/mat.hpp>
#include <vector>

#include "core/random.hpp"
#include "tools/testbed/twin/optics.hpp"
#include "vision/frame.hpp"

namespace mirobridge::twin {

/// JPEG treats each block of this many pixels each way by itself, so a part of a picture can be read out alone.
inline constexpr int block_side = 16;

/// The camera's electronics: noise, and JPEG compression.
class Sensor {
public:
    explicit Sensor(const Optics& optics, std::uint64_t seed);

    /// Writes `area` of an 8-bit RGB image into a full-range 4:2:0 picture of its size. The area starts on a block.
    void read_out(const cv::Mat& rgb, cv::Rect area, vision::Picture& picture);

private:
    using Codec = std::unique_ptr<void, int (*)(void*)>;

    int quality_;
    Random random_;
    std::vector<std::int8_t> noise_;
    cv::Mat noisy_;
    std::vector<unsigned char> jpeg_;
    Codec compressor_;
    Codec decompressor_;
};

}  // namespace mirobridge::twin
