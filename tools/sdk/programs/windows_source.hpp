#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace mirobridge::programs {

/// One file that was written for Visual C++, and what it takes to make GCC read it the same way.
/// Lines keep their numbers, so the compiler's messages point into the original.
class WindowsSource {
public:
    struct Include {
        std::string name;  ///< with forward slashes
        bool quoted = false;
    };

    /// What holds for all the files of one program.
    struct Dialect {
        std::set<std::string> declared;    ///< all that `declared_names` returns
        bool loop_variables_last = false;  ///< until the end of the block, as in Visual C++ 6
        /// The name of the translated copy of an included file, if it is one of the program's own.
        std::function<std::optional<std::string>(const Include&)> copy_of;
    };

    /// The file may be UTF-8, UTF-16 or any Windows code page, with any line ends.
    explicit WindowsSource(const std::string& path);

    std::vector<Include> includes() const;
    /// The names that follow a built-in type or `#define`. A function's is also there with "(" after it, and
    /// with "(," if it takes two arguments.
    std::set<std::string> declared_names() const;
    /// Whether these words and signs follow each other anywhere outside comments.
    bool has(const std::vector<std::string>& run) const;
    /// Whether a function of this name has its body here.
    bool defines(const std::string& function) const;

    std::string translated(const Dialect& dialect) const;

private:
    struct Token {
        std::string gap;  ///< the white space before it, with comments blanked
        std::string text;
    };

    const std::string& text_at(std::size_t index) const;
    std::optional<Include> include_at(std::size_t index) const;
    int argument_count(std::size_t index) const;
    bool is_plain_call(std::size_t index) const;
    bool lacks_type(std::size_t index) const;
    std::string renamed(std::size_t index, const std::set<std::string>& declared) const;
    void hoist_loop_variables(std::vector<Token>& tokens) const;

    std::vector<Token> tokens_;
};

}  // namespace mirobridge::programs
