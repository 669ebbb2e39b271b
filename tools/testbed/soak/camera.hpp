#pragma once

#include "tools/testbed/twin/renderer.hpp"
#include "tools/testbed/twin/twin.hpp"
#include "tools/testbed/twin/video_out.hpp"

namespace mirobridge::soak {

/// The twin's camera, and what can go wrong with it.
class Camera {
public:
    struct Light {
        double gain = 1;
        int blue_shift = 0;  ///< of 255; as much is taken from red
    };

    explicit Camera(const twin::TwinSettings& settings);

    const twin::Lens& lens() const { return optics_.lens; }
    twin::VideoOut& video() { return video_; }
    const vision::Picture& picture_of(const twin::EmulatedLab& lab);
    /// Sends a frame, if it works and its reader has room. False if it did not.
    bool film(const twin::EmulatedLab& lab);

    Light light;
    bool dark = false;
    bool stalled = false;
    bool unplugged = false;
    /// Keeps the next `frames` pictures, and from then on sends only those, over and over. With 0, it works again.
    void loop(std::size_t frames);

private:
    twin::Optics optics_;
    twin::Renderer renderer_;
    twin::VideoOut video_;
    vision::Picture relit_;
    std::vector<vision::Picture> loop_;
    std::size_t loop_length_ = 0;
    std::size_t looped_ = 0;
};

}  // namespace mirobridge::soak
