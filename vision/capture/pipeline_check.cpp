#include "vision/capture/pipeline_check.hpp"

#include <dlfcn.h>

#include <cstdint>

namespace mirobridge::vision {
namespace {

// OpenCV has loaded GStreamer, if it was built with it. Finding four functions of its stable interface by name spares
// every build the headers of GStreamer and GLib.
template <typename Function>
Function* loaded(const char* name) {
    return reinterpret_cast<Function*>(::dlsym(RTLD_DEFAULT, name));
}

struct GError {
    std::uint32_t domain;
    int code;
    char* message;
};

}  // namespace

std::optional<std::string> mistake_in_pipeline(const std::string& pipeline) {
    const auto start = loaded<int(int*, char***, GError**)>("gst_init_check");
    const auto parse = loaded<void*(const char*, GError**)>("gst_parse_launch");
    const auto release = loaded<void(void*)>("gst_object_unref");
    const auto release_error = loaded<void(GError*)>("g_error_free");
    if (start == nullptr || parse == nullptr || release == nullptr || release_error == nullptr) return std::nullopt;
    if (start(nullptr, nullptr, nullptr) == 0) return std::nullopt;

    GError* error = nullptr;
    if (void* built = parse(pipeline.c_str(), &error)) release(built);
    if (error == nullptr) return std::nullopt;
    std::string mistake = error->message;
    release_error(error);
    return mistake;
}

}  // namespace mirobridge::vision
