#include "config/spelling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

namespace mirobridge::config {
namespace {

char fold(char letter) {
    return letter == '-' ? '_' : static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
}

bool same_letter(char a, char b) {
    return fold(a) == fold(b);
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + (same_letter(letter, b[j - 1]) ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
        }
    }
    return row.back();
}

}  // namespace

bool same_name(std::string_view a, std::string_view b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), same_letter);
}

std::string folded(std::string name) {
    std::ranges::transform(name, name.begin(), fold);
    return name;
}

std::string spelling_advice(std::string_view wrong, const std::vector<std::string>& known) {
    constexpr std::size_t longest_name = 80;
    wrong = wrong.substr(0, longest_name);
    const auto nearest = std::min_element(known.begin(), known.end(), [&](const auto& a, const auto& b) {
        return edit_distance(wrong, a) < edit_distance(wrong, b);
    });
    if (nearest == known.end()) return "remove it";
    const std::string list = fmt::format("one of: {}", fmt::join(known, ", "));
    const bool is_near = edit_distance(wrong, *nearest) <= std::max<std::size_t>(2, nearest->size() / 2);
    return is_near ? fmt::format("did you mean \"{}\"? Give {}", *nearest, list) : "give " + list;
}

}  // namespace mirobridge::config
