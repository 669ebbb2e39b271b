#include "tools/app/recording/decoding.hpp"

#include "config/rules_file.hpp"
#include "recording.pb.h"
#include "tools/app/recording/words.hpp"
#include "tools/os/clock.hpp"

namespace mirobridge::recording {
namespace {

namespace input = runtime::input;
using mcap::Damage;

/// Parsed, a message can take a hundred times its size.
constexpr std::size_t largest_message = 1 << 20;
constexpr int most_of_a_kind = 256;

template <typename Message>
Message parsed(std::string_view bytes) {
    Message message;
    if (bytes.size() > largest_message || !message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
        throw Damage("a message is not a " + message.GetTypeName());
    }
    return message;
}

double within(double number, double most) {
    if (!(std::abs(number) <= most)) throw Damage("a place, speed or time in it is out of range");
    return number;
}

double measure(double number) {
    return within(number, 1e6);
}

Seconds moment(double seconds) {
    return Seconds(within(seconds, 1e10));
}

int robot_number(int number) {
    if (number < 0 || number >= max_robots_per_team) throw Damage("it names robot " + std::to_string(number));
    return number;
}

template <typename Message>
RobotId id_in(const Message& message) {
    return {meaning_of<Team>(message.team()), robot_number(message.number())};
}

Vec2 position_in(const stored::Object& object) {
    return {measure(object.x()), measure(object.y())};
}

Vec2 velocity_in(const stored::Object& object) {
    return {measure(object.vx()), measure(object.vy())};
}

Pose pose_in(const stored::Object& object) {
    return {position_in(object), Angle::from_radians(measure(object.heading()))};
}

Command command_in(const stored::Command& message) {
    return {id_in(message),
            {message.left(), message.right()},
            {message.left_throttle(), message.right_throttle()},
            {message.leg_to(), message.leg_speed()}};
}

std::vector<RobotReadings> readings_in(const stored::World& message) {
    std::vector<RobotReadings> all;
    for (const stored::Readings& robot : message.readings()) {
        Readings& readings = all.emplace_back(RobotReadings{id_in(robot)}).readings;
        if (robot.has_range()) readings.range = measure(robot.range());
        if (robot.has_left_on_line()) readings.line = {robot.left_on_line(), robot.right_on_line()};
        if (robot.has_leg()) readings.leg = measure(robot.leg());
    }
    return all;
}

void check_crowd(const stored::World& message) {
    if (std::max({message.robots_size(), message.strangers_size(), message.readings_size()}) > most_of_a_kind)
        throw Damage("it shows too many robots");
}

World world_in(const stored::World& message) {
    check_crowd(message);
    World world{.time = moment(message.time()), .readings = readings_in(message)};
    if (message.has_ball()) {
        world.ball = BallState{.position = position_in(message.ball()),
                               .velocity = velocity_in(message.ball()),
                               .unseen_for = moment(message.ball().unseen_for()),
                               .height = measure(message.ball().height()),
                               .climb = measure(message.ball().climb())};
    }
    for (const stored::Object& robot : message.robots()) {
        world.robots.push_back(
            {{pose_in(robot), velocity_in(robot), measure(robot.spin())}, id_in(robot), moment(robot.unseen_for())});
    }
    for (const stored::Object& stranger : message.strangers()) {
        world.strangers.push_back({stranger.number(), position_in(stranger), velocity_in(stranger)});
    }
    return world;
}

input::Enter enter_in(const stored::Input& message) {
    input::Enter enter{.mode = meaning_of<runtime::Mode>(message.mode()),
                       .ball_is_real = message.ball_is_real(),
                       .dry_run = message.dry_run()};
    for (const stored::Object& robot : message.real_robots()) enter.real_robots.push_back(id_in(robot));
    return enter;
}

input::SetHand hand_in(const stored::Input& message) {
    if (!message.has_wheels()) return {};
    const Command command = command_in(message.wheels());
    return {Hand{command.id, command.wanted,
                 message.has_place() ? std::optional(pose_in(message.place())) : std::nullopt, command.swing}};
}

/// The referee checks its place itself.
Ruling ruling_in(const stored::Input& message) {
    return {meaning_of<Ruling::Kind>(message.which()), meaning_of<Team>(message.team()),
            meaning_of<RestartKind>(message.restart()),
            message.has_place() ? std::optional(Vec2{message.place().x(), message.place().y()}) : std::nullopt,
            meaning_of<Period>(message.period())};
}

Rules rules_in(const stored::Input& message) {
    try {
        return config::parse_rules(message.text(), "its rules");
    } catch (const Error& error) {
        throw Damage(error.what());
    }
}

runtime::Input input_in(const stored::Input& message) {
    const std::string& kind = message.kind();
    if (kind == "enter") return enter_in(message);
    if (kind == "arm") return input::Arm{message.granted()};
    if (kind == "stop") return input::Stop{};
    if (kind == "fault") return input::Fault{message.text()};
    if (kind == "place") return input::Place{world_in(message.world())};
    if (kind == "hand") return hand_in(message);
    if (kind == "ruling") return ruling_in(message);
    if (kind == "rules") return rules_in(message);
    if (kind != "cast") throw Damage("it has an input that this version does not know");
    return input::Cast{meaning_of<Team>(message.team()), meaning_of<input::Cast::Kind>(message.which()), message.name(),
                       message.text(), message.serial()};
}

/// The loop takes any number from a strategy, so these are as they were given.
runtime::Answers answers_in(const stored::Answers& message) {
    runtime::Answers answers{Orders{}, Places{}, {}, {message.lines_up().begin(), message.lines_up().end()}};
    for (const stored::Command& order : message.orders()) {
        (*answers.orders)[robot_number(order.number())] = {order.left(), order.right()};
    }
    for (const stored::Command& swing : message.swings())
        answers.swings[robot_number(swing.number())] = {swing.leg_to(), swing.leg_speed()};
    for (const stored::Object& place : message.places()) {
        (*answers.places)[robot_number(place.number())] =
            Pose{{place.x(), place.y()}, Angle::from_radians(place.heading())};
    }
    return answers;
}

template <typename T>
std::optional<T> if_there(bool there, T value) {
    return there ? std::optional(value) : std::nullopt;
}

std::optional<Team> team_if_any(const std::string& word) {
    return word.empty() ? std::nullopt : std::optional(meaning_of<Team>(word));
}

RefereeState referee_in(const stored::Status& status) {
    RefereeState referee{.period = meaning_of<Period>(status.period()),
                         .phase = meaning_of<Phase>(status.phase()),
                         .clock = moment(status.clock()),
                         .time_left = if_there(status.has_time_left(), moment(status.time_left())),
                         .blue_side = meaning_of<Side>(status.blue_side()),
                         .outside = status.outside_referee(),
                         .winner = team_if_any(status.winner()),
                         .forfeited = team_if_any(status.forfeited()),
                         .calls = status.calls(),
                         .waiting_for = meaning_of<Wait>(status.waiting_for()),
                         .wait_left = if_there(status.has_wait_left(), moment(status.wait_left()))};
    for (const Team team : both_teams) {
        const stored::TeamStatus& side = team == Team::blue ? status.blue() : status.yellow();
        referee.score[team] = side.score();
        referee.shoot_out_score[team] = side.shoot_out_score();
        referee.shoot_out_kicks[team] = side.shoot_out_kicks();
        referee.time_outs_left[team] = side.time_outs_left();
    }
    if (status.has_call()) {
        const stored::Call& call = status.call();
        referee.call = Call{meaning_of<RestartKind>(call.restart()),
                            team_if_any(call.team()),
                            meaning_of<Cause>(call.cause()),
                            team_if_any(call.offender()),
                            call.reason(),
                            position_in(call.ball())};
    } else if (referee.phase == Phase::placing || referee.waiting_for == Wait::ball) {
        throw Damage("it has a restart without a call");
    }
    for (const stored::Object& robot : status.line_up())
        referee.line_up.robots.push_back({id_in(robot), pose_in(robot)});
    return referee;
}

runtime::Snapshot::Robot robot_in(const stored::RobotStatus& message) {
    const Command command = command_in(message.command());
    return {.id = command.id,
            .real = message.real(),
            .gentle = message.gentle(),
            .wanted = command.wanted,
            .battery = if_there<double>(message.has_battery(), message.battery()),
            .measured =
                if_there(message.has_measured_left(), WheelSpeeds{message.measured_left(), message.measured_right()}),
            .throttle = command.throttle,
            .visibility = message.visibility()};
}

std::vector<Vec2> points_in(const google::protobuf::RepeatedField<float>& numbers) {
    std::vector<Vec2> points;
    for (int i = 0; i + 1 < numbers.size(); i += 2) points.push_back({numbers[i], numbers[i + 1]});
    return points;
}

Drawing drawing_in(const stored::Drawing& message) {
    std::vector<Vec2> points = points_in(message.points());
    points.resize(2);
    return {meaning_of<Drawing::Shape>(message.shape()),
            points[0],
            points[1],
            message.radius(),
            if_there<double>(message.has_score(), message.score()),
            message.label()};
}

runtime::Health health_in(const stored::Status& status) {
    runtime::Health health{status.frames_a_second(), status.steps_a_second()};
    for (const stored::StageTime& time : status.stages()) {
        const auto stage = meaning_of<runtime::Stage>(time.stage());
        health.latest[stage] = Seconds(time.latest());
        health.mean[stage] = Seconds(time.mean());
        health.worst[stage] = Seconds(time.worst());
    }
    for (const stored::Link& link : status.links()) {
        health.links.push_back({meaning_of<Team>(link.team()), link.bytes_a_second(),
                                if_there<double>(link.has_load(), link.load()), link.superseded(),
                                if_there<double>(link.has_loss(), link.loss())});
    }
    return health;
}

Arming arming_in(const stored::Status& status) {
    Arming arming;
    const auto state = meaning_of<Arming::State>(status.arming());
    if (state == Arming::State::armed) arming.arm();
    if (state == Arming::State::faulted) arming.fault(status.fault());
    return arming;
}

}  // namespace

std::int64_t decode_inputs(std::string_view bytes, runtime::Cycle& cycle) {
    const auto message = parsed<stored::Inputs>(bytes);
    cycle = {.wall_time = moment(message.wall_time()), .ticked = message.ticked()};
    for (const stored::Input& input : message.before()) cycle.before.push_back(input_in(input));
    cycle.faults.assign(message.faults().begin(), message.faults().end());
    for (const stored::Input& input : message.during()) cycle.during.push_back(input_in(input));
    for (const stored::Answers& answers : message.answers()) {
        cycle.answers[meaning_of<Team>(answers.team())] = answers_in(answers);
    }
    return message.cycle();
}

Observation decode_observation(std::string_view bytes) {
    const auto message = parsed<stored::World>(bytes);
    check_crowd(message);
    Observation observation{.time = moment(message.time()),
                            .ball_height = measure(message.ball().height()),
                            .readings = readings_in(message),
                            .reckoned = message.reckoned()};
    if (message.has_ball()) observation.ball = position_in(message.ball());
    for (const stored::Object& robot : message.robots()) observation.robots.push_back({id_in(robot), pose_in(robot)});
    for (const stored::Object& stranger : message.strangers()) observation.strangers.push_back(position_in(stranger));
    for (const stored::Object& robot : message.repeated_robots()) observation.repeated.push_back(id_in(robot));
    return observation;
}

std::vector<Command> decode_commands(std::string_view bytes) {
    const auto message = parsed<stored::Commands>(bytes);
    std::vector<Command> commands;
    for (const stored::Command& command : message.commands()) commands.push_back(command_in(command));
    return commands;
}

World decode_world(std::string_view bytes) {
    return world_in(parsed<stored::World>(bytes));
}

runtime::Snapshot decode_status(std::string_view bytes) {
    const auto status = parsed<stored::Status>(bytes);
    runtime::Snapshot snapshot{.mode = meaning_of<runtime::Mode>(status.mode()),
                               .has_hardware = status.has_hardware(),
                               .arming = arming_in(status),
                               .stopped = status.stopped(),
                               .paused = status.paused(),
                               .speed = status.speed(),
                               .strategies = {status.blue().strategy(), status.yellow().strategy()},
                               .decisions = status.decisions(),
                               .rules = status.rules(),
                               .referee = referee_in(status),
                               .ahead = world_in(status.ahead()),
                               .ball_path = points_in(status.ball_path()),
                               .shadow_error = if_there<double>(status.has_shadow_error(), status.shadow_error()),
                               .health = health_in(status),
                               .notices_told = status.notices_told()};
    for (const stored::RobotStatus& robot : status.robots()) {
        snapshot.robots.push_back(robot_in(robot));
        snapshot.robots.back().stop_cause = robot.stop_cause();
        if (robot.in_hand()) snapshot.in_hand = snapshot.robots.back().id;
    }
    for (const stored::Drawing& drawing : status.drawings()) snapshot.drawings.push_back(drawing_in(drawing));
    if (status.has_shadow()) snapshot.shadow = world_in(status.shadow());
    for (const stored::Note& note : status.notices()) {
        snapshot.notices.push_back({meaning_of<Notice::Level>(note.kind()), note.text()});
    }
    return snapshot;
}

Event decode_event(std::string_view bytes) {
    const auto note = parsed<stored::Note>(bytes);
    return {.kind = meaning_of<Event::Kind>(note.kind()), .text = note.text()};
}

}  // namespace mirobridge::recording
