#pragma once

#include "vision/detect/patch.hpp"
#include "vision/tops/look.hpp"

namespace mirobridge::vision {

/// Converts a frame's colours as they are.
ColourMatrix plain_colours(bool full_range);

/// Converts a frame's colours to what they would be under white light, given the field's tint now and when the looks
/// were taught. Only a little of the taught tint is put down to the light, since the floor may be coloured.
ColourMatrix balanced_colours(bool full_range, Tint now, Tint taught);

/// Finds the typical tint among samples of the field. Bright samples count for more, and the outer quarters on each
/// side not at all, so robots and arms do not move it.
class TintMeter {
public:
    void add(Rgb colour);
    Tint tint() const;

private:
    static constexpr std::size_t bins = 256;
    using Histogram = std::array<float, bins>;

    static double middle_mean(const Histogram& histogram);

    Histogram red_{};
    Histogram blue_{};
};

}  // namespace mirobridge::vision
