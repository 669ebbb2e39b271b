// Most changes to the bytes of YAML only break its syntax. So half of the changes are made to its tree instead, with
// parts of the seeds and with numbers at the edges of what is allowed.
#include <algorithm>
#include <array>
#include <cstdint>
#include <random>

#include "config/yaml.hpp"
#include "harness.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t size, std::size_t room);

namespace mirobridge::fuzz {
namespace {

using config::Value;

constexpr std::array edges{"0",   "1",     "-1",     "2",     "7",   "16",    "32",         "64",     "255",
                           "256", "2048",  "-2048",  "65535", "0.5", "0.001", "0xFFFFFFFF", "0x1p53", "-0x1p53",
                           "1e9", "1e300", "1e-300", "20",    "-20", "true",  "",           "\n"};

const std::vector<Value>& children_of(const Value& value) {
    return value.kind() == Value::Kind::list ? value.as_list() : value.as_map();
}

void collect(const Value& value, std::vector<Value>& parts) {
    parts.push_back(value);
    if (value.kind() == Value::Kind::scalar) return;
    for (const Value& child : children_of(value)) collect(child, parts);
}

class Mutator {
public:
    Mutator() {
        for (const std::string& seed : seeds()) accepts([&] { collect(config::parse_yaml(seed, "seed"), parts_); });
    }

    Value changed(const Value& value, unsigned seed) {
        random_.seed(seed);
        return changed(value);
    }

private:
    std::size_t below(std::size_t count) { return random_() % count; }

    /// Most often one that has stood under the same key, if it is tried a few times.
    const Value& part_like(const Value& value) {
        for (int tries = below(4) == 0 ? 0 : 200; tries > 0; --tries) {
            const Value& part = parts_[below(parts_.size())];
            if (part.key() == value.key() && part.kind() == value.kind()) return part;
        }
        return parts_[below(parts_.size())];
    }

    Value changed(const Value& value) {
        if (value.kind() == Value::Kind::scalar || children_of(value).empty())
            return below(2) == 0 ? Value(edges.at(below(edges.size()))) : part_like(value);
        std::vector<Value> children = children_of(value);
        const auto child = children.begin() + static_cast<std::ptrdiff_t>(below(children.size()));
        const std::string key = child->key();
        const Value& relative = part_like(value);
        const bool has_children = relative.kind() != Value::Kind::scalar && !children_of(relative).empty();
        const std::size_t choice = below(10);
        if (choice == 0) {
            children.erase(child);
        } else if (choice == 1) {
            children.insert(child, 1 + below(3), Value(*child));
        } else if (choice < 4 && has_children) {
            children.insert(child, children_of(relative)[below(children_of(relative).size())]);
        } else {
            *child = Value::map().set(key, changed(*child));
        }
        if (value.kind() == Value::Kind::list) return Value::list(std::move(children));
        Value map = Value::map();
        for (const Value& entry : children) map.set(entry.key(), entry);
        return map;
    }

    std::vector<Value> parts_;
    std::mt19937 random_;
};

}  // namespace
}  // namespace mirobridge::fuzz

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size, std::size_t room, unsigned seed) {
    using namespace mirobridge;
    static fuzz::Mutator mutator;
    std::string text;
    const auto change_tree = [&] {
        text =
            config::to_yaml(mutator.changed(config::parse_yaml({reinterpret_cast<char*>(bytes), size}, "input"), seed));
    };
    if (seed % 2 == 0 || !fuzz::accepts(change_tree) || text.size() > room) return LLVMFuzzerMutate(bytes, size, room);
    std::ranges::copy(text, bytes);
    return text.size();
}
