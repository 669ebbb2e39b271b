#include "tools/experiments/matches/summary.hpp"

#include <fmt/core.h>

#include "tools/experiments/matches/confidence.hpp"

namespace mirobridge::matches {
namespace {

using Side = Record::Side;
using Figure = std::function<double(const Side& side, const Side& opponent)>;

std::string row(std::string_view label, std::string_view home, std::string_view away) {
    return fmt::format("{:<26} {:>22} {:>22}\n", label, home, away);
}

std::string mean_text(std::span<const double> samples) {
    const Estimate mean = mean_of(samples);
    if (samples.size() < 2) return fmt::format("{:.2f}", mean.value);
    return fmt::format("{:.2f} ± {:.2f}", mean.value, mean.most - mean.value);
}

std::string mean_row(std::string_view label, std::span<const Record> records, const Figure& figure) {
    std::vector<double> home;
    std::vector<double> away;
    for (const Record& record : records) {
        home.push_back(figure(record.home, record.away));
        away.push_back(figure(record.away, record.home));
    }
    return row(label, mean_text(home), mean_text(away));
}

std::string wins_text(std::span<const Record> records, Side Record::*side) {
    const auto wins = std::ranges::count_if(records, [&](const Record& record) { return (record.*side).won; });
    const Estimate share = share_of(static_cast<int>(wins), static_cast<int>(records.size()));
    return fmt::format("{} ({:.0f} to {:.0f} %)", wins, 100 * share.least, 100 * share.most);
}

std::string longest_text(std::span<const Record> records, Side Record::*side, Seconds sim::TeamStatistics::*time) {
    const auto stuck = [&](const Record& record) { return (record.*side).statistics.*time; };
    const Record& worst = *std::ranges::max_element(records, {}, stuck);
    return fmt::format("{:.1f} s, game {}", stuck(worst).count(), worst.number);
}

double possession(const Side& side, const Side& opponent) {
    const Seconds both = side.statistics.possession + opponent.statistics.possession;
    return both > Seconds(0) ? 100 * side.statistics.possession / both : 50;
}

}  // namespace

std::string result_line(const Record& record) {
    const std::string line = fmt::format("game {}, seed {}: home {}, away {}", record.number, record.seed,
                                         record.home.goals, record.away.goals);
    if (record.ended_in == name(Period::shoot_out)) {
        return fmt::format("{}, then {} to {} in the shoot-out", line, record.home.shoot_out_goals,
                           record.away.shoot_out_goals);
    }
    return record.ended_in == name(Period::second_half) ? line : line + ", after overtime";
}

std::string summary(const Heading& heading, std::span<const Record> records) {
    using sim::TeamStatistics;
    const auto count_row = [&](std::string_view label, int TeamStatistics::*count) {
        return mean_row(label, records, [=](const Side& side, const Side&) { return side.statistics.*count; });
    };
    const auto draws =
        std::ranges::count_if(records, [](const Record& game) { return game.home.won == game.away.won; });
    std::string text =
        fmt::format("{} {} on {} under {} rules, {} drawn. Means a game, with 95 % confidence.\n", records.size(),
                    records.size() == 1 ? "game" : "games", heading.field, heading.rules, draws);
    text += row("", "home: " + heading.home, "away: " + heading.away);
    text += row("wins", wins_text(records, &Record::home), wins_text(records, &Record::away));
    text += mean_row("goals", records, [](const Side& side, const Side&) { return side.goals; });
    text += mean_row("goal difference", records,
                     [](const Side& side, const Side& opponent) { return side.goals - opponent.goals; });
    text += count_row("own goals", &TeamStatistics::own_goals);
    text += count_row("deflected into own goal", &TeamStatistics::deflections);
    text += count_row("shots", &TeamStatistics::shots);
    text += count_row("passes", &TeamStatistics::passes);
    text += mean_row("possession, %", records, possession);
    text += count_row("penalties given away", &TeamStatistics::penalties_given_away);
    for (std::size_t i = 0; i < fouls.size(); ++i) {
        std::string label(name(fouls.at(i)));
        std::ranges::replace(label, '_', ' ');
        text += mean_row(label, records,
                         [i](const Side& side, const Side&) { return side.statistics.fouls_by_cause.at(i); });
    }
    const auto longest = [&](const char* label, Seconds sim::TeamStatistics::*time) {
        return row(label, longest_text(records, &Record::home, time), longest_text(records, &Record::away, time));
    };
    return text + longest("longest stuck", &sim::TeamStatistics::longest_stuck) +
           longest("  with no opponent on it", &sim::TeamStatistics::longest_stuck_alone);
}

}  // namespace mirobridge::matches
