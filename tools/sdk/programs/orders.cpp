#include "tools/sdk/programs/orders.hpp"

#include "core/strategy/skills.hpp"
#include "tools/sdk/kit/wire.hpp"

namespace mirobridge::programs {
namespace {

/// False for NaN, and for what is so large that arithmetic on it would end there.
bool are_numbers(std::initializer_list<double> values) {
    return std::ranges::all_of(values, [](double value) { return std::abs(value) < 1e100; });
}

bool is_robot(int number, const Complaint& complain) {
    const bool known = number >= 0 && number < max_robots_per_team;
    if (!known)
        complain("names a robot outside 0 to " + std::to_string(max_robots_per_team - 1) + ", which is ignored");
    return known;
}

/// None if the order has something in it that is not a number.
std::optional<WheelSpeeds> wheels_for(const wire::Order& order, const Situation& situation, const Player& player) {
    if (order.has_keep_goal()) return keep_goal(situation, player);
    if (order.has_strike()) {
        const Vec2 target = kit::read(order.strike());
        if (!are_numbers({target.x, target.y})) return std::nullopt;
        return strike(situation, player, target);
    }
    if (order.has_go_to_pose()) {
        const wire::Order::GoToPose& goal = order.go_to_pose();
        const Vec2 position = kit::read(goal.position());
        if (!are_numbers({position.x, position.y, goal.heading(), goal.speed()})) return std::nullopt;
        return go_to_pose(situation, player, {position, Angle::from_radians(goal.heading())}, goal.speed(), {},
                          goal.front_first() ? Lead::front : Lead::either_end);
    }
    const WheelSpeeds wheels{order.wheels().left(), order.wheels().right()};
    return are_numbers({wheels.left, wheels.right}) ? std::optional(wheels) : std::nullopt;
}

}  // namespace

Orders orders_in(const wire::Answer& answer, const Situation& situation, const Complaint& complain) {
    Orders orders{};
    for (const wire::Order& order : answer.orders()) {
        const auto player = std::ranges::find(situation.players, order.number(), &Player::number);
        if (!is_robot(order.number(), complain) || player == situation.players.end()) continue;
        const std::optional<WheelSpeeds> wheels = wheels_for(order, situation, *player);
        if (!wheels) complain("gave robot " + std::to_string(player->number) + " NaN or infinity, which stops it");
        orders[player->number] = wheels.value_or(WheelSpeeds{});
    }
    return orders;
}

Places places_in(const wire::Answer& answer, const Complaint& complain) {
    Places places;
    for (const wire::Place& place : answer.places()) {
        if (!is_robot(place.number(), complain)) continue;
        const Vec2 position = kit::read(place.position());
        if (are_numbers({position.x, position.y, place.heading()})) {
            places[place.number()] = {position, Angle::from_radians(place.heading())};
        } else {
            complain("placed robot " + std::to_string(place.number()) +
                     " at NaN or infinity, so the referee places it");
        }
    }
    return places;
}

std::vector<Drawing> drawings_in(const wire::Answer& answer) {
    constexpr std::size_t most_drawings = 1000;
    constexpr std::size_t longest_label = 200;
    std::vector<Drawing> drawings;
    for (const wire::Drawing& message : answer.drawings()) {
        if (drawings.size() == most_drawings) break;
        Drawing drawing = kit::read(message);
        drawing.label.resize(std::min(drawing.label.size(), longest_label));
        if (wire::Drawing::Shape_IsValid(message.shape()) && drawing.radius >= 0 &&
            are_numbers({drawing.at.x, drawing.at.y, drawing.to.x, drawing.to.y, drawing.radius, message.score()})) {
            drawings.push_back(std::move(drawing));
        }
    }
    return drawings;
}

}  // namespace mirobridge::programs
