#include "config/program_settings.hpp"

#include "config/section.hpp"

namespace mirobridge::config {
namespace {

/// A bare name is looked for on the PATH, and anything else is a path from the lab file's folder.
void read_program(const Section& section, std::string_view key, std::string& target) {
    if (const Value* value = section.find(key)) {
        target = value->as_text().find('/') == std::string::npos ? value->as_text() : value->as_path();
    }
}

}  // namespace

ProgramSettings read_programs(const Value& value) {
    const Section section(value, {"python", "compiler", "flags", "deadline", "patience"});
    ProgramSettings settings;
    read_program(section, "python", settings.python);
    read_program(section, "compiler", settings.compiler);
    for (const Value& flag : section.or_nothing("flags").as_list()) settings.flags.push_back(flag.as_text());
    // Two programs' deadlines and a late picture have to fit in the guardian's 200 ms.
    section.read("deadline", settings.deadline, {0, 0.03, "seconds"});
    section.read("patience", settings.patience, {0.05, 1e6});
    return settings;
}

SimurosotSettings read_simurosot(const Value& value) {
    const Section section(value, {"top_speed", "top_spin", "rate", "side"});
    SimurosotSettings settings;
    section.read("top_speed", settings.top_speed, {0.05, 10, "m/s"});
    section.read("top_spin", settings.top_spin, {0.1, 200, "rad/s"});
    section.read("rate", settings.rate, {5, 1000, "cycles a second"});
    if (const Value* side = section.find("side")) settings.side = static_cast<Side>(side->as_choice({"left", "right"}));
    return settings;
}

}  // namespace mirobridge::config
