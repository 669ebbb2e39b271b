#include "tools/app/console/messages.hpp"

#include <array>

#include "tools/app/console/json_values.hpp"

namespace mirobridge::console {
namespace {

json team_or_null(std::optional<Team> team) {
    return team ? json(name(*team)) : json();
}

template <typename T>
json per_team(const PerTeam<T>& values) {
    return {{"blue", values.blue}, {"yellow", values.yellow}};
}

json robot_at(RobotId id, const Pose& pose) {
    return {{"team", name(id.team)},
            {"number", id.number},
            {"position", plain(pose.position)},
            {"heading", plain(pose.heading.radians())}};
}

json wheels(const WheelSpeeds& speeds) {
    return plain(Vec2{speeds.left, speeds.right});
}

json scenery_of(const mirobridge::Scene& scene) {
    const auto obstacle = [](const Shape& shape) { return list_of(outline_of(shape)); };
    const auto tape = [](const FloorLine& line) {
        return json{{"points", list_of(line.points)}, {"width", line.width}};
    };
    const auto goal = [](const Goal& one) {
        return json{{"path", list_of(one.path)}, {"radius", one.radius}, {"speed", one.speed}};
    };
    const auto target = [](const Target& one) {
        return json{{"position", plain(one.centre.flat())}, {"height", one.centre.z}, {"radius", one.radius}};
    };
    const auto body = [](const SceneRobot& robot) {
        json one = robot_at(robot.id, robot.start);
        one["size"] = plain(robot.size);
        if (const std::optional<Leg>& leg = robot.leg)
            one["leg"] = {{"ahead", leg->ahead},
                          {"height", leg->height},
                          {"length", leg->length},
                          {"footRadius", leg->foot_radius}};
        return one;
    };
    return {{"name", scene.name},
            {"obstacles", list_of(scene.obstacles, obstacle)},
            {"lines", list_of(scene.lines, tape)},
            {"goals", list_of(scene.goals, goal)},
            {"targets", list_of(scene.targets, target)},
            {"bodies", list_of(scene.robots, body)},
            {"hasBall", scene.ball.has_value()}};
}

json field_of(const Field& field, const mirobridge::Scene* scene) {
    const auto line = [](const Segment& segment) { return json::array({plain(segment.from), plain(segment.to)}); };
    return {{"name", field.name},
            {"outline", list_of(wall_outline(field))},
            {"lines", field.line_width > 0 ? list_of(painted_lines(field), line) : json::array()},
            {"scenery", scene != nullptr ? scenery_of(*scene) : json()},
            {"robotHeight", field.robot_height},
            {"length", field.length},
            {"robotSize", field.robot_size},
            {"ballRadius", field.ball_radius}};
}

json world_of(const World& world) {
    const auto robot = [&](const RobotState& state) {
        json one = robot_at(state.id, state.pose);
        one["seen"] = state.unseen_for < unseen_limit;
        const Readings readings = world.readings_of(state.id);
        if (readings.range) one["range"] = plain(*readings.range);
        if (readings.line) one["line"] = {readings.line->left, readings.line->right};
        if (readings.leg) one["leg"] = plain(*readings.leg);
        return one;
    };
    const auto stranger = [](const Stranger& one) {
        return json{{"number", one.number}, {"position", plain(one.position)}};
    };
    json ball;
    if (world.ball)
        ball = {{"position", plain(world.ball->position)},
                {"height", plain(world.ball->height)},
                {"seen", world.ball->unseen_for < unseen_limit}};
    return {{"time", plain(world.time)},
            {"robots", list_of(world.robots, robot)},
            {"strangers", list_of(world.strangers, stranger)},
            {"ball", ball}};
}

json drawing_of(const Drawing& drawing) {
    constexpr std::array shapes{"dot", "line", "arrow", "circle", "text"};
    return {{"shape", shapes.at(static_cast<std::size_t>(drawing.shape))},
            {"at", plain(drawing.at)},
            {"to", plain(drawing.to)},
            {"radius", plain(drawing.radius)},
            {"score", plain(drawing.score)},
            {"label", drawing.label}};
}

json referee_of(const RefereeState& referee) {
    json call;
    if (referee.call) {
        call = {{"kind", name(referee.call->kind)},
                {"team", team_or_null(referee.call->team)},
                {"cause", name(referee.call->cause)},
                {"reason", referee.call->reason},
                {"ball", plain(referee.call->ball)}};
    }
    json places = json::array();
    if (referee.phase == Phase::placing)
        places = list_of(referee.line_up.robots, [](const SeenRobot& robot) { return robot_at(robot.id, robot.pose); });
    return {{"period", name(referee.period)},
            {"phase", name(referee.phase)},
            {"clock", plain(referee.clock)},
            {"timeLeft", plain(referee.time_left)},
            {"blueSide", name(referee.blue_side)},
            {"outside", referee.outside},
            {"score", per_team(referee.score)},
            {"shootOut", per_team(referee.shoot_out_score)},
            {"timeOuts", per_team(referee.time_outs_left)},
            {"winner", team_or_null(referee.winner)},
            {"call", call},
            {"sinceRestart", plain(referee.since_restart)},
            {"places", places},
            {"waitingFor", name(referee.waiting_for)},
            {"waitLeft", plain(referee.wait_left)}};
}

json driven_of(const runtime::Snapshot::Robot& robot) {
    return {{"team", name(robot.id.team)},
            {"number", robot.id.number},
            {"real", robot.real},
            {"gentle", robot.gentle},
            {"wanted", wheels(robot.wanted)},
            {"measured", robot.measured ? wheels(*robot.measured) : json()},
            {"visibility", plain(robot.visibility)},
            {"stopCause", robot.stop_cause},
            {"battery", plain(robot.battery)}};
}

json health_of(const runtime::Health& health) {
    const auto stage = [&](runtime::Stage one) {
        return json{{"name", name(one)}, {"mean", plain(health.mean[one])}, {"worst", plain(health.worst[one])}};
    };
    const auto link = [](const runtime::LinkHealth& one) {
        return json{{"team", name(one.team)},
                    {"bytes", plain(one.bytes_a_second)},
                    {"load", plain(one.load)},
                    {"superseded", plain(one.superseded)},
                    {"loss", plain(one.loss)}};
    };
    return {{"frames", plain(health.frames_a_second)},
            {"steps", plain(health.steps_a_second)},
            {"delay", plain(health.delay)},
            {"stages", list_of(runtime::stages, stage)},
            {"links", list_of(health.links, link)}};
}

json notice_of(const Notice& notice) {
    constexpr std::array levels{"news", "warning", "fault"};
    return {{"level", levels.at(static_cast<std::size_t>(notice.level))}, {"text", notice.text}};
}

}  // namespace

std::string scene_message(const Scene& scene) {
    return text_of({{"type", "scene"},
                    {"settingUp", scene.setting_up},
                    {"lab", scene.lab_path},
                    {"field", field_of(scene.field, scene.scenery.get())}});
}

std::string state_message(const runtime::Snapshot& snapshot) {
    constexpr std::array armings{"disarmed", "armed", "faulted"};
    json in_hand;
    if (snapshot.in_hand) in_hand = {{"team", name(snapshot.in_hand->team)}, {"number", snapshot.in_hand->number}};
    return text_of({{"type", "state"},
                    {"mode", name(snapshot.mode)},
                    {"hasHardware", snapshot.has_hardware},
                    {"arming", armings.at(static_cast<std::size_t>(snapshot.arming.state()))},
                    {"cause", snapshot.arming.cause()},
                    {"stopped", snapshot.stopped},
                    {"paused", snapshot.paused},
                    {"speed", snapshot.speed},
                    {"inHand", in_hand},
                    {"team", name(snapshot.team)},
                    {"strategies", per_team(snapshot.strategies)},
                    {"loading", per_team(snapshot.loading)},
                    {"decisions", snapshot.decisions},
                    {"rules", snapshot.rules},
                    {"referee", referee_of(snapshot.referee)},
                    {"world", world_of(snapshot.world)},
                    {"ahead", world_of(snapshot.ahead)},
                    {"ballPath", list_of(snapshot.ball_path)},
                    {"driven", list_of(snapshot.robots, driven_of)},
                    {"drawings", list_of(snapshot.drawings, drawing_of)},
                    {"shadow", snapshot.shadow ? world_of(*snapshot.shadow) : json()},
                    {"shadowError", plain(snapshot.shadow_error)},
                    {"health", health_of(snapshot.health)},
                    {"notices", list_of(snapshot.notices, notice_of)},
                    {"noticesTold", snapshot.notices_told}});
}

std::string offer_message(const Catalogue::Offer& offer) {
    return text_of({{"strategies", list_of(offer.strategies)}, {"rules", list_of(offer.rules)}});
}

std::string shelf_message(const std::vector<recording::KeptFile>& files,
                          std::string (*id_of)(const recording::KeptFile&)) {
    return text_of(list_of(files, [&](const recording::KeptFile& file) {
        return json{{"id", id_of(file)}, {"name", file.name}, {"bytes", file.bytes}};
    }));
}

std::string recording_message(recording::Playback& playback) {
    const auto event = [](const recording::Event& one) {
        constexpr std::array kinds{"goal", "foul", "fault"};
        return json{
            {"time", one.time.count()}, {"kind", kinds.at(static_cast<std::size_t>(one.kind))}, {"text", one.text}};
    };
    return text_of({{"field", field_of(playback.lab().field, playback.setup().scene.get())},
                    {"start", playback.start().count()},
                    {"end", playback.end().count()},
                    {"whole", playback.is_whole()},
                    {"hasPictures", playback.has_pictures()},
                    {"events", list_of(playback.events(), event)}});
}

std::string trail_message(const std::vector<World>& worlds) {
    return text_of(list_of(worlds, world_of));
}

std::string refusal_message(const std::string& reason) {
    return text_of({{"type", "refusal"}, {"reason", reason}});
}

std::string picture_caption(std::size_t camera, const vision::Detections* detections) {
    const auto robot = [](const vision::DetectedRobot& one) {
        return json{{"team", name(one.team)},
                    {"number", one.number ? json(*one.number) : json()},
                    {"pixel", plain(one.pixel)},
                    {"angle", plain(one.pixel_angle.radians())}};
    };
    const vision::Detections found = detections != nullptr ? *detections : vision::Detections{};
    return text_of({{"camera", camera},
                    {"robots", list_of(found.robots, robot)},
                    {"ball", found.ball ? plain(found.ball->pixel) : json()}});
}

}  // namespace mirobridge::console
