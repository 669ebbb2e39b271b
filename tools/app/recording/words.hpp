#pragma once

#include <string>

#include "tools/app/recording/event.hpp"
#include "tools/app/recording/mcap_reader.hpp"
#include "tools/app/runtime/cycle.hpp"
#include "tools/app/runtime/health.hpp"

// The word that a recording stores for each choice. They never change, whatever becomes of the enums or of what the
// console calls them. Each is a switch, so that the compiler asks for the word of a new choice.
namespace mirobridge::recording {

constexpr const char* word_for(Team value) {
    switch (value) {
        using enum Team;
        case blue: return "blue";
        case yellow: return "yellow";
    }
    return "";
}

constexpr const char* word_for(Side value) {
    switch (value) {
        using enum Side;
        case left: return "left";
        case right: return "right";
    }
    return "";
}

constexpr const char* word_for(runtime::Mode value) {
    switch (value) {
        using enum runtime::Mode;
        case sim: return "sim";
        case real: return "real";
        case mixed: return "mixed";
    }
    return "";
}

constexpr const char* word_for(Arming::State value) {
    switch (value) {
        using enum Arming::State;
        case disarmed: return "disarmed";
        case armed: return "armed";
        case faulted: return "faulted";
    }
    return "";
}

constexpr const char* word_for(Notice::Level value) {
    switch (value) {
        using enum Notice::Level;
        case news: return "news";
        case warning: return "warning";
        case fault: return "fault";
    }
    return "";
}

constexpr const char* word_for(Event::Kind value) {
    switch (value) {
        using enum Event::Kind;
        case goal: return "goal";
        case foul: return "foul";
        case fault: return "fault";
    }
    return "";
}

constexpr const char* word_for(runtime::input::Cast::Kind value) {
    switch (value) {
        using enum runtime::input::Cast::Kind;
        case nobody: return "nobody";
        case built_in: return "built_in";
        case team_file: return "team_file";
        case outside: return "outside";
    }
    return "";
}

constexpr const char* word_for(Drawing::Shape value) {
    switch (value) {
        using enum Drawing::Shape;
        case dot: return "dot";
        case line: return "line";
        case arrow: return "arrow";
        case circle: return "circle";
        case text: return "text";
    }
    return "";
}

constexpr const char* word_for(runtime::Stage value) {
    switch (value) {
        using enum runtime::Stage;
        case camera: return "camera";
        case vision: return "vision";
        case tracking: return "tracking";
        case deciding: return "deciding";
        case reporting: return "reporting";
    }
    return "";
}

constexpr const char* word_for(RestartKind value) {
    switch (value) {
        using enum RestartKind;
        case kick_off: return "kick_off";
        case free_ball: return "free_ball";
        case free_kick: return "free_kick";
        case goal_kick: return "goal_kick";
        case penalty: return "penalty";
    }
    return "";
}

constexpr const char* word_for(Cause value) {
    switch (value) {
        using enum Cause;
        case crowded_defence: return "crowded_defence";
        case crowded_attack: return "crowded_attack";
        case keeper_blocked: return "keeper_blocked";
        case keeper_holds: return "keeper_holds";
        case pushing: return "pushing";
        case dead_ball: return "dead_ball";
        case goal: return "goal";
        case period: return "period";
        case ruling: return "ruling";
    }
    return "";
}

constexpr const char* word_for(Period value) {
    switch (value) {
        using enum Period;
        case free_play: return "free_play";
        case first_half: return "first_half";
        case second_half: return "second_half";
        case first_overtime: return "first_overtime";
        case second_overtime: return "second_overtime";
        case shoot_out: return "shoot_out";
    }
    return "";
}

constexpr const char* word_for(Phase value) {
    switch (value) {
        using enum Phase;
        case playing: return "playing";
        case placing: return "placing";
        case halted: return "halted";
        case time_out: return "time_out";
        case half_time: return "half_time";
        case over: return "over";
    }
    return "";
}

constexpr const char* word_for(Wait value) {
    switch (value) {
        using enum Wait;
        case nothing: return "nothing";
        case ball: return "ball";
        case hand: return "hand";
        case robots: return "robots";
        case team: return "team";
        case whistle: return "whistle";
    }
    return "";
}

constexpr const char* word_for(Ruling::Kind value) {
    switch (value) {
        using enum Ruling::Kind;
        case start_match: return "start_match";
        case free_play: return "free_play";
        case restart: return "restart";
        case goal: return "goal";
        case take_back_goal: return "take_back_goal";
        case time_out: return "time_out";
        case halt: return "halt";
        case resume: return "resume";
        case forfeit: return "forfeit";
        case change_sides: return "change_sides";
        case set_period: return "set_period";
        case line_up_again: return "line_up_again";
        case hand_over: return "hand_over";
        case take_over: return "take_over";
        case await_first_call: return "await_first_call";
    }
    return "";
}

/// Throws `Damage` if it is none of them.
template <typename Enum>
Enum meaning_of(const std::string& text) {
    for (int number = 0; *word_for(static_cast<Enum>(number)) != '\0'; ++number) {
        if (text == word_for(static_cast<Enum>(number))) return static_cast<Enum>(number);
    }
    throw mcap::Damage("it uses a word that this version does not know");
}

}  // namespace mirobridge::recording
