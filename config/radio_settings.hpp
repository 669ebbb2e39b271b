#pragma once

#include <map>
#include <optional>

#include "config/lab.hpp"
#include "radio/link/link_settings.hpp"

namespace mirobridge::config {

/// One team's radio, as the lab file describes it.
struct LabRadio {
    radio::LinkSettings link;   ///< with no `addresses`: those depend on who plays
    std::map<int, int> roster;  ///< radio address by robot number, where the lab gives one
};

/// The `radio` section. Without one there is no port, and the format is `mirobridge`.
LabRadio read_radio(const Lab& lab);

/// The `opponent_radio` section, for the other team, if there is one.
std::optional<LabRadio> read_opponent_radio(const Lab& lab);

}  // namespace mirobridge::config
