#include "tools/sdk/programs/installation.hpp"

#include "core/error.hpp"

namespace mirobridge::programs {

std::filesystem::path this_executable() {
    return std::filesystem::read_symlink("/proc/self/exe");
}

std::filesystem::path kit_folder() {
    const std::filesystem::path beside = this_executable().parent_path();
    const std::filesystem::path built = beside / "kit";
    const std::filesystem::path installed = beside.parent_path() / "lib" / "mirobridge";
    for (const std::filesystem::path& folder : {built, installed}) {
        if (std::filesystem::exists(folder / "include" / "mirobridge.hpp")) return folder;
    }
    throw Error("the files that come with mirobridge are in neither " + built.string() + " nor " + installed.string() +
                "; run it from its build folder, or install it with `cmake --install`");
}

std::filesystem::path guardian_program() {
    return kit_folder() / "radio-guardian";
}

}  // namespace mirobridge::programs
