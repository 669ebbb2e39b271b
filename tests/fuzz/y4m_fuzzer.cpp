// Y4M video, as from a file or a pipe.
#include <cmath>

#include "harness.hpp"
#include "vision/capture/frame_reader.hpp"

namespace mirobridge::fuzz {

std::vector<std::string> seeds() {
    const auto frame = [](std::size_t size) { return "FRAME\n" + std::string(size, 'x'); };
    return {
        "YUV4MPEG2 W4 H2 F60:1 Ip A1:1 C420jpeg\n" + frame(12) + frame(12),
        "YUV4MPEG2 W3 H3 F30000:1001 C422 XCOLORRANGE=FULL\n" + frame(21) + "YUV4MPEG2 W2 H2 F25:1 C444\n" + frame(12)};
}

void try_input(std::string_view input) {
    using namespace vision;
    std::size_t bytes = 0;
    accepts([&] {
        const std::unique_ptr<FrameReader> reader = open_y4m(as_file(input), SourceKind::recording);
        for (Picture picture; reader->read(picture, {});) {
            const Frame frame = picture.frame();
            bytes += picture.bytes().size();
            require(bytes < input.size(), "every pixel came from the file");
            require(reader->rate() >= 0.01 && reader->rate() <= 10'000, "the rate is one that a camera could have");
            const int x = frame.width - 1;
            const int y = frame.height - 1;
            require(frame.v.at(x, y) == picture.bytes().back(), "the last sample is the last byte");
            require(input.find(static_cast<char>(frame.y.at(x, y))) != std::string_view::npos, "luma is the file's");
        }
    });
}

}  // namespace mirobridge::fuzz
