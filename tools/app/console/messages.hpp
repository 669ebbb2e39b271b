#pragma once

#include <string>

#include "recording.pb.h"
#include "tools/app/console/catalogue.hpp"
#include "tools/app/recording/kept_runs.hpp"
#include "tools/app/recording/playback.hpp"
#include "tools/app/set_up/progress.hpp"
#include "vision/detect/detections.hpp"

// What is sent to the page, as JSON. `page/messages.js` has the same shapes.
namespace mirobridge::console {

/// What holds until play or set-up ends.
struct Layout {
    bool setting_up = false;
    std::string lab_path;  ///< empty for none
    Field field;
    std::shared_ptr<const mirobridge::Scene> scenery;  ///< null in a game
};

std::string scene_message(const Layout& scene);
/// By protobuf's own mapping.
std::string json_of(const google::protobuf::Message& message);
std::string state_message(const stored::Status& status);
std::string set_up_message(const set_up::Progress& progress);
std::string offer_message(const Catalogue::Offer& offer);
std::string recordings_message(const std::vector<recording::KeptFile>& files,
                               std::string (*id_of)(const recording::KeptFile&));
std::string recording_message(recording::Playback& playback);
std::string refusal_message(const std::string& reason);
/// `detections` is null for a camera that is not calibrated.
std::string picture_caption(std::size_t camera, const vision::Detections* detections);

}  // namespace mirobridge::console
