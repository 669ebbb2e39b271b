#include "core/flocking/flock_strategy.hpp"

#include "core/error.hpp"
#include "core/strategy/actions.hpp"
#include "core/strategy/avoidance.hpp"

namespace mirobridge::flocking {
namespace {

class FlockStrategy final : public Strategy {
public:
    explicit FlockStrategy(Job job) : job_(job) {}

    Orders decide(const Situation& situation) override {
        if (!map_) read_scene(situation);
        std::vector<int> numbers;
        std::vector<Boid> flock;
        for (const Player& player : situation.players) {
            numbers.push_back(player.number);
            flock.push_back({player.pose.position, player.velocity});
        }
        // A behaviour knows its members by their places in the list.
        if (std::exchange(numbers_, numbers) != numbers) restart_behaviour();
        if (!behaviour_) behaviour_ = make_behaviour(job_, Method::roadmap, task_);
        std::vector<Steering> urges(flock.size());
        behaviour_->urge(flock, situation.time, urges);
        const std::span<const Vec2> wanted = rules_->steer(flock, urges);

        Orders orders{};
        for (std::size_t i = 0; i < flock.size(); ++i)
            orders[situation.players[i].number] = wheels_for(situation, situation.players[i], wanted[i]);
        return orders;
    }

    void world_jumped() override { restart_behaviour(); }
    bool lines_up() const override { return false; }

    std::vector<Drawing> drawings() const override {
        if (!behaviour_) return {};
        std::vector<Drawing> drawings;
        const Roadmap& roadmap = *behaviour_->roadmap();
        for (Roadmap::Node node = 0; node < roadmap.places().size(); ++node) {
            for (const Roadmap::Edge& edge : roadmap.edges_of(node)) {
                const Vec2 from = roadmap.places()[node];
                drawings.push_back({Drawing::Shape::line, from, (from + roadmap.places()[edge.to]) / 2, 0,
                                    edge.weight / (edge.weight + 8)});
            }
        }
        const std::vector<Vec2> plan = behaviour_->plan();
        for (std::size_t i = 1; i < plan.size(); ++i) drawings.push_back({Drawing::Shape::arrow, plan[i - 1], plan[i]});
        return drawings;
    }

private:
    /// The members start anew, on the roadmap as they have marked it.
    void restart_behaviour() {
        if (behaviour_) task_.roadmap = *behaviour_->roadmap();
        behaviour_.reset();
    }

    void read_scene(const Situation& situation) {
        const std::string name(job_names.at(static_cast<std::size_t>(job_)));
        if (!situation.scene) throw Error(name + " needs a scene; give one with --scene, such as flock");
        const Scene& scene = *situation.scene;
        if (scene.goals.empty() && job_ != Job::covering) throw Error(name + " needs a goal; add one to the scene");
        map_.emplace(situation.field, scene.obstacles);
        task_ = {&*map_, scene.goals.empty() ? Goal{} : scene.goals.front(), settings_for_robots(scene, job_)};
        task_.roadmap = make_roadmap(task_);
        rules_.emplace(*map_, task_.settings);
    }

    /// A point can go any way at once. A robot has to turn first, and must not hit anything meanwhile.
    WheelSpeeds wheels_for(const Situation& situation, const Player& player, Vec2 velocity) const {
        const FlockSettings& settings = task_.settings;
        constexpr double not_worth_it = 0.12;  // of the top speed
        if (length(velocity) < not_worth_it * settings.speed) return stop();
        const double astray = std::abs(cross(unit(velocity), player.pose.heading.direction()));
        const WheelSpeeds wheels = travel(player, Angle::of(velocity), length(velocity) * (1 - astray * astray));
        std::vector<Vec2> others;
        for (const Opponent& opponent : situation.opponents) others.push_back(opponent.position);
        return keep_off(player.pose, player.limits, keep_clear(player, wheels, others, 2 * settings.radius), *map_,
                        settings.radius);
    }

    Job job_;
    std::optional<ObstacleMap> map_;
    FlockTask task_;
    std::optional<BoidRules> rules_;
    std::unique_ptr<Behaviour> behaviour_;
    std::vector<int> numbers_;
};

}  // namespace

FlockSettings settings_for_robots(const Scene& scene, Job job) {
    double radius = SceneRobot{}.radius();
    for (const SceneRobot& robot : scene.robots) radius = std::max(radius, robot.radius());
    FlockSettings settings{.radius = radius,
                           .speed = 0.25,
                           .view = 8 * radius,
                           .margin = 0.9 * radius,
                           .spacing = 3.2 * radius,
                           .neighbourhood = 8 * radius,
                           .nodes = 60,
                           .berth = 3 * radius,
                           .fright = 13.2 * radius,
                           .dog_speed = 2.2};
    // Sheep have nothing else to keep them together.
    if (job == Job::shepherding) {
        settings.neighbourhood = 17 * radius;
        settings.cohesion = 0.7;
    }
    return changed(settings, scene.flock);
}

std::unique_ptr<Strategy> make_flock_strategy(Job job) {
    return std::make_unique<FlockStrategy>(job);
}

}  // namespace mirobridge::flocking
