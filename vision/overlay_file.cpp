#include "vision/overlay_file.hpp"

#include <filesystem>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/videoio.hpp>

#include "core/error.hpp"
#include "core/world/field.hpp"

namespace mirobridge::vision {
namespace {

std::string lower_case_extension(const std::filesystem::path& path) {
    std::string extension = path.extension();
    for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return extension;
}

/// `cv::VideoWriter` reports no failed write, so the only proof is to read the video back.
int frames_in_video(const std::string& path) {
    cv::VideoCapture video(path, cv::CAP_FFMPEG);
    video.set(cv::CAP_PROP_FORMAT, -1);  // packets, not decoded
    int frames = 0;
    while (video.grab()) ++frames;
    return frames;
}

}  // namespace

struct OverlayFile::State {
    std::string name;
    std::string draft;
    CameraModel camera;
    Field field;
    bool is_video = names_a_video(name);
    cv::VideoWriter video;
    cv::Mat last;
    int frames = 0;

    [[noreturn]] void fail() const { throw Error(name + ": cannot write it; check the free space"); }
};

bool OverlayFile::names_a_video(const std::string& name) {
    const std::string extension = lower_case_extension(name);
    if (extension == ".mp4" || extension == ".mkv" || extension == ".avi" || extension == ".mov") return true;
    if (extension == ".png" || extension == ".jpg" || extension == ".jpeg") return false;
    throw UsageError(name + ": an overlay's name has to end in .png, .jpg, .mp4, .mkv, .mov or .avi");
}

OverlayFile::OverlayFile(std::string name, std::string draft, const CameraModel& camera, const Field& field)
    : state_(new State{std::move(name), std::move(draft), camera, field}) {}

OverlayFile::~OverlayFile() = default;

void OverlayFile::add(const Frame& frame, const Detections& detections, double frames_a_second) {
    State& file = *state_;
    file.last = draw_overlay(frame, file.camera, file.field, detections);
    if (!file.is_video) return;
    const int codec = cv::VideoWriter::fourcc('m', 'p', '4', 'v');
    if (!file.video.isOpened() && !file.video.open(std::filesystem::absolute(file.draft), cv::CAP_FFMPEG, codec,
                                                   frames_a_second, file.last.size())) {
        file.fail();
    }
    file.video.write(file.last);
    ++file.frames;
}

bool OverlayFile::finish(const std::function<void(std::string_view)>& write) {
    State& file = *state_;
    if (file.last.empty()) return false;
    if (file.is_video) {
        file.video.release();
        const std::filesystem::path draft = std::filesystem::absolute(file.draft);
        if (std::filesystem::is_regular_file(draft) && frames_in_video(draft) < file.frames) file.fail();
        return true;
    }
    std::vector<unsigned char> bytes;
    if (!cv::imencode(lower_case_extension(file.name), file.last, bytes)) file.fail();
    write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    return true;
}

}  // namespace mirobridge::vision
