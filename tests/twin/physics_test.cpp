#include <gtest/gtest.h>

#include <future>

#include "config/top_designs.hpp"
#include "tests/lab/direct_lab.hpp"

namespace mirobridge::test {
namespace {

using twin::DriveKind;

constexpr RobotId blue_0{Team::blue, 0};
constexpr RobotId blue_1{Team::blue, 1};
constexpr std::array drive_kinds{DriveKind::pwm, DriveKind::speed_controlled, DriveKind::fast};
constexpr Seconds tick{1.0 / 240};
const Field hall{.length = 30, .width = 6};

/// Two robots and the ball, with room to run.
struct Hall : twin::EmulatedLab {
    explicit Hall(twin::LabSettings settings) : EmulatedLab(in_hall(std::move(settings)), config::load_top_designs()) {
        put_robot(blue_0, {{-12, 0}});
        put_robot(blue_1, {{-12, 2}});
        put_ball({0, -2});
    }

    static twin::LabSettings in_hall(twin::LabSettings settings) {
        settings.field = hall;
        settings.roster = {{0, 0}, {1, 1}};
        settings.opponents = false;
        return settings;
    }

    void run(double seconds, Throttle command = {}) {
        for (const Seconds end = time() + Seconds(seconds); time() < end - tick / 2; advance(tick))
            hear(Team::blue, 0, command, time());
    }

    Motion robot(std::size_t index = 0) const { return truth().robots[index]; }
    BallState ball() const { return *truth().ball; }
    const twin::BodyDesign& design(std::size_t index = 0) const { return robots()[index].body.design(); }
};

TEST(TwinBall, RollsAsFarAsItsDecelerationSaysInAnyDirectionAndThenLiesStill) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        Hall lab({.seed = seed, .rolling_resistance = 1.5});
        const Vec2 along = Angle::from_degrees(25.0 * static_cast<double>(seed)).direction();
        lab.put_ball({}, along * 0.8);
        lab.run(6);
        const double deceleration = 1.5 * twin::draw_secrets({.seed = seed}).ball.deceleration;
        const Vec2 rest = lab.ball().position;
        EXPECT_LT(distance(rest, along * (0.8 * 0.8 / 2 / deceleration)), 0.002);
        lab.run(3);
        EXPECT_EQ(lab.ball().position, rest);
    }
}

TEST(TwinBall, LeavesARobotByItsMassAndBounceAndSlidesDownToFiveSevenths) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        Hall lab({.seed = seed, .robots = DriveKind::speed_controlled, .rolling_resistance = 0});
        lab.run(1.5, {0.6, 0.6});
        const Motion robot = lab.robot();
        lab.put_ball(robot.pose.to_field({0.1, 0}));
        while (length(lab.ball().velocity) < 0.01) lab.run(tick.count(), {0.6, 0.6});
        const BallState struck = lab.ball();
        const twin::BallDesign& ball = lab.secrets().ball;
        const double share = lab.design().mass / (lab.design().mass + ball.mass);
        EXPECT_NEAR(length(struck.velocity) / robot.speed(), (1 + ball.robot_bounce) * share, 0.04);
        EXPECT_NEAR(length(struck.slip) / length(struck.velocity), 1, 0.05);

        lab.put_robot(blue_0, {{-12, 0}});
        lab.run(0.05);
        EXPECT_NEAR((length(struck.velocity) - length(lab.ball().velocity)) / 0.05, ball.floor_friction * 9.81, 0.1);
        lab.run(0.6);
        EXPECT_TRUE(lab.ball().is_rolling());
        EXPECT_NEAR(length(lab.ball().velocity) / length(struck.velocity), 5.0 / 7, 0.015);
    }
}

TEST(TwinBall, BouncesAtTheWallsFaceAtAnySpeedAndThenSkidsOnItsOldSpin) {
    for (const double speed : {0.5, 2.0, 5.0, 8.0}) {
        Hall lab({.rolling_resistance = 0, .wall_bounce = 0.8});
        const double face = hall.half_width() - hall.ball_radius;
        lab.put_ball({0, face - 0.1}, {0, speed});
        while (lab.ball().velocity.y > 0) lab.run(tick.count());
        const double bounce = 0.8 * twin::draw_secrets({}).ball.wall_bounce;
        EXPECT_NEAR(lab.ball().velocity.y / speed, -bounce, 0.02);
        EXPECT_NEAR(lab.ball().position.y, face - bounce * (speed * lab.time().count() - 0.1), 0.0015);
        lab.run(0.7);
        EXPECT_LT(std::abs(lab.ball().velocity.y) / speed, 0.85 * bounce);
    }
}

TEST(TwinBall, AtRestAgainstAWallItStopsARobotThatRamsIt) {
    Hall lab({.robots = DriveKind::fast});
    const double face = hall.half_width() - hall.ball_radius;
    lab.put_ball({0, face + 1e-5});
    lab.put_robot(blue_0, {{0, face - 0.3}, Angle::from_degrees(90)});
    double nearest = 1;
    for (int i = 0; i < 120; ++i, lab.run(tick.count(), {0.4, 0.4})) {
        nearest = std::min(nearest, distance(lab.robot().pose.position, lab.ball().position));
        EXPECT_LT(lab.ball().position.y, face + 0.002);
    }
    EXPECT_NEAR(nearest, hall.robot_size / 2 - lab.design().axle + hall.ball_radius, 0.003);
}

TEST(TwinRobot, ReachesItsTopSpeedAndStopsWithoutCreeping) {
    for (const DriveKind kind : drive_kinds) {
        for (std::uint64_t seed = 1; seed <= 3; ++seed) {
            Hall lab({.seed = seed, .robots = kind});
            // Wheels that spin would send it round in circles.
            for (int i = 1; i <= 40; ++i) lab.run(0.04, {std::min(1.0, i / 30.0), std::min(1.0, i / 30.0)});
            EXPECT_NEAR(lab.robot().speed() / lab.design().top_speed, 1, kind == DriveKind::pwm ? 0.08 : 0.01);
            lab.run(2.5);
            const Pose rest = lab.robot().pose;
            lab.run(2);
            EXPECT_EQ(lab.robot().pose, rest);
        }
    }
}

TEST(TwinRobot, WithWheelsThatSpinItGainsSpeedAtItsGrip) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        Hall lab({.seed = seed, .robots = DriveKind::fast});
        lab.run(0.15, {1, 1});
        const double before = length(lab.robot().velocity);
        lab.run(0.2, {1, 1});
        EXPECT_NEAR((length(lab.robot().velocity) - before) / 0.2 / lab.design().grip, 1, 0.1);
    }
}

TEST(TwinRobot, ACrashSharesMomentumByMass) {
    const twin::Secrets secrets{.chassis_bounce = 0.2};
    twin::BodyDesign on_ice{.tyre_friction = 0.05, .skid_friction = 0.001};
    twin::Body light(on_ice);
    on_ice.mass *= 3;
    on_ice.tyre_friction = 0.001;
    twin::Body heavy(on_ice);
    twin::RigidWorld world(hall, nullptr, secrets);
    world.add_robot(light, {{-0.4, 0}});
    world.add_robot(heavy, {});
    light.obey({1, 1});
    double before = 0;
    for (int step = 0; step < 2000 && world.stance(1).axle.speed() < 0.01; ++step) {
        before = world.stance(0).axle.speed();
        world.step(twin::RigidWorld::longest_step);
    }
    EXPECT_GT(before, 0.4);
    EXPECT_NEAR(world.stance(1).axle.speed() / before, 1.2 / (1 + 3), 0.03);
}

TEST(TwinRobot, PushesARobotSidewaysOnlyIfItsOwnTyresHoldMore) {
    const auto pushed = [](double own_mass, double other_mass) {
        const twin::Motor strong{.resistance = 1, .running_friction = 0.1, .static_friction = 0.1};
        twin::Body pusher({.left = strong, .right = strong, .mass = own_mass, .inertia = own_mass / 1000});
        twin::Body other({.mass = other_mass, .inertia = other_mass / 1000});
        twin::RigidWorld world(hall, nullptr, {});
        world.add_robot(pusher, {{-0.076, 0}});
        world.add_robot(other, {{}, Angle::from_degrees(90)});
        pusher.obey({1, 1});
        for (Seconds time{}; time < Seconds(0.5);) time += world.step(twin::RigidWorld::longest_step);
        return world.stance(1).axle.pose.position.x;
    };
    EXPECT_GT(pushed(0.6, 0.2), 0.1);
    EXPECT_LT(pushed(0.2, 0.6), 0.003);
}

TEST(TwinRobot, FirmwareOvershootsALittleFollowsItsRampAndStopsInSilence) {
    int ramps = 0;
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        Hall lab({.seed = seed, .robots = DriveKind::speed_controlled});
        const double wanted = 0.6 * lab.design().top_speed;
        lab.run(lab.secrets().delay.count() + 0.2, {0.6, 0.6});
        if (const std::optional<double> ramp = lab.design().firmware->ramp) {
            ++ramps;
            EXPECT_LT(lab.robot().speed(), 0.2 * *ramp);
        }
        double fastest = 0;
        for (int i = 0; i < 200; ++i, lab.run(tick.count(), {0.6, 0.6}))
            fastest = std::max(fastest, lab.robot().speed());
        EXPECT_GT(fastest, 1.003 * wanted);
        EXPECT_LT(fastest, 1.2 * wanted);
        EXPECT_NEAR(lab.robot().speed(), wanted, 0.015);
        lab.advance(Seconds(1.2));
        EXPECT_NEAR(lab.robot().speed(), 0, 0.001);
    }
    EXPECT_EQ(ramps, 8);
}

TEST(TwinRobot, OneWeakMotorChangesThatRobotAlone) {
    Hall sound({});
    Hall worn({.weak_motor = twin::WeakMotor{0, false, 0.7}});
    for (Hall* lab : {&sound, &worn}) lab->run(1, {0.8, 0.8});
    EXPECT_NEAR(worn.robots()[0].body.rim_speed(1) / sound.robots()[0].body.rim_speed(1), 0.6, 0.1);
    EXPECT_EQ(worn.design(1).right.constant, sound.design(1).right.constant);
}

/// Six robots that are told anything, with the ball among them.
World brawl(const twin::LabSettings& settings, double seconds, const std::function<void(const World&)>& check) {
    twin::EmulatedLab lab(settings, config::load_top_designs());
    Random random(settings.seed, 1);
    std::array<Throttle, 6> commands;
    while (lab.time() < Seconds(seconds)) {
        for (std::size_t i = 0; i < commands.size(); ++i) {
            const double ahead = random.within(1);
            if (random.chance(0.04)) commands[i] = {ahead + random.within(0.2), ahead + random.within(0.2)};
            lab.hear(lab.robots()[i].id.team, lab.robots()[i].address, commands[i], lab.time());
        }
        lab.advance(DirectLab::period);
        check(lab.truth());
    }
    return lab.truth();
}

TEST(TwinLab, NothingSinksIntoAWallOrAnotherRobot) {
    const Field field;
    for (const DriveKind kind : drive_kinds) {
        double deepest = 0;
        brawl({.robots = kind}, 20, [&](const World& world) {
            for (const RobotState& robot : world.robots) {
                const Vec2 place = robot.pose.position;
                deepest = std::max(deepest, std::abs(place.y) + field.robot_size / 2 - field.half_width());
                for (const RobotState& other : world.robots) {
                    if (other.id != robot.id)
                        deepest = std::max(deepest, (field.robot_size - distance(place, other.pose.position)) / 2);
                }
            }
        });
        EXPECT_LT(deepest, 0.007);  // an axle is up to 5 mm off centre
    }
}

TEST(TwinLab, ASeedGivesTheSameGameWhateverOtherLabsRunBesideIt) {
    const auto game = [] {
        return brawl({.seed = 4, .robots = DriveKind::fast, .link = twin::LinkKind::wifi}, 3, [](const World&) {});
    };
    const World alone = game();
    auto beside = std::async(std::launch::async, game);
    for (const World& again : {game(), beside.get()}) {
        for (std::size_t i = 0; i < alone.robots.size(); ++i) EXPECT_EQ(again.robots[i].pose, alone.robots[i].pose);
    }
}

TEST(TwinLab, ABallThatLeavesTheFieldAndARobotOnTopOfAnotherArePutBack) {
    Hall lab({});
    lab.put_ball({1, hall.half_width() + 0.2});
    lab.put_robot(blue_1, lab.robot().pose);
    lab.run(4);
    EXPECT_TRUE(is_within_walls(hall, lab.ball().position, -hall.ball_radius));
    EXPECT_GT(distance(lab.robot(0).pose.position, lab.robot(1).pose.position), 0.065);
}

TEST(TwinLink, WifiLosesFramesInBurstsAndDelaysThemUnevenlyButInOrder) {
    const twin::Secrets secrets = twin::draw_secrets({.link = twin::LinkKind::wifi});
    twin::AirLink link(secrets, Random(1));
    const Seconds period = DirectLab::period;
    double newest = -1;
    for (int frame = 0; frame < 100'000; ++frame) {
        link.send({static_cast<double>(frame), 0}, frame * period);
        const std::optional<Throttle> heard = link.receive(frame * period);
        if (!heard) continue;
        ASSERT_GT(heard->left, std::exchange(newest, heard->left));
        ASSERT_GE((frame - newest) * period, secrets.delay);
        ASSERT_LT((frame - newest - 1) * period, secrets.delay + secrets.jitter);
    }
    EXPECT_NEAR(link.counts().loss(), secrets.loss, 0.01);
    EXPECT_NEAR(link.counts().frames_a_burst(), secrets.burst / period + 0.5, 0.4);
    EXPECT_NEAR((link.counts().mean_delay() - secrets.delay) / secrets.jitter, 0.55, 0.06);
}

TEST(TwinCamera, AWebcamSeesWhatIsLowerInThePictureLater) {
    for (const twin::CameraKind camera : {twin::CameraKind::machine_vision, twin::CameraKind::webcam}) {
        DirectLab lab({.roster{{0, 0}}, .opponents = false, .camera = camera});
        EXPECT_DOUBLE_EQ(1 / lab.frame_period().count(), camera == twin::CameraKind::webcam ? 30 : 60);
        for (const double y : {-0.5, 0.5}) {
            lab.lab().put_ball({-0.3, y}, {2, 0});
            for (int frame = 0; frame < 3; ++frame) lab.drive({});
            const double lead = lab.picture().ball->x - lab.lab().truth().ball->position.x;
            EXPECT_NEAR(lead, 2 * lab.lab().secrets().readout.count() * -y * 0.9 / 1.3, 0.0012);
        }
    }
}

}  // namespace
}  // namespace mirobridge::test
