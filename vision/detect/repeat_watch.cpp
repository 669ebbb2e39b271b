#include "vision/detect/repeat_watch.hpp"

#include <algorithm>
#include <string_view>

namespace mirobridge::vision {
namespace {

/// Of the block of a fixed grid that holds `pixel`, so that it does not depend on the last digits of a detection.
std::uint64_t hash_around(const Frame& frame, Pixel pixel) {
    constexpr int block = 16;
    const int left = std::clamp(static_cast<int>(pixel.x), 0, frame.width - 1) / block * block;
    const int top = std::clamp(static_cast<int>(pixel.y), 0, frame.height - 1) / block * block;
    std::array<char, std::size_t{block} * block> samples{};
    for (int y = top; y < std::min(top + block, frame.height); ++y) {
        for (int x = left; x < std::min(left + block, frame.width); ++x)
            samples[(y - top) * block + x - left] = static_cast<char>(frame.y.at(x, y));
    }
    return std::hash<std::string_view>()({samples.data(), samples.size()}) + std::uint64_t{1} * top * frame.width +
           left;
}

}  // namespace

bool RepeatWatch::is_repeat(const Frame& frame, const Detections& detections) {
    int known = 0;
    int fresh = 0;
    for (const DetectedRobot& robot : detections.robots) {
        if (!robot.number) continue;
        const std::uint64_t hash = hash_around(frame, robot.pixel);
        if (std::ranges::find(hashes_, hash) != hashes_.end()) {
            ++known;
        } else {
            ++fresh;
            hashes_[next_++ % hashes_.size()] = hash;
        }
    }
    return known > 0 && fresh == 0;
}

}  // namespace mirobridge::vision
