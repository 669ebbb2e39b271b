#pragma once

#include <cstdint>

#include "vision/frame.hpp"
#include "vision/geometry/pixel.hpp"

namespace mirobridge::vision {

/// One pixel in a word: Y | U << 16 | V << 24.
using PackedYuv = std::uint32_t;

/// A part of a frame, to be shrunk. This is the only code in detection that knows the camera's pixel formats.
struct ShrinkJob {
    int factor = 1;            ///< frame pixels to the side of one result: 1, 2, 4, 8, 16 or 32
    int rows = 1;              ///< how many of those rows to read, evenly spaced: 1, 2 or 4, and at most `factor`
    PixelBox box;              ///< in results; it lies inside the shrunk frame, and starts on an even column
    PackedYuv* out = nullptr;  ///< where the box's top left result goes
    int out_stride = 0;
};

/// Writes the rounded mean of each block.
void shrink(const Frame& frame, const ShrinkJob& job);

/// The same without SIMD, as the definition that `shrink` is tested against.
void shrink_plain(const Frame& frame, const ShrinkJob& job);

/// Sorts pixels into planes. `count` is rounded up to a multiple of 32.
void split_planes(const PackedYuv* pixels, int count, std::uint8_t* y, std::uint8_t* u, std::uint8_t* v);

}  // namespace mirobridge::vision
