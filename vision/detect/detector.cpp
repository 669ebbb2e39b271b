#include "vision/detect/detector.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "core/error.hpp"
#include "vision/detect/assignment.hpp"
#include "vision/detect/ball.hpp"
#include "vision/detect/light.hpp"
#include "vision/detect/strangers.hpp"

namespace mirobridge::vision {
namespace {

constexpr int frames_remembered = 15;
constexpr std::size_t most_strangers = 2 * max_robots_per_team;

/// Where something was last seen, and how it moved from the frame before.
struct Trail {
    Pose pose;
    Pose step;
    float score = 0;
    int frames_ago = frames_remembered;

    bool is_recent() const { return frames_ago < frames_remembered; }
    Pose next() const {
        return frames_ago > 0 ? pose : Pose{pose.position + step.position, pose.heading + step.heading};
    }
    void miss() { frames_ago = std::min(frames_ago + 1, frames_remembered); }
    void see(const Pose& now, float new_score) {
        const bool continues = frames_ago == 0 && distance(now.position, pose.position) < 0.2;
        *this = {now, continues ? Pose{now.position - pose.position, now.heading - pose.heading} : Pose{}, new_score,
                 0};
    }
};

}  // namespace

class Detector::Pipeline {
public:
    Pipeline(const CameraCalibration& calibration, Field field)
        : camera_(calibration.camera),
          looks_(calibration.looks),
          field_(std::move(field)),
          overview_(camera_, field_),
          sampler_(camera_.width, camera_.height, pixels_across(camera_, field_.robot_size, field_.robot_height)),
          matcher_(camera_, field_, looks_.tops),
          trails_(looks_.tops.size()),
          expected_(looks_.tops.size()),
          smallest_top_(field_.robot_size) {
        candidates_.reserve(most_candidates);
        searched_.reserve(most_candidates);
        strangers_.reserve(most_strangers);
        result_.robots.reserve(looks_.tops.size() + most_strangers);
        PerTeam<int> taught;
        for (const TopLook& look : looks_.tops) {
            ++taught[look.id.team];
            smallest_top_ = std::min(smallest_top_, look.size);
        }
        less_taught_ = taught.blue < taught.yellow ? Team::blue : Team::yellow;
    }

    const Detections& detect(const Frame& frame, std::span<const SeenRobot> predicted) {
        if (frame.width != camera_.width || frame.height != camera_.height) {
            throw Error(
                fmt::format("the picture is {} x {}, but the camera was calibrated at {} x {}; "
                            "set camera.size, or run `calibrate camera` again",
                            frame.width, frame.height, camera_.width, camera_.height));
        }
        overview_.read(frame);
        const ColourMatrix colours = balanced_colours(frame.full_range, overview_.tint(), looks_.field_tint);
        const std::span<const Seed> seeds = overview_.seeds(colours);
        sampler_.start(frame, colours);

        expect(predicted);
        name_robots(seeds);
        const Scene scene{camera_, field_, sampler_, candidates_};
        const auto ball =
            find_ball(scene, seeds, looks_.ball,
                      ball_trail_.is_recent() ? std::optional(ball_trail_.next().position) : std::nullopt);
        find_strangers(scene, seeds, {ball ? std::optional(ball->pixel) : std::nullopt, looks_.opponent, less_taught_},
                       strangers_);
        remember(ball);
        report(frame.time, ball);
        return result_;
    }

    void forget() {
        std::ranges::fill(trails_, Trail{});
        ball_trail_ = {};
    }

private:
    void expect(std::span<const SeenRobot> predicted) {
        for (std::size_t top = 0; top < trails_.size(); ++top) {
            const auto hint = std::ranges::find(predicted, looks_.tops[top].id, &SeenRobot::id);
            expected_[top].reset();
            if (trails_[top].is_recent()) expected_[top] = trails_[top].next();
            if (hint != predicted.end() && in_play(field_, hint->pose.position, field_.robot_size) &&
                std::isfinite(hint->pose.heading.radians())) {
                expected_[top] = hint->pose;
            }
        }
    }

    /// Leaves the named robots in `candidates_`.
    void name_robots(std::span<const Seed> seeds) {
        candidates_.clear();
        searched_.clear();
        const std::size_t steady = follow_expected();
        const std::size_t followed = candidates_.size();
        if (followed > 0) search(candidates_[++turn_ % followed].grid.centre);
        search_seeds(seeds, steady == trails_.size());
        if (is_contested(followed)) {
            for (std::size_t i = 0; i < followed; ++i) search(candidates_[i].grid.centre);
        }
        for (Candidate& candidate : candidates_) {
            const std::optional<Pose>& expected = expected_[candidate.top];
            candidate.expected = expected &&
                                 distance(expected->position, candidate.pose.position) < 0.7 * smallest_top_ &&
                                 (expected->heading - candidate.pose.heading).size() < pi / 3;
        }
        std::erase_if(candidates_, [&](const Candidate& candidate) {
            return !in_play(field_, candidate.pose.position, 0.7 * field_.robot_size);
        });
        keep_best_reading(candidates_, 0.75 * smallest_top_);
        std::ranges::sort(candidates_, {}, &Candidate::top);
    }

    /// Fits each top where it is expected, and returns how many fit about as well as they last did.
    std::size_t follow_expected() {
        std::size_t steady = 0;
        for (std::size_t top = 0; top < expected_.size(); ++top) {
            if (!expected_[top]) continue;
            Candidate candidate = matcher_.fit(sampler_, top, *expected_[top], least_score());
            if (candidate.score < least_score()) continue;
            candidate.expected = trails_[top].frames_ago == 0 && candidate.score > trails_[top].score - 0.03F;
            steady += candidate.expected ? 1 : 0;
            candidates_.push_back(candidate);
        }
        return steady;
    }

    void search(Pixel around) {
        if (searched_.size() < searched_.capacity()) searched_.push_back(around);
        matcher_.search(sampler_, around, candidates_);
    }

    /// Searches around the seeds that no good fit explains. While every top is followed, they can only be clutter or
    /// untaught robots, so one a frame is searched, in turn, in case a top is being followed in the wrong place.
    void search_seeds(std::span<const Seed> seeds, bool all_followed) {
        const double top_pixels = pixels_across(camera_, smallest_top_, field_.robot_height);
        const std::size_t budget = all_followed ? 4 : 16 + 2 * trails_.size();
        std::size_t count = 0;
        for (const Seed& seed : seeds) {
            if (is_explained(seed.pixel, top_pixels)) continue;
            if (!all_followed || count == turn_ % budget) search(seed.pixel);
            if (++count == budget) break;
        }
    }

    bool is_explained(Pixel pixel, double top_pixels) const {
        const float convincing = 0.9F;
        return std::ranges::any_of(searched_,
                                   [&](Pixel done) { return (done - pixel).length() < 0.25 * top_pixels; }) ||
               std::ranges::any_of(candidates_, [&](const Candidate& candidate) {
                   return (candidate.expected || candidate.score > convincing) && candidate.covers(pixel, 0.05);
               });
    }

    /// Whether a search found a better use for a followed top or for its place. Then all of them need a second look,
    /// since one wrong name usually means two.
    bool is_contested(std::size_t followed) const {
        for (std::size_t i = 0; i < followed; ++i) {
            for (std::size_t j = followed; j < candidates_.size(); ++j) {
                const Candidate& old = candidates_[i];
                const Candidate& rival = candidates_[j];
                if (rival.score > old.score && (rival.top == old.top || old.covers(rival.grid.centre, 0))) return true;
            }
        }
        return false;
    }

    void remember(const std::optional<WarmBlob>& ball) {
        for (std::size_t top = 0; top < trails_.size(); ++top) {
            const auto robot = std::ranges::find(candidates_, top, &Candidate::top);
            robot != candidates_.end() ? trails_[top].see(robot->pose, robot->score) : trails_[top].miss();
        }
        ball ? ball_trail_.see({ball->position, {}}, 1) : ball_trail_.miss();
    }

    void report(Seconds time, const std::optional<WarmBlob>& ball) {
        result_.time = time;
        result_.ball = ball ? std::optional(DetectedBall{ball->position, ball->pixel}) : std::nullopt;
        result_.robots.clear();
        for (const Candidate& robot : candidates_) {
            const RobotId id = looks_.tops[robot.top].id;
            const Angle pixel_angle = Angle::of({robot.grid.across.x, -robot.grid.across.y});
            result_.robots.push_back({id.team, id.number, robot.pose, robot.grid.centre, pixel_angle, robot.score});
        }
        for (const Stranger& robot : strangers_) {
            result_.robots.push_back({.team = robot.team, .pose = {robot.position, {}}, .pixel = robot.pixel});
        }
    }

    CameraModel camera_;
    Looks looks_;
    Field field_;
    Overview overview_;
    Sampler sampler_;
    TopMatcher matcher_;

    std::vector<Trail> trails_;  ///< one for each top
    Trail ball_trail_;
    std::size_t turn_ = 0;  ///< which followed robot gets a second look

    std::vector<std::optional<Pose>> expected_;
    std::vector<Candidate> candidates_;
    std::vector<Pixel> searched_;
    std::vector<Stranger> strangers_;
    Detections result_;
    double smallest_top_;  ///< m
    Team less_taught_ = Team::yellow;
};

Detector::Detector(const CameraCalibration& calibration, const Field& field)
    : pipeline_(std::make_unique<Pipeline>(calibration, field)) {}
Detector::Detector(Detector&&) noexcept = default;
Detector& Detector::operator=(Detector&&) noexcept = default;
Detector::~Detector() = default;

const Detections& Detector::detect(const Frame& frame, std::span<const SeenRobot> predicted) {
    return pipeline_->detect(frame, predicted);
}

void Detector::forget() {
    pipeline_->forget();
}

}  // namespace mirobridge::vision
