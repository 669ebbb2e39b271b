#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mirobridge::vision {

inline constexpr int largest_picture_side = 8192;  ///< pixels

/// Where a frame's time comes from.
enum class Clock {
    wall,   ///< the machine's clock: a camera gives its newest frame, and a file plays at its own rate
    video,  ///< frame number ÷ rate: every frame is given, as fast as it is asked for
};

/// What to ask a camera to send.
enum class Encoding { any, yuyv, uyvy, nv12, mjpeg };

struct CaptureSettings {
    /// A /dev/video device, a GStreamer pipeline, a stream URL, a video, a Y4M file or FIFO, or an image.
    std::string source;
    Clock clock = Clock::wall;

    // The rest is for /dev/video devices. A control that is not given is locked at the value that it has.
    int width = 640;   ///< pixels
    int height = 480;  ///< pixels
    double rate = 60;  ///< frames a second
    Encoding encoding = Encoding::any;
    std::optional<double> exposure;    ///< s
    std::optional<int> gain;           ///< in the driver's units
    std::optional<int> white_balance;  ///< K
    std::optional<int> focus;          ///< in the driver's units
    std::optional<int> mains;          ///< Hz, 50 or 60
};

inline bool is_pipeline(std::string_view source) {
    return source.find(" ! ") != std::string_view::npos;
}

/// False for a GStreamer pipeline or a URL.
inline bool names_a_file(std::string_view source) {
    return !is_pipeline(source) && source.find("://") == std::string_view::npos;
}

/// For messages and recordings, which get passed around: rtsp://user:password@host becomes rtsp://host.
inline std::string without_password(std::string source) {
    const std::size_t scheme = source.find("://");
    const std::size_t at = source.rfind('@');
    if (scheme != std::string::npos && at != std::string::npos && at > scheme)
        source.erase(scheme + 3, at - scheme - 2);
    return source;
}

}  // namespace mirobridge::vision
