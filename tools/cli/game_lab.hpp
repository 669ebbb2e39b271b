#pragma once

#include "config/field_file.hpp"
#include "config/lab.hpp"

namespace mirobridge::cli {

/// A lab for simulated games: its robots and ball without its scene, on `field` unless that is empty.
inline config::Lab load_game_lab(const std::string& path, const std::string& field = {}) {
    config::Lab lab = config::load_lab(path);
    lab.scene.reset();
    if (!field.empty()) lab.field = config::load_field(field);
    return lab;
}

}  // namespace mirobridge::cli
