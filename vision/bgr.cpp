#include "vision/bgr.hpp"

#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

#include <array>

namespace mirobridge::vision {
namespace {

/// BT.601, from (B, G, R, 1) to (Y, U, V, 1).
cv::Matx44f yuv_from_bgr(bool full_range) {
    const float y = full_range ? 1.0F : 219.0F / 255;
    const float c = full_range ? 1.0F : 224.0F / 255;
    return {0.114F * y,     0.587F * y,     0.299F * y,     full_range ? 0.0F : 16.0F,
            0.5F * c,       -0.331264F * c, -0.168736F * c, 128.0F,
            -0.081312F * c, -0.418688F * c, 0.5F * c,       128.0F,
            0.0F,           0.0F,           0.0F,           1.0F};
}

cv::Size sample_count(const Frame& frame, const ColourChannel& channel) {
    return {(frame.width + channel.shift_x) >> channel.shift_x, (frame.height + channel.shift_y) >> channel.shift_y};
}

cv::Mat gather(const Frame& frame, const ColourChannel& channel) {
    cv::Mat plane(sample_count(frame, channel), CV_8U);
    for (int row = 0; row < plane.rows; ++row) {
        const std::uint8_t* from = channel.data + std::ptrdiff_t{row} * channel.stride;
        auto* to = plane.ptr<std::uint8_t>(row);
        for (std::ptrdiff_t i = 0, count = plane.cols, step = channel.step; i < count; ++i) to[i] = from[i * step];
    }
    if (channel.shift_x != 0) cv::resize(plane, plane, {frame.width, frame.height}, 0, 0, cv::INTER_LINEAR);
    return plane;
}

void scatter(const cv::Mat& plane, const ColourChannel& channel, std::uint8_t* start) {
    for (int row = 0; row < plane.rows; ++row) {
        const auto* from = plane.ptr<std::uint8_t>(row);
        std::uint8_t* to = start + std::ptrdiff_t{row} * channel.stride;
        for (std::ptrdiff_t i = 0, count = plane.cols, step = channel.step; i < count; ++i) to[i * step] = from[i];
    }
}

}  // namespace

cv::Mat to_bgr(const Frame& frame) {
    cv::Mat yuv;
    cv::merge(std::vector{gather(frame, frame.y), gather(frame, frame.u), gather(frame, frame.v)}, yuv);
    cv::Mat bgr;
    cv::transform(yuv, bgr, yuv_from_bgr(frame.full_range).inv().get_minor<3, 4>(0, 0));
    return bgr;
}

void from_bgr(const cv::Mat& bgr, PixelFormat format, Picture& target) {
    target.reshape(format, bgr.cols, bgr.rows);
    cv::Mat yuv;
    cv::transform(bgr, yuv, yuv_from_bgr(false).get_minor<3, 4>(0, 0));
    std::array<cv::Mat, 3> planes;
    if (format == PixelFormat::yuv444) {
        for (std::size_t i = 0; i < planes.size(); ++i)
            planes[i] = {bgr.size(), CV_8U, &target.bytes()[i * bgr.total()]};
        return cv::split(yuv, planes.data());
    }
    cv::split(yuv, planes.data());
    const Frame frame = target.frame();
    const std::array channels{frame.y, frame.u, frame.v};
    for (std::size_t i = 0; i < planes.size(); ++i) {
        const ColourChannel& channel = channels[i];
        if (channel.shift_x != 0) cv::resize(planes[i], planes[i], sample_count(frame, channel), 0, 0, cv::INTER_AREA);
        scatter(planes[i], channel, target.bytes().data() + (channel.data - target.bytes().data()));
    }
}

}  // namespace mirobridge::vision
