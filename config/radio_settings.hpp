#pragma once

#include <map>

#include "config/value.hpp"
#include "radio/link/link_settings.hpp"

namespace mirobridge::config {

/// One team's radio, as the lab file describes it.
struct LabRadio {
    radio::LinkSettings link;   ///< with no `addresses`: those depend on who plays
    std::map<int, int> roster;  ///< radio address by robot number, where the lab gives one
    bool is_named = false;      ///< the lab file has this section
    bool names_format = false;
};

/// From an empty section there is no port, and the format is `mirobridge`.
LabRadio read_radio(const Value& value, Team team);

}  // namespace mirobridge::config
