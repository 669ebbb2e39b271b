#include "tools/app/runtime/request_json.hpp"

#include <fmt/core.h>

#include <boost/describe/members.hpp>
#include <boost/mp11/algorithm.hpp>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "tools/app/runtime/words.hpp"

namespace mirobridge::runtime {
namespace {

using Json = nlohmann::json;

template <typename Kind, typename Visit>
void for_each_member(Kind& request, Visit visit) {
    namespace describe = boost::describe;
    if constexpr (describe::has_describe_members<std::remove_const_t<Kind>>::value) {
        boost::mp11::mp_for_each<describe::describe_members<std::remove_const_t<Kind>, describe::mod_public>>(
            [&](auto member) { visit(member.name, request.*member.pointer); });
    }
}

template <typename T>
void read_member(const Json& value, T& member) {
    if constexpr (requires { member.emplace(); }) {
        read_member(value, member.emplace());
    } else if constexpr (std::is_enum_v<T>) {
        const std::optional<T> choice = choice_for<T>(value.get<std::string>());
        if (!choice) throw Error(fmt::format("{} is none of the choices", value.dump()));
        member = *choice;
    } else if constexpr (std::is_same_v<T, Vec2>) {
        member = point_in(value);
    } else if constexpr (std::is_same_v<T, Angle>) {
        member = angle_in(value);
    } else {
        value.get_to(member);
    }
}

template <typename T>
Json json_of(const T& member) {
    if constexpr (requires { member.has_value(); }) {
        return member ? json_of(*member) : Json();
    } else if constexpr (std::is_enum_v<T>) {
        return word_for(member);
    } else if constexpr (std::is_same_v<T, Vec2>) {
        return {member.x, member.y};
    } else if constexpr (std::is_same_v<T, Angle>) {
        return member.radians();
    } else if constexpr (std::is_same_v<T, Rules>) {
        return member.name;
    } else if constexpr (std::is_same_v<T, RobotId>) {
        return name(member);
    } else {
        return member;
    }
}

}  // namespace

std::optional<Request> request_in(const Json& message, const std::function<Rules(const std::string&)>& rules_named) {
    const auto read = [&]<typename T>(const char* key, T& member) {
        if constexpr (std::is_same_v<T, RobotId>) {
            member = robot_in(message);
        } else if constexpr (std::is_same_v<T, Rules>) {
            member = rules_named(message.at(key).get<std::string>());
        } else if (message.contains(key)) {
            read_member(message[key], member);
        }
    };
    std::optional<Request> found;
    boost::mp11::mp_for_each<Request>([&]<typename Kind>(Kind request) {
        if constexpr (requires { Kind::verb; }) {
            if (message.at("do") != Kind::verb) return;
            for_each_member(request, read);
            found = std::move(request);
        }
    });
    return found;
}

std::pair<std::string, std::string> text_of(const Request& request) {
    return std::visit(
        []<typename Kind>(const Kind& kind) -> std::pair<std::string, std::string> {
            Json members;
            for_each_member(kind, [&](const char* key, const auto& member) { members[key] = json_of(member); });
            const std::string text =
                members.empty() ? "" : members.dump(-1, ' ', false, Json::error_handler_t::replace);
            if constexpr (requires { Kind::verb; }) {
                return {Kind::verb, text};
            } else {
                return {Kind::internal, text};
            }
        },
        request);
}

double number_within(const Json& value, double least, double most) {
    const auto number = value.get<double>();
    if (!(number >= least && number <= most))
        throw Error(fmt::format("{:g} is not from {:g} to {:g}", number, least, most));
    return number;
}

Vec2 point_in(const Json& pair) {
    return {number_within(pair.at(0), -1e4, 1e4), number_within(pair.at(1), -1e4, 1e4)};
}

Angle angle_in(const Json& radians) {
    return Angle::from_radians(number_within(radians, -100, 100));
}

RobotId robot_in(const Json& message) {
    RobotId id{.number = static_cast<int>(number_within(message.at("number"), 0, max_robots_per_team - 1))};
    read_member(message.at("team"), id.team);
    return id;
}

}  // namespace mirobridge::runtime
