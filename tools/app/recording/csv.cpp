#include "tools/app/recording/csv.hpp"

#include <fmt/core.h>

#include "tools/app/recording/playback.hpp"
#include "tools/app/recording/words.hpp"

namespace mirobridge::recording {
namespace {

constexpr std::string_view header =
    "time,mode,arming,phase,blue_score,yellow_score,what,x,y,vx,vy,heading,spin,unseen_for,"
    "wanted_left,wanted_right,left_throttle,right_throttle,battery,height,range,left_on_line,right_on_line,leg,"
    "strategy,text\r\n";

using Numbers = std::array<std::optional<double>, 17>;
constexpr std::size_t height_column = 12;

std::string row(const runtime::Snapshot& snapshot, std::string_view what, const Numbers& numbers,
                std::string_view strategy = {}, std::string_view text = {}) {
    const RefereeState& referee = snapshot.referee;
    std::string line = fmt::format("{:.4f},{},{},{},{},{},{}", snapshot.world.time.count(), word_for(snapshot.mode),
                                   word_for(snapshot.arming.state()), word_for(referee.phase), referee.score.blue,
                                   referee.score.yellow, what);
    for (const std::optional<double>& number : numbers) {
        line += number && std::isfinite(*number) ? fmt::format(",{:.4f}", *number) : ",";
    }
    return line + fmt::format(",{},{}\r\n", csv_text(strategy), csv_text(text));
}

std::string robot_row(const runtime::Snapshot& snapshot, const RobotState& robot) {
    const auto driven = std::ranges::find(snapshot.robots, robot.id, &runtime::Snapshot::Robot::id);
    const bool is_driven = driven != snapshot.robots.end();
    const runtime::Snapshot::Robot command = is_driven ? *driven : runtime::Snapshot::Robot{};
    const auto [range, line, leg] = snapshot.world.readings_of(robot.id);
    const auto if_driven = [&](double number) { return is_driven ? std::optional(number) : std::nullopt; };
    return row(snapshot, name(robot.id),
               {robot.pose.position.x, robot.pose.position.y, robot.velocity.x, robot.velocity.y,
                robot.pose.heading.radians(), robot.spin, robot.unseen_for.count(), if_driven(command.wanted.left),
                if_driven(command.wanted.right), if_driven(command.throttle.left), if_driven(command.throttle.right),
                command.battery, std::nullopt, range, line ? std::optional<double>(line->left) : std::nullopt,
                line ? std::optional<double>(line->right) : std::nullopt, leg},
               snapshot.in_hand == robot.id ? "by hand" : snapshot.strategies[robot.id.team]);
}

}  // namespace

void write_csv(Playback& recording, const std::function<void(std::string_view)>& write) {
    write(header);
    recording.for_each_snapshot([&](const runtime::Snapshot& snapshot, const std::vector<Event>& events) {
        if (const std::optional<BallState>& ball = snapshot.world.ball) {
            Numbers numbers{ball->position.x, ball->position.y, ball->velocity.x,        ball->velocity.y,
                            std::nullopt,     std::nullopt,     ball->unseen_for.count()};
            numbers[height_column] = ball->height;
            write(row(snapshot, "ball", numbers));
        }
        for (const RobotState& robot : snapshot.world.robots) write(robot_row(snapshot, robot));
        for (const Stranger& robot : snapshot.world.strangers) {
            write(row(snapshot, fmt::format("stranger {}", robot.number),
                      {robot.position.x, robot.position.y, robot.velocity.x, robot.velocity.y}));
        }
        for (const Event& event : events) write(row(snapshot, word_for(event.kind), {}, {}, event.text));
    });
}

std::string csv_text(std::string_view text) {
    if (text.empty()) return {};
    const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    std::string cell = is_letter(text.front()) ? "\"" : "\"'";
    for (const char c : text) {
        // Where the semicolon separates cells, these quotes are not at a cell's start, and protect nothing.
        const bool could_start_cell = cell.back() == ';' && !is_letter(c) && c != ' ';
        if (could_start_cell) cell += '\'';
        if (c == '"') cell += '"';
        cell += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
    return cell += '"';
}

}  // namespace mirobridge::recording
