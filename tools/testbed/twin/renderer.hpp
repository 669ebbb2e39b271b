#pragma once

#include <span>
#include <vector>

#include "tools/testbed/twin/figures.hpp"
#include "tools/testbed/twin/sensor.hpp"

namespace mirobridge::twin {

/// Films the field. Only what moved is drawn again, and only the blocks that hold a figure get fresh noise in each
/// frame; the empty floor takes its turn among a few noisy copies.
class Renderer {
public:
    /// The picture's width and height have to be even.
    Renderer(Field field, Optics optics, std::uint64_t seed);

    /// A full-range 4:2:0 picture, valid until the next call.
    const vision::Picture& render(std::span<const Figure> figures);

private:
    cv::Rect area_of(const Figure& figure) const;
    void redraw(cv::Rect area);

    Field field_;
    Optics optics_;
    Scenery scenery_;
    Sensor sensor_;
    cv::Rect whole_;
    std::vector<Figure> figures_;
    cv::Mat_<cv::Vec3f> sharp_;
    cv::Mat_<cv::Vec3f> blurred_;
    cv::Mat focused_;  ///< 8-bit RGB, as it falls on the sensor
    std::vector<vision::Picture> empty_fields_;
    vision::Picture picture_;
    std::size_t frames_ = 0;
};

}  // namespace mirobridge::twin
