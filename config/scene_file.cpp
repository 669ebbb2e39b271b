#include "config/scene_file.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "config/built_in_strategies.hpp"
#include "config/field_file.hpp"
#include "config/files.hpp"
#include "config/presets.hpp"
#include "config/scene_goals.hpp"
#include "config/scene_shapes.hpp"
#include "config/section.hpp"
#include "config/yaml.hpp"
#include "core/flocking/flock_settings.hpp"
#include "core/world/mbot.hpp"

namespace mirobridge::config {
namespace {

constexpr std::size_t most_obstacles = 2000;

Field bare_floor(const Value& value) {
    const Vec2 size = as_pair(value, {0.5, 20, "metres"});
    return {.name = "floor",
            .length = size.x,
            .width = size.y,
            .goal = {},
            .goal_area = {},
            .centre_circle_radius = 0,
            .corner = 0,
            .line_width = 0};
}

Field field_of(const Section& file, const std::optional<Field>& labs_field) {
    const Value* named = file.find("field");
    const Value* floor = file.find("floor");
    if (named != nullptr && floor != nullptr) floor->fail("is given as well as field; remove one of them");
    if (named == nullptr && floor == nullptr) return labs_field ? *labs_field : load_field("mirosot-small");
    const Field own = named != nullptr ? field_named_by(*named) : bare_floor(*floor);
    if (labs_field && !same_playing_area(own, *labs_field)) {
        (named != nullptr ? named : floor)
            ->fail(fmt::format("is {:g} by {:g} m, but the lab's field is {:g} by {:g} m; use a scene for that field, "
                               "or a lab file without one",
                               own.length, own.width, labs_field->length, labs_field->width));
    }
    return labs_field.value_or(own);
}

Leg read_leg(const Value& value, const SceneRobot& robot) {
    Leg leg;
    leg.ahead += robot.size.x / 2 - SceneRobot{}.size.x / 2;
    if (value.kind() != Value::Kind::map) return leg;
    const Section section(value, {"ahead", "height", "length", "foot_radius", "foot_mass", "bounce", "top_speed"});
    section.read("ahead", leg.ahead, {0, 0.5, "metres"});
    section.read("height", leg.height, {0.02, 0.5, "metres"});
    section.read("length", leg.length, {0.01, 0.5, "metres"});
    section.read("foot_radius", leg.foot_radius, {0.003, 0.1, "metres"});
    section.read("foot_mass", leg.foot_mass, {0.005, 10, "kg"});
    section.read("bounce", leg.bounce, {0, 1});
    section.read("top_speed", leg.top_speed, {1, 100, "rad/s"});
    if (leg.length + leg.foot_radius > leg.height)
        value.fail("reaches into the floor; shorten it, or raise its height");
    return leg;
}

/// Reads a scene's parts in an order that lets each be checked against those before it.
class SceneReader {
public:
    SceneReader(const Section& file, Field field, Team team) : field_(std::move(field)), team_(team) {
        for (const Value& wall : file.or_nothing("walls").as_list()) {
            for (const Shape& stretch : read_wall(wall, field_)) add_obstacle(stretch, wall);
        }
        for (const Value& item : file.or_nothing("obstacles").as_list())
            add_obstacle(read_obstacle(item, field_), item);
        for (const Value& line : file.or_nothing("lines").as_list())
            scene_.lines.push_back(read_floor_line(line, field_));
        if (file["robots"].as_list().empty()) file["robots"].fail("is empty; add a robot, such as {at: [0, 0]}");
        for (const Value& robot : file["robots"].as_list()) add_robot(robot);
        std::ranges::sort(scene_.robots, {}, &SceneRobot::id);
        scene_.goals = read_goals(file.or_nothing("goals"), field_, scene_, team_);
        for (const Value& target : file.or_nothing("targets").as_list()) add_target(target);
    }

    void add_ball(const Value& value, SceneBall& model) {
        const Section section(value, {"at", "height", "velocity", "climb", "bounce", "friction", "mass"});
        BallState ball{read_point(section["at"], field_)};
        section.read("height", ball.height, {0, 5, "metres"});
        section.read("climb", ball.climb, {-10, 10, "m/s"});
        if (const Value* velocity = section.find("velocity")) ball.velocity = as_pair(*velocity, {-10, 10, "m/s"});
        // A ball that is thrown has no spin.
        if (!ball.is_rolling()) ball.slip = ball.velocity;
        section.read("bounce", model.floor_bounce, {0, 0.98});
        section.read("friction", model.friction, {0.01, 2});
        section.read("mass", model.mass, {0.001, 2, "kg"});
        require_room(value, disc(ball.position, field_.ball_radius), ball.height < field_.robot_height);
        scene_.ball = ball;
    }

    Scene take() { return std::move(scene_); }

private:
    void add_obstacle(const Shape& shape, const Value& source) {
        if (scene_.obstacles.size() == most_obstacles)
            source.fail(
                fmt::format("is one too many; a scene holds {} obstacles and stretches of wall", most_obstacles));
        scene_.obstacles.push_back(shape);
        obstacle_sources_.push_back(&source);
    }

    void require_room(const Value& what, const Shape& outline, bool beside_robots) const {
        const auto blocked_by = [&](const Value& other) {
            what.fail(fmt::format("has a blocked start: {} ({}) is in the way; move one of them", other.origin().path,
                                  other.origin().place));
        };
        for (const Vec2 corner : outline.corners) {
            if (distance(clamp_to_field(field_, corner, outline.radius), corner) > 1e-9)
                what.fail("has a blocked start: it is in or beyond the outer wall; move it toward the centre");
        }
        for (std::size_t i = 0; i < scene_.obstacles.size(); ++i) {
            if (overlap(scene_.obstacles[i], outline)) blocked_by(*obstacle_sources_[i]);
        }
        for (const auto& [robot, source] : robot_outlines_) {
            if (beside_robots && overlap(robot, outline)) blocked_by(*source);
        }
    }

    void add_robot(const Value& value) {
        const Section section(value, {"at", "heading", "kind", "number", "opponent", "leg"});
        bool opponent = false;
        section.read("opponent", opponent);
        RobotId id{opponent ? other(team_) : team_, 0};
        while (scene_.find(id) != nullptr) ++id.number;
        section.read("number", id.number, {0, max_robots_per_team - 1});
        if (id.number == max_robots_per_team)
            value.fail(fmt::format("is one too many; a team has {} robots at most", id.number));
        if (scene_.find(id) != nullptr) section["number"].fail("is another robot's too; give each its own");

        SceneRobot robot{id, {read_point(section["at"], field_), read_heading(section.find("heading"))}};
        robot.size = {field_.robot_size, field_.robot_size};
        section.read_choice("kind", robot.kind, {"mirosot", "mbot"});
        if (robot.kind == RobotKind::mbot) robot = mbot(id, robot.start);
        const Value* leg = section.find("leg");
        if (leg != nullptr && (leg->kind() == Value::Kind::map || leg->as_bool())) robot.leg = read_leg(*leg, robot);
        const Shape outline = box(robot.start, robot.size);
        require_room(value, outline, true);
        robot_outlines_.emplace_back(outline, &value);
        scene_.robots.push_back(robot);
    }

    void add_target(const Value& value) {
        const Section section(value, {"at", "height", "radius"});
        Target target{raised(read_point(section["at"], field_), field_.ball_radius)};
        section.read("height", target.centre.z, {0, 5, "metres"});
        section.read("radius", target.radius, {0.01, 2, "metres"});
        scene_.targets.push_back(target);
    }

    Field field_;
    Team team_;
    Scene scene_;
    std::vector<const Value*> obstacle_sources_;
    std::vector<std::pair<Shape, const Value*>> robot_outlines_;
};

}  // namespace

std::map<std::string, double> read_flock_settings(const Value& value) {
    std::map<std::string, double> settings;
    std::vector<std::string> keys;
    for (const flocking::FlockParameter& parameter : flocking::flock_parameters()) keys.emplace_back(parameter.key);
    const Section section(value, keys);
    for (const auto& [key, member, least, most] : flocking::flock_parameters()) {
        if (const Value* given = section.find(key)) settings[std::string(key)] = given->as_number({least, most});
    }
    return settings;
}

SceneFile scene_named_by(const Value& value, Team team, const std::optional<Field>& labs_field) {
    const bool in_place = value.kind() == Value::Kind::map;
    SceneFile result{.document = in_place ? value : load_preset_or_file("scenes", value)};
    check_version(result.document, 1);
    const Section file(result.document, {"version", "name", "field", "floor", "strategy", "walls", "obstacles", "lines",
                                         "robots", "goals", "targets", "ball", "flock"});
    result.field = field_of(file, labs_field);
    SceneReader reader(file, result.field, team);
    if (const Value* ball = file.find("ball")) reader.add_ball(*ball, result.ball);
    result.scene = reader.take();
    result.scene.name = in_place ? "scene" : std::filesystem::path(value.as_text()).stem().string();
    file.read("name", result.scene.name);
    result.scene.flock = read_flock_settings(file.or_nothing("flock"));
    if (const Value* strategy = file.find("strategy")) {
        const bool is_file = file_exists(strategy->as_path()) && !make_built_in_strategy(strategy->as_text());
        result.strategy = is_file ? strategy->as_path() : strategy->as_text();
    }
    if (file.find("field") != nullptr) result.document.set("field", to_value(result.field));
    result.document.set("name", result.scene.name);
    return result;
}

std::map<std::string, double> parse_flock_settings(const std::vector<std::string>& assignments) {
    Value settings = Value::map();
    for (const std::string& assignment : assignments) apply_override(settings, assignment);
    return read_flock_settings(settings);
}

}  // namespace mirobridge::config
