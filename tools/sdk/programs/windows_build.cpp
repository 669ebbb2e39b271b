#include "tools/sdk/programs/windows_build.hpp"

#include <fmt/core.h>

#include <iomanip>
#include <map>
#include <sstream>

#include "config/files.hpp"
#include "core/error.hpp"
#include "tools/sdk/programs/installation.hpp"
#include "tools/sdk/programs/source_files.hpp"
#include "tools/sdk/programs/windows_source.hpp"

namespace mirobridge::programs {
namespace {

namespace fs = std::filesystem;
using League = WindowsProject::League;

/// What goes at the end of the entry, where the team's own types are known.
const char* glue_for(League league) {
    if (league == League::five_a_side) return "";
    return league == League::eleven_a_side ? "#include \"eleven_glue.h\"\n" : "#include \"run_strategy_glue.h\"\n";
}

/// The project's sources and all of its files that they include, each with the name of its translated copy.
class Copies {
public:
    Copies(const WindowsProject& project, fs::path folder, Inputs& inputs)
        : project_(project), folder_(std::move(folder)) {
        add(project.entry, inputs);
        for (const fs::path& source : project.sources) add(source, inputs);
    }

    fs::path copy_of(const fs::path& file) const { return folder_ / files_.at(file).name; }

    void write(bool loop_variables_last) const {
        WindowsSource::Dialect dialect{.loop_variables_last = loop_variables_last};
        for (const auto& entry : files_) dialect.declared.merge(entry.second.source.declared_names());
        for (const auto& entry : files_) {
            const fs::path& file = entry.first;
            dialect.copy_of = [&](const WindowsSource::Include& include) {
                const std::optional<fs::path> own = own_file(include, file);
                return own ? std::optional(files_.at(*own).name) : std::nullopt;
            };
            std::ostringstream copy;
            copy << "#line 1 " << std::quoted(file.string()) << '\n' << entry.second.source.translated(dialect);
            if (file == project_.entry) copy << glue_for(project_.league);
            config::write_file(copy_of(file), config::FileKind::text, copy.str());
        }
    }

private:
    struct File {
        std::string name;
        WindowsSource source;
    };

    std::optional<fs::path> own_file(const WindowsSource::Include& include, const fs::path& from) const {
        // <math.h> is the system's, even beside a Math.h.
        const bool is_systems = !include.quoted && (!fs::path(include.name).has_extension() ||
                                                    fs::exists(fs::path("/usr/include") / lower_case(include.name)));
        return is_systems ? std::nullopt : project_.included(include.name, from);
    }

    void add(const fs::path& file, Inputs& inputs) {
        if (files_.contains(file)) return;
        inputs.note(file);
        File read{fmt::format("copy{}.cpp", files_.size()), WindowsSource(file)};
        for (const auto& include : files_.emplace(file, std::move(read)).first->second.source.includes()) {
            if (const std::optional<fs::path> own = own_file(include, file)) add(*own, inputs);
        }
    }

    const WindowsProject& project_;
    fs::path folder_;
    std::map<fs::path, File> files_;
};

std::vector<std::string> compiler_flags(const WindowsProject& project) {
    const fs::path stand_ins = kit_folder() / "simurosot";
    // Not optimised: these sources fall off the end of functions and read what they never set, and got away with it.
    std::vector<std::string> flags{"-std=gnu++14",
                                   "-O0",
                                   "-g1",
                                   "-gdwarf-4",
                                   "-w",
                                   "-fpermissive",
                                   "-fms-extensions",
                                   "-fno-access-control",
                                   "-fno-operator-names",
                                   "-Wno-narrowing",
                                   "-fsigned-char",
                                   "-fwrapv",
                                   "-ftrivial-auto-var-init=zero",
                                   "-ffunction-sections",
                                   "-fdata-sections",
                                   "-Ulinux",
                                   "-Uunix",
                                   "-Dmain=main_own",
                                   "-iquote",
                                   stand_ins,
                                   "-include",
                                   stand_ins / (project.league == League::eleven_a_side ? "mfc.h" : "win32.h")};
    for (const std::string& definition : project.definitions) flags.push_back("-D" + definition);
    return flags;
}

void build_copies(const WindowsProject& project, const Copies& copies, Compiler& compiler, const fs::path& program,
                  Inputs& inputs) {
    const std::vector<std::string> flags = compiler_flags(project);
    std::vector<std::string> words{compiler.compile(copies.copy_of(project.entry), flags, inputs)};
    std::string left_out;
    for (const fs::path& source : project.sources) {
        try {
            words.push_back(compiler.compile(copies.copy_of(source), flags, inputs));
        } catch (const Error& error) {
            left_out += error.what() + std::string("\n");
        }
    }
    // Headers of that time define variables, and what is never called may call what is not there.
    words.insert(words.end(), {"-Wl,--allow-multiple-definition", "-Wl,--gc-sections"});
    try {
        const char* adapter = project.league == League::eleven_a_side ? "simurosot_eleven" : "simurosot_five";
        compiler.link(words, {adapter, "simurosot"}, program, inputs);
    } catch (const Error& error) {
        throw Error(left_out + error.what());
    }
}

}  // namespace

void build_windows_project(const WindowsProject& project, Compiler& compiler, const fs::path& program,
                           const fs::path& scratch, Inputs& inputs) {
    const Copies copies(project, scratch, inputs);
    try {
        copies.write(false);
        build_copies(project, copies, compiler, program, inputs);
    } catch (const Error& error) {
        // Visual C++ 6's scopes would change the meaning of newer sources, so they are only the second try.
        if (std::string_view(error.what()).find("was not declared in this scope") == std::string_view::npos) throw;
        copies.write(true);
        build_copies(project, copies, compiler, program, inputs);
    }
}

}  // namespace mirobridge::programs
