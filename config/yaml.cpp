#include "config/yaml.hpp"

#include <fmt/core.h>
#include <yaml-cpp/emitter.h>
#include <yaml-cpp/exceptions.h>

#include <algorithm>
#include <filesystem>

#include "config/files.hpp"
#include "config/spelling.hpp"
#include "config/text_encoding.hpp"
#include "config/yaml_tree.hpp"
#include "core/error.hpp"

namespace mirobridge::config {
namespace {

constexpr std::size_t largest_yaml_mib = 4;

/// yaml-cpp reads a line indented by a tab as something else, or fails further down. It also fails on a line that is
/// blank but for a tab, so there and before a comment they become spaces.
void mend_or_refuse_tabs(std::string& text, const std::string& name) {
    int line = 1;
    for (auto start = text.begin(); start != text.end(); ++line) {
        const auto first = std::find_if(start, text.end(), [](char c) { return c != ' ' && c != '\t' && c != '\r'; });
        if (first != text.end() && *first != '\n' && *first != '#' && std::find(start, first, '\t') != first)
            throw Error(fmt::format("{}:{}: indented with a tab; use spaces", name, line));
        std::replace(start, first, '\t', ' ');
        start = std::find(first, text.end(), '\n');
        if (start != text.end()) ++start;
    }
}

/// UTF-8 with no byte order mark. yaml-cpp takes CRLF for a line's end, but not a CR on its own.
std::string plain_text(std::string_view bytes, const std::string& name) {
    if (bytes.size() > largest_yaml_mib << 20)
        throw Error(fmt::format("{}: larger than {} MiB; is it the right file?", name, largest_yaml_mib));
    std::string text = as_utf8(bytes, name);
    if (text.find('\0') != std::string::npos)
        throw Error(name + ": this is not text in UTF-8 or UTF-16; check the path, or save it as UTF-8");
    if (text.starts_with("\uFEFF")) text.erase(0, 3);
    if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
    return text;
}

/// What pasting from a web page or a chat leaves behind is hard to see, so it is named.
std::string likely_cure(std::string_view text) {
    if (text.find("```") != std::string_view::npos) return "remove the ``` lines that were pasted with it";
    if (text.find("\u00a0") != std::string_view::npos)
        return "the file has no-break spaces; type plain spaces in their place";
    return "check the indentation, colons, quotes and brackets";
}

void emit(YAML::Emitter& out, const Value& value) {
    switch (value.kind()) {
        case Value::Kind::nothing: out << YAML::Null; break;
        case Value::Kind::scalar: out << value.as_text(); break;
        case Value::Kind::list: {
            const auto& items = value.as_list();
            const auto is_scalar = [](const Value& item) { return item.kind() == Value::Kind::scalar; };
            if (std::all_of(items.begin(), items.end(), is_scalar)) out << YAML::Flow;
            out << YAML::BeginSeq;
            for (const Value& item : items) emit(out, item);
            out << YAML::EndSeq;
            break;
        }
        case Value::Kind::map:
            out << YAML::BeginMap;
            for (const Value& entry : value.as_map()) {
                out << YAML::Key << entry.key() << YAML::Value;
                emit(out, entry);
            }
            out << YAML::EndMap;
            break;
    }
}

/// Only lists and maps go through the parser, so that a path with `#` or `: ` in it stays whole.
Value parse_override(const std::string& text, const std::string& path) {
    const Origin origin{"--set", path};
    if (!text.empty() && !text.starts_with('[') && !text.starts_with('{')) {
        Value value(text);
        value.set_origin(origin);
        return value;
    }
    try {
        return build_tree(text, origin, false);
    } catch (const YAML::Exception& error) {
        throw UsageError(fmt::format("--set: {} is not valid YAML ({}); check its brackets", path, error.msg));
    }
}

}  // namespace

Value parse_yaml(std::string_view text, const std::string& name, const std::string& folder) {
    std::string plain = plain_text(text, name);
    mend_or_refuse_tabs(plain, name);
    try {
        return build_tree(plain, {name, {}, folder}, true);
    } catch (const YAML::Exception& error) {
        throw Error(
            fmt::format("{}:{}: not valid YAML ({}); {}", name, error.mark.line + 1, error.msg, likely_cure(plain)));
    }
}

Value load_yaml(const std::string& path) {
    return parse_yaml(read_file(path), path, std::filesystem::path(path).parent_path());
}

void apply_override(Value& document, std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == 0 || equals == std::string_view::npos) {
        throw UsageError(fmt::format("--set {}: give KEY=VALUE, such as team=blue", assignment));
    }
    const std::string path(assignment.substr(0, equals));
    Value* parent = &document;
    std::size_t start = 0;
    for (std::size_t dot = path.find('.'); dot != std::string::npos; dot = path.find('.', start)) {
        parent = &parent->entry(path.substr(start, dot - start));
        if (parent->is_nothing()) parent->set_origin({"--set", path.substr(0, dot)});
        start = dot + 1;
    }
    parent->set(path.substr(start), parse_override(std::string(assignment.substr(equals + 1)), path));
}

std::map<std::string, std::string> flattened(const Value& value, const std::string& key) {
    if (value.kind() == Value::Kind::scalar) return {{folded(key), value.as_text()}};
    const bool is_list = value.kind() == Value::Kind::list;
    std::map<std::string, std::string> values;
    int index = 0;
    for (const Value& child : is_list ? value.as_list() : value.as_map()) {
        const std::string name = is_list ? std::to_string(index++) : child.key();
        values.merge(flattened(child, key.empty() ? name : fmt::format("{}.{}", key, name)));
    }
    return values;
}

std::string to_yaml(const Value& value) {
    YAML::Emitter out;
    emit(out, value);
    return std::string(out.c_str()) + "\n";
}

}  // namespace mirobridge::config
