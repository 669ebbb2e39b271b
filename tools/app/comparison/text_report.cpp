#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "tools/app/comparison/report.hpp"

namespace mirobridge::comparison {
namespace {

using Json = nlohmann::ordered_json;

std::string incident_lines(const char* title, const std::vector<Incident>& incidents) {
    constexpr std::size_t most_listed = 5;
    std::string text = fmt::format("\n{}: {}\n", title, incidents.empty() ? "none" : std::to_string(incidents.size()));
    for (std::size_t i = 0; i < std::min(most_listed, incidents.size()); ++i) {
        text += fmt::format("  at {:6.1f} s  {}, for {:.1f} s\n", incidents[i].start.count(), subject_of(incidents[i]),
                            incidents[i].duration.count());
    }
    return text;
}

/// Finer than a tenth of a millimetre or of a millisecond, nothing is known.
double to_four_places(double number) {
    return std::round(number * 1e4) / 1e4;
}

Json incidents_as_json(const std::vector<Incident>& incidents) {
    Json list = Json::array();
    for (const Incident& incident : incidents) {
        list.push_back({{"time", to_four_places(incident.start.count())},
                        {"duration", to_four_places(incident.duration.count())},
                        {"who", subject_of(incident)}});
    }
    return list;
}

}  // namespace

std::string to_text(const Report& report) {
    std::string text =
        fmt::format("The simulator against {:.0f} s of play\n\n{:<14}{:>8}{:>10}{:>14}{:>15}\n", report.played.count(),
                    "Situation", "Moments", "Length", "Median miss", "9 of 10 under");
    for (const sim::SituationError& one : report.situations) {
        text += fmt::format("{:<14}{:>8}", name(one.kind), one.misses.size());
        text += !one.is_known()
                    ? "  too few to judge by\n"
                    : fmt::format("{:>8.1f} s{:>11.0f} mm{:>12.0f} mm{}\n", one.duration.count(), 1000 * one.median,
                                  1000 * one.ninetieth_percentile, one.is_poor() ? "  poor" : "");
    }
    text += "\nWhat to calibrate\n";
    for (const Finding& finding : report.findings) text += fmt::format("  {}\n    {}\n", finding.text, finding.cure);
    if (report.findings.empty()) text += fmt::format("  {}\n", report.verdict());
    if (!report.worst.empty()) text += "\nThe worst moments\n";
    for (const Moment& moment : report.worst) {
        text += fmt::format("  at {:6.1f} s  {:4.0f} mm  {}: {}\n", moment.time.count(), 1000 * moment.miss,
                            name(moment.kind), moment.who);
    }
    return text + incident_lines("Stalls", report.stalls) + incident_lines("Lost sightings", report.lost_sightings);
}

std::string to_json(const Report& report) {
    Json result{{"seconds", to_four_places(report.played.count())},
                {"situations", Json::object()},
                {"findings", Json::array()},
                {"worst", Json::array()},
                {"stalls", incidents_as_json(report.stalls)},
                {"lost_sightings", incidents_as_json(report.lost_sightings)}};
    for (const sim::SituationError& one : report.situations) {
        const auto figure = [&](double number) { return one.is_known() ? Json(to_four_places(number)) : Json(); };
        result["situations"][std::string(name(one.kind))] = {{"count", one.misses.size()},
                                                             {"duration", figure(one.duration.count())},
                                                             {"median", figure(one.median)},
                                                             {"p90", figure(one.ninetieth_percentile)},
                                                             {"poor", one.is_poor()}};
    }
    for (const Finding& finding : report.findings) {
        result["findings"].push_back({{"part", finding.part},
                                      {"robot", finding.robot ? Json(name(*finding.robot)) : Json()},
                                      {"text", finding.text},
                                      {"cure", finding.cure}});
    }
    for (const Moment& moment : report.worst) {
        result["worst"].push_back({{"time", to_four_places(moment.time.count())},
                                   {"situation", name(moment.kind)},
                                   {"who", moment.who},
                                   {"miss", to_four_places(moment.miss)}});
    }
    return result.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace mirobridge::comparison
