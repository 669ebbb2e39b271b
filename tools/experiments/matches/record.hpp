#pragma once

#include <array>
#include <string>

#include "tools/experiments/matches/tournament.hpp"

namespace mirobridge::matches {

/// Which tournament a game belongs to. Shards of one tournament agree on all of it.
struct Heading {
    std::string home;
    std::string away;
    std::string field;
    std::string rules;
    int games = 1;
    std::uint64_t seed = 1;
    double variation = 0;
    std::string fingerprint;  ///< of the files behind the names, and of the program's version

    friend bool operator==(const Heading&, const Heading&) = default;
};

/// A game as it is written down: by home and away, not by colour.
struct Record {
    struct Side {
        int goals = 0;
        int shoot_out_goals = 0;
        bool won = false;
        sim::TeamStatistics statistics;
    };

    int number = 0;
    std::uint64_t seed = 0;
    Side home;
    Side away;
    std::string ended_in;
    Seconds played{};
};

/// Times are rounded to milliseconds, so that a record reads back as it was written.
Record record_of(const Game& game, Team home);

/// One line of JSON, with no line break.
std::string to_json(const Heading& heading, const Record& record);

/// Throws an `Error` that begins with `place`.
std::pair<Heading, Record> from_json(const std::string& line, const std::string& place);

}  // namespace mirobridge::matches
