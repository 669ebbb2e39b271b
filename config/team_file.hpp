#pragma once

#include "config/value.hpp"
#include "core/strategy/team/team_settings.hpp"

namespace mirobridge::config {

/// The default team, changed by whatever `document` gives.
TeamSettings read_team(const Value& document);

/// A preset's name, or the path of a team file.
TeamSettings load_team(const Value& name_or_path);

/// A team file as YAML text, for a recording or for `with_parameters`. `flag` is the option that named it.
std::string load_team_text(std::string_view flag, const std::string& name_or_path);

/// `name` is what messages call the text.
TeamSettings parse_team(std::string_view text, const std::string& name);

/// What to tell the user, if the team file has keys that are accepted but have no effect.
std::optional<std::string> notice_of_retired_keys(std::string_view text, const std::string& name);

/// A team file's text with the numbers of `settings` written into it, and without keys that have no effect.
std::string with_parameters(std::string_view text, TeamSettings settings);

}  // namespace mirobridge::config
