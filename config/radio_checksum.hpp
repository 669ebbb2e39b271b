#pragma once

#include <string>
#include <vector>

#include "config/section.hpp"
#include "radio/format/checksum.hpp"
#include "radio/format/spelling.hpp"

namespace mirobridge::config {

/// The keys that a checksum field may have for its `method`.
std::vector<std::string> checksum_keys(const Value& field);

/// A method that has no width of its own is as wide as `spelling`.
radio::ChecksumRule read_checksum_rule(const Section& keys, const radio::Spelling& spelling);

double largest_checksum(const radio::ChecksumRule& rule);

}  // namespace mirobridge::config
