#pragma once

#include <boost/pfr/core.hpp>
#include <cstddef>
#include <cstring>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "radio/format/bytes.hpp"

namespace mirobridge::radio {

/// Copies plain structs to and from bytes, for two processes of the same build. One `visit` serves both directions, so
/// they cannot disagree, and a field that is added to a struct needs nothing here.
class Archive {
public:
    template <typename T>
    static Bytes pack(T value) {
        Archive archive(std::nullopt);
        archive.visit(value);
        return std::move(archive.packed_);
    }

    template <typename T>
    static T unpack(ByteView bytes) {
        T value{};
        Archive(bytes).visit(value);
        return value;
    }

private:
    explicit Archive(std::optional<ByteView> unread) : unread_(unread) {}

    template <typename T>
    void visit(T& value) {
        if constexpr (std::is_trivially_copyable_v<T>) {
            copy(&value, sizeof value);
        } else if constexpr (std::is_aggregate_v<T>) {
            boost::pfr::for_each_field(value, [this](auto& field) { this->visit(field); });
        } else {
            value.resize(exchanged(value.size()));
            for (auto& element : value) {
                visit(element);
            }
        }
    }

    template <typename T>
    void visit(std::optional<T>& value) {
        if (exchanged(value.has_value())) {
            visit(value ? *value : value.emplace(T{}));
        } else {
            value.reset();
        }
    }

    template <typename Key, typename T>
    void visit(std::map<Key, T>& map) {
        struct Entry {
            Key key;
            T value;
        };
        std::vector<Entry> entries;
        for (auto& [key, value] : std::exchange(map, {})) {
            entries.push_back({key, std::move(value)});
        }
        visit(entries);
        for (Entry& entry : entries) {
            map.emplace(entry.key, std::move(entry.value));
        }
    }

    template <typename... Ts>
    void visit(std::variant<Ts...>& value) {
        const std::size_t wanted = exchanged(value.index());
        std::size_t index = 0;
        ((index++ == wanted && value.index() != wanted ? void(value.template emplace<Ts>()) : void()), ...);
        std::visit([this](auto& held) { this->visit(held); }, value);
    }

    /// When packing, `value`; when unpacking, what was packed in its place.
    template <typename T>
    T exchanged(T value) {
        copy(&value, sizeof value);
        return value;
    }

    void copy(void* object, std::size_t size) {
        if (!unread_) {
            append(packed_, {static_cast<const std::uint8_t*>(object), size});
            return;
        }
        if (unread_->size() < size) {
            throw std::length_error("a message between the controller and its guardian is cut short");
        }
        std::memcpy(object, unread_->data(), size);
        unread_ = unread_->subspan(size);
    }

    Bytes packed_;
    std::optional<ByteView> unread_;
};

}  // namespace mirobridge::radio
