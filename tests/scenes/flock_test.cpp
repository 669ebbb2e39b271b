#include <gtest/gtest.h>

#include "core/flocking/coverage.hpp"
#include "core/flocking/grid_finder.hpp"
#include "core/flocking/roadmap_builder.hpp"
#include "sim/flock_experiment.hpp"
#include "stage.hpp"
#include "tests/lab/twin_process.hpp"

namespace mirobridge::test {
namespace {

using flocking::Job;
using flocking::Method;

sim::FlockResult run(Job job, Method method, std::uint64_t seed, double goal_speed = 0) {
    sim::Experiment experiment = sim::standard_experiment(job, method);
    experiment.seed = seed;
    experiment.goal_speed = goal_speed;
    return sim::run_experiment(experiment);
}

double length_of(Vec2 from, const std::vector<Vec2>& path) {
    double total = 0;
    for (const Vec2 point : path) total += distance(std::exchange(from, point), point);
    return total;
}

TEST(ObstacleMap, FindsWhatALookAtEveryObstacleFinds) {
    const sim::FlockFloor floor = sim::cluttered_floor(1, 1);
    const ObstacleMap map(floor.field, floor.obstacles);
    EXPECT_EQ(floor.obstacles.size(), 310U);
    Random random(1);
    for (int i = 0; i < 500; ++i) {
        const Vec2 point{random.within(10), random.within(10)};
        double least = distance_to_edge(floor.field, point);
        for (const Shape& obstacle : floor.obstacles) least = std::min(least, clearance_from(obstacle, point).distance);
        ASSERT_NEAR(map.clearance(point).distance, least, 1e-12);
    }
}

TEST(Roadmap, ItsNodesAreAsFarFromTwoThingsAndNoEdgeGrazesAnObstacle) {
    const sim::FlockFloor floor = sim::town_floor(1, 0);
    const ObstacleMap map(floor.field, floor.obstacles);
    const flocking::Roadmap roadmap = flocking::build_roadmap(map, 120, 0.25, 1, Random(1));
    ASSERT_EQ(roadmap.places().size(), 120U);
    for (flocking::Roadmap::Node node = 0; node < 120; ++node) {
        const Vec2 place = roadmap.places()[node];
        const Clearance nearest = map.clearance(place);
        // Off the axis, a step away from the nearest thing would gain that whole step.
        EXPECT_LT(map.clearance(place + nearest.away * 0.1).distance, nearest.distance + 0.1 - 1e-6);
        EXPECT_FALSE(roadmap.edges_of(node).empty());
        for (const flocking::Roadmap::Edge& edge : roadmap.edges_of(node)) {
            for (int i = 0; i <= 50; ++i)
                ASSERT_GT(map.clearance(place + (roadmap.places()[edge.to] - place) * i / 50).distance, 0.2);
        }
    }
}

TEST(GridFinder, TakesNearlyTheShortestWayRoundAWallAndNoneThroughAGapTooNarrow) {
    const Field floor{.length = 4, .width = 4, .corner = 0};
    const ObstacleMap map(floor, {slab({{0, -2}, {0, 1}}, 0.01)});
    const double way = length_of({-1, 0}, flocking::GridFinder(map, 400, 0.01, 0.01).path({-1, 0}, {1, 0}));
    EXPECT_NEAR(way, 2 * std::sqrt(2.0), 0.1);
    EXPECT_TRUE(flocking::GridFinder(map, 100, 0.55, 0.55).path({-1, 0}, {1, 0}).empty());
}

TEST(Coverage, OneMemberSeesTheAreaOfItsSensorsDisc) {
    const ObstacleMap map({.length = 40, .width = 40, .corner = 0}, {});
    flocking::Coverage coverage(map, 5);
    coverage.look(std::array{flocking::Boid{{0.3, 0.4}}});
    EXPECT_NEAR(coverage.share(), pi * 25 / 1600, 0.002);
}

TEST(Flock, TheRoadmapBringsHomeThoseThatAPotentialFieldLoses) {
    int by_roadmap = 0;
    int by_potential = 0;
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        by_roadmap += run(Job::homing, Method::roadmap, seed).arrived;
        by_potential += run(Job::homing, Method::potential, seed).arrived;
    }
    EXPECT_GE(by_roadmap, 5 * 36);
    EXPECT_LT(by_potential, by_roadmap);
}

TEST(Flock, AGridFindsAShorterWayWithFarMoreSearching) {
    const sim::FlockResult roadmap = run(Job::homing, Method::roadmap, 1);
    const sim::FlockResult grid = run(Job::homing, Method::astar, 1);
    EXPECT_GE(grid.arrived, 36);
    EXPECT_LT(length_of(grid.floor.start, grid.plan), length_of(grid.floor.start, roadmap.plan));
    EXPECT_GT(grid.expanded, 100 * roadmap.expanded);
}

TEST(Flock, AntsCoverSoonerThanPlainBoidsAndLaterThanWithFullKnowledge) {
    const auto time_of = [](Method method) { return run(Job::covering, method, 1).nine_tenths.value_or(Seconds(1e3)); };
    const Seconds ants = time_of(Method::roadmap);
    EXPECT_LT(ants, Seconds(90));
    EXPECT_LT(ants, time_of(Method::boids));
    EXPECT_GT(ants, time_of(Method::oracle));
}

TEST(Flock, ATrailBringsNineTenthsToAStillOrAMovingGoalWithinHalfAMinuteOfFullKnowledge) {
    for (const double goal_speed : {0.0, 1.0}) {
        const auto time_of = [&](Method method) {
            sim::Experiment experiment = sim::standard_experiment(Job::searching, method);
            experiment.goal_speed = goal_speed;
            experiment.duration = Seconds(60);
            return sim::run_experiment(experiment).nine_tenths;
        };
        EXPECT_LT(time_of(Method::roadmap).value() - time_of(Method::oracle).value(), Seconds(30));
        EXPECT_FALSE(time_of(Method::boids));
    }
}

TEST(Flock, SearchersSplitByTheFloorAheadAndDoNotCircleAtTheEndOfATrail) {
    // An even split takes over 30 s on the first floor. On the second, the trail ends on a long edge.
    for (const std::uint64_t seed : {2001, 2015}) {
        const auto time_of = [&](Method method) {
            sim::Experiment experiment = sim::standard_experiment(Job::searching, method);
            experiment.seed = seed;
            experiment.duration = Seconds(50);
            return sim::run_experiment(experiment).nine_tenths.value_or(Seconds(1e3));
        };
        EXPECT_LT(time_of(Method::roadmap) - time_of(Method::oracle), Seconds(27)) << seed;
    }
}

TEST(Flock, TheDogGetsOutOfPocketsAndHerdsBetweenFullSizeObstacles) {
    for (const auto& [seed, obstacle_size] : {std::pair{901U, 0.6}, {1U, 1.0}}) {
        sim::Experiment experiment = sim::standard_experiment(Job::shepherding, Method::roadmap);
        experiment.seed = seed;
        experiment.obstacle_size = obstacle_size;
        EXPECT_GE(sim::run_experiment(experiment).arrived, 27) << seed;
    }
}

TEST(Flock, SheepGetToTheGoalOnlyIfTheDogRepelsThem) {
    sim::Experiment experiment = sim::standard_experiment(Job::shepherding, Method::roadmap);
    experiment.seed = 2;
    EXPECT_GE(sim::run_experiment(experiment).arrived, 27);
    experiment.settings.repulsion = 0;
    experiment.duration /= 5;
    EXPECT_LT(sim::run_experiment(experiment).travelled, 10);
}

TEST(FlockCommand, PrintsARepeatableResultLastAndDrawsItAndRefusesAMethodOfAnotherBehaviour) {
    const Scratch folder;
    const Outcome homing =
        run_mirobridge({"flock", "homing", "--seed", "3", "--json", "--svg", folder.path("paths.svg")});
    ASSERT_EQ(homing.status, 0) << homing.errors;
    EXPECT_EQ(number_after(homing.output, "\"arrived\":"), run(Job::homing, Method::roadmap, 3).arrived);
    EXPECT_CONTAINS(folder.read("paths.svg"), "Members at the goal");
    EXPECT_GT(number_after(run_mirobridge({"flock", "covering", "--json"}).output, "\"coverage\":"), 0.9);
    const Outcome wrong = run_mirobridge({"flock", "homing", "--method", "oracle"});
    EXPECT_EQ(wrong.status, 2);
    EXPECT_CONTAINS(wrong.errors, "potential");
}

TEST(FlockOfRobots, EachBehaviourDoesItsJobInTheSimulatorWithoutTouchingAnObstacle) {
    const mirobridge::Setup setup = setup_of("flock");
    const Scene& scene = *setup.scene;
    for (const std::string strategy : {"homing", "searching", "shepherding", "covering"}) {
        const std::vector<World> frames = film(setup, strategy.c_str(), strategy == "homing" ? 20 : 90);
        const ObstacleMap map(setup.field, scene.obstacles);
        flocking::Coverage coverage(map, 0.25);
        for (std::size_t robot = 0; robot < 5; ++robot) {
            const std::vector<Pose> poses = poses_of(frames, robot);
            EXPECT_FALSE(touches(scene, poses)) << strategy << robot;
            for (std::size_t i = 0; i < poses.size(); i += 10)
                coverage.look(std::array{flocking::Boid{poses[i].position}});
            if (strategy == "covering" || (strategy == "shepherding" && robot == 0)) continue;
            EXPECT_LT(distance(poses.back().position, scene.goals[0].path[0]), scene.goals[0].radius)
                << strategy << robot;
        }
        EXPECT_TRUE(strategy != "covering" || coverage.share() > 0.9) << coverage.share();
    }
}

TEST(FlockOfRobots, KeepsItsWeightsWhenARobotIsLostOrMoved) {
    const mirobridge::Setup setup = setup_of("flock");
    sim::SimArena arena(setup, 1);
    const std::unique_ptr<Strategy> flock = make_built_in_strategy("covering");
    Loop loop(setup, arena, {flock.get(), nullptr});
    const auto weight_after = [&](int cycles) {
        for (int cycle = 0; cycle < cycles; ++cycle) {
            loop.sense();
            loop.act();
        }
        double total = 0;
        for (const Drawing& edge : flock->drawings()) total += edge.score.value();
        return total;
    };
    const double fresh = weight_after(1);
    const double marked = weight_after(600);
    ASSERT_GT(marked, fresh + 1);
    World world = arena.truth();
    world.robots.pop_back();
    loop.apply(input::Place{world});
    EXPECT_GE(weight_after(1), marked);
}

TEST(DefaultInAScene, GoesRoundAPocketToTheBallWithoutTouchingIt) {
    const mirobridge::Setup setup = setup_of(
        "{field: mirosot-middle, walls: [{points: [[-0.3, 0.3], [-0.05, 0.3], [-0.05, -0.3], [-0.3, -0.3]]}],"
        " robots: [{at: [-0.6, 0]}], ball: {at: [0.4, 0]}}");
    std::vector<World> frames = film(setup, "default", 10);
    const auto goal = std::ranges::find_if(frames, [](const World& world) { return world.ball->position.x > 1.1; });
    ASSERT_NE(goal, frames.end());
    frames.erase(goal, frames.end());
    EXPECT_FALSE(touches(*setup.scene, poses_of(frames, 0)));
}

}  // namespace
}  // namespace mirobridge::test
