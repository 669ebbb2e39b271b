#include "tools/app/recording/action_text.hpp"

#include <fmt/core.h>

#include "tools/app/recording/words.hpp"

namespace mirobridge::recording {
namespace {

using namespace runtime::request;

std::string text_of(Vec2 vector) {
    return fmt::format("({:.3f}, {:.3f})", vector.x, vector.y);
}

struct Teller {
    ActionText operator()(const Arm& /*arm*/) const { return {"arm"}; }
    ActionText operator()(const Stop& /*stop*/) const { return {"stop"}; }
    ActionText operator()(const Quit& /*quit*/) const { return {"quit"}; }
    ActionText operator()(const Close& /*close*/) const { return {"close"}; }
    ActionText operator()(const Resumed& /*resumed*/) const { return {"resumed"}; }
    ActionText operator()(const Warn& warning) const { return {"warn", warning.text}; }
    ActionText operator()(const Switch& /*wish*/) const { return {"switch"}; }
    ActionText operator()(const ChooseMode& choice) const { return {"choose_mode", word_for(choice.mode)}; }
    ActionText operator()(const ChooseStrategy& choice) const {
        return {"choose_strategy", fmt::format("{}: {}", word_for(choice.team), choice.name)};
    }
    ActionText operator()(const ChooseSide& choice) const { return {"choose_side", word_for(choice.side)}; }
    ActionText operator()(const StartMatch& match) const {
        return {"start_match", fmt::format("{}; {} kicks off", match.rules.name, word_for(match.kicks_off))};
    }
    ActionText operator()(const Ruling& ruling) const {
        using enum Ruling::Kind;
        const Ruling::Kind kind = ruling.kind;
        if (kind == set_period) return {"ruling", fmt::format("set_period: {}", word_for(ruling.period))};
        const char* what = kind == restart ? word_for(ruling.restart) : word_for(kind);
        const bool has_team = kind == start_match || kind == restart || kind == goal || kind == take_back_goal ||
                              kind == time_out || kind == forfeit;
        return {"ruling", has_team ? fmt::format("{}: {}", what, word_for(ruling.team)) : what};
    }
    ActionText operator()(const PlaceRobot& place) const {
        return {"place_robot", fmt::format("{} at {}", name(place.robot), text_of(place.position))};
    }
    ActionText operator()(const PlaceBall& place) const {
        return {"place_ball", fmt::format("at {}, moving {}", text_of(place.position), text_of(place.velocity))};
    }
    ActionText operator()(const Pause& pause) const { return {pause.paused ? "pause" : "play"}; }
    ActionText operator()(const Step& /*step*/) const { return {"step"}; }
    ActionText operator()(const SetSpeed& speed) const { return {"set_speed", fmt::format("{:g}", speed.speed)}; }
    ActionText operator()(const StartFrom& start) const {
        return {"start_from", fmt::format("the world at {:.2f} s", start.world.time.count())};
    }
    ActionText operator()(const RestartScene& /*restart*/) const { return {"restart_scene"}; }
    ActionText operator()(const Drive& drive) const {
        return {"drive", fmt::format("{}: left {:.2g}, right {:.2g}{}", name(drive.robot), drive.left, drive.right,
                                     drive.leg != 0 ? fmt::format(", leg {:.2g}", drive.leg) : "")};
    }
    ActionText operator()(const Reposition& reposition) const { return {"reposition", name(reposition.robot)}; }
    ActionText operator()(const HandBack& /*hand_back*/) const { return {"hand_back"}; }
};

}  // namespace

ActionText text_of(const runtime::Request& request) {
    return std::visit(Teller{}, request);
}

}  // namespace mirobridge::recording
