// From yaml-cpp's events, and not from its nodes, so that a limit is met before the memory is spent.
#include "config/yaml_tree.hpp"

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <optional>
#include <sstream>
#include <utility>

#include "core/error.hpp"

namespace mirobridge::config {
namespace {

constexpr std::size_t deepest_nesting = 32;
constexpr std::size_t most_keys = 1000;
constexpr std::size_t most_values = 100'000;
constexpr std::size_t most_text = 32 << 20;  ///< with the place and the path that each value keeps
constexpr int most_empty_documents = 100;

/// yaml-cpp keeps every token within brackets until they close, and only then gives its first event.
void refuse_endless_tokens(const std::string& text, const std::string& name) {
    const auto starts_token = [](char c) { return std::string_view("[]{},:?&*!#'\"").find(c) != std::string::npos; };
    if (static_cast<std::size_t>(std::ranges::count_if(text, starts_token)) <= 4 * most_values) return;
    throw Error(fmt::format("{}: it has far more than {} values; is it the right file?", name, most_values));
}

bool is_digits(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

class TreeBuilder final : public YAML::EventHandler {
public:
    TreeBuilder(Origin origin, bool has_lines) : origin_(std::move(origin)), has_lines_(has_lines) {
        root_.set_origin({place_of(YAML::Mark()), origin_.path, origin_.folder});
    }

    Value take() { return std::move(root_); }

    void OnDocumentStart(const YAML::Mark& mark) override {
        // At a stray comma, yaml-cpp starts one empty document after another for ever.
        if (++documents_ > most_empty_documents) fail(place_of(mark), "not valid YAML; check for a stray comma");
        anchored_.clear();
    }
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { put({}, place_of(mark), anchor); }
    void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  const std::string& text) override {
        put(text, place_of(mark), anchor);
    }
    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        if (!anchored_.contains(anchor)) fail(place_of(mark), "this alias is inside what it refers to; write it out");
        write_out(anchored_.at(anchor), place_of(mark));
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open(Value::list(), place_of(mark), anchor);
    }
    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open(Value::map(), place_of(mark), anchor);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    struct Key {
        std::string text;
        std::string place;
    };
    /// A list or a map whose end has not come yet.
    struct Open {
        Value value;
        YAML::anchor_t anchor;
        std::optional<Key> key;  ///< that waits for its value
    };

    [[noreturn]] static void fail(const std::string& place, const std::string& problem) {
        throw Error(place + ": " + problem);
    }

    std::string place_of(const YAML::Mark& mark) const {
        return has_lines_ ? fmt::format("{}:{}", origin_.place, std::max(mark.line, 0) + 1) : origin_.place;
    }

    bool wants_key() const {
        return !open_.empty() && open_.back().value.kind() == Value::Kind::map && !open_.back().key;
    }

    /// Of the value that comes next. One in a map is at its key's line.
    Origin next_origin(const std::string& place) const {
        if (open_.empty()) return {place, origin_.path, origin_.folder};
        const auto& [parent, anchor, key] = open_.back();
        const std::string& path = parent.origin().path;
        if (!key) return {place, fmt::format("{}[{}]", path, parent.as_list().size()), origin_.folder};
        return {key->place, path.empty() ? key->text : path + "." + key->text, origin_.folder};
    }

    void charge(std::size_t values, std::size_t text, const std::string& place) {
        values_ += values;
        text_ += text;
        if (values_ <= most_values && text_ <= most_text) return;
        fail(place, fmt::format("with its aliases written out, the file has over {} values or {} MiB; make it smaller",
                                most_values, most_text >> 20));
    }

    void charge_one(const Value& value) {
        const auto& [place, path, folder] = value.origin();
        const std::size_t text = value.kind() == Value::Kind::scalar ? value.as_text().size() : 0;
        charge(1, text + place.size() + path.size() + folder.size(), place);
    }

    void charge_copy(const Value& value) {
        charge_one(value);
        if (value.kind() == Value::Kind::scalar) return;
        for (const Value& part : value.kind() == Value::Kind::list ? value.as_list() : value.as_map())
            charge_copy(part);
    }

    void remember(const Value& value, YAML::anchor_t anchor) {
        if (anchor == YAML::NullAnchor) return;
        charge_copy(value);
        anchored_[anchor] = value;
    }

    void put(Value value, const std::string& place, YAML::anchor_t anchor = YAML::NullAnchor) {
        const bool is_key = wants_key();
        value.set_origin(is_key ? Origin{place} : next_origin(place));
        remember(value, anchor);
        if (is_key) {
            open_.back().key = {value.is_nothing() ? "" : value.as_text(), place};
            return;
        }
        charge_one(value);
        attach(std::move(value));
    }

    void open(Value value, const std::string& place, YAML::anchor_t anchor = YAML::NullAnchor) {
        if (wants_key()) fail(place, "a key here is a list or a section; give a plain name, and check the colons");
        if (open_.size() == deepest_nesting)
            fail(place, fmt::format("this is nested over {} deep; check the brackets", deepest_nesting));
        value.set_origin(next_origin(place));
        charge_one(value);
        open_.push_back({std::move(value), anchor});
    }

    void close() {
        Open closed = std::move(open_.back());
        open_.pop_back();
        remember(closed.value, closed.anchor);
        attach(std::move(closed.value));
    }

    void write_out(const Value& value, const std::string& place) {
        if (value.kind() == Value::Kind::list) {
            open(Value::list(), place);
            for (const Value& item : value.as_list()) write_out(item, item.origin().place);
            close();
        } else if (value.kind() == Value::Kind::map) {
            open(Value::map(), place);
            for (const Value& entry : value.as_map()) {
                put(entry.key(), entry.origin().place);
                write_out(entry, place);
            }
            close();
        } else {
            put(value, place);
        }
    }

    void attach(Value value) {
        if (open_.empty()) return attach_root(std::move(value));
        Value& parent = open_.back().value;
        const std::optional<Key> key = std::exchange(open_.back().key, std::nullopt);
        if (!key) return parent.push_back(std::move(value));
        if (value.is_nothing() && !parent.as_map().empty()) refuse_decimal_comma(parent.as_map().back(), *key);
        if (parent.as_map().size() == most_keys) parent.fail(fmt::format("has over {} keys; remove some", most_keys));
        const std::string earlier = parent.entry(key->text).origin().place;
        if (!earlier.empty()) value.fail(fmt::format("is given twice, first at {}; keep one", earlier));
        parent.set(key->text, std::move(value));
    }

    /// Within braces, `width: 0,4` is a width of 0 and then a key 4 with no value.
    static void refuse_decimal_comma(const Value& before, const Key& key) {
        if (before.kind() != Value::Kind::scalar || before.origin().place != key.place || !is_digits(key.text)) return;
        const std::string& whole = before.as_text();
        if (!is_digits(std::string_view(whole).substr(whole.starts_with('-') ? 1 : 0))) return;
        before.fail(fmt::format("is \"{0},{1}\"; write decimals with a point, as in {0}.{1}", whole, key.text));
    }

    void attach_root(Value value) {
        if (value.is_nothing()) return;
        if (!root_.is_nothing())
            fail(value.origin().place, "a second YAML document starts here; remove the `---` above it");
        root_ = std::move(value);
    }

    Origin origin_;
    bool has_lines_;
    Value root_;
    std::vector<Open> open_;
    std::map<YAML::anchor_t, Value> anchored_;
    std::size_t values_ = 0;
    std::size_t text_ = 0;
    int documents_ = 0;
};

}  // namespace

Value build_tree(const std::string& text, const Origin& origin, bool has_lines) {
    refuse_endless_tokens(text, origin.place);
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    TreeBuilder builder(origin, has_lines);
    while (parser.HandleNextDocument(builder)) {
    }
    return builder.take();
}

}  // namespace mirobridge::config
