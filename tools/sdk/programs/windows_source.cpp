#include "tools/sdk/programs/windows_source.hpp"

#include <algorithm>
#include <cctype>
#include <string_view>

#include "config/files.hpp"
#include "config/text_encoding.hpp"
#include "tools/sdk/programs/source_files.hpp"
#include "tools/sdk/programs/windows_project.hpp"

namespace mirobridge::programs {
namespace {

using namespace std::string_view_literals;

/// Whether `word` is one of `words`, which have a space on each side.
bool is_among(const std::string& word, std::string_view words) {
    return !word.empty() && words.find(" " + word + " ") != std::string_view::npos;
}

constexpr auto types = " bool char short int long unsigned float double void BOOL BYTE UINT DWORD size_t ";
/// Linux declares these, and no strategy wants Linux's.
constexpr auto never_the_librarys = " y0 y1 yn j0 j1 jn index rindex gamma random link pause finite drem significand ";
/// Linux declares these and older Visual C++ did not, so a program may have its own.
constexpr auto perhaps_the_librarys =
    " round trunc rint fmin fmax fdim log2 exp2 exp10 cbrt remainder isnan isinf nan signbit sincos select uint ulong "
    "ushort M_PI M_PI_2 M_E INFINITY NAN ";
/// The stand-ins have these under another name.
constexpr auto stood_in = " clock rand srand ";
constexpr auto windows_headers =
    " stdafx.h targetver.h sdkddkver.h windows.h windef.h winbase.h winuser.h wtypes.h windowsx.h tchar.h conio.h io.h "
    "direct.h process.h mmsystem.h crtdbg.h atltypes.h atlstr.h winsock.h winsock2.h ws2tcpip.h mswsock.h ";
constexpr auto headers_without_namespace = " iostream.h fstream.h iomanip.h ";

bool is_high(char byte) {
    return static_cast<unsigned char>(byte) >= 0x80;
}

bool is_word(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || is_high(letter);
}

std::string plain_text(std::string_view bytes) {
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
    if (bytes.ends_with('\x1A')) bytes.remove_suffix(1);

    std::string text;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const char next = i + 1 < bytes.size() ? bytes[i + 1] : '\n';
        if (bytes[i] == '\r') {
            if (next != '\n') text += '\n';
        } else if (bytes[i] == '\\' && i > 0 && is_high(bytes[i - 1]) && "\r\n\""sv.find(next) != std::string::npos) {
            // In GBK, Big5 and Shift JIS this is the second half of a letter, and must not join lines or escape.
            text += '?';
        } else {
            text += bytes[i];
        }
    }
    return text + '\n';
}

/// The length of the comment, white space or line splice that `text` starts with, or 0.
std::size_t gap_length(std::string_view text) {
    if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
    if (text.starts_with("\\\n")) return 2;
    if (!text.starts_with("//")) return std::isspace(static_cast<unsigned char>(text.front())) != 0 ? 1 : 0;
    std::size_t end = text.find('\n');
    while (text[end - 1] == '\\' && end + 1 < text.size()) end = text.find('\n', end + 1);
    return end;
}

std::size_t token_length(std::string_view text, bool names_header) {
    const char first = text.front();
    if (first == '"' || first == '\'' || (names_header && first == '<')) {
        const char last = first == '<' ? '>' : first;
        std::size_t end = 1;
        while (end < text.size() && text[end] != last && text[end] != '\n') {
            end += text[end] == '\\' && !names_header ? 2 : 1;
        }
        return std::min(end < text.size() && text[end] == last ? end + 1 : end, text.size());
    }
    if (text.starts_with("::") || text.starts_with("->")) return 2;
    return is_word(first) ? static_cast<std::size_t>(std::ranges::find_if_not(text, is_word) - text.begin()) : 1;
}

/// What takes the place of the line that includes `include`.
std::string include_line(const WindowsSource::Include& include, const WindowsSource::Dialect& dialect) {
    if (const std::optional<std::string> copy = dialect.copy_of(include)) return "#include \"" + *copy + '"';
    const std::string name = lower_case(include.name);
    if (name.starts_with("afx") || is_among(name, windows_headers)) return "";
    if (is_among(name, headers_without_namespace)) return "#include \"old_streams.h\"";
    return "#include <" + (name.find('/') == std::string::npos ? name : include.name) + '>';
}

}  // namespace

WindowsSource::WindowsSource(const std::string& path) {
    const std::string text = plain_text(config::as_utf8(config::read_file(path), path));
    std::string gap;
    for (std::string_view rest = text; !rest.empty();) {
        std::size_t length = gap_length(rest);
        if (length == 0) {
            const std::size_t count = tokens_.size();
            length = token_length(rest, text_at(count - 2) == "#" && text_at(count - 1) == "include");
            tokens_.push_back({std::move(gap), std::string(rest.substr(0, length))});
            gap.clear();
        } else if (rest.front() == '/') {
            // An empty comment for each line, since a line end inside a comment does not end a directive.
            gap += "/*" + std::string(std::ranges::count(rest.substr(0, length), '\n'), '\n') + "*/";
        } else {
            gap += rest.substr(0, length);
        }
        rest.remove_prefix(length);
    }
}

std::vector<WindowsSource::Include> WindowsSource::includes() const {
    std::vector<Include> all;
    for (std::size_t index = 0; index < tokens_.size(); ++index) {
        if (std::optional<Include> include = include_at(index)) all.push_back(std::move(*include));
    }
    return all;
}

std::set<std::string> WindowsSource::declared_names() const {
    std::set<std::string> names;
    for (std::size_t index = 1; index < tokens_.size(); ++index) {
        if (!is_among(text_at(index - 1), types) && text_at(index - 1) != "define") continue;
        names.insert(text_at(index));
        if (text_at(index + 1) != "(") continue;
        names.insert(text_at(index) + "(");
        if (argument_count(index + 1) == 2) names.insert(text_at(index) + "(,");
    }
    return names;
}

bool WindowsSource::has(const std::vector<std::string>& run) const {
    const auto is = [](const Token& token, const std::string& text) { return token.text == text; };
    return std::search(tokens_.begin(), tokens_.end(), run.begin(), run.end(), is) != tokens_.end();
}

bool WindowsSource::defines(const std::string& function) const {
    for (std::size_t index = 0; index < tokens_.size(); ++index) {
        if (text_at(index) != function || text_at(index + 1) != "(") continue;
        std::size_t end = index;
        while (end < tokens_.size() && text_at(end) != ")") ++end;
        if (text_at(end + 1) == "{") return true;
    }
    return false;
}

std::string WindowsSource::translated(const Dialect& dialect) const {
    std::vector<Token> tokens = tokens_;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        if (const std::optional<Include> include = include_at(index)) {
            tokens[index].text = include_line(*include, dialect);
            tokens[++index].text.clear();
            tokens[++index].text.clear();
        } else {
            tokens[index].text = renamed(index, dialect.declared);
        }
    }
    if (dialect.loop_variables_last) hoist_loop_variables(tokens);
    std::string text;
    for (const Token& token : tokens) text += token.gap + token.text;
    return text + '\n';
}

const std::string& WindowsSource::text_at(std::size_t index) const {
    static const std::string nothing;
    return index < tokens_.size() ? tokens_[index].text : nothing;
}

std::optional<WindowsSource::Include> WindowsSource::include_at(std::size_t index) const {
    const std::string& header = text_at(index + 2);
    if (text_at(index) != "#" || text_at(index + 1) != "include" || header.size() < 3 || is_word(header.front())) {
        return std::nullopt;
    }
    Include include{header.substr(1, header.size() - 2), header.front() == '"'};
    std::ranges::replace(include.name, '\\', '/');
    return include;
}

/// Of the bracket that opens at `index`, counted by its commas.
int WindowsSource::argument_count(std::size_t index) const {
    int commas = 0;
    for (int depth = 1; depth > 0 && ++index < tokens_.size();) {
        depth += text_at(index) == "(" ? 1 : text_at(index) == ")" ? -1 : 0;
        if (depth == 1 && text_at(index) == ",") ++commas;
    }
    return commas + 1;
}

/// A call of a free function, and not a member's or a declaration.
bool WindowsSource::is_plain_call(std::size_t index) const {
    const std::string& before = text_at(index - 1);
    if (text_at(index + 1) != "(" || is_among(before, " . -> :: ")) return false;
    return before.empty() || !is_word(before.front()) || is_among(before, " return else do ");
}

/// As in `static count = 0;`, which meant an int.
bool WindowsSource::lacks_type(std::size_t index) const {
    if (!is_among(text_at(index - 1), " static const extern register ") || !is_among(text_at(index + 1), " = ; [ "))
        return false;
    const bool starts_line = index == 1 || tokens_[index - 1].gap.find('\n') != std::string::npos;
    return starts_line || is_among(text_at(index - 2), " ; { } static ");
}

std::string WindowsSource::renamed(std::size_t index, const std::set<std::string>& declared) const {
    const std::string& word = text_at(index);
    if (!is_word(word.front()) || (text_at(index - 1) == "::" && text_at(index - 2) == "std")) return word;
    if (is_among(word, never_the_librarys) || (is_among(word, perhaps_the_librarys) && declared.contains(word))) {
        return word + "_own";
    }
    if (lacks_type(index)) return "int " + word;
    if (!is_plain_call(index)) return word;
    if (word == "min" || word == "max") {
        return declared.contains(word + "(,") || argument_count(index + 1) != 2 ? word : "__" + word;
    }
    if (declared.contains(word + "(")) return word;
    if (word == "itoa") return "_itoa";
    return is_among(word, stood_in) ? "windows_" + word : word;
}

/// `for (int i = 0; …)` becomes `int i = 0; for (; …)`, or `for (i = 0; …)` if the block has had an `i` that way.
void WindowsSource::hoist_loop_variables(std::vector<Token>& tokens) const {
    std::vector<std::set<std::string>> blocks(1);
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        if (text_at(index) == "{") blocks.emplace_back();
        if (text_at(index) == "}" && blocks.size() > 1) blocks.pop_back();
        if (text_at(index) != "for" || !is_among(text_at(index - 1), " ; { } : ")) continue;
        std::size_t name = index + 2;
        while (is_among(text_at(name), types)) ++name;
        std::size_t end = name;
        while (end < tokens.size() && text_at(end) != ";") ++end;
        if (name == index + 2 || text_at(name + 1) != "=" || end == tokens.size()) continue;

        if (blocks.back().insert(text_at(name)).second) {
            tokens[index].text = tokens[index + 1].text = "";
            tokens[end].text = "; for (;";
        } else {
            for (std::size_t type = index + 2; type < name; ++type) tokens[type].text.clear();
        }
    }
}

}  // namespace mirobridge::programs
