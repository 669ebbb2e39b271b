#include "vision/capture/v4l2_mode.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <cmath>
#include <tuple>
#include <utility>

#include "vision/capture/frame_reader.hpp"

namespace mirobridge::vision {
namespace {

struct KnownEncoding {
    Encoding encoding;
    std::uint32_t code;
    const char* name;
    std::optional<PixelFormat> format;
};

// In order of preference: JPEG costs a decode.
constexpr std::array known_encodings{
    KnownEncoding{Encoding::yuyv, V4L2_PIX_FMT_YUYV, "YUYV", PixelFormat::yuyv},
    KnownEncoding{Encoding::uyvy, V4L2_PIX_FMT_UYVY, "UYVY", PixelFormat::uyvy},
    KnownEncoding{Encoding::nv12, V4L2_PIX_FMT_NV12, "NV12", PixelFormat::nv12},
    KnownEncoding{Encoding::mjpeg, V4L2_PIX_FMT_MJPEG, "MJPEG"},
    KnownEncoding{Encoding::mjpeg, V4L2_PIX_FMT_JPEG, "JPEG"},
};

struct Offer {
    KnownEncoding encoding;
    v4l2_pix_format picture;
    double rate;
};

void check_capabilities(const VideoDevice& device) {
    v4l2_capability abilities{};
    if (device.request(VIDIOC_QUERYCAP, &abilities) != 0) device.fail("not a camera; look in /dev/v4l/by-id");
    const bool per_node = (abilities.capabilities & V4L2_CAP_DEVICE_CAPS) != 0;
    const auto can = [own = per_node ? abilities.device_caps : abilities.capabilities](std::uint32_t ability) {
        return (own & ability) != 0;
    };
    if (can(V4L2_CAP_VIDEO_CAPTURE) && can(V4L2_CAP_STREAMING)) return;
    if (can(V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_VIDEO_CAPTURE_MPLANE)) {
        device.fail("its driver has no single-planar streaming; use it through a GStreamer pipeline with v4l2src");
    }
    device.fail("this node gives no video; a camera's video is usually on its lowest-numbered node");
}

/// A driver with one rate may refuse to be told any, and still say which it has.
std::optional<double> request_rate(const VideoDevice& device, double wanted) {
    v4l2_streamparm stream{.type = V4L2_BUF_TYPE_VIDEO_CAPTURE};
    v4l2_fract& period = stream.parm.capture.timeperframe;
    period = {1000, static_cast<std::uint32_t>(std::lround(wanted * 1000))};
    const bool answered = device.request(VIDIOC_S_PARM, &stream) == 0 || device.request(VIDIOC_G_PARM, &stream) == 0;
    if (!answered || period.numerator == 0 || period.denominator == 0) return std::nullopt;
    return 1.0 * period.denominator / period.numerator;
}

std::optional<Offer> request(const VideoDevice& device, const KnownEncoding& encoding,
                             const CaptureSettings& settings) {
    v4l2_format format{.type = V4L2_BUF_TYPE_VIDEO_CAPTURE};
    format.fmt.pix = {static_cast<std::uint32_t>(settings.width), static_cast<std::uint32_t>(settings.height),
                      encoding.code, V4L2_FIELD_NONE};
    int error = device.request(VIDIOC_S_FMT, &format);
    if (error == EINVAL) {  // from a frame grabber that insists on its fields
        format.fmt.pix.field = V4L2_FIELD_ANY;
        error = device.request(VIDIOC_S_FMT, &format);
    }
    // A USB camera is asked about each mode, and may fail on one while it has others.
    if (error == EINVAL || error == EIO) return std::nullopt;
    device.check(error);
    if (format.fmt.pix.pixelformat != encoding.code) return std::nullopt;
    return Offer{encoding, format.fmt.pix, request_rate(device, settings.rate).value_or(settings.rate)};
}

bool has_size(const Offer& offer, const CaptureSettings& settings) {
    return std::cmp_equal(offer.picture.width, settings.width) && std::cmp_equal(offer.picture.height, settings.height);
}

std::vector<std::string> differences(const Offer& offer, const CaptureSettings& settings) {
    std::vector<std::string> warnings;
    const bool has_encoding = settings.encoding == Encoding::any || settings.encoding == offer.encoding.encoding;
    if (!has_size(offer, settings) || !has_encoding || std::abs(offer.rate / settings.rate - 1) > 0.02) {
        warnings.push_back(fmt::format("{}: asked for {} x {} at {:g} frames a second, and got {} x {} {} at {:.3g}",
                                       settings.source, settings.width, settings.height, settings.rate,
                                       offer.picture.width, offer.picture.height, offer.encoding.name, offer.rate));
    }
    if (offer.encoding.format &&
        (V4L2_FIELD_HAS_BOTH(offer.picture.field) || offer.picture.field == V4L2_FIELD_ALTERNATE)) {
        warnings.push_back(settings.source + ": the picture is interlaced, so only every other line is used");
    }
    return warnings;
}

}  // namespace

V4l2Mode choose_mode(const VideoDevice& device, const CaptureSettings& settings) {
    check_capabilities(device);
    const auto merit = [&](const Offer& offer) {
        return std::tuple(offer.encoding.encoding == settings.encoding, has_size(offer, settings),
                          std::min(offer.rate, 0.98 * settings.rate));
    };
    std::optional<Offer> best;
    for (const KnownEncoding& encoding : known_encodings) {
        const std::optional<Offer> offer = request(device, encoding, settings);
        if (offer && (!best || merit(*offer) > merit(*best))) best = offer;
    }
    if (best) best = request(device, best->encoding, settings);
    if (!best) device.fail("the camera offers none of YUYV, UYVY, NV12 and MJPEG; use it through a GStreamer pipeline");
    check_picture_size(settings.source, static_cast<int>(best->picture.width), static_cast<int>(best->picture.height));
    return {best->encoding.format, best->picture, best->rate, differences(*best, settings)};
}

}  // namespace mirobridge::vision
