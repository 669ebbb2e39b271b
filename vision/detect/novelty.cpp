#include "vision/detect/novelty.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vision/detect/novelty.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#ifndef MIROBRIDGE_NOVELTY_SHARED  // Highway reads this file once for each instruction set
#define MIROBRIDGE_NOVELTY_SHARED
namespace mirobridge::vision {
namespace {

constexpr int brightness_shift = 2;  // brightness counts a quarter as much as colour
constexpr int noise = 3;             // a peak has to exceed this, plus a 32nd of its brightness
constexpr int noise_shift = 5;

/// Four offsets within a plane. With their negatives they go round a circle, or round a cell's neighbours.
std::array<std::ptrdiff_t, 4> half_ring(std::ptrdiff_t stride, std::ptrdiff_t reach) {
    const std::ptrdiff_t slant = (3 * reach + 2) / 4;
    return {reach, slant * stride + slant, reach * stride, slant * stride - slant};
}

}  // namespace
}  // namespace mirobridge::vision
#endif

HWY_BEFORE_NAMESPACE();
namespace mirobridge::vision::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Bytes = hn::CappedTag<std::uint8_t, 64>;

HWY_INLINE hn::Vec<Bytes> difference(hn::Vec<Bytes> a, const std::uint8_t* from) {
    const auto b = hn::LoadU(Bytes{}, from);
    return hn::Or(hn::SaturatedSub(a, b), hn::SaturatedSub(b, a));
}

void measure_row(const NoveltyJob job, std::ptrdiff_t start) {
    const Bytes d;
    const auto ring = half_ring(job.stride, job.reach);
    for (std::ptrdiff_t i = start; i < start + job.width; i += static_cast<std::ptrdiff_t>(hn::Lanes(d))) {
        const auto y = hn::LoadU(d, job.y + i);
        const auto u = hn::LoadU(d, job.u + i);
        const auto v = hn::LoadU(d, job.v + i);
        auto least = hn::Set(d, 0xFF);
        auto second = least;
        for (const std::ptrdiff_t offset : ring) {
            for (const std::ptrdiff_t j : {i + offset, i - offset}) {
                const auto colour = hn::SaturatedAdd(difference(u, job.u + j), difference(v, job.v + j));
                const auto apart = hn::SaturatedAdd(colour, hn::ShiftRight<brightness_shift>(difference(y, job.y + j)));
                second = hn::Min(second, hn::Max(least, apart));
                least = hn::Min(least, apart);
            }
        }
        hn::StoreU(hn::And(second, hn::LoadU(d, job.in_play + i)), d, job.novelty + i);
    }
}

void erode_row(const NoveltyJob job, std::ptrdiff_t start) {
    const Bytes d;
    for (std::ptrdiff_t i = start; i < start + job.width; i += static_cast<std::ptrdiff_t>(hn::Lanes(d))) {
        const auto pair = [&](const std::uint8_t* from)
                              HWY_ATTR { return hn::Min(hn::LoadU(d, from), hn::LoadU(d, from + 1)); };
        hn::StoreU(hn::Min(pair(job.novelty + i), pair(job.novelty + i + job.stride)), d, job.novelty + i);
    }
}

void mark_row(const NoveltyJob job, std::ptrdiff_t start) {
    const Bytes d;
    const auto ring = half_ring(job.stride, 1);
    for (std::ptrdiff_t i = start; i < start + job.width; i += static_cast<std::ptrdiff_t>(hn::Lanes(d))) {
        // Of equal neighbours the first wins: earlier cells have to be beaten, later ones only equalled.
        auto bar = hn::Add(hn::ShiftRight<noise_shift>(hn::LoadU(d, job.y + i)), hn::Set(d, noise));
        for (const std::ptrdiff_t offset : ring) {
            bar = hn::Max(bar, hn::LoadU(d, job.novelty + i - offset));
            bar = hn::Max(bar, hn::SaturatedSub(hn::LoadU(d, job.novelty + i + offset), hn::Set(d, 1)));
        }
        const auto here = hn::LoadU(d, job.novelty + i);
        hn::StoreU(hn::IfThenZeroElse(hn::Eq(hn::SaturatedSub(here, bar), hn::Zero(d)), here), d, job.peaks + i);
    }
}

void find_novelty_lanes(const NoveltyJob& job) {
    for (std::ptrdiff_t row = 0; row < job.height; ++row) measure_row(job, row * job.stride);
    for (std::ptrdiff_t row = 0; row < job.height; ++row) erode_row(job, row * job.stride);
    for (std::ptrdiff_t row = 0; row < job.height; ++row) mark_row(job, row * job.stride);
}

}  // namespace mirobridge::vision::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mirobridge::vision {
namespace {

std::uint8_t novelty_at(const NoveltyJob& job, std::ptrdiff_t i) {
    std::array<int, 8> apart{};
    std::size_t count = 0;
    for (const std::ptrdiff_t offset : half_ring(job.stride, job.reach)) {
        for (const std::ptrdiff_t j : {i + offset, i - offset}) {
            apart[count++] = std::abs(job.u[i] - job.u[j]) + std::abs(job.v[i] - job.v[j]) +
                             (std::abs(job.y[i] - job.y[j]) >> brightness_shift);
        }
    }
    std::ranges::sort(apart);
    return static_cast<std::uint8_t>(std::min(apart[1], 0xFF) & job.in_play[i]);
}

bool is_peak(const NoveltyJob& job, std::ptrdiff_t i) {
    const int here = job.novelty[i];
    return here > noise + (job.y[i] >> noise_shift) &&
           std::ranges::all_of(half_ring(job.stride, 1), [&](std::ptrdiff_t offset) {
               return here > job.novelty[i - offset] && here >= job.novelty[i + offset];
           });
}

}  // namespace

HWY_EXPORT(find_novelty_lanes);

void find_novelty(const NoveltyJob& job) {
    HWY_DYNAMIC_DISPATCH(find_novelty_lanes)(job);
}

void find_novelty_plain(const NoveltyJob& job) {
    const auto for_each_cell = [&](auto action) {
        for (std::ptrdiff_t row = 0; row < job.height; ++row) {
            for (int column = 0; column < job.width; ++column) action(row * job.stride + column);
        }
    };
    for_each_cell([&](std::ptrdiff_t i) { job.novelty[i] = novelty_at(job, i); });
    for_each_cell([&](std::ptrdiff_t i) {
        const std::uint8_t* below = job.novelty + job.stride;
        job.novelty[i] = std::min({job.novelty[i], job.novelty[i + 1], below[i], below[i + 1]});
    });
    for_each_cell([&](std::ptrdiff_t i) { job.peaks[i] = is_peak(job, i) ? job.novelty[i] : 0; });
}

}  // namespace mirobridge::vision
#endif
