#include "tools/app/recording/encoding.hpp"

#include <span>

#include "config/rules_file.hpp"
#include "recording.pb.h"
#include "tools/app/recording/words.hpp"

namespace mirobridge::recording {
namespace {

namespace input = runtime::input;

// A program decides how much it draws and says, and a message has to stay within what a reader takes.
constexpr std::size_t most_drawings = 1000;
constexpr std::size_t longest_label = 200;
constexpr std::size_t longest_text = 8000;

float rough(double number) {
    return static_cast<float>(number);
}

float rough(Seconds time) {
    return rough(time.count());
}

template <typename Message>
void write(RobotId id, Message& message) {
    message.set_team(word_for(id.team));
    message.set_number(id.number);
}

void write(Vec2 position, stored::Object& object) {
    object.set_x(position.x);
    object.set_y(position.y);
}

void write(const Pose& pose, stored::Object& object) {
    write(pose.position, object);
    object.set_heading(pose.heading.radians());
}

void write(const SeenRobot& robot, stored::Object& object) {
    write(robot.id, object);
    write(robot.pose, object);
}

void write(WheelSpeeds speeds, stored::Command& message) {
    message.set_left(speeds.left);
    message.set_right(speeds.right);
}

void write(const Swing& swing, stored::Command& message) {
    if (swing == Swing{}) return;
    message.set_leg_to(swing.to);
    message.set_leg_speed(swing.speed);
}

void write(const RobotReadings& robot, stored::Readings& message) {
    write(robot.id, message);
    const auto& [range, line, leg] = robot.readings;
    if (range) message.set_range(*range);
    if (line) message.set_left_on_line(line->left);
    if (line) message.set_right_on_line(line->right);
    if (leg) message.set_leg(*leg);
}

void write(const Command& command, stored::Command& message) {
    write(command.id, message);
    write(command.wanted, message);
    write(command.swing, message);
    message.set_left_throttle(command.throttle.left);
    message.set_right_throttle(command.throttle.right);
}

/// To a tenth of a millimetre, in binary, which leaves zeros that compress away.
double for_showing(double number) {
    constexpr double steps = 8192;
    return std::round(number * steps) / steps;
}

void write_motion(Vec2 position, Vec2 velocity, stored::Object& object) {
    write(Vec2{for_showing(position.x), for_showing(position.y)}, object);
    object.set_vx(for_showing(velocity.x));
    object.set_vy(for_showing(velocity.y));
}

void write(const World& world, stored::World& message) {
    message.set_time(world.time.count());
    if (world.ball) {
        write_motion(world.ball->position, world.ball->velocity, *message.mutable_ball());
        message.mutable_ball()->set_unseen_for(world.ball->unseen_for.count());
    }
    if (world.ball && !world.ball->is_rolling()) {
        message.mutable_ball()->set_height(for_showing(world.ball->height));
        message.mutable_ball()->set_climb(for_showing(world.ball->climb));
    }
    for (const RobotReadings& robot : world.readings) write(robot, *message.add_readings());
    for (const RobotState& robot : world.robots) {
        stored::Object& object = *message.add_robots();
        write(robot.id, object);
        write_motion(robot.pose.position, robot.velocity, object);
        object.set_heading(for_showing(robot.pose.heading.radians()));
        object.set_spin(for_showing(robot.spin));
        object.set_unseen_for(robot.unseen_for.count());
    }
    for (const Stranger& stranger : world.strangers) {
        stored::Object& object = *message.add_strangers();
        object.set_number(stranger.number);
        write_motion(stranger.position, stranger.velocity, object);
    }
}

/// Fills in one kind of input, and returns the word for it.
struct InputWriter {
    stored::Input& message;

    const char* operator()(const input::Enter& enter) const {
        message.set_mode(word_for(enter.mode));
        for (const RobotId id : enter.real_robots) write(id, *message.add_real_robots());
        message.set_ball_is_real(enter.ball_is_real);
        message.set_dry_run(enter.dry_run);
        return "enter";
    }
    const char* operator()(const input::Arm& arm) const {
        message.set_granted(arm.granted);
        return "arm";
    }
    const char* operator()(const input::Stop& /*stop*/) const { return "stop"; }
    const char* operator()(const input::Fault& fault) const {
        message.set_text(fault.cause);
        return "fault";
    }
    const char* operator()(const input::Place& place) const {
        write(place.world, *message.mutable_world());
        return "place";
    }
    const char* operator()(const input::Cast& cast) const {
        message.set_team(word_for(cast.team));
        message.set_which(word_for(cast.kind));
        message.set_name(cast.name);
        message.set_text(cast.team_file);
        message.set_serial(cast.serial);
        return "cast";
    }
    const char* operator()(const input::SetHand& set) const {
        if (set.hand) write(Command{set.hand->robot, set.hand->wheels, {}, set.hand->swing}, *message.mutable_wheels());
        if (set.hand && set.hand->destination) write(*set.hand->destination, *message.mutable_place());
        return "hand";
    }
    const char* operator()(const Ruling& ruling) const {
        message.set_which(word_for(ruling.kind));
        message.set_team(word_for(ruling.team));
        message.set_restart(word_for(ruling.restart));
        message.set_period(word_for(ruling.period));
        if (ruling.place) write(*ruling.place, *message.mutable_place());
        return "ruling";
    }
    const char* operator()(const Rules& rules) const {
        message.set_text(config::to_text(rules));
        return "rules";
    }
};

void write(const runtime::Input& input, stored::Input& message) {
    message.set_kind(std::visit(InputWriter{message}, input));
}

void write(const runtime::Answers& answers, stored::Answers& message) {
    for (int number = 0; number < max_robots_per_team; ++number) {
        const auto index = static_cast<std::size_t>(number);
        if (answers.orders && answers.orders->at(index) != WheelSpeeds{}) {
            stored::Command& order = *message.add_orders();
            order.set_number(number);
            write(answers.orders->at(index), order);
        }
        if (answers.places && answers.places->at(index)) {
            stored::Object& place = *message.add_places();
            place.set_number(number);
            write(*answers.places->at(index), place);
        }
    }
    for (const auto& [number, swing] : answers.swings) {
        stored::Command& order = *message.add_swings();
        order.set_number(number);
        write(swing, order);
    }
    for (const bool lines_up : answers.lines_up) message.add_lines_up(lines_up);
}

void write(const Call& call, stored::Call& message) {
    message.set_restart(word_for(call.kind));
    if (call.team) message.set_team(word_for(*call.team));
    message.set_cause(word_for(call.cause));
    if (call.offender) message.set_offender(word_for(*call.offender));
    message.set_reason(call.reason);
    write(call.ball, *message.mutable_ball());
}

void write(const RefereeState& referee, stored::Status& status) {
    for (const Team team : both_teams) {
        stored::TeamStatus& side = team == Team::blue ? *status.mutable_blue() : *status.mutable_yellow();
        side.set_score(referee.score[team]);
        side.set_shoot_out_score(referee.shoot_out_score[team]);
        side.set_shoot_out_kicks(referee.shoot_out_kicks[team]);
        side.set_time_outs_left(referee.time_outs_left[team]);
    }
    status.set_period(word_for(referee.period));
    status.set_phase(word_for(referee.phase));
    status.set_clock(rough(referee.clock));
    if (referee.time_left) status.set_time_left(rough(*referee.time_left));
    status.set_blue_side(word_for(referee.blue_side));
    status.set_outside_referee(referee.outside);
    if (referee.winner) status.set_winner(word_for(*referee.winner));
    if (referee.forfeited) status.set_forfeited(word_for(*referee.forfeited));
    if (referee.call) write(*referee.call, *status.mutable_call());
    status.set_calls(referee.calls);
    for (const SeenRobot& robot : referee.line_up.robots) write(robot, *status.add_line_up());
    status.set_waiting_for(word_for(referee.waiting_for));
    if (referee.wait_left) status.set_wait_left(rough(*referee.wait_left));
}

void write(const runtime::Snapshot::Robot& robot, stored::RobotStatus& message) {
    write(Command{robot.id, robot.wanted, robot.throttle}, *message.mutable_command());
    message.set_real(robot.real);
    message.set_gentle(robot.gentle);
    if (robot.battery) message.set_battery(rough(*robot.battery));
    if (robot.measured) {
        message.set_measured_left(rough(for_showing(robot.measured->left)));
        message.set_measured_right(rough(for_showing(robot.measured->right)));
    }
    message.set_visibility(rough(robot.visibility));
}

void write(Vec2 point, google::protobuf::RepeatedField<float>& points) {
    points.Add(rough(for_showing(point.x)));
    points.Add(rough(for_showing(point.y)));
}

void write(const Drawing& drawing, stored::Drawing& message) {
    message.set_shape(word_for(drawing.shape));
    for (const Vec2 point : {drawing.at, drawing.to}) write(point, *message.mutable_points());
    message.set_radius(rough(drawing.radius));
    if (drawing.score) message.set_score(rough(for_showing(*drawing.score)));
    message.set_label(drawing.label.substr(0, longest_label));
}

void write(const runtime::Health& health, stored::Status& status) {
    status.set_frames_a_second(rough(health.frames_a_second));
    status.set_steps_a_second(rough(health.steps_a_second));
    for (const runtime::Stage stage : runtime::stages) {
        stored::StageTime& time = *status.add_stages();
        time.set_stage(word_for(stage));
        time.set_latest(rough(health.latest[stage]));
        time.set_mean(rough(health.mean[stage]));
        time.set_worst(rough(health.worst[stage]));
    }
    for (const runtime::LinkHealth& link : health.links) {
        stored::Link& message = *status.add_links();
        message.set_team(word_for(link.team));
        message.set_bytes_a_second(rough(link.bytes_a_second));
        if (link.load) message.set_load(rough(*link.load));
        message.set_superseded(rough(link.superseded));
        if (link.loss) message.set_loss(rough(*link.loss));
    }
}

void write_note(std::string_view kind, std::string_view text, stored::Note& note) {
    note.set_kind(std::string(kind));
    note.set_text(std::string(text.substr(0, longest_text)));
}

}  // namespace

std::string encode_inputs(const runtime::Cycle& cycle, std::int64_t number, Seconds began) {
    stored::Inputs message;
    message.set_cycle(number);
    message.set_wall_time(for_showing((cycle.wall_time - began).count()));
    for (const runtime::Input& input : cycle.before) write(input, *message.add_before());
    message.set_ticked(cycle.ticked);
    for (const std::string& cause : cycle.faults) message.add_faults(cause);
    for (const runtime::Input& input : cycle.during) write(input, *message.add_during());
    for (const Team team : both_teams) {
        const runtime::Answers& answers = cycle.answers[team];
        if (!answers.orders && !answers.places && answers.lines_up.empty()) continue;
        stored::Answers& stored = *message.add_answers();
        stored.set_team(word_for(team));
        write(answers, stored);
    }
    return message.SerializeAsString();
}

std::string encode(const Observation& observation) {
    // Taken apart, so that a new member does not compile until it is recorded. A replay needs them all.
    const auto& [time, ball, robots, strangers, ball_height, readings, reckoned, repeated] = observation;
    stored::World message;
    message.set_time(time.count());
    if (ball) write(*ball, *message.mutable_ball());
    for (const SeenRobot& robot : robots) write(robot, *message.add_robots());
    for (const Vec2 stranger : strangers) write(stranger, *message.add_strangers());
    if (ball && ball_height != 0) message.mutable_ball()->set_height(ball_height);
    for (const RobotReadings& robot : readings) write(robot, *message.add_readings());
    if (reckoned) message.set_reckoned(true);
    for (const RobotId id : repeated) write(id, *message.add_repeated_robots());
    return message.SerializeAsString();
}

std::string encode(const std::vector<Command>& commands) {
    stored::Commands message;
    for (const Command& command : commands) write(command, *message.add_commands());
    return message.SerializeAsString();
}

std::string encode(const World& world) {
    stored::World message;
    write(world, message);
    return message.SerializeAsString();
}

std::string encode_status(const runtime::Snapshot& snapshot) {
    stored::Status status;
    status.set_mode(word_for(snapshot.mode));
    status.set_arming(word_for(snapshot.arming.state()));
    status.set_fault(snapshot.arming.cause());
    status.set_stopped(snapshot.stopped);
    status.set_paused(snapshot.paused);
    status.set_speed(rough(snapshot.speed));
    status.set_has_hardware(snapshot.has_hardware);
    status.set_decisions(snapshot.decisions);
    status.mutable_blue()->set_strategy(snapshot.strategies.blue);
    status.mutable_yellow()->set_strategy(snapshot.strategies.yellow);
    status.set_rules(snapshot.rules);
    write(snapshot.referee, status);

    write(snapshot.ahead, *status.mutable_ahead());
    for (const Vec2 point : snapshot.ball_path) write(point, *status.mutable_ball_path());
    for (const runtime::Snapshot::Robot& robot : snapshot.robots) {
        stored::RobotStatus& message = *status.add_robots();
        write(robot, message);
        if (!robot.stop_cause.empty()) message.set_stop_cause(robot.stop_cause);
        message.set_in_hand(snapshot.in_hand == robot.id);
    }
    for (const Drawing& drawing :
         std::span(snapshot.drawings).first(std::min(snapshot.drawings.size(), most_drawings))) {
        write(drawing, *status.add_drawings());
    }
    if (snapshot.shadow) write(*snapshot.shadow, *status.mutable_shadow());
    if (snapshot.shadow_error) status.set_shadow_error(rough(*snapshot.shadow_error));

    write(snapshot.health, status);
    for (const Notice& notice : snapshot.notices)
        write_note(word_for(notice.level), notice.text, *status.add_notices());
    status.set_notices_told(snapshot.notices_told);
    return status.SerializeAsString();
}

std::string encode(const radio::Written& written, Seconds began) {
    stored::RadioBytes message;
    message.set_team(word_for(written.team));
    message.set_wall_time(for_showing((written.time - began).count()));
    message.set_data(written.bytes.data(), written.bytes.size());
    return message.SerializeAsString();
}

std::string encode(const Call& call) {
    stored::Call message;
    write(call, message);
    return message.SerializeAsString();
}

std::string encode_note(std::string_view kind, std::string_view text) {
    stored::Note note;
    write_note(kind, text, note);
    return note.SerializeAsString();
}

}  // namespace mirobridge::recording
