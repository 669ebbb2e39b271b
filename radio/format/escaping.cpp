#include "radio/format/escaping.hpp"

#include <algorithm>

namespace mirobridge::radio {
namespace {

constexpr std::uint8_t full_cobs_block = 0xFF;

void append_cobs(Bytes& wire, ByteView frame) {
    std::size_t code = wire.size();
    wire.push_back(1);
    for (std::size_t i = 0; i < frame.size(); ++i) {
        if (frame[i] != 0) {
            wire.push_back(frame[i]);
            ++wire[code];
        }
        if (frame[i] == 0 || (wire[code] == full_cobs_block && i + 1 < frame.size())) {
            code = wire.size();
            wire.push_back(1);
        }
    }
}

Bytes undo_cobs(ByteView wire) {
    Bytes frame;
    while (!wire.empty() && wire.front() != 0) {
        const std::size_t code = wire.front();
        const std::size_t block = std::min(code, wire.size());
        append(frame, wire.subspan(1, block - 1));
        wire = wire.subspan(block);
        if (code != full_cobs_block && !wire.empty()) frame.push_back(0);
    }
    return frame;
}

}  // namespace

Escaping xbee_escaping() {
    Escaping escaping;
    escaping.replacements = {{0x7E, {0x7D, 0x5E}}, {0x7D, {0x7D, 0x5D}}, {0x11, {0x7D, 0x31}}, {0x13, {0x7D, 0x33}}};
    escaping.except_first = 1;
    return escaping;
}

Escaping slip_escaping() {
    Escaping escaping;
    escaping.replacements = {{0xC0, {0xDB, 0xDC}}, {0xDB, {0xDB, 0xDD}}};
    escaping.after = {0xC0};
    return escaping;
}

Escaping cobs_escaping() {
    Escaping escaping;
    escaping.cobs = true;
    escaping.after = {0x00};
    return escaping;
}

Bytes escape(ByteView frame, const Escaping& escaping) {
    Bytes wire = escaping.before;
    if (escaping.cobs) {
        append_cobs(wire, frame);
    } else {
        for (std::size_t i = 0; i < frame.size(); ++i) {
            const auto replacement = std::ranges::find(escaping.replacements, frame[i], &Escaping::Replacement::byte);
            const bool replaced = i >= escaping.except_first && replacement != escaping.replacements.end();
            append(wire, replaced ? ByteView{replacement->with} : frame.subspan(i, 1));
        }
    }
    append(wire, escaping.after);
    return wire;
}

Bytes unescape(ByteView wire, const Escaping& escaping) {
    if (escaping.cobs) return undo_cobs(wire);
    Bytes frame;
    while (!wire.empty()) {
        const auto replacement = std::ranges::find_if(escaping.replacements, [&](const auto& candidate) {
            return std::ranges::equal(wire.first(std::min(wire.size(), candidate.with.size())),
                                      ByteView{candidate.with}.first(std::min(wire.size(), candidate.with.size())));
        });
        if (frame.size() < escaping.except_first || replacement == escaping.replacements.end()) {
            frame.push_back(wire.front());
            wire = wire.subspan(1);
        } else if (replacement->with.size() <= wire.size()) {
            frame.push_back(replacement->byte);
            wire = wire.subspan(replacement->with.size());
        } else {
            break;  // The rest of this escape has yet to arrive.
        }
    }
    return frame;
}

}  // namespace mirobridge::radio
