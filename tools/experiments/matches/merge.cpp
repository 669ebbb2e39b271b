#include "tools/experiments/matches/merge.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <map>

#include "core/error.hpp"

namespace mirobridge::matches {
namespace {

const char* difference(const Heading& a, const Heading& b) {
    if (a.home != b.home || a.away != b.away) return "strategies";
    if (a.field != b.field) return "fields";
    if (a.rules != b.rules) return "rules";
    if (a.games != b.games || a.seed != b.seed || a.variation != b.variation) return "--games, --seed or --vary";
    return "files or versions of mirobridge";
}

class Collection {
public:
    void read(const std::string& path) {
        std::ifstream file(path);
        int number = 0;
        for (std::string line; std::getline(file, line);) {
            const std::string place = fmt::format("{}:{}", path, ++number);
            if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
            std::optional<std::pair<Heading, Record>> game;
            try {
                game = from_json(line, place);
            } catch (const Error&) {
                // A job that is killed may leave half a line.
                if (!file.eof() || !line.starts_with('{')) throw;
                merged_.warnings.push_back(place + ": cut short, and left out");
                break;
            }
            add(game->first, game->second, place);
        }
        if (!file.eof())
            throw Error(fmt::format("{}: cannot read it ({}); check the path", path, std::strerror(errno)));
    }

    Merged close() {
        if (games_.empty()) throw Error("there are no games in those files; give what `match --json` printed");
        if (repeats_ > 0) {
            merged_.warnings.push_back(fmt::format("{} repeated, and counted once; the first is at {}",
                                                   repeats_ == 1 ? "1 game is" : fmt::format("{} games are", repeats_),
                                                   first_repeat_));
        }
        int next = 0;
        for (const auto& [number, entry] : games_) {
            note_missing(next, number - 1);
            next = number + 1;
            merged_.records.push_back(entry.record);
        }
        note_missing(next, merged_.heading.games - 1);
        return std::move(merged_);
    }

private:
    struct Entry {
        Record record;
        std::string place;
    };

    void add(const Heading& heading, const Record& record, const std::string& place) {
        if (games_.empty()) merged_.heading = heading;
        if (heading != merged_.heading) {
            throw Error(fmt::format("{}: not of the same tournament as {}, for their {} differ; merge them apart",
                                    place, games_.begin()->second.place, difference(heading, merged_.heading)));
        }
        if (record.number < 0 || record.number >= heading.games) {
            throw Error(fmt::format("{}: a tournament of {} has no game {}; remove the line", place, heading.games,
                                    record.number));
        }
        const auto [entry, added] = games_.try_emplace(record.number, Entry{record, place});
        if (added) return;
        if (to_json(heading, record) != to_json(heading, entry->second.record)) {
            throw Error(fmt::format("{}: game {} has another result at {}; play every shard with one build", place,
                                    record.number, entry->second.place));
        }
        if (repeats_++ == 0) first_repeat_ = place;
    }

    void note_missing(int from, int to) {
        constexpr std::size_t longest_list = 60;
        std::string& list = merged_.missing;
        if (from > to || list.ends_with("more")) return;
        if (list.size() > longest_list) {
            list += " and more";
        } else {
            list += fmt::format("{}{}", list.empty() ? "" : ", ", from);
            if (to > from) list += fmt::format("-{}", to);
        }
    }

    Merged merged_;
    std::map<int, Entry> games_;
    int repeats_ = 0;
    std::string first_repeat_;
};

}  // namespace

Merged merge(const std::vector<std::string>& paths) {
    Collection collection;
    for (const std::string& path : paths) collection.read(path);
    return collection.close();
}

}  // namespace mirobridge::matches
