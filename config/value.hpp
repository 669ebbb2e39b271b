#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace mirobridge::config {

/// Where a value was written, for messages and for the paths that it holds.
struct Origin {
    std::string place;   ///< "lab.yaml:12", or "--set"
    std::string path;    ///< "radio.baud"
    std::string folder;  ///< relative file names start here; empty for the working directory
};

/// The least and the most that a number may be.
struct Range {
    double least = -1e300;
    double most = 1e300;
    std::string_view unit = {};
};

/// A YAML tree that remembers where each part came from. Every `as_` throws an `Error` that says where, what and how
/// to mend it. Keys and choices match in any letter case.
class Value {
public:
    enum class Kind { nothing, scalar, list, map };

    Value() = default;
    Value(std::string text) : kind_(Kind::scalar), text_(std::move(text)) {}
    Value(std::string_view text) : Value(std::string(text)) {}
    Value(const char* text) : Value(std::string(text)) {}
    Value(bool flag) : Value(flag ? "true" : "false") {}
    Value(int number) : Value(std::to_string(number)) {}
    /// Keeps nine significant digits.
    Value(double number);

    static Value list(std::vector<Value> items = {});
    static Value map(std::initializer_list<std::pair<std::string, Value>> entries = {});

    Kind kind() const { return kind_; }
    bool is_nothing() const { return kind_ == Kind::nothing; }
    /// The key that this value has in its map.
    const std::string& key() const { return key_; }
    const Origin& origin() const { return origin_; }
    void set_origin(Origin origin) { origin_ = std::move(origin); }

    const std::string& as_text() const;
    double as_number(Range range = {}) const;
    /// Decimal, or hexadecimal with 0x.
    int as_int(Range range = {}) const;
    bool as_bool() const;
    /// A file name, taken from the folder of the file that holds it. `~/` is the home folder.
    std::string as_path() const;
    /// The index of this value among `names`.
    std::size_t as_choice(const std::vector<std::string>& names) const;
    /// The items of a list. Nothing is an empty list.
    const std::vector<Value>& as_list() const;
    /// A list of exactly `count` numbers.
    std::vector<double> as_numbers(std::size_t count, Range range = {}) const;
    /// The entries of a map, each with its `key()`. Nothing is an empty map.
    const std::vector<Value>& as_map() const;
    /// This value's key as a whole number, for maps such as `{0: ..., 1: ...}`.
    int key_as_int(Range range) const;

    /// The entry under `key`, or null if there is none or it is empty.
    const Value* find(std::string_view key) const;

    void push_back(Value item);
    /// Adds or replaces the entry under `key`, and returns it.
    Value& set(std::string_view key, Value value);
    /// Removes the entry under `key`. Returns whether there was one.
    bool erase(std::string_view key);
    /// The entry under `key`, which is added empty if it is missing. A list's keys are 0, 1 and so on.
    Value& entry(std::string_view key);

    /// Throws "lab.yaml:12: radio.baud PROBLEM".
    [[noreturn]] void fail(std::string_view problem) const;

private:
    [[noreturn]] void refuse(std::string_view cure) const;

    Kind kind_ = Kind::nothing;
    std::string key_;
    std::string text_;
    std::vector<Value> children_;
    Origin origin_;
};

}  // namespace mirobridge::config
