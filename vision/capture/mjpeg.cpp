#include "vision/capture/mjpeg.hpp"

#include <turbojpeg.h>

#include <optional>

#include "vision/capture/capture_settings.hpp"

namespace mirobridge::vision {
namespace {

std::optional<PixelFormat> planar_format(int subsampling) {
    switch (subsampling) {
        case TJSAMP_420: return PixelFormat::yuv420;
        case TJSAMP_422: return PixelFormat::yuv422;
        case TJSAMP_444: return PixelFormat::yuv444;
        default: return std::nullopt;
    }
}

}  // namespace

MjpegDecoder::MjpegDecoder() : decoder_(tjInitDecompress(), tjDestroy) {}

bool MjpegDecoder::decode(std::span<const std::uint8_t> jpeg, Picture& target) {
    int width = 0;
    int height = 0;
    int subsampling = 0;
    int colours = 0;
    if (tjDecompressHeader3(decoder_.get(), jpeg.data(), jpeg.size(), &width, &height, &subsampling, &colours) != 0) {
        return false;
    }
    const auto format = planar_format(subsampling);
    if (!format || width > largest_picture_side || height > largest_picture_side) return false;
    target.reshape(*format, width, height, true);
    // The library pads an odd side to an even one. No camera has one.
    if (tjBufSizeYUV2(width, 1, height, subsampling) != target.bytes().size()) return false;
    const int status =
        tjDecompressToYUV2(decoder_.get(), jpeg.data(), jpeg.size(), target.bytes().data(), width, 1, height, 0);
    // Many webcams leave stray bytes before a marker. That is a warning too, but the picture is whole.
    return status == 0 || std::string_view(tjGetErrorStr2(decoder_.get())).find("extraneous") != std::string_view::npos;
}

}  // namespace mirobridge::vision
