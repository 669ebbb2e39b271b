#include "tools/testbed/twin/renderer.hpp"

#include <opencv2/imgproc.hpp>

namespace mirobridge::twin {
namespace {

constexpr int blur_reach = 2;  ///< pixels
constexpr std::size_t empty_field_copies = 7;

cv::Rect grown(cv::Rect area, int by) {
    return {area.x - by, area.y - by, area.width + 2 * by, area.height + 2 * by};
}

cv::Rect in_whole_blocks(cv::Rect area) {
    const auto down = [](int value) { return value / block_side * block_side; };
    return {cv::Point(down(area.x), down(area.y)),
            cv::Point(down(area.br().x + block_side - 1), down(area.br().y + block_side - 1))};
}

}  // namespace

Renderer::Renderer(Field field, Optics optics, std::uint64_t seed)
    : field_(std::move(field)),
      optics_(std::move(optics)),
      scenery_(paint_scenery(field_, optics_)),
      sensor_(optics_, seed),
      whole_(0, 0, optics_.lens.width, optics_.lens.height),
      sharp_(whole_.size()),
      focused_(whole_.size(), CV_8UC3) {
    redraw(whole_);
    for (std::size_t copy = 0; copy < empty_field_copies; ++copy) {
        sensor_.read_out(focused_, whole_,
                         empty_fields_.emplace_back(vision::PixelFormat::yuv420, whole_.width, whole_.height, true));
    }
}

const vision::Picture& Renderer::render(std::span<const Figure> figures) {
    const std::vector<Figure> before = std::exchange(figures_, {figures.begin(), figures.end()});
    for (std::size_t i = 0; i < std::max(before.size(), figures.size()); ++i) {
        if (i < before.size() && i < figures.size() && before[i] == figures[i]) continue;
        const cv::Rect left = i < before.size() ? area_of(before[i]) : cv::Rect();
        const cv::Rect reached = i < figures.size() ? area_of(figures[i]) : cv::Rect();
        if ((left & reached).empty()) {
            redraw(left);
            redraw(reached);
        } else {
            redraw(left | reached);
        }
    }
    picture_ = empty_fields_[frames_++ % empty_fields_.size()];
    for (const Figure& figure : figures) {
        const cv::Rect area = area_of(figure);
        if (!area.empty()) sensor_.read_out(focused_, in_whole_blocks(area) & whole_, picture_);
    }
    return picture_;
}

cv::Rect Renderer::area_of(const Figure& figure) const {
    return grown(footprint(figure, field_, optics_), blur_reach) & whole_;
}

void Renderer::redraw(cv::Rect area) {
    if (area.empty()) return;
    const cv::Rect source = grown(area, blur_reach) & whole_;
    scenery_.colours(source).copyTo(sharp_(source));
    const auto part_of = [&](const Figure& figure) { return footprint(figure, field_, optics_) & source; };

    // What is further from the camera's foot is drawn first, and the ball before the robots that may hide it.
    std::vector<Figure> shown;
    std::ranges::copy_if(figures_, std::back_inserter(shown),
                         [&](const Figure& figure) { return !part_of(figure).empty(); });
    std::ranges::sort(shown, {}, [&](const Figure& figure) {
        return std::pair(figure.top != nullptr, -distance(figure.motion.pose.position, optics_.lens.position));
    });
    for (const Figure& figure : shown) cast_shadow(figure, field_, scenery_, part_of(figure), sharp_);
    for (const Figure& figure : shown) draw_figure(figure, field_, optics_, scenery_, part_of(figure), sharp_);

    const cv::Vec3f cast(optics_.cast.red, optics_.cast.green, optics_.cast.blue);
    for (int y = source.y; y < source.br().y; ++y) {
        for (int x = source.x; x < source.br().x; ++x) {
            const cv::Vec2f light = scenery_.light(y, x);
            sharp_(y, x) = (sharp_(y, x) * light[0] + cv::Vec3f::all(light[1])).mul(cast);
        }
    }
    cv::GaussianBlur(sharp_(area), blurred_, {2 * blur_reach + 1, 2 * blur_reach + 1}, std::max(optics_.blur, 0.01));
    blurred_.convertTo(focused_(area), CV_8U);
}

}  // namespace mirobridge::twin
