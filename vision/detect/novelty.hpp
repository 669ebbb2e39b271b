#pragma once

#include <cstdint>

namespace mirobridge::vision {

/// A shrunk picture, and two planes of the same shape to fill. Every plane has `reach + 1` rows and columns to spare
/// on each side, and 64 more columns on the right.
struct NoveltyJob {
    const std::uint8_t* y = nullptr;
    const std::uint8_t* u = nullptr;
    const std::uint8_t* v = nullptr;
    const std::uint8_t* in_play = nullptr;  ///< 0xFF where a robot or the ball can be, else 0
    std::uint8_t* novelty = nullptr;
    std::uint8_t* peaks = nullptr;
    int width = 0;
    int height = 0;
    int stride = 0;
    int reach = 0;  ///< cells; a little more than a top's width
};

/// A cell's novelty is how far its colour is from all but one of eight cells around it, `reach` away. Patches of a
/// top are novel; glare, walls, arms and other things that go on are not, whatever their colour.
/// `novelty` gets the least of the 2 x 2 cells from each one on, which wipes out lines and edges.
/// `peaks` gets the novelty of each cell in play that beats its neighbours and the noise, and 0 elsewhere.
void find_novelty(const NoveltyJob& job);

/// The same without SIMD, as the definition that `find_novelty` is tested against.
void find_novelty_plain(const NoveltyJob& job);

}  // namespace mirobridge::vision
