#include "config/yaml_edit.hpp"

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <sstream>

#include "config/spelling.hpp"
#include "config/yaml.hpp"
#include "core/error.hpp"

namespace mirobridge::config {
namespace {

using Path = std::span<const std::string>;

std::vector<std::string> parts_of(const std::string& key) {
    std::vector<std::string> parts;
    std::istringstream words(key);
    for (std::string part; std::getline(words, part, '.');) parts.push_back(part);
    return parts;
}

/// Quoted as inside brackets, where more has to be, so that it can stand anywhere.
std::string spelled(const Value& value) {
    if (value.is_nothing()) return {};
    const bool is_list = value.kind() == Value::Kind::list;
    const std::string line = to_yaml(is_list ? value : Value::list({value}));
    return is_list ? line.substr(0, line.size() - 1) : line.substr(1, line.size() - 3);
}

/// Splices text at the places that yaml-cpp reports. It knows the usual layouts; the caller checks the result.
class Editor {
public:
    Editor(std::string_view text, std::string value)
        : text_(text), value_(std::move(value)), newline_(text.find("\r\n") == std::string_view::npos ? "\n" : "\r\n") {
        if (!text_.empty() && !text_.ends_with('\n')) text_ += newline_;
    }

    std::string set(Path path) {
        // yaml-cpp fails on a blank line that holds a tab. With spaces for them, every place is the same.
        std::string spaced = text_;
        std::ranges::replace(spaced, '\t', ' ');
        const YAML::Node root = YAML::Load(spaced);
        if (root.IsNull()) return text_ + lines_for(path, 0);
        descend(root, path, true);
        return text_;
    }

private:
    static std::size_t start_of(const YAML::Node& node) { return static_cast<std::size_t>(node.Mark().pos); }
    static bool in_brackets(const YAML::Node& node) { return node.Style() == YAML::EmitterStyle::Flow; }
    std::size_t line_after(std::size_t place) const { return text_.find('\n', place) + 1; }
    std::size_t after_colon(const YAML::Node& key) const { return text_.find(':', start_of(key)) + 1; }

    void descend(const YAML::Node& node, Path path, bool is_root = false) {
        for (std::size_t i = 0; node.IsSequence() && path.size() > 1 && i < node.size(); ++i) {
            if (path.front() == std::to_string(i)) descend(node[i], path.subspan(1));
        }
        if (!node.IsMap()) return;
        for (const auto& entry : node) {
            if (!same_name(entry.first.Scalar(), path.front())) continue;
            if (entry.second.IsNull()) return fill(entry.first, path.subspan(1), in_brackets(node));
            if (path.size() > 1) return descend(entry.second, path.subspan(1));
            return replace(entry.second, in_brackets(node));
        }
        add(node, path, is_root);
    }

    void replace(const YAML::Node& old, bool bracketed) {
        const std::size_t start = start_of(old);
        std::size_t end = start + old.Scalar().size();
        if (old.IsSequence() && in_brackets(old)) end = text_.find(']', start) + 1;
        if (const char quote = text_[start]; quote == '"' || quote == '\'') {
            const auto escapes = [&](std::size_t at) {
                return quote == '"' ? text_[at] == '\\' : text_.compare(at, 2, "''") == 0;
            };
            for (end = start + 1; end < text_.size() && (escapes(end) || text_[end] != quote);)
                end += escapes(end) ? 2 : 1;
            ++end;
        }
        text_.replace(start, end - start, value_.empty() && bracketed ? "null" : value_);
    }

    /// Under a key that has no value yet.
    void fill(const YAML::Node& key, Path rest, bool bracketed) {
        const std::size_t place = after_colon(key);
        const std::size_t word = text_.find_first_not_of(' ', place);
        for (const std::string_view null : {"null", "~"}) {
            if (text_.compare(word, null.size(), null) == 0) text_.erase(place, word + null.size() - place);
        }
        if (rest.empty() || bracketed) {
            text_.insert(place, fmt::format(" {}", nested(rest)));
        } else {
            text_.insert(line_after(place), lines_for(rest, key.Mark().column + 2));
        }
    }

    void add(const YAML::Node& map, Path path, bool is_root) {
        if (in_brackets(map)) {
            text_.insert(text_.find('{', start_of(map)) + 1,
                         fmt::format("{}: {}{}", path.front(), nested(path.subspan(1)), map.size() > 0 ? ", " : ""));
            return;
        }
        const YAML::Mark first = map.begin()->first.Mark();
        auto place = static_cast<std::size_t>(first.pos - first.column);
        for (const auto& entry : map) {
            if (entry.second.IsScalar()) place = line_after(start_of(entry.second));
        }
        text_.insert(is_root && path.size() > 1 ? text_.size() : place, lines_for(path, first.column));
    }

    std::string nested(Path path) const {
        return path.empty() ? value_ : fmt::format("{{{}: {}}}", path.front(), nested(path.subspan(1)));
    }

    std::string lines_for(Path path, int indent) const {
        const std::string start = fmt::format("{:{}}{}:", "", indent, path.front());
        if (path.size() == 1) return fmt::format("{} {}{}", start, value_, newline_);
        return start + newline_ + lines_for(path.subspan(1), indent + 2);
    }

    std::string text_;
    std::string value_;
    std::string newline_;
};

}  // namespace

std::string with_key_set(std::string_view text, const std::string& name, const std::string& key, const Value& value) {
    std::map<std::string, std::string> wanted = flattened(parse_yaml(text, name));
    std::erase_if(wanted, [&](const auto& entry) { return (entry.first + ".").starts_with(folded(key) + "."); });
    wanted.merge(flattened(value, key));

    // yaml-cpp counts places from after the byte order mark.
    const std::string_view mark = text.starts_with("\uFEFF") ? "\uFEFF" : "";
    try {
        std::string edited = std::string(mark) + Editor(text.substr(mark.size()), spelled(value)).set(parts_of(key));
        if (flattened(parse_yaml(edited, name)) == wanted) return edited;
    } catch (const std::exception&) {
        // A layout that the editor does not know is refused below, like one that it got wrong.
    }
    throw Error(
        fmt::format("{}: {} is written in a way that cannot be changed without touching the rest, so the file "
                    "is as it was; set it to {} in an editor",
                    name, key, value.is_nothing() ? "nothing" : spelled(value)));
}

}  // namespace mirobridge::config
