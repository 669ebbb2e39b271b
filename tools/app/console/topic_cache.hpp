#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace mirobridge::console {

struct Message {
    std::string bytes;
    bool binary = false;
};

/// The newest message on each topic. A browser is sent those that have changed since it was last served, so one that is
/// slow skips to the present, and one that comes late misses nothing that still holds.
class TopicCache {
public:
    using Version = std::uint64_t;

    void post(const std::string& topic, Message message) {
        std::erase_if(notes_, [&](const Note& note) { return note.topic == topic; });
        notes_.push_back({topic, ++version_, std::make_shared<const Message>(std::move(message))});
    }
    void clear() { notes_.clear(); }

    /// Those posted after `seen`, oldest first. It moves `seen` on.
    std::vector<std::shared_ptr<const Message>> news(Version& seen) const {
        std::vector<std::shared_ptr<const Message>> messages;
        for (const Note& note : notes_) {
            if (note.version > seen) messages.push_back(note.message);
        }
        seen = version_;
        return messages;
    }

private:
    struct Note {
        std::string topic;
        Version version;
        std::shared_ptr<const Message> message;
    };

    std::vector<Note> notes_;
    Version version_ = 0;
};

}  // namespace mirobridge::console
