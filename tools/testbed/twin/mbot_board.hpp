#pragma once

#include "core/world/equipment.hpp"
#include "radio/format/bytes.hpp"

namespace mirobridge::twin {

/// Answers as an mBot's firmware does: it acknowledges each command, and reads a sensor when it is asked to.
/// It shares no code with the controller's side of that.
class MbotBoard {
public:
    void receive(radio::ByteView bytes) { radio::append(unread_, bytes); }
    /// The answers to the whole messages that have come.
    radio::Bytes answer(const Readings& readings);

private:
    radio::Bytes unread_;
};

}  // namespace mirobridge::twin
