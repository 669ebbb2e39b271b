#include "vision/capture/image_file.hpp"

#include <fmt/core.h>

#include <opencv2/imgcodecs.hpp>

#include "core/error.hpp"
#include "vision/capture/frame_reader.hpp"

namespace mirobridge::vision {
namespace {

/// A small PNG can unpack to gigabytes, and OpenCV cannot be asked for an image's size without decoding it. But it
/// allocates the picture between the header and the pixels, so that is where the size is checked.
class SizeCheck final : public cv::MatAllocator {
public:
    explicit SizeCheck(const cv::MatAllocator* usual) : usual_(usual) {}

    static inline thread_local const std::string* file = nullptr;  ///< that this thread is decoding

    cv::UMatData* allocate(int dimensions, const int* sizes, int type, void* data, std::size_t* step,
                           cv::AccessFlag access, cv::UMatUsageFlags usage) const override {
        if (file != nullptr && dimensions == 2 && type == CV_8UC3) check_picture_size(*file, sizes[1], sizes[0]);
        return usual_->allocate(dimensions, sizes, type, data, step, access, usage);
    }
    bool allocate(cv::UMatData* data, cv::AccessFlag access, cv::UMatUsageFlags usage) const override {
        return usual_->allocate(data, access, usage);
    }
    void deallocate(cv::UMatData* data) const override { usual_->deallocate(data); }

private:
    const cv::MatAllocator* usual_;
};

/// For as long as it lives, this thread's pictures are checked.
class Decoding {
public:
    explicit Decoding(const std::string& path) {
        // Never destroyed, since any thread may allocate until the program has ended.
        static SizeCheck* const check = new SizeCheck(cv::Mat::getDefaultAllocator());
        cv::Mat::setDefaultAllocator(check);
        SizeCheck::file = &path;
    }
    Decoding(const Decoding&) = delete;
    Decoding& operator=(const Decoding&) = delete;
    ~Decoding() { SizeCheck::file = nullptr; }
};

}  // namespace

cv::Mat read_image_file(const std::string& path) {
    try {
        const Decoding decoding(path);
        cv::Mat bgr = cv::imread(path, cv::IMREAD_COLOR);
        if (bgr.empty()) throw Error(path + ": the image is corrupt or truncated; save it again");
        return bgr;
    } catch (const cv::Exception&) {
        // OpenCV's own limit, a thousand million pixels, comes first.
        throw Error(fmt::format("{}: the image is far too large, or corrupt; each side has to be 2 to {} pixels", path,
                                largest_picture_side));
    }
}

}  // namespace mirobridge::vision
