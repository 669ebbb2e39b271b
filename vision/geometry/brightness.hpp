#pragma once

#include <vector>

#include "vision/frame.hpp"
#include "vision/geometry/pixel.hpp"

namespace mirobridge::vision {

/// A frame's brightness from 0 to 255, to be read between pixels.
class Brightness {
public:
    /// Detail finer than `grain` pixels is smoothed away, so that a large picture can be read in strides of that.
    Brightness(const Frame& frame, double grain);

    /// Beyond the picture, its edge goes on.
    double at(Pixel pixel) const;
    double grain() const { return grain_; }

private:
    int width_;
    int height_;
    double grain_;
    std::vector<float> levels_;
};

/// How much brighter one level is than another, whatever the light: a logarithm that does not blow up in the dark.
inline double contrast(double bright, double dark) {
    return std::log((bright + 15) / (dark + 15));
}

}  // namespace mirobridge::vision
