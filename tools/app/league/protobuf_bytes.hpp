#pragma once

#include <google/protobuf/message_lite.h>

#include <string_view>

namespace mirobridge::league {

inline bool parse(std::string_view bytes, google::protobuf::MessageLite& message) {
    return message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

}  // namespace mirobridge::league
