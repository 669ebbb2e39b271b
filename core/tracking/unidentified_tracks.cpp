#include "core/tracking/unidentified_tracks.hpp"

#include <algorithm>

namespace mirobridge {
namespace {

constexpr double noise = 0.004;         ///< m: the centre of an unknown top is less sure than that of a taught one
constexpr double unknown_wander = 0.6;  ///< m/s in a second
constexpr int sightings_to_believe = 3;
constexpr Seconds coasts_for{0.15};
constexpr Seconds reported_for{0.5};
constexpr Seconds remembered_for{3};

double gate(Seconds unseen_for) {
    return std::min(0.06 + 2.5 * unseen_for.count(), 0.6);
}

}  // namespace

void UnidentifiedTracks::update(Seconds elapsed, std::span<const Vec2> seen,
                                std::vector<UnidentifiedRobot>& unidentified) {
    for (Track& track : tracks_) {
        const Vec2 velocity = track.unseen_for < coasts_for ? track.point.velocity() : Vec2{};
        track.point.predict(elapsed.count(), track.point.position() + velocity * elapsed.count(), velocity,
                            unknown_wander);
        track.unseen_for += elapsed;
        track.matched = false;
    }
    match(seen);
    std::erase_if(tracks_, [](const Track& track) {
        return track.unseen_for > (track.number < 0 ? coasts_for : remembered_for);
    });
    for (const Vec2 position : unmatched_) tracks_.push_back({PointFilter(position, noise)});

    unidentified.clear();
    for (Track& track : tracks_) {
        if (track.number < 0 && track.sightings >= sightings_to_believe) track.number = free_number();
        if (track.number >= 0 && track.unseen_for <= reported_for) {
            unidentified.push_back({track.number, track.point.position(), track.point.velocity()});
        }
    }
}

void UnidentifiedTracks::match(std::span<const Vec2> seen) {
    unmatched_.assign(seen.begin(), seen.end());
    while (true) {
        Track* best_track = nullptr;
        auto best_sighting = unmatched_.end();
        double least = 1e9;
        for (Track& track : tracks_) {
            for (auto sighting = unmatched_.begin(); !track.matched && sighting != unmatched_.end(); ++sighting) {
                const double gap = distance(*sighting, track.point.position());
                // A track that is still warm has the first claim.
                const double cost = gap + gate(track.unseen_for) / 4;
                if (gap > gate(track.unseen_for) || cost >= least) continue;
                least = cost;
                best_track = &track;
                best_sighting = sighting;
            }
        }
        if (best_track == nullptr) return;
        best_track->point.correct(*best_sighting, best_track->unseen_for.count());
        best_track->unseen_for = {};
        best_track->sightings = std::min(best_track->sightings + 1, sightings_to_believe);
        best_track->matched = true;
        unmatched_.erase(best_sighting);
    }
}

int UnidentifiedTracks::free_number() const {
    int number = 0;
    while (std::ranges::find(tracks_, number, &Track::number) != tracks_.end()) ++number;
    return number;
}

}  // namespace mirobridge
