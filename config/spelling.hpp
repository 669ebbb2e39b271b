#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mirobridge::config {

/// Whether two names are the same but for letter case, and `-` for `_`.
bool same_name(std::string_view a, std::string_view b);

/// The one spelling of all names that are the same.
std::string folded(std::string name);

/// What to write in place of `wrong`: the nearest of `known` if one is near, and the whole list.
std::string spelling_advice(std::string_view wrong, const std::vector<std::string>& known);

}  // namespace mirobridge::config
