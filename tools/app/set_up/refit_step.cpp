#include "tools/app/set_up/refit_step.hpp"

#include <fmt/format.h>

#include <map>

#include "config/calibration_file.hpp"
#include "config/motor_calibration.hpp"
#include "tools/app/runtime/roster.hpp"

namespace mirobridge::set_up {
namespace {

using Verdict = sim::PartRefit::Verdict;

void enter_motors(const config::Lab& lab, RobotId id, const DriveModel& model, config::Value& document) {
    radio::MotorCalibration motors = config::read_calibration(document).motors.get();
    radio::TeamCalibration& team = id.team == lab.team ? motors.own : motors.opponents;
    for (const runtime::TeamLink& link : runtime::make_roster(lab).links) {
        for (const runtime::BodyAssignment& robot : link.robots) {
            if (robot.id == id && team.bodies.contains(robot.address)) team.bodies.at(robot.address).model = model;
        }
    }
    document.set("motors", config::to_value(motors));
}

void enter_figure(sim::ModelPart::Kind kind, const sim::PartRefit::Figure& figure, config::Value& document) {
    using enum sim::ModelPart::Kind;
    config::Value* section = &document.entry(kind == robots ? "robot" : kind == pushes ? "contacts" : "ball");
    std::string key = figure.name;
    if (const std::size_t dot = key.find('.'); dot != std::string::npos) {
        section = &section->entry(key.substr(0, dot));
        key.erase(0, dot + 1);
    }
    section->set(key, std::round(figure.after * 1e5) / 1e5);
}

/// One line for the shared figures, and one for each robot's.
std::string figures_of(const sim::PartRefit& part) {
    std::map<std::optional<RobotId>, std::vector<std::string>> lines;
    for (const auto& [figure, before, after, robot] : part.figures) {
        lines[robot].push_back(robot ? fmt::format("{} {:+.0f} %", figure, 100 * (after - 1))
                                     : fmt::format("{} {:.3f} (was {:.3f})", figure, after, before));
    }
    std::string text;
    for (const auto& [robot, changes] : lines) {
        const std::string whose = robot && lines.size() > 1 ? name(*robot) + ": " : "";
        text += fmt::format("  {}{}\n", whose, fmt::join(changes, ", "));
    }
    return text;
}

}  // namespace

void save_refit(const config::Lab& lab, const sim::Refit& refit) {
    if (!refit.has_changes()) return;
    config::update_calibration(lab.path, [&](config::Value& document) {
        for (const sim::PartRefit& part : refit.parts) {
            if (part.verdict != Verdict::changed) continue;
            for (const RobotId id : part.part.robots) enter_motors(lab, id, refit.setup.bodies[id].model, document);
            for (const sim::PartRefit::Figure& figure : part.figures) {
                if (!figure.robot) enter_figure(part.part.kind, figure, document);
            }
        }
    });
}

std::string describe(const sim::Refit& refit) {
    std::string text;
    for (const sim::PartRefit& part : refit.parts) {
        text += fmt::format("{}: ", part.part.name());
        const std::string evidence = part.part.evidence(part.episodes);
        if (part.verdict == Verdict::too_little_play) {
            text +=
                fmt::format("not changed, with too few to go by: {}, where it needs about {}\n", evidence, part.needed);
        } else if (part.verdict == Verdict::kept) {
            text += fmt::format("not changed, since a new fit to {} is no better; the miss is {:.0f} mm\n", evidence,
                                1000 * part.miss_before);
        } else {
            text += fmt::format("fitted to {}; the miss goes from {:.0f} mm to {:.0f} mm\n{}", evidence,
                                1000 * part.miss_before, 1000 * part.miss_after, figures_of(part));
        }
    }
    return text;
}

}  // namespace mirobridge::set_up
