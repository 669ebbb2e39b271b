#include "radio/format/layout.hpp"

#include <algorithm>
#include <set>

namespace mirobridge::radio {
namespace {

bool chooses(const FrameField& field, Choice::Subject subject) {
    const auto* choice = std::get_if<Choice>(&field.content);
    return choice != nullptr && choice->subject == subject;
}

template <typename Predicate>
bool any_field(const Layout& layout, Predicate predicate) {
    return std::ranges::any_of(steps_of(layout, 1), [&](const Step& step) { return predicate(*step.field); });
}

}  // namespace

Scope scope_of(const Layout& layout) {
    if (!layout.each.empty() || !places_of(layout).empty()) return Scope::team;
    const bool names_a_wheel =
        any_field(layout, [](const FrameField& field) { return chooses(field, Choice::Subject::wheel); });
    return names_a_wheel ? Scope::wheel : Scope::robot;
}

std::vector<Step> steps_of(const Layout& layout, std::size_t repeats) {
    std::vector<Step> steps;
    const auto add = [&](const std::vector<FrameField>& fields, std::optional<std::size_t> repeat) {
        for (const FrameField& field : fields) steps.push_back({&field, repeat});
    };
    add(layout.head, std::nullopt);
    for (std::size_t repeat = 0; repeat < repeats; ++repeat) {
        if (repeat > 0 && layout.separator) steps.push_back({&*layout.separator, std::nullopt});
        add(layout.each, repeat);
    }
    add(layout.tail, std::nullopt);
    return steps;
}

std::vector<int> places_of(const Layout& layout) {
    std::set<int> places;
    for (const FrameField& field : layout.head) {
        if (field.robot) places.insert(*field.robot);
    }
    return {places.begin(), places.end()};
}

bool has_checksum(const Layout& layout) {
    return any_field(layout, [](const FrameField& field) { return std::holds_alternative<Checksum>(field.content); });
}

bool has_team(const Layout& layout) {
    return any_field(layout, [](const FrameField& field) { return chooses(field, Choice::Subject::team); });
}

bool has_id(const Layout& layout) {
    return any_field(layout, is_id);
}

bool is_id(const FrameField& field) {
    const auto* number = std::get_if<Number>(&field.content);
    return (number != nullptr && number->quantity == Number::Quantity::id) || chooses(field, Choice::Subject::id);
}

}  // namespace mirobridge::radio
