#pragma once

#include <spdlog/spdlog.h>

#include "config/field_file.hpp"
#include "config/lab.hpp"
#include "tools/app/runtime/roster.hpp"

namespace mirobridge::cli {

inline void warn_of_stale_robots(const config::Lab& lab) {
    const runtime::Roster roster = runtime::make_roster(lab);
    for (const runtime::TeamLink& link : roster.links) {
        for (const runtime::StaleRobot& robot : link.stale) spdlog::warn("{}", robot.advice);
    }
}

/// A lab for simulated games: its robots and ball without its scene, on `field` unless that is empty.
inline config::Lab load_game_lab(const std::string& path, const std::string& field = {}) {
    config::Lab lab = config::load_lab(path);
    lab.scene.reset();
    if (!field.empty()) lab.field = config::load_field(field);
    warn_of_stale_robots(lab);
    return lab;
}

}  // namespace mirobridge::cli
