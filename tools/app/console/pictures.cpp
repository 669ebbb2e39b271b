#include "tools/app/console/pictures.hpp"

#include <fmt/core.h>

#include <opencv2/imgcodecs.hpp>

#include "tools/app/console/messages.hpp"
#include "vision/bgr.hpp"

namespace mirobridge::console {

void Pictures::Photo::copy(const vision::View& view) {
    vision::copy_frame(view.frame, picture);
    if (view.detections != nullptr) {
        detections = *view.detections;
    } else {
        detections.reset();
    }
}

void Pictures::offer(const vision::View& view) {
    if (view.camera >= cameras_.size() || !cameras_[view.camera].wanted) return;
    Camera& camera = cameras_[view.camera];
    camera.box.offer([&](Photo& photo) {
        photo.copy(view);
        camera.wanted = false;
    });
}

void Pictures::put(const vision::View& view) {
    cameras_.front().box.put([&](Photo& photo) { photo.copy(view); });
}

void Pictures::post_on(TopicCache& topics) {
    for (std::size_t index = 0; index < cameras_.size(); ++index) {
        Camera& camera = cameras_[index];
        // A picture is asked for in one round and sent in the next, which makes 15 a second.
        if (!camera.box.take(camera.taken)) {
            camera.wanted = true;
            continue;
        }
        const Photo& photo = camera.taken;
        std::vector<unsigned char> jpeg;
        cv::imencode(".jpg", vision::to_bgr(photo.picture.frame()), jpeg, {cv::IMWRITE_JPEG_QUALITY, 82});
        std::string message = picture_caption(index, photo.detections ? &*photo.detections : nullptr) + '\n';
        message.append(jpeg.begin(), jpeg.end());
        topics.post(fmt::format("picture {}", index), {std::move(message), true});
    }
}

}  // namespace mirobridge::console
