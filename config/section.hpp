#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "config/value.hpp"
#include "core/geometry/vec2.hpp"
#include "core/time.hpp"
#include "core/world/team.hpp"

namespace mirobridge::config {

/// A map whose keys are known. Making one refuses any other key, and names the nearest valid spelling.
/// Each `read` leaves its target as it is when the key is absent, so defaults live in the settings structs.
class Section {
public:
    /// `map` has to outlive the section.
    Section(const Value& map, const std::vector<std::string>& keys);

    const Value* find(std::string_view key) const { return map_->find(key); }
    /// The value under `key`, which has to be there.
    const Value& operator[](std::string_view key) const;
    /// Refuses a map that lacks `key`.
    void require(std::string_view key) const;
    /// The value under `key`, or nothing, which reads as an empty map or list.
    const Value& or_nothing(std::string_view key) const;

    void read(std::string_view key, double& target, Range range) const;
    void read(std::string_view key, int& target, Range range) const;
    void read(std::string_view key, std::optional<double>& target, Range range) const;
    void read(std::string_view key, std::optional<int>& target, Range range) const;
    void read(std::string_view key, Seconds& target, Range range) const;
    void read(std::string_view key, std::optional<Seconds>& target, Range range) const;
    void read(std::string_view key, bool& target) const;
    void read(std::string_view key, std::string& target) const;

    /// `names` are in the order of the enumeration.
    template <typename Enum>
    void read_choice(std::string_view key, Enum& target, const std::vector<std::string>& names) const {
        if (const Value* value = find(key)) target = static_cast<Enum>(value->as_choice(names));
    }

private:
    const Value* map_;
};

Team as_team(const Value& value);
Vec2 as_pair(const Value& value, Range range = {});
/// A picture's width and height.
std::pair<int, int> as_picture_size(const Value& value);

/// Refuses a document whose `version` is newer than `newest`. Call it before anything else reads the document.
void check_version(const Value& document, int newest);

}  // namespace mirobridge::config
