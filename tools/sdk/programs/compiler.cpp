#include "tools/sdk/programs/compiler.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

#include "core/error.hpp"
#include "tools/os/process.hpp"
#include "tools/sdk/programs/installation.hpp"

namespace mirobridge::programs {
namespace {

namespace fs = std::filesystem;

std::string first_lines(const fs::path& file) {
    constexpr int most_lines = 30;
    constexpr std::size_t longest_line = 400;
    std::ifstream stream(file);
    std::string text;
    std::string line;
    for (int count = 0; count < most_lines && std::getline(stream, line); ++count) {
        text += (count == 0 ? "" : "\n") + line.substr(0, longest_line);
    }
    return text;
}

/// The files in the Makefile rule that `-MMD` writes.
std::vector<std::string> prerequisites_in(const fs::path& rule) {
    std::ifstream stream(rule);
    std::string target;
    stream >> target;
    std::vector<std::string> files(1);
    for (char letter = 0; stream.get(letter);) {
        const int next = stream.peek();
        if ((letter == '\\' && (next == ' ' || next == '#')) || (letter == '$' && next == '$')) {
            files.back() += static_cast<char>(stream.get());
        } else if (letter == ' ' || letter == '\n' || (letter == '\\' && next == '\n')) {
            files.emplace_back();
        } else {
            files.back() += letter;
        }
    }
    std::erase(files, "");
    return files;
}

}  // namespace

Compiler::Compiler(const config::ProgramSettings& settings, fs::path scratch, std::stop_token stop)
    : settings_(settings), scratch_(std::move(scratch)), stop_(std::move(stop)) {}

fs::path Compiler::compile(const fs::path& source, const std::vector<std::string>& flags, Inputs& inputs) {
    fs::path object = scratch_ / fmt::format("{}.o", objects_++);
    const fs::path rule = scratch_ / "rule";
    std::vector<std::string> words = flags;
    words.insert(words.end(), {"-fmax-errors=5", "-MMD", "-MT", "object", "-MF", rule, "-c", source, "-o", object});
    const auto start = fs::file_time_type::clock::now();
    const auto note_headers = [&] {
        for (const std::string& file : prerequisites_in(rule)) {
            if (!file.starts_with(scratch_.string())) inputs.note_read_since(file, start);
        }
    };
    try {
        run(words);
    } catch (const Error&) {
        // The mistake may be in a header, and mending it there has to count as a change.
        note_headers();
        throw;
    }
    note_headers();
    return object;
}

void Compiler::link(const std::vector<std::string>& objects_and_flags, std::vector<std::string> libraries,
                    const fs::path& program, Inputs& inputs) const {
    std::vector<std::string> words = objects_and_flags;
    libraries.insert(libraries.end(), {"kit", "kit_messages", "core"});
    for (const std::string& name : libraries) {
        words.push_back(kit_folder() / "lib" / ("libmirobridge_" + name + ".a"));
        inputs.note(words.back());
    }
    words.insert(words.end(), {"-lprotobuf-lite", "-pthread", "-o", program});
    run(words);
}

void Compiler::run(const std::vector<std::string>& words) const {
    // Nicely, since a match may be going on; and in English, since its messages are searched.
    os::Invocation invocation{.words = {"nice", "--", settings_.compiler}, .environment = {"LC_ALL=C"}};
    std::istringstream kit_flags(MIROBRIDGE_KIT_FLAGS);
    for (std::string flag; kit_flags >> flag;) invocation.words.push_back(flag);
    invocation.words.insert(invocation.words.end(), words.begin(), words.end());
    invocation.words.insert(invocation.words.end(), settings_.flags.begin(), settings_.flags.end());

    const fs::path log = scratch_ / "log";
    const os::FileDescriptor output(::open(log.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    const os::Process process(invocation, output.number());
    std::optional<int> end;
    while (!(end = process.await_end(Seconds(0.02)))) {
        if (stop_.stop_requested()) throw Error("the build was given up");
    }
    constexpr int not_found = 127;
    if (*end == not_found) throw Error(settings_.compiler + " is not installed; install it, or set programs.compiler");
    if (*end != 0) throw Error(*end > 0 ? first_lines(log) : settings_.compiler + " " + os::account_of_end(*end));
}

}  // namespace mirobridge::programs
