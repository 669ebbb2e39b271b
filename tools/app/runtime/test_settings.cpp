#include "tools/app/runtime/test_settings.hpp"

#include <filesystem>

#include "tools/app/runtime/vision_sources.hpp"

namespace mirobridge::runtime {
namespace {

bool is_recording(const config::LabCamera& camera) {
    const std::string& source = camera.capture.source;
    std::error_code missing;
    if (vision::names_a_file(source)) return std::filesystem::is_regular_file(source, missing);
    // GStreamer's filesrc also reads the FIFO of a live camera.
    constexpr std::string_view reads_a_path = "filesrc location=";
    if (vision::is_pipeline(source) && source.starts_with(reads_a_path)) {
        const std::size_t start = source.find_first_not_of('"', reads_a_path.size());
        return !std::filesystem::is_fifo(source.substr(start, source.find_first_of("\" ", start) - start), missing);
    }
    return std::ranges::any_of(std::array{"file:/", "filesrc", "imagesequencesrc", "videotestsrc"},
                               [&](const char* sign) { return source.find(sign) != std::string::npos; });
}

}  // namespace

bool plays_a_recording(const config::Lab& lab) {
    return std::ranges::any_of(lab.cameras, is_recording);
}

std::optional<std::string> refusal_of_test_settings(const config::Lab& lab,
                                                    std::span<const radio::LinkSettings> links) {
    const auto recording = std::ranges::find_if(lab.cameras, is_recording);
    if ((recording == lab.cameras.end() && !in_lockstep(lab)) || std::ranges::all_of(links, radio::is_test_link))
        return std::nullopt;
    const std::string only_for_tests = ". It is allowed only with a radio that is a pty or a 127.0.0.0/8 address";
    if (recording == lab.cameras.end())
        return lab.path +
               ": with camera.clock set to video, a stalled camera would not stop the robots; remove that setting" +
               only_for_tests;
    return lab.path + ": the camera's source, " + vision::without_password(recording->capture.source) +
           ", is a file, so the robots would drive blind; set camera.source to a live camera, such as /dev/video0" +
           only_for_tests;
}

}  // namespace mirobridge::runtime
