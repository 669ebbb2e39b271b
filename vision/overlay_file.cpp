#include "vision/overlay_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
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

}  // namespace

struct OverlayFile::State {
    std::string path;
    CameraModel camera;
    Field field;
    std::filesystem::path draft;
    bool is_video = false;
    cv::VideoWriter video;
    cv::Mat last;

    [[noreturn]] void fail() const { throw Error(path + ": cannot be written; check the folder and the free space"); }
};

OverlayFile::OverlayFile(std::string path, const CameraModel& camera, const Field& field)
    : state_(new State{std::move(path), camera, field}) {
    const std::filesystem::path target(state_->path);
    const std::string extension = lower_case_extension(target);
    state_->is_video = extension == ".mp4" || extension == ".mkv" || extension == ".avi" || extension == ".mov";
    if (!state_->is_video && extension != ".png" && extension != ".jpg" && extension != ".jpeg") {
        throw UsageError(state_->path + ": an overlay's name has to end in .png, .jpg, .mp4, .mkv, .mov or .avi");
    }
    state_->draft = target.parent_path() / fmt::format(".{}.{}{}", target.stem().string(), ::getpid(), extension);
    if (std::filesystem::is_directory(target) || !std::ofstream(state_->draft)) state_->fail();
}

OverlayFile::~OverlayFile() {
    state_->video.release();
    std::error_code ignored;
    std::filesystem::remove(state_->draft, ignored);
}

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
}

void OverlayFile::finish() {
    State& file = *state_;
    if (file.last.empty()) return;
    file.video.release();
    if (!file.is_video && !cv::imwrite(file.draft, file.last)) file.fail();
    std::error_code error;
    std::filesystem::rename(file.draft, file.path, error);
    if (error) file.fail();
}

}  // namespace mirobridge::vision
