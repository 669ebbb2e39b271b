#include "config/text_encoding.hpp"

#include <iconv.h>

#include "core/error.hpp"

namespace mirobridge::config {
namespace {

/// As YAML's specification tells it: by the byte order mark, or by the zero in a first letter that is ASCII.
/// Null for UTF-8.
const char* wide_encoding_of(std::string_view bytes) {
    if (bytes.starts_with("\xFE\xFF") || bytes.starts_with('\0')) return "UTF-16BE";
    if (bytes.starts_with("\xFF\xFE") || (bytes.size() > 1 && bytes[1] == '\0')) return "UTF-16LE";
    return nullptr;
}

std::string converted(std::string text, const char* from, const char* to, const std::string& name) {
    const iconv_t converter = ::iconv_open(to, from);
    std::string result(2 * text.size(), '\0');
    char* in = text.data();
    char* out = result.data();
    std::size_t unread = text.size();
    std::size_t room = result.size();
    ::iconv(converter, &in, &unread, &out, &room);
    ::iconv_close(converter);
    if (unread > 0) throw Error(name + ": this is not valid UTF-16; check the path, or save it as UTF-8");
    result.resize(result.size() - room);
    return result;
}

}  // namespace

std::string as_utf8(std::string_view bytes, const std::string& name) {
    const char* encoding = wide_encoding_of(bytes);
    return encoding != nullptr ? converted(std::string(bytes), encoding, "UTF-8", name) : std::string(bytes);
}

std::string encoded_like(std::string_view original, std::string_view text, const std::string& name) {
    const char* encoding = wide_encoding_of(original);
    return encoding != nullptr ? converted(std::string(text), "UTF-8", encoding, name) : std::string(text);
}

}  // namespace mirobridge::config
