#include "vision/teach/teach.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"
#include "vision/detect/ball.hpp"
#include "vision/detect/detector.hpp"
#include "vision/detect/light.hpp"
#include "vision/detect/overview.hpp"
#include "vision/teach/outline.hpp"

namespace mirobridge::vision {
namespace {

void replace_or_add(std::vector<TopLook>& tops, const TopLook& look) {
    std::erase_if(tops, [&](const TopLook& old) { return old.id == look.id; });
    tops.push_back(look);
}

}  // namespace

Looks teach(const Frame& frame, const CameraModel& camera, const Field& field, const Lesson& lesson,
            std::vector<std::string>& /*warnings*/) {
    Overview overview(camera, field);
    overview.read(frame);
    Looks looks = lesson.earlier.value_or(Looks{.field_tint = overview.tint()});
    Sampler sampler(frame.width, frame.height, pixels_across(camera, field.robot_size, field.robot_height));
    sampler.start(frame, balanced_colours(frame.full_range, overview.tint(), looks.field_tint));
    for (const TopDesign& design : lesson.designs) replace_or_add(looks.tops, look_of(design));
    Patch patch;
    for (const RobotClick& click : lesson.robots) {
        const Vec2 front = click.front.direction();
        const Pose pose = pose_of(camera, {click.pixel, {front.x, -front.y}, {}}, field.robot_height);
        const Outline outline = find_outline(frame, camera, field, pose);
        TopLook look{.id = click.id, .size = outline.size};
        sampler.read(grid_at(camera, outline.pose, field.robot_height, look.spacing()), patch);
        for (std::size_t i = 0; i < look_area; ++i) {
            look.samples[i] = {patch.channel[0][i], patch.channel[1][i], patch.channel[2][i]};
        }
        replace_or_add(looks.tops, look);
    }
    if (lesson.ball) {
        const Scene scene{camera, field, sampler, {}};
        const auto blob = measure_warm_blob(scene, *lesson.ball, {255, 90, 0});
        if (!blob) throw Error(fmt::format("the click at {},{} is not on the ball", lesson.ball->x, lesson.ball->y));
        looks.ball = {blob->hue, 0.25, blob->saturation};
    }
    std::ranges::sort(looks.tops, {}, &TopLook::id);
    return looks;
}

}  // namespace mirobridge::vision
