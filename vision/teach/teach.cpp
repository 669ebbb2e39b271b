#include "vision/teach/teach.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"
#include "vision/detect/ball.hpp"
#include "vision/detect/detector.hpp"
#include "vision/detect/light.hpp"
#include "vision/detect/overview.hpp"
#include "vision/teach/advice.hpp"
#include "vision/teach/outline.hpp"
#include "vision/teach/palette.hpp"

namespace mirobridge::vision {
namespace {

constexpr double fewest_pixels_a_top = 10;

void replace_or_add(std::vector<TopLook>& tops, const TopLook& look) {
    std::erase_if(tops, [&](const TopLook& old) { return old.id == look.id; });
    tops.push_back(look);
}

/// The median of the outermost samples.
Rgb border_colour(const TopLook& view) {
    std::vector<Rgb> border;
    for (std::size_t i = 0; i < look_area; ++i) {
        if (std::max(std::abs(sample_places.column[i]), std::abs(sample_places.row[i])) > 7)
            border.push_back(view.samples[i]);
    }
    const auto median = [&](float Rgb::*channel) {
        std::ranges::sort(border, {}, channel);
        return border[border.size() / 2].*channel;
    };
    return {median(&Rgb::red), median(&Rgb::green), median(&Rgb::blue)};
}

/// Whether some part of the look, wider than any line, differs from the floor.
bool shows_paint(const TopLook& look, Rgb floor) {
    const float least = 10 + 0.15F * brightest(floor);
    const auto is_paint = [&](std::size_t i) {
        const Rgb change = look.samples[i] + floor * -1;
        return std::max(brightest(change), 2 * chroma_of(change)) > least;
    };
    constexpr std::size_t side = 5;
    for (std::size_t corner = 0; corner < look_area - (side - 1) * look_side; ++corner) {
        std::size_t painted = 0;
        for (std::size_t i = 0; i < side * side && corner % look_side + side <= look_side; ++i) {
            painted += is_paint(corner + i / side * look_side + i % side) ? 1 : 0;
        }
        if (painted >= side * side - 1) return true;
    }
    return false;
}

/// One frame under white light, and the ways of learning from it.
class LookLearner {
public:
    LookLearner(const Frame& frame, const CameraModel& camera, const Field& field, const std::optional<Looks>& earlier)
        : frame_(frame),
          camera_(camera),
          field_(field),
          sampler_(frame.width, frame.height, pixels_across(camera, field.robot_size, field.robot_height)) {
        Overview overview(camera, field);
        overview.read(frame);
        looks = earlier.value_or(Looks{.field_tint = overview.tint()});
        Light light(looks.field_tint);
        light.see_field(overview.tint());
        sampler_.start(frame, light.colours(frame.full_range));
    }

    void learn_top(const RobotClick& click) {
        const std::string what = name(click.id);
        check_click(what, click.pixel);
        const Vec2 front = click.front.direction();
        const Pose clicked = pose_of(camera_, {click.pixel, {front.x, -front.y}, {}}, field_.robot_height);
        const Outline outline = find_outline(frame_, camera_, field_, clicked);
        TopLook look = view(outline.pose, outline.size);
        if (!shows_paint(look, border_colour(view(outline.pose, 2 * field_.robot_size)))) {
            refuse(what, click.pixel, "is on bare floor; click the middle of its top, and check --frame");
        }
        for (const SeenRobot& other : clicked_) {
            if (distance(other.pose.position, outline.pose.position) > 0.6 * field_.robot_size) continue;
            refuse(what, click.pixel, fmt::format("is on the same robot as {}; click each robot once", name(other.id)));
        }
        clicked_.push_back({click.id, outline.pose});
        taken_.push_back(
            {.pose = outline.pose, .grid = grid_at(camera_, outline.pose, field_.robot_height, look.spacing())});
        look.id = click.id;
        replace_or_add(looks.tops, look);
    }

    /// A top that was clicked under a new name would otherwise answer to its old one too.
    void forget_old_names(std::vector<std::string>& warnings) {
        for (const SeenRobot& robot : clicked_) {
            const TopLook clicked = *std::ranges::find(looks.tops, robot.id, &TopLook::id);
            std::erase_if(looks.tops, [&](const TopLook& old) {
                if (std::ranges::count(clicked_, old.id, &SeenRobot::id) > 0 || !look_alike(clicked, old)) return false;
                warnings.push_back(
                    fmt::format("{} cannot be told from the top that is now {}, so only the new name is kept",
                                name(old.id), name(clicked.id)));
                return true;
            });
        }
    }

    /// Finds the printed tops with their designed colours, and then again with the colours that those showed.
    void learn_designs(std::vector<TopDesign> designs, std::vector<std::string>& warnings) {
        std::erase_if(designs, [&](const TopDesign& design) {
            return std::ranges::count(clicked_, design.id, &SeenRobot::id) > 0;
        });
        std::vector<SightedTop> sightings;
        for (int round = 0; round < 3 && !designs.empty(); ++round) {
            match_palette(designs, sightings);
            for (const TopDesign& design : designs) replace_or_add(looks.tops, look_of(design));
            sightings.clear();
            for (const SeenRobot& robot : robots_seen()) {
                const auto design = std::ranges::find(designs, robot.id, &TopDesign::id);
                if (design == designs.end()) continue;
                sightings.push_back({robot.id, [seen = view(robot.pose, design->size)](Vec2 point) {
                                         return seen.at(point.x / seen.spacing(), -point.y / seen.spacing());
                                     }});
            }
        }
        if (!designs.empty() && sightings.empty()) {
            warnings.emplace_back(
                "no printed top shows in this frame, so their colours are not measured; put the robots on the field, "
                "or teach your own tops with --robot");
        }
    }

    void learn_ball(Pixel click) {
        check_click("the ball", click);
        const SearchContext context{camera_, field_, sampler_, taken_};
        const std::optional<WarmBlob> blob =
            measure_warm_blob(context, click, most_colourful(click, field_.ball_radius));
        const double reach = 2 * pixels_across(camera_, field_.ball_radius, 0);
        if (!blob || blob->saturation < 0.2 || blob->redness < 15 || blob->hue > 1.1 || blob->spill > 0.45 ||
            (blob->pixel - click).length() > reach) {
            refuse("the ball", click, "is not on an orange ball; click its middle, and check --frame");
        }
        looks.ball = {blob->hue, 0.25, std::min(blob->saturation, 1.0), std::clamp(blob->area, 0.6, 2.0)};
    }

    void learn_opponent(Pixel click) {
        check_click("the opponent", click);
        const Pose pose{camera_.to_field(click, field_.robot_height), {}};
        if (!shows_paint(view(pose, field_.robot_size), border_colour(view(pose, 2 * field_.robot_size)))) {
            refuse("the opponent", click, "is on bare floor; click the team colour on one of its tops");
        }
        looks.opponent = most_colourful(click, field_.robot_size / 5);
    }

    void check_that_clicked_tops_are_found(std::vector<std::string>& warnings) const {
        const std::vector<SeenRobot> seen = robots_seen();
        for (const SeenRobot& clicked : clicked_) {
            const auto robot = std::ranges::find(seen, clicked.id, &SeenRobot::id);
            if (robot != seen.end() && distance(robot->pose.position, clicked.pose.position) < field_.robot_size / 2)
                continue;
            warnings.push_back(
                fmt::format("{} is not found again in the frame that taught it; check its click, and "
                            "that its top has clear colours of its own",
                            name(clicked.id)));
        }
    }

    Looks looks;

private:
    [[noreturn]] static void refuse(const std::string& what, Pixel click, const std::string& problem) {
        throw Error(fmt::format("the click for {} at {:g},{:g} {}", what, click.x, click.y, problem));
    }

    void check_click(const std::string& what, Pixel click) const {
        if (!(click.x >= 0 && click.y >= 0 && click.x < frame_.width && click.y < frame_.height)) {
            refuse(what, click,
                   fmt::format("is outside the {} x {} picture; give it in its pixels", frame_.width, frame_.height));
        }
        if (beyond_walls(field_, camera_.to_field(click, field_.robot_height)) > field_.robot_size) {
            refuse(what, click, "is outside the field; check it, and the corners");
        }
    }

    /// A square of `size` metres at the height of the tops.
    TopLook view(const Pose& pose, double size) {
        TopLook look{.size = size};
        Patch patch;
        sampler_.read(grid_at(camera_, pose, field_.robot_height, look.spacing()), patch);
        for (std::size_t i = 0; i < look_area; ++i) {
            look.samples[i] = {patch.channel[0][i], patch.channel[1][i], patch.channel[2][i]};
        }
        return look;
    }

    Rgb most_colourful(Pixel around, double size) {
        return std::ranges::max(view({camera_.to_field(around, field_.robot_height), {}}, size).samples, {}, chroma_of);
    }

    std::vector<SeenRobot> robots_seen() const {
        Observation observation;
        to_observation(Detector({camera_, looks}, field_).detect(frame_), observation);
        return observation.robots;
    }

    const Frame& frame_;
    const CameraModel& camera_;
    const Field& field_;
    Sampler sampler_;
    std::vector<SeenRobot> clicked_;
    std::vector<Candidate> taken_;  ///< the clicked tops, which are no part of the ball
};

}  // namespace

Looks teach(const Frame& frame, const CameraModel& camera, const Field& field, const TeachingInput& teaching,
            std::vector<std::string>& warnings) {
    const double top_pixels = pixels_across(camera, field.robot_size, field.robot_height);
    if (top_pixels < fewest_pixels_a_top) {
        warnings.push_back(
            fmt::format("a top is only {:.0f} pixels wide, and naming wants {:.0f}; use a larger picture", top_pixels,
                        fewest_pixels_a_top));
    }
    LookLearner learner(frame, camera, field, teaching.earlier);
    for (const RobotClick& click : teaching.robots) learner.learn_top(click);
    learner.forget_old_names(warnings);
    learner.learn_designs(teaching.designs, warnings);
    if (teaching.ball) learner.learn_ball(*teaching.ball);
    if (teaching.opponent) learner.learn_opponent(*teaching.opponent);

    std::ranges::sort(learner.looks.tops, {}, &TopLook::id);
    std::vector<std::string> advice = advise_on_tops(learner.looks.tops);
    // Designs differ on paper. If many no longer do, their colours were measured on some other tops.
    if (teaching.robots.empty() && !teaching.designs.empty() && advice.size() > 2) {
        advice = {
            "the tops in this frame do not have the printed tops' colours, so their names cannot be trusted; teach "
            "your own tops with --robot, or if they are the printed ones, shorten camera.exposure"};
    }
    std::ranges::move(advice, std::back_inserter(warnings));
    learner.check_that_clicked_tops_are_found(warnings);
    return learner.looks;
}

}  // namespace mirobridge::vision
