#pragma once

#include <string>
#include <string_view>

#include "core/notice.hpp"
#include "core/world/scene.hpp"
#include "recording.pb.h"
#include "tools/app/recording/mcap.hpp"

// The messages of foxglove.proto, which Foxglove's 3D, Image and Log panels draw. All are in the frame "field".
namespace mirobridge::recording::foxglove {

/// Walls and lines.
std::string field_scene(const Field& field, const Scene* scene, mcap::Time time);
/// Robots with their numbers, the ball with its path, and the strategy's lines.
std::string play_scene(const stored::Status& status, const Field& field, mcap::Time time);
std::string log(const Notice& notice, mcap::Time time);
std::string image(std::string_view jpeg, std::size_t camera, mcap::Time time);

/// Empty if the message is not such an image.
std::string_view jpeg_in(std::string_view image);

}  // namespace mirobridge::recording::foxglove
