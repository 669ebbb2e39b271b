#include "core/flocking/shepherding.hpp"

#include "core/flocking/cost_to_go.hpp"
#include "core/flocking/flight.hpp"

namespace mirobridge::flocking {
namespace {

/// A sheep that the dog takes into account.
struct Charge {
    Vec2 position;
    double weight;
    FlightForecast flight;
};

/// How well the dog would drive its charges from `place`: 1 at best, and negative if it would drive them back.
double drive_from(Vec2 place, std::span<const Charge> charges, double standoff, double fright) {
    double drive = 0;
    for (const Charge& sheep : charges) {
        const Vec2 away = sheep.position - place;
        if (dot(away, away) >= fright * fright) continue;
        const double gap = length(away);
        const double gain = sheep.flight.gain(away);
        // Nearer than it needs to be, it scatters them.
        drive +=
            sheep.weight * (gap > standoff ? gain * (fright - gap) / (fright - standoff) : gain - (1 - gap / standoff));
    }
    return drive;
}

class Shepherding final : public Behaviour {
public:
    Shepherding(FlockTask task, std::unique_ptr<PathFinder> finder)
        : task_(std::move(task)), finder_(std::move(finder)), lattice_(*task_.map, task_.settings.radius) {}

    void urge(std::span<const Boid> flock, Seconds time, std::span<Steering> urges) override {
        if (flock.size() < 2) return;
        const Vec2 dog = flock.front().position;
        const std::span<const Boid> sheep = flock.subspan(1);
        for (std::size_t i = 0; i < sheep.size(); ++i) urges[i + 1] = {flight_from(task_, sheep[i].position, dog)};
        const Vec2 goal = task_.goal.at(time);
        if (way_.empty() || distance(way_.back(), goal) > task_.goal.radius / 2) plan_way(sheep.front().position, goal);
        if (time >= next_thought_) think(dog, sheep, time);
        urges.front() = {follow_run(dog), 0, task_.settings.dog_speed};
    }

    const PathFinder* path_finder() const override { return finder_.get(); }
    std::vector<Vec2> plan() const override { return way_; }

private:
    /// The dog's unit of time: what a sheep takes to get out of its reach.
    Seconds crossing() const { return Seconds(task_.settings.fright / task_.settings.speed); }

    void plan_way(Vec2 from, Vec2 goal) {
        way_ = finder_->path(from, goal);
        if (way_.empty()) way_ = {goal};
        cost_to_go_.follow(way_);
    }

    void think(Vec2 dog, std::span<const Boid> sheep, Seconds time) {
        next_thought_ = time + crossing() / 6;
        ways_on_.clear();
        for (const Boid& one : sheep) ways_on_.push_back(cost_to_go_.from(one.position));
        run_.clear();
        choose_straggler(dog, sheep, time);
        if (!straggler_) return;
        choose_run(dog, sheep[*straggler_].position, charges_of(dog, sheep), time);
        watch_progress(sheep, time);
    }

    void choose_straggler(Vec2 dog, std::span<const Boid> sheep, Seconds time) {
        left_until_.resize(sheep.size());
        const std::optional<std::size_t> last = std::exchange(straggler_, std::nullopt);
        std::pair<bool, double> most{false, -1e300};
        for (std::size_t i = 0; i < sheep.size(); ++i) {
            const Vec2 at = sheep[i].position;
            if (!ways_on_[i] || distance(at, way_.back()) < (i == last ? 0.75 : 0.95) * task_.goal.radius) continue;
            // The dog finishes what is near before it runs across to what is only a little worse.
            const std::pair need{time >= left_until_[i], ways_on_[i]->cost - distance(at, dog) / 2 +
                                                             (i == last ? task_.settings.fright / 2 : 0)};
            if (need < most) continue;
            most = need;
            straggler_ = i;
        }
    }

    /// The straggler, and a sample of the sheep near it or the dog. Those that are as far behind count most.
    std::vector<Charge> charges_of(Vec2 dog, std::span<const Boid> sheep) const {
        const FlockSettings& settings = task_.settings;
        std::vector<std::size_t> near;
        for (std::size_t i = 0; i < sheep.size(); ++i) {
            const Vec2 at = sheep[i].position;
            const double gap = std::min(distance(at, sheep[*straggler_].position), distance(at, dog));
            if (i != straggler_ && ways_on_[i] && gap < 1.5 * settings.fright) near.push_back(i);
        }
        std::ranges::stable_sort(near, {}, [this](std::size_t i) { return ways_on_[i]->cost; });

        std::vector<Charge> charges;
        double total = 0;
        const auto add = [&](std::size_t i, std::size_t stands_for) {
            constexpr double lead = 0.2;  // s
            const Vec2 at = sheep[i].position;
            const Vec2 wanted = unit(cost_to_go_.further_on(ways_on_[i]->point, 0.6 * settings.view) - at);
            const double ahead = std::abs(ways_on_[*straggler_]->cost - ways_on_[i]->cost);
            const double weight = static_cast<double>(stands_for) * std::exp(-ahead / settings.fright);
            charges.push_back({at + sheep[i].velocity * lead, weight, {task_, at, wanted}});
            total += weight;
        };
        add(*straggler_, 1);
        constexpr std::size_t sample = 8;
        const std::size_t stride = near.size() / sample + 1;
        for (std::size_t rank = stride / 2; rank < near.size(); rank += stride) add(near[rank], stride);
        for (Charge& charge : charges) charge.weight /= total;
        return charges;
    }

    /// The best place to drive from, and a run to it that does not drive the sheep the wrong way.
    void choose_run(Vec2 dog, Vec2 straggler, std::span<const Charge> charges, Seconds time) {
        const FlockSettings& settings = task_.settings;
        const double share = time < rush_until_ ? settings.standoff / 2 : settings.standoff;
        const double standoff = std::min(std::max(share * settings.fright, settings.spacing), 0.95 * settings.fright);
        const double effort = 0.15 / settings.fright;  // the drive that a metre of running is worth
        std::optional<Lattice::Point> post;
        double best = -1e300;
        const auto visit = [&](Lattice::Point point, double cost) -> std::optional<double> {
            if (1 - effort * cost < best) return std::nullopt;
            const Vec2 place = lattice_.place_of(point);
            const double range = distance(place, straggler);
            if (post && range > 1.5 * settings.fright) return Lattice::unreached;
            const double drive = drive_from(place, charges, standoff, settings.fright);
            if (range < settings.fright && drive - effort * cost > best) {
                best = drive - effort * cost;
                post = point;
            }
            const double tight = 1 - (lattice_.room_at(point) - settings.radius) / (1.5 * settings.margin);
            return 1 + 4 * std::max(0.0, -drive) + 4 * std::max(0.0, tight);
        };
        lattice_.spread(lattice_.around(dog), run_costs_, visit);
        if (!post) return;
        for (Lattice::Point point = *post;; point = run_costs_.from[point]) {
            run_.push_back(lattice_.place_of(point));
            if (run_costs_.from[point] == point) break;
        }
    }

    Vec2 follow_run(Vec2 dog) {
        const FlockSettings& settings = task_.settings;
        if (run_.empty()) return {};
        const auto is_passed = [&] {
            const double gap = distance(dog, run_.back());
            return gap < 0.4 * settings.view &&
                   (gap < lattice_.step() ||
                    task_.map->is_clear({dog, run_[run_.size() - 2]}, settings.radius + settings.margin / 2));
        };
        while (run_.size() > 1 && is_passed()) run_.pop_back();
        constexpr double braking = 0.3;  // s
        const Vec2 way = run_.back() - dog;
        return (run_.size() > 1 ? unit(way) : at_most(way / (settings.speed * braking), 1)) * settings.dog_speed;
    }

    /// Sheep will not go through every gap that they fit through. Where they mill about, the dog rushes them and plans
    /// another way, in turn. If neither helps twice, it leaves them for later.
    void watch_progress(std::span<const Boid> sheep, Seconds time) {
        const FlockSettings& settings = task_.settings;
        const Vec2 straggler = sheep[*straggler_].position;
        if (!milling_ || distance(straggler, milling_->at) > settings.fright) milling_ = {straggler, time};
        if (time < milling_->since + 4 * crossing()) return;
        milling_->since = time;
        if (++milling_->tries % 2 == 1) {
            rush_until_ = time + 2 * crossing();
            return;
        }
        for (std::size_t i = 0; i < sheep.size() && milling_->tries >= 4; ++i) {
            if (distance(sheep[i].position, straggler) < 2 * settings.spacing) left_until_[i] = time + 20 * crossing();
        }
        const Vec2 gap = cost_to_go_.further_on(ways_on_[*straggler_]->point, settings.view / 2);
        if (distance(gap, way_.back()) < settings.fright) return;
        cost_to_go_.shun(gap);
        finder_->shun(gap, settings.berth);
        plan_way(straggler, way_.back());
    }

    struct Milling {
        Vec2 at;
        Seconds since;
        int tries = 0;
    };

    FlockTask task_;
    std::unique_ptr<PathFinder> finder_;
    Lattice lattice_;
    CostToGo cost_to_go_{task_, lattice_};
    std::vector<Vec2> way_;
    Seconds next_thought_{};
    std::vector<std::optional<Lattice::Source>> ways_on_;  ///< by sheep
    std::vector<Seconds> left_until_;                      ///< the same
    std::optional<std::size_t> straggler_;                 ///< the sheep that has furthest to go
    Lattice::Costs run_costs_;
    std::vector<Vec2> run_;  ///< the dog's, from its end
    std::optional<Milling> milling_;
    Seconds rush_until_{};
};

}  // namespace

std::unique_ptr<Behaviour> shepherding(const FlockTask& task, std::unique_ptr<PathFinder> finder) {
    return std::make_unique<Shepherding>(task, std::move(finder));
}

}  // namespace mirobridge::flocking
