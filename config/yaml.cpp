#include "config/yaml.hpp"

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <filesystem>

#include "config/files.hpp"
#include "core/error.hpp"

namespace mirobridge::config {
namespace {

constexpr int deepest_nesting = 32;
constexpr int most_values = 500'000;  // aliases can make a small file expand without bound

std::string child_path(const std::string& parent, std::string_view key) {
    return parent.empty() ? std::string(key) : fmt::format("{}.{}", parent, key);
}

class TreeBuilder {
public:
    TreeBuilder(std::string name, std::string folder, bool has_lines)
        : name_(std::move(name)), folder_(std::move(folder)), has_lines_(has_lines) {}

    Value build(const YAML::Node& node, const YAML::Mark& mark, const std::string& path, int depth) {
        const std::string place = has_lines_ ? fmt::format("{}:{}", name_, std::max(mark.line, 0) + 1) : name_;
        if (depth > deepest_nesting || ++values_ > most_values) {
            throw Error(place + ": too deeply nested or too large; check for an alias that refers to itself");
        }
        Value value;
        if (node.IsScalar()) value = Value(node.Scalar());
        if (node.IsSequence()) value = build_list(node, path, depth);
        if (node.IsMap()) value = build_map(node, path, depth);
        value.set_origin({place, path, folder_});
        return value;
    }

private:
    Value build_list(const YAML::Node& node, const std::string& path, int depth) {
        Value list = Value::list();
        for (const YAML::Node& item : node) {
            list.push_back(build(item, item.Mark(), fmt::format("{}[{}]", path, list.as_list().size()), depth + 1));
        }
        return list;
    }

    Value build_map(const YAML::Node& node, const std::string& path, int depth) {
        Value map = Value::map();
        for (const auto& entry : node) {
            const std::string& key = entry.first.Scalar();
            Value child = build(entry.second, entry.first.Mark(), child_path(path, key), depth + 1);
            const std::string earlier = map.entry(key).origin().place;
            if (!earlier.empty()) child.fail(fmt::format("is given twice, first at {}; keep one", earlier));
            map.set(key, std::move(child));
        }
        return map;
    }

    std::string name_;
    std::string folder_;
    bool has_lines_;
    int values_ = 0;
};

/// yaml-cpp reads a line indented by a tab as something else, or fails further down.
void refuse_tab_indents(std::string_view text, const std::string& name) {
    int line = 1;
    bool in_indent = true;
    bool saw_tab = false;
    for (const char c : text) {
        if (c == '\n') {
            ++line;
            in_indent = true;
            saw_tab = false;
        } else if (in_indent && c == '\t') {
            saw_tab = true;
        } else if (in_indent && c != ' ' && c != '\r' && c != '\0') {
            if (saw_tab && c != '#') throw Error(fmt::format("{}:{}: indented with a tab; use spaces", name, line));
            in_indent = false;
        }
    }
}

/// yaml-cpp takes CRLF for a line's end, but not a CR on its own. UTF-16 is left as it is.
std::string with_line_feeds(std::string_view text) {
    std::string result(text);
    if (text.find('\n') == std::string_view::npos && text.find('\0') == std::string_view::npos)
        std::ranges::replace(result, '\r', '\n');
    return result;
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
    TreeBuilder builder("--set", {}, false);
    try {
        const bool is_structured = text.empty() || text.starts_with('[') || text.starts_with('{');
        return builder.build(is_structured ? YAML::Load(text) : YAML::Node(text), {}, path, 0);
    } catch (const YAML::Exception& error) {
        throw UsageError(fmt::format("--set: {} is not valid YAML ({}); check its brackets", path, error.msg));
    }
}

}  // namespace

Value parse_yaml(std::string_view text, const std::string& name, const std::string& folder) {
    refuse_tab_indents(text, name);
    try {
        std::vector<YAML::Node> documents = YAML::LoadAll(with_line_feeds(text));
        std::erase_if(documents, [](const YAML::Node& document) { return document.IsNull(); });
        if (documents.size() > 1) {
            throw Error(fmt::format("{}:{}: a second YAML document starts here; remove the `---` above it", name,
                                    documents[1].Mark().line + 1));
        }
        const YAML::Node root = documents.empty() ? YAML::Node() : documents.front();
        return TreeBuilder(name, folder, true).build(root, root.Mark(), {}, 0);
    } catch (const YAML::Exception& error) {
        throw Error(
            fmt::format("{}:{}: not valid YAML ({}); {}", name, error.mark.line + 1, error.msg, likely_cure(text)));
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

std::string to_yaml(const Value& value) {
    YAML::Emitter out;
    emit(out, value);
    return std::string(out.c_str()) + "\n";
}

}  // namespace mirobridge::config
