#include "tools/app/console/wishes.hpp"

#include <fmt/core.h>

#include <array>
#include <nlohmann/json.hpp>

#include "config/rules_file.hpp"
#include "core/error.hpp"

namespace mirobridge::console {
namespace {

using nlohmann::json;
namespace request = runtime::request;

/// The enumerator that `name` spells as `word`, up to `last`.
template <typename Enum>
Enum named(const json& word, Enum last) {
    for (int i = 0; i <= static_cast<int>(last); ++i) {
        if (name(static_cast<Enum>(i)) == word.get<std::string>()) return static_cast<Enum>(i);
    }
    throw Error(fmt::format("{} is none of the choices", word.dump()));
}

double within(const json& value, double least, double most) {
    const auto number = value.get<double>();
    if (!(number >= least && number <= most))
        throw Error(fmt::format("{:g} is not from {:g} to {:g}", number, least, most));
    return number;
}

Team team_in(const json& wish) {
    return named(wish.at("team"), Team::yellow);
}

RobotId robot_in(const json& wish) {
    return {team_in(wish), static_cast<int>(within(wish.at("number"), 0, max_robots_per_team - 1))};
}

Vec2 point(const json& pair) {
    return {within(pair.at(0), -1e4, 1e4), within(pair.at(1), -1e4, 1e4)};
}

vision::Pixel pixel(const json& pair) {
    const Vec2 place = point(pair);
    return {place.x, place.y};
}

Angle angle(const json& radians) {
    return Angle::from_radians(within(radians, -100, 100));
}

std::string offered(const json& wish, const set_up::Choices& choices) {
    auto chosen = wish.at("name").get<std::string>();
    if (offers(choices, chosen)) return chosen;
    throw Error(
        fmt::format("\"{}\" is not on the list; put it beside the lab file, or name it on the command line", chosen));
}

Ruling ruling_in(const json& wish) {
    using enum Ruling::Kind;
    constexpr std::array<std::pair<std::string_view, Ruling::Kind>, 12> kinds{{{"free play", free_play},
                                                                               {"restart", restart},
                                                                               {"goal", goal},
                                                                               {"no goal", take_back_goal},
                                                                               {"time-out", time_out},
                                                                               {"halt", halt},
                                                                               {"resume", resume},
                                                                               {"forfeit", forfeit},
                                                                               {"change sides", change_sides},
                                                                               {"period", set_period},
                                                                               {"hand over", hand_over},
                                                                               {"take over", take_over}}};
    const auto word = wish.at("kind").get<std::string>();
    const auto kind = std::ranges::find(kinds, word, &std::pair<std::string_view, Ruling::Kind>::first);
    if (kind == kinds.end()) throw Error(fmt::format("\"{}\" is no ruling", word));
    Ruling ruling{kind->second};
    if (wish.contains("team")) ruling.team = team_in(wish);
    if (wish.contains("restart")) ruling.restart = named(wish["restart"], RestartKind::penalty);
    if (wish.contains("place")) ruling.place = point(wish["place"]);
    if (wish.contains("period")) ruling.period = named(wish["period"], Period::shoot_out);
    return ruling;
}

request::Drive drive_in(const std::string& verb, const json& wish) {
    const auto share = [&](const char* key) { return within(wish.at(key), -1, 1); };
    request::Drive drive = verb == "drive" ? request::Drive{robot_in(wish), share("left"), share("right")}
                                           : request::Drive::steering(robot_in(wish), share("forward"), share("turn"));
    if (wish.contains("leg")) drive.leg = share("leg");
    return drive;
}

std::optional<runtime::Request> request_in(const std::string& verb, const json& wish, const Catalogue& catalogue) {
    if (verb == "stop") return request::Stop{};
    if (verb == "arm") return request::Arm{};
    if (verb == "switch") return request::Switch{};
    if (verb == "set up") return request::Close{};
    if (verb == "mode") return request::ChooseMode{named(wish.at("mode"), runtime::Mode::mixed)};
    if (verb == "side") return request::ChooseSide{named(wish.at("side"), Side::right)};
    if (verb == "strategy") return request::ChooseStrategy{team_in(wish), offered(wish, catalogue.offer().strategies)};
    if (verb == "match")
        return request::StartMatch{config::load_rules(offered(wish, catalogue.offer().rules)), team_in(wish)};
    if (verb == "rule") return ruling_in(wish);
    if (verb == "place ball") return request::PlaceBall{point(wish.at("at")), point(wish.at("velocity"))};
    if (verb == "place robot") {
        const auto heading = wish.contains("heading") ? std::optional(angle(wish["heading"])) : std::nullopt;
        return request::PlaceRobot{robot_in(wish), point(wish.at("at")), heading};
    }
    if (verb == "pause") return request::Pause{wish.at("paused").get<bool>()};
    if (verb == "step") return request::Step{};
    if (verb == "speed") return request::SetSpeed{wish.at("speed").get<double>()};
    if (verb == "drive" || verb == "steer") return drive_in(verb, wish);
    if (verb == "restart scene") return request::RestartScene{};
    if (verb == "reposition") return request::Reposition{robot_in(wish)};
    if (verb == "hand back") return request::HandBack{};
    return std::nullopt;
}

std::size_t camera_in(const json& wish) {
    return static_cast<std::size_t>(within(wish.at("camera"), 0, 99));
}

set_up::FitCamera fit_in(const json& wish) {
    set_up::FitCamera task{{.camera = camera_in(wish)}, wish.value("newPicture", false), wish.value("save", false)};
    set_up::CameraLesson& lesson = task.lesson;
    if (wish.contains("corners")) {
        const json& corners = wish["corners"];
        lesson.corners = {pixel(corners.at(0)), pixel(corners.at(1)), pixel(corners.at(2)), pixel(corners.at(3))};
    }
    for (const json& click : wish.value("robots", json::array()))
        lesson.robots.push_back({robot_in(click), pixel(click.at("pixel")), angle(click.at("angle"))});
    if (wish.contains("ball")) lesson.ball = pixel(wish["ball"]);
    if (wish.contains("opponent")) lesson.opponent = pixel(wish["opponent"]);
    if (wish.value("standard", false)) lesson.tops = "standard";
    if (wish.contains("keep")) lesson.keep_tops = wish["keep"].get<bool>();
    lesson.keep_geometry = wish.value("topsOnly", false);
    return task;
}

std::optional<set_up::Task> task_in(const std::string& verb, const json& wish) {
    if (verb == "set") return set_up::SetKey{wish.at("key").get<std::string>(), wish.at("text").get<std::string>()};
    if (verb == "look") return set_up::Look{camera_in(wish)};
    if (verb == "fit") return fit_in(wish);
    if (verb == "ball") return set_up::WatchBall{};
    if (verb == "finish") return set_up::Finish{};
    if (verb != "motors") return std::nullopt;
    set_up::DriveMotors task{{.pair_only = wish.at("twitch").get<bool>()}, wish.value("armed", false)};
    for (const json& address : wish.at("addresses"))
        task.order.addresses.push_back(static_cast<int>(within(address, 0, 65535)));
    return task;
}

}  // namespace

Wish wish_in(std::string_view message, const Catalogue& catalogue) {
    try {
        const json wish = json::parse(message);
        const auto verb = wish.at("do").get<std::string>();
        if (auto request = request_in(verb, wish, catalogue)) return std::move(*request);
        if (auto task = task_in(verb, wish)) return std::move(*task);
        if (verb == "relive")
            return Relive{wish.at("recording").get<std::string>(), Seconds(within(wish.at("time"), 0, 1e9))};
        throw Error(fmt::format("the console cannot \"{}\"; reload the page", verb));
    } catch (const json::exception& error) {
        throw Error(fmt::format("the message is not understood ({}); reload the page", error.what()));
    }
}

}  // namespace mirobridge::console
