#include "core/referee/announcements.hpp"

#include "core/world/field.hpp"

namespace mirobridge {

std::string capitalised(std::string_view view) {
    std::string word(view);
    word.front() = static_cast<char>(word.front() - 'a' + 'A');
    return word;
}

std::string place_in_words(const Call& call) {
    const std::string end(name(side_of(call.ball)));
    const std::string flank = call.ball.y > 0 ? "upper" : "lower";
    const auto centimetres = [](double metres) { return std::to_string(std::lround(100 * std::abs(metres))) + " cm "; };
    switch (call.kind) {
        case RestartKind::kick_off: return "on the centre spot";
        case RestartKind::penalty: return "on the " + end + " penalty mark";
        case RestartKind::free_ball: return "on the " + flank + " " + end + " free-ball mark";
        case RestartKind::free_kick:
        case RestartKind::goal_kick: break;
    }
    return centimetres(call.ball.x) + end + " of the centre spot and " + centimetres(call.ball.y) +
           (call.ball.y > 0 ? "above it" : "below it");
}

std::string score_in_words(const RefereeState& state) {
    const auto both = [](const PerTeam<int>& score) {
        return "blue " + std::to_string(score.blue) + ", yellow " + std::to_string(score.yellow);
    };
    return both(state.score) + (state.period == Period::shoot_out ? "; penalties " + both(state.shoot_out_score) : "");
}

}  // namespace mirobridge
