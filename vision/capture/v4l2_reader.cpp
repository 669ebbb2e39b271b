#include "vision/capture/v4l2_reader.hpp"

#include <fmt/core.h>
#include <linux/videodev2.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <tuple>
#include <utility>

#include "core/error.hpp"
#include "vision/capture/mjpeg.hpp"
#include "vision/capture/v4l2_controls.hpp"

namespace mirobridge::vision {
namespace {

struct KnownEncoding {
    Encoding encoding;
    std::uint32_t code;
    const char* name;
    PixelFormat format;
};

// In order of preference: JPEG costs a decode.
constexpr std::array known_encodings{
    KnownEncoding{Encoding::yuyv, V4L2_PIX_FMT_YUYV, "YUYV", PixelFormat::yuyv},
    KnownEncoding{Encoding::uyvy, V4L2_PIX_FMT_UYVY, "UYVY", PixelFormat::uyvy},
    KnownEncoding{Encoding::nv12, V4L2_PIX_FMT_NV12, "NV12", PixelFormat::nv12},
    KnownEncoding{Encoding::mjpeg, V4L2_PIX_FMT_MJPEG, "MJPEG", PixelFormat::yuv422},
};

struct Mode {
    KnownEncoding encoding;
    v4l2_pix_format picture;
    double rate;
};

v4l2_buffer blank_buffer(std::uint32_t index = 0) {
    v4l2_buffer buffer{};
    buffer.index = index;
    buffer.type = V4L2_BUF_TYPE_VIDEO_CAPTURE;
    buffer.memory = V4L2_MEMORY_MMAP;
    return buffer;
}

class V4l2Reader final : public FrameReader {
public:
    V4l2Reader(std::unique_ptr<VideoDevice> device, CaptureSettings settings)
        : device_(std::move(device)), settings_(std::move(settings)) {
        check_capabilities();
        choose_mode();
        start_streaming();
        // Some cameras reset their controls when the stream starts.
        for (std::string& warning : lock_controls(*device_, settings_)) warnings_.push_back(std::move(warning));
    }

    bool read(Picture& picture, const std::stop_token& stop) override {
        while (!stop.stop_requested()) {
            std::optional<v4l2_buffer> newest = dequeue_newest();
            if (!newest) {
                device_->wait(20);
                continue;
            }
            const bool is_whole = (newest->flags & V4L2_BUF_FLAG_ERROR) == 0 && copy_out(*newest, picture);
            timestamp_.reset();
            if ((newest->flags & V4L2_BUF_FLAG_TIMESTAMP_MASK) == V4L2_BUF_FLAG_TIMESTAMP_MONOTONIC) {
                timestamp_ = std::chrono::seconds(newest->timestamp.tv_sec) +
                             std::chrono::microseconds(newest->timestamp.tv_usec);
            }
            must(VIDIOC_QBUF, &*newest);
            if (is_whole) return true;
        }
        return false;
    }

    SourceKind kind() const override { return SourceKind::live; }
    double rate() const override { return mode_.rate; }
    std::optional<Seconds> timestamp() const override { return timestamp_; }
    std::vector<std::string> warnings() const override { return warnings_; }

private:
    [[noreturn]] void fail(const std::string& problem) const { throw Error(settings_.source + ": " + problem); }

    void check(int error) const {
        if (error == EBUSY) fail("the camera is busy; close the program that is using it");
        if (error == ENODEV) fail("the camera has disappeared; check its cable");
        if (error == ENOSPC) fail("the USB bus has no room for this camera; use another port, or MJPEG");
        if (error != 0) fail(fmt::format("the camera failed ({}); plug it in again", std::strerror(error)));
    }

    void must(unsigned long code, void* argument) const { check(device_->request(code, argument)); }

    void check_capabilities() const {
        v4l2_capability abilities{};
        if (device_->request(VIDIOC_QUERYCAP, &abilities) != 0) fail("not a camera; look in /dev/v4l/by-id");
        const bool per_node = (abilities.capabilities & V4L2_CAP_DEVICE_CAPS) != 0;
        constexpr std::uint32_t needed = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING;
        if (((per_node ? abilities.device_caps : abilities.capabilities) & needed) != needed) {
            fail("this node gives no video; a camera's video is usually on its lowest-numbered node");
        }
    }

    std::optional<Mode> request_mode(const KnownEncoding& encoding) const {
        v4l2_format format{};
        format.type = V4L2_BUF_TYPE_VIDEO_CAPTURE;
        format.fmt.pix.width = settings_.width;
        format.fmt.pix.height = settings_.height;
        format.fmt.pix.pixelformat = encoding.code;
        const int error = device_->request(VIDIOC_S_FMT, &format);
        if (error == EINVAL) return std::nullopt;
        check(error);
        if (format.fmt.pix.pixelformat != encoding.code) return std::nullopt;

        v4l2_streamparm stream{};
        stream.type = V4L2_BUF_TYPE_VIDEO_CAPTURE;
        v4l2_fract& period = stream.parm.capture.timeperframe;
        period = {1000, static_cast<std::uint32_t>(std::lround(settings_.rate * 1000))};
        const bool has_rate = device_->request(VIDIOC_S_PARM, &stream) == 0 && period.numerator > 0;
        return Mode{encoding, format.fmt.pix, has_rate ? 1.0 * period.denominator / period.numerator : settings_.rate};
    }

    bool has_wanted_size(const Mode& mode) const {
        return std::cmp_equal(mode.picture.width, settings_.width) &&
               std::cmp_equal(mode.picture.height, settings_.height);
    }

    void choose_mode() {
        const auto merit = [&](const Mode& mode) {
            return std::tuple(mode.encoding.encoding == settings_.encoding, has_wanted_size(mode),
                              std::min(mode.rate, 0.98 * settings_.rate));
        };
        std::optional<Mode> best;
        for (const KnownEncoding& encoding : known_encodings) {
            const std::optional<Mode> mode = request_mode(encoding);
            if (mode && (!best || merit(*mode) > merit(*best))) best = mode;
        }
        if (best) best = request_mode(best->encoding);
        if (!best) fail("the camera offers none of YUYV, UYVY, NV12 and MJPEG; use it through a GStreamer pipeline");
        mode_ = *best;
        check_picture_size(settings_.source, static_cast<int>(mode_.picture.width),
                           static_cast<int>(mode_.picture.height));
        const bool has_encoding = settings_.encoding == Encoding::any || settings_.encoding == mode_.encoding.encoding;
        if (!has_wanted_size(mode_) || !has_encoding || std::abs(mode_.rate / settings_.rate - 1) > 0.02) {
            warnings_.push_back(
                fmt::format("{}: asked for {} x {} at {:g} frames a second, and got {} x {} {} at {:.3g}",
                            settings_.source, settings_.width, settings_.height, settings_.rate, mode_.picture.width,
                            mode_.picture.height, mode_.encoding.name, mode_.rate));
        }
    }

    void start_streaming() {
        v4l2_requestbuffers wanted{};
        wanted.count = 4;
        wanted.type = V4L2_BUF_TYPE_VIDEO_CAPTURE;
        wanted.memory = V4L2_MEMORY_MMAP;
        must(VIDIOC_REQBUFS, &wanted);
        for (std::uint32_t i = 0; i < wanted.count; ++i) {
            v4l2_buffer buffer = blank_buffer(i);
            must(VIDIOC_QUERYBUF, &buffer);
            buffers_.push_back(device_->map(buffer.m.offset, buffer.length));
            if (buffers_.back().empty()) check(ENOMEM);
            must(VIDIOC_QBUF, &buffer);
        }
        int type = V4L2_BUF_TYPE_VIDEO_CAPTURE;
        must(VIDIOC_STREAMON, &type);
    }

    std::optional<v4l2_buffer> dequeue_newest() const {
        std::optional<v4l2_buffer> newest;
        while (true) {
            v4l2_buffer buffer = blank_buffer();
            const int error = device_->request(VIDIOC_DQBUF, &buffer);
            if (error == EAGAIN) return newest;
            check(error);
            if (newest) must(VIDIOC_QBUF, &*newest);
            newest = buffer;
        }
    }

    bool copy_out(const v4l2_buffer& buffer, Picture& picture) {
        const std::span<const std::uint8_t> mapped = buffers_.at(buffer.index);
        const auto filled = mapped.first(std::min<std::size_t>(buffer.bytesused, mapped.size()));
        if (mode_.encoding.encoding == Encoding::mjpeg) return jpeg_.decode(filled, picture);

        picture.reshape(mode_.encoding.format, static_cast<int>(mode_.picture.width),
                        static_cast<int>(mode_.picture.height),
                        mode_.picture.quantization == V4L2_QUANTIZATION_FULL_RANGE);
        const auto row_bytes = static_cast<std::size_t>(picture.frame().y.stride);
        const std::size_t rows = picture.bytes().size() / row_bytes;
        const std::size_t stride = std::max<std::size_t>(mode_.picture.bytesperline, row_bytes);
        if (filled.size() < (rows - 1) * stride + row_bytes) return false;
        for (std::size_t row = 0; row < rows; ++row) {
            std::memcpy(&picture.bytes()[row * row_bytes], &filled[row * stride], row_bytes);
        }
        return true;
    }

    std::unique_ptr<VideoDevice> device_;
    CaptureSettings settings_;
    Mode mode_{};
    std::vector<std::span<const std::uint8_t>> buffers_;
    MjpegDecoder jpeg_;
    std::optional<Seconds> timestamp_;
    std::vector<std::string> warnings_;
};

}  // namespace

std::unique_ptr<FrameReader> open_v4l2(std::unique_ptr<VideoDevice> device, const CaptureSettings& settings) {
    return std::make_unique<V4l2Reader>(std::move(device), settings);
}

}  // namespace mirobridge::vision
