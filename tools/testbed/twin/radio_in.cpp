#include "tools/testbed/twin/radio_in.hpp"

namespace mirobridge::twin {

std::vector<radio::Heard> RadioIn::listen(Seconds patience) {
    port_.await(patience);
    std::vector<radio::Heard> heard;
    for (radio::Bytes bytes = port_.read(); !bytes.empty(); bytes = port_.read()) {
        const auto frames = decoder_.feed(bytes, port_.is_udp());
        heard.insert(heard.end(), frames.begin(), frames.end());
        if (board_) board_->receive(bytes);
    }
    return heard;
}

void RadioIn::answer(const Readings& readings) {
    if (board_) port_.write(board_->answer(readings));
}

}  // namespace mirobridge::twin
