#pragma once

#include <span>

#include "vision/detect/patch.hpp"
#include "vision/tops/look.hpp"

namespace mirobridge::vision {

/// Converts a frame's colours as they are.
ColourMatrix plain_colours(bool full_range);

/// Follows the colour of the light, so that it can be taken out of a frame. The field's lines, walls and glare give a
/// first guess, and the named tops correct it. Two numbers are all that is ever learnt: the looks never change.
class Light {
public:
    /// `taught` is the field's tint when the looks were taken.
    explicit Light(Tint taught);

    /// Starts a frame whose field has this tint.
    void see_field(Tint field);
    /// Takes the casts that are left on the named tops, and reorders them. Returns whether they were so far off that
    /// the frame deserves a second look.
    bool see_tops(std::span<Tint> casts);
    void forget() { follows_tops_ = false; }

    /// Converts the frame's colours to what they would be under white light.
    ColourMatrix colours(bool full_range) const;

private:
    void keep_near_field();

    Tint taught_;
    Tint by_field_;
    Tint cast_;
    bool follows_tops_ = false;
};

/// Finds the typical tint among samples of the field. The whitest count most, and the outer quarters on each side
/// not at all, so robots, arms and shirts do not move it.
class TintMeter {
public:
    void add(Rgb colour);
    Tint tint() const;

private:
    static constexpr std::size_t bins = 192;
    using Histogram = std::array<float, bins>;

    static double middle_mean(const Histogram& histogram);

    Histogram red_{};
    Histogram blue_{};
};

}  // namespace mirobridge::vision
