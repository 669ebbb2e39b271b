#pragma once

#include <array>
#include <atomic>

#include "tools/app/console/mailbox.hpp"
#include "tools/app/console/topic_cache.hpp"
#include "vision/vision_source.hpp"

namespace mirobridge::console {

/// Carries each camera's picture from the loop to the page. The loop only copies, and only when a picture is wanted.
class Pictures {
public:
    /// From the loop. Most are skipped.
    void offer(const vision::View& view);
    /// From set-up, whose picture may be the only one.
    void put(const vision::View& view);

    /// From the server's thread. Each message is a line of JSON with what was found, and then a JPEG.
    void post_on(TopicCache& topics);

private:
    struct Photo {
        vision::Picture picture;
        std::optional<vision::Detections> detections;

        void copy(const vision::View& view);
    };
    struct Camera {
        Mailbox<Photo> box;
        std::atomic<bool> wanted{false};
        Photo taken;
    };

    std::array<Camera, 16> cameras_;
};

}  // namespace mirobridge::console
