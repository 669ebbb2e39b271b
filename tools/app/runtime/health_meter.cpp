#include "tools/app/runtime/health_meter.hpp"

#include <algorithm>
#include <utility>

#include "radio/link/port_name.hpp"

namespace mirobridge::runtime {
namespace {

int serial_ports(const radio::LinkSettings& link) {
    int count = 0;
    for (const auto& [port, addresses] : radio::addresses_by_port(link)) {
        if (!std::holds_alternative<radio::UdpAddress>(radio::parse_port_name(port))) ++count;
    }
    return count;
}

/// A total starts again when the guardian is replaced.
double growth(std::uint64_t before, std::uint64_t now) {
    return static_cast<double>(now >= before ? now - before : now);
}

}  // namespace

void HealthMeter::count_step(const Observation& seen, const StageTimes& times) {
    ++sums_.steps;
    for (const SeenRobot& robot : seen.robots) ++sums_.sightings[robot.id];
    for (const Stage stage : stages) {
        sums_.total[stage] += times[stage];
        sums_.worst[stage] = std::max(sums_.worst[stage], times[stage]);
    }
}

bool HealthMeter::is_due(Seconds now) {
    if (!start_) start_ = now;
    return now - *start_ >= Seconds(1);
}

void HealthMeter::renew(Seconds now, const std::vector<TeamLink>& links,
                        const std::vector<radio::LinkCounters>& counters,
                        const std::map<RobotId, radio::Telemetry>& telemetry, Health& health) {
    const Seconds elapsed = now - *std::exchange(start_, now);
    const double steps = std::max(sums_.steps, 1);
    health.frames_a_second = sums_.frames / elapsed.count();
    health.steps_a_second = sums_.steps / elapsed.count();
    health.worst = sums_.worst;
    for (const Stage stage : stages) health.mean[stage] = sums_.total[stage] / steps;
    for (const Team team : both_teams) {
        for (RobotId id{team, 0}; id.number < max_robots_per_team; ++id.number) {
            visibility_[id] = sums_.sightings[id] / steps;
        }
    }

    health.links.clear();
    for (std::size_t i = 0; i < counters.size(); ++i) {
        const TeamLink& link = links[i];
        const double frames = growth(counters_[link.settings.team].frames, counters[i].frames);
        LinkHealth& figures = health.links.emplace_back(link_health(link, counters[i], elapsed));
        const bool one_for_all = radio::scope_of(link.settings.format.frame) == radio::Scope::team;
        const double frames_each = frames / (one_for_all ? std::max(serial_ports(link.settings), 1)
                                                         : static_cast<double>(link.settings.addresses.size()));
        const std::optional<double> lost_each = frames_lost(link, telemetry);
        if (lost_each && frames_each > 0) figures.loss = std::min(*lost_each / frames_each, 1.0);
    }
    sums_ = {};
}

LinkHealth HealthMeter::link_health(const TeamLink& link, const radio::LinkCounters& counters, Seconds elapsed) {
    const radio::LinkSettings& settings = link.settings;
    const radio::LinkCounters before = std::exchange(counters_[settings.team], counters);
    LinkHealth health{settings.team, growth(before.bytes, counters.bytes) / elapsed.count()};
    if (const int ports = serial_ports(settings); ports > 0) {
        health.load = radio::bits_per_byte * health.bytes_a_second / settings.baud_rate() / ports;
    }
    const double offered = std::max(sums_.frames, 1) * static_cast<double>(settings.addresses.size());
    health.superseded = std::min(growth(before.superseded, counters.superseded) / offered, 1.0);
    return health;
}

/// The mean over the robots that count them.
std::optional<double> HealthMeter::frames_lost(const TeamLink& link,
                                               const std::map<RobotId, radio::Telemetry>& telemetry) {
    double lost = 0;
    int counting = 0;
    for (const auto& [id, latest] : telemetry) {
        if (id.team != link.settings.team) continue;
        const std::optional<unsigned> before = std::exchange(lost_frames_[id], latest.lost_frames);
        // A robot's counter wraps, at a width that is its own.
        if (!before || !latest.lost_frames || *latest.lost_frames < *before) continue;
        lost += *latest.lost_frames - *before;
        ++counting;
    }
    return counting > 0 ? std::optional(lost / counting) : std::nullopt;
}

}  // namespace mirobridge::runtime
