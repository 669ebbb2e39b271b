#pragma once

#include <cstdint>

#include "vision/frame.hpp"
#include "vision/geometry/pixel.hpp"

namespace mirobridge::vision {

/// A part of one of a frame's channels, to be shrunk.
struct BoxFilterJob {
    Channel channel;
    int frame_width = 0;
    int frame_height = 0;
    int factor = 1;               ///< frame pixels to the side of one result: 1, 2, 4, 8, 16 or 32
    PixelBox box;                 ///< in results; it lies inside the shrunk frame, and starts on an even column
    std::uint8_t* out = nullptr;  ///< where the box's top left result goes
    int out_stride = 0;
};

/// Writes the rounded mean of each block. Of a block more than four rows high, four evenly spaced rows are read.
void box_filter(const BoxFilterJob& job);

/// The same without SIMD, as the definition that `box_filter` is tested against.
void box_filter_plain(const BoxFilterJob& job);

}  // namespace mirobridge::vision
