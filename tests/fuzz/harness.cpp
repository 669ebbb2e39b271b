#include "harness.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "tests/support/scratch.hpp"

namespace mirobridge::fuzz {

void require(bool holds, std::string_view property) {
    if (holds) return;
    std::fprintf(stderr, "This does not hold: %s\n", std::string(property).c_str());
    std::abort();
}

std::string_view take_until(std::string_view& text, std::string_view separator) {
    const std::string_view taken = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), taken.size() + separator.size()));
    return taken;
}

std::string as_file(std::string_view bytes) {
    static const int file = ::memfd_create("input", 0);
    require(::ftruncate(file, 0) == 0 && ::pwrite(file, bytes.data(), bytes.size(), 0) == std::ssize(bytes),
            "the input can be stored");
    return "/proc/self/fd/" + std::to_string(file);
}

std::string source_file(std::string_view name) {
    std::ifstream file(test::source_path(name), std::ios::binary);
    require(file.is_open(), "a seed's file is there");
    return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace mirobridge::fuzz

/// Writes the seeds beside the program, and names them to libFuzzer as if on the command line.
extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
    static std::vector<char*> arguments(*words, *words + *count);
    static std::string flag = "-seed_inputs=";
    const std::filesystem::path folder = std::string(arguments.front()) + ".seeds";
    std::filesystem::create_directories(folder);
    int number = 0;
    for (const std::string& seed : mirobridge::fuzz::seeds()) {
        const std::string path = folder / std::to_string(number);
        std::ofstream(path, std::ios::binary) << seed;
        flag += (number++ == 0 ? "" : ",") + path;
    }
    arguments.push_back(flag.data());
    *count = static_cast<int>(arguments.size());
    *words = arguments.data();
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    mirobridge::fuzz::try_input({reinterpret_cast<const char*>(bytes), size});
    return 0;
}
