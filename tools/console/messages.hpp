#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tools/wiring/requests.hpp"
#include "tools/wiring/snapshot.hpp"
#include "vision/detect/detections.hpp"
#include "vision/frame.hpp"

// What passes over the console's WebSocket. `page/messages.js` has the same shapes.
namespace mirobridge::console {

std::string field_message(const Setup& setup);
std::string state_message(const wiring::Snapshot& snapshot);
/// Goes just before the picture that it describes.
std::string detections_message(const vision::Frame& frame, const vision::Detections& detections);
/// A JPEG.
std::string picture_message(const vision::Frame& frame);

/// "switch", "arm" or "stop".
std::optional<wiring::Request> request_in(std::string_view message);

}  // namespace mirobridge::console
