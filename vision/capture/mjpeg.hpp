#pragma once

#include <memory>
#include <span>

#include "vision/frame.hpp"

namespace mirobridge::vision {

/// Decodes JPEG frames straight to their own YUV planes with libjpeg-turbo, with no colour conversion.
class MjpegDecoder {
public:
    MjpegDecoder();

    /// False if the frame is damaged, as frames over USB sometimes are.
    bool decode(std::span<const std::uint8_t> jpeg, Picture& target);

private:
    std::unique_ptr<void, int (*)(void*)> decoder_;
};

}  // namespace mirobridge::vision
