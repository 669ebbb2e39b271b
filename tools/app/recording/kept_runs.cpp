#include "tools/app/recording/kept_runs.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <ctime>
#include <filesystem>
#include <map>
#include <set>

#include "config/output_file.hpp"
#include "core/error.hpp"

namespace mirobridge::recording {
namespace {

namespace fs = std::filesystem;

constexpr int parts_in_folder = 8;
constexpr auto run_format = "%Y-%m-%d_%H.%M.%S";
constexpr std::size_t run_length = 19;
constexpr auto our_names =
    "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]_[0-9][0-9].[0-9][0-9].[0-9][0-9]-+([0-9])?(-sim|-idle).mcap";

bool is_ours(const std::string& name) {
    return ::fnmatch(our_names, name.c_str(), FNM_EXTMATCH) == 0;
}

std::string part_name(std::string_view run, int part, Activity activity) {
    constexpr std::array suffixes{"-sim", "-idle", ""};
    return fmt::format("{}-{}{}.mcap", run, part, suffixes.at(static_cast<std::size_t>(activity)));
}

Activity activity_in(std::string_view name) {
    if (name.ends_with("-sim.mcap")) return Activity::simulated;
    return name.ends_with("-idle.mcap") ? Activity::idle : Activity::driven;
}

/// The order in which parts are deleted.
enum class Worth { simulated, idle, before_match, match };

/// A replay starts at a run's first part, so the parts before a match are needed too. `files` are newest first.
std::multimap<Worth, KeptFile> by_worth(const std::vector<KeptFile>& files) {
    std::multimap<Worth, KeptFile> sorted;
    std::set<std::string> runs_with_match;
    for (const KeptFile& file : files) {
        const std::string run = file.name.substr(0, run_length);
        Worth worth = file.activity == Activity::idle ? Worth::idle : Worth::simulated;
        if (runs_with_match.contains(run)) worth = Worth::before_match;
        if (file.activity == Activity::driven) {
            worth = Worth::match;
            runs_with_match.insert(run);
        }
        sorted.emplace_hint(sorted.lower_bound(worth), worth, file);
    }
    return sorted;
}

/// Empty if that part is not there.
std::string find_part(const fs::path& folder, std::string_view run, int part) {
    for (const Activity activity : {Activity::driven, Activity::idle, Activity::simulated}) {
        std::error_code unreadable;
        const fs::path path = folder / part_name(run, part, activity);
        if (fs::exists(path, unreadable)) return path;
    }
    return {};
}

std::string run_at(std::time_t time) {
    std::tm local{};
    std::array<char, 64> text{};
    return {text.data(), std::strftime(text.data(), text.size(), run_format, ::localtime_r(&time, &local))};
}

std::vector<KeptFile> newest_first(const std::string& folder) {
    std::vector<std::pair<fs::file_time_type, KeptFile>> dated;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        std::error_code gone;
        const std::string name = entry->path().filename();
        const std::uint64_t bytes = entry->file_size(gone);
        if (gone || !name.ends_with(".mcap")) continue;
        dated.emplace_back(entry->last_write_time(gone), KeptFile{entry->path(), name, bytes, activity_in(name)});
    }
    // Parts 9 and 10 may be written within one tick of the disk's clock.
    std::ranges::sort(dated, [](const auto& a, const auto& b) {
        return a.first != b.first ? a.first > b.first : ::strverscmp(a.second.name.c_str(), b.second.name.c_str()) > 0;
    });
    std::vector<KeptFile> files;
    for (auto& [time, file] : dated) files.push_back(std::move(file));
    return files;
}

}  // namespace

std::vector<KeptFile> kept_recordings(const config::Lab& lab) {
    return newest_first(lab.recording.folder);
}

std::vector<std::string> parts_up_to(const std::string& path, int part) {
    const std::string name = fs::path(path).filename();
    std::vector<std::string> paths;
    for (int earlier = 1; earlier < part; ++earlier) {
        paths.push_back(is_ours(name) ? find_part(fs::path(path).parent_path(), name.substr(0, run_length), earlier)
                                      : "");
        if (paths.back().empty()) return {};
    }
    paths.push_back(path);
    return paths;
}

KeptRun::KeptRun(const config::RecordingSettings& settings)
    : folder_(settings.folder), limit_(static_cast<std::uint64_t>(settings.keep * 1e6)) {
    const std::vector<KeptFile> files = newest_first(folder_);
    const auto is_of_this_run = [&](const KeptFile& file) { return file.name.starts_with(run_); };
    for (std::time_t time = std::time(nullptr); run_.empty() || std::ranges::any_of(files, is_of_this_run); ++time) {
        run_ = run_at(time);
    }
}

std::uint64_t KeptRun::part_size() const {
    return limit_ / parts_in_folder;
}

std::string KeptRun::next_path(Activity activity) {
    std::error_code error;
    fs::create_directories(folder_, error);
    if (error) throw Error(folder_ + ": " + error.message());
    // A part that could not be opened keeps its number.
    if (open_.empty() || fs::exists(open_, error)) {
        previous_ = open_;
        ++part_;
    }
    activity_ = activity;
    open_ = fs::path(folder_) / part_name(run_, part_, activity_);
    make_room();
    return open_;
}

void KeptRun::note(Activity activity) {
    if (activity <= activity_) return;
    activity_ = activity;
    const std::string path = fs::path(folder_) / part_name(run_, part_, activity_);
    std::error_code error;
    fs::rename(open_, path, error);
    if (!error) open_ = path;
    make_room();
}

void KeptRun::make_room() const {
    std::vector<KeptFile> files = newest_first(folder_);
    std::erase_if(files, [&](const KeptFile& file) {
        return !is_ours(file.name) || file.path == open_ || config::is_write_protected(file.path);
    });
    // A part is larger than it should be if the lab file takes most of it.
    std::error_code error;
    const std::uint64_t previous_size = fs::file_size(previous_, error);
    const std::uint64_t room = std::max(part_size(), error ? 0 : previous_size);
    files.insert(files.begin(), {open_, fs::path(open_).filename(), room, activity_});

    const std::multimap<Worth, KeptFile> sorted = by_worth(files);
    std::uint64_t taken = 0;
    // Matches leave room for one more part, so that a run in which no robot is driven need delete none of them.
    std::uint64_t taken_by_matches = part_size();
    for (const auto& [worth, file] : sorted) {
        taken += file.bytes;
        if (worth >= Worth::before_match) taken_by_matches += file.bytes;
    }
    for (const auto& [worth, file] : sorted) {
        const bool of_match = worth >= Worth::before_match;
        const bool must_go = of_match
                                 ? activity_ == Activity::driven && taken_by_matches > limit_ && file.path != previous_
                                 : taken > limit_;
        if (!must_go || file.path == open_ || !fs::remove(file.path, error)) continue;
        taken -= file.bytes;
        if (of_match) taken_by_matches -= file.bytes;
    }
}

}  // namespace mirobridge::recording
