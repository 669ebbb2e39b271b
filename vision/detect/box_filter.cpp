#include "vision/detect/box_filter.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vision/detect/box_filter.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#ifndef MIROBRIDGE_BOX_FILTER_SHARED  // Highway reads this file once for each instruction set
#define MIROBRIDGE_BOX_FILTER_SHARED
namespace mirobridge::vision {
namespace {

/// Which of a channel's samples make up one result.
struct Block {
    explicit Block(const BoxFilterJob& job)
        : columns(std::max(1, job.factor >> job.channel.shift_x)),
          height(std::max(1, job.factor >> job.channel.shift_y)),
          rows(std::min(height, 4)),
          row_step(std::ptrdiff_t{height / rows} * job.channel.stride),
          shift(std::countr_zero(static_cast<unsigned>(columns * rows))) {}

    const std::uint8_t* start(const BoxFilterJob& job, int x, int y) const {
        const Channel& channel = job.channel;
        const std::ptrdiff_t row = ((y * job.factor) >> channel.shift_y) + height / rows / 2;
        const std::ptrdiff_t column = (x * job.factor) >> channel.shift_x;
        return channel.data + row * channel.stride + column * channel.step;
    }

    int columns;
    int height;
    int rows;
    std::ptrdiff_t row_step;
    int shift;  ///< divides a sum by the number of its samples
};

void filter_row_plain(const BoxFilterJob& job, const Block& block, int y, int from_x) {
    std::uint8_t* out = job.out + std::ptrdiff_t{y - job.box.top} * job.out_stride;
    for (int x = from_x; x < job.box.right; ++x) {
        const std::uint8_t* start = block.start(job, x, y);
        int sum = (1 << block.shift) / 2;
        for (int row = 0; row < block.rows; ++row) {
            for (std::ptrdiff_t i = 0; i < block.columns; ++i)
                sum += start[row * block.row_step + i * job.channel.step];
        }
        out[x - job.box.left] = static_cast<std::uint8_t>(sum >> block.shift);
    }
}

}  // namespace
}  // namespace mirobridge::vision
#endif

HWY_BEFORE_NAMESPACE();
namespace mirobridge::vision::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

void box_filter_lanes(const BoxFilterJob& job) {
    box_filter_plain(job);
}

#else

namespace hn = hwy::HWY_NAMESPACE;
using Sums = hn::CappedTag<std::uint16_t, 16>;
using Pairs = hn::Repartition<std::uint32_t, Sums>;

/// One sample a lane, from samples `Step` bytes apart. It reads up to `Step - 1` bytes beyond the last.
template <int Step>
HWY_INLINE hn::Vec<Sums> load_samples(const std::uint8_t* from) {
    const Sums d;
    if constexpr (Step == 1) {
        return hn::PromoteTo(d, hn::LoadU(hn::Rebind<std::uint8_t, Sums>{}, from));
    } else {
        const hn::Repartition<std::uint8_t, Sums> bytes;
        auto words = hn::BitCast(d, hn::LoadU(bytes, from));
        if constexpr (Step == 4)
            words = hn::ConcatEven(d, hn::BitCast(d, hn::LoadU(bytes, from + hn::Lanes(bytes))), words);
        return hn::And(words, hn::Set(d, 0xFF));
    }
}

/// Each sample in two neighbouring lanes.
template <int Step>
HWY_INLINE hn::Vec<Sums> load_doubled(const std::uint8_t* from) {
    const Pairs d;
    hn::Vec<Pairs> samples;
    if constexpr (Step == 1) {
        samples = hn::PromoteTo(d, hn::LoadU(hn::Rebind<std::uint8_t, Pairs>{}, from));
    } else if constexpr (Step == 2) {
        const hn::Rebind<std::uint16_t, Pairs> words;
        samples =
            hn::PromoteTo(d, hn::BitCast(words, hn::LoadU(hn::Repartition<std::uint8_t, decltype(words)>{}, from)));
    } else {
        samples = hn::BitCast(d, hn::LoadU(hn::Repartition<std::uint8_t, Pairs>{}, from));
    }
    samples = hn::And(samples, hn::Set(d, 0xFF));
    return hn::BitCast(Sums{}, hn::Or(samples, hn::ShiftLeft<16>(samples)));
}

/// The sums of blocks `Columns` samples wide. 0 stands for half a sample.
template <int Step, int Columns>
HWY_INLINE hn::Vec<Sums> sum_blocks(const std::uint8_t* from, const Block& block) {
    const Sums d;
    if constexpr (Columns == 0) {
        return load_doubled<Step>(from);
    } else if constexpr (Columns == 1) {
        auto sum = load_samples<Step>(from);
        for (int row = 1; row < block.rows; ++row) sum = hn::Add(sum, load_samples<Step>(from + row * block.row_step));
        return sum;
    } else {
        const auto add_neighbours = [d](hn::Vec<Sums> sums) HWY_ATTR {
            return hn::Add(sums, hn::BitCast(d, hn::ShiftRight<16>(hn::BitCast(Pairs{}, sums))));
        };
        const auto left = sum_blocks<Step, Columns / 2>(from, block);
        const auto right = sum_blocks<Step, Columns / 2>(from + hn::Lanes(d) * Step * Columns / 2, block);
        return hn::ConcatEven(d, add_neighbours(right), add_neighbours(left));
    }
}

template <int Step, int Columns>
void filter_box(const BoxFilterJob& job) {
    const Sums d;
    const hn::Rebind<std::uint8_t, Sums> bytes;
    const Block block(job);
    const int lanes = static_cast<int>(hn::Lanes(d));
    const auto half = hn::Set(d, static_cast<std::uint16_t>((1 << block.shift) / 2));
    const PixelBox box = job.box;
    for (int y = box.top; y < box.bottom; ++y) {
        // Reading past the last sample is harmless except at the very end of the picture.
        const bool last_row = (y + 1) * job.factor + 2 > job.frame_height;
        const int limit = last_row ? std::min(box.right, job.frame_width / job.factor - 1) : box.right;
        std::uint8_t* out = job.out + std::ptrdiff_t{y - box.top} * job.out_stride;
        const std::uint8_t* from = block.start(job, box.left, y);
        int x = box.left;
        for (; x + lanes <= limit; x += lanes, from += Columns == 0 ? lanes * Step / 2 : lanes * Step * Columns) {
            const auto mean = hn::ShiftRightSame(hn::Add(sum_blocks<Step, Columns>(from, block), half), block.shift);
            hn::StoreU(hn::DemoteTo(bytes, hn::BitCast(hn::RebindToSigned<Sums>{}, mean)), bytes, out + (x - box.left));
        }
        if (x < box.right) filter_row_plain(job, block, y, x);
    }
}

template <int Step>
void filter_with_step(const BoxFilterJob& job) {
    switch (job.factor >> job.channel.shift_x) {
        case 0: return filter_box<Step, 0>(job);
        case 1: return filter_box<Step, 1>(job);
        case 2: return filter_box<Step, 2>(job);
        case 4: return filter_box<Step, 4>(job);
        case 8: return filter_box<Step, 8>(job);
        case 16: return filter_box<Step, 16>(job);
        default: return box_filter_plain(job);
    }
}

void box_filter_lanes(const BoxFilterJob& job) {
    switch (job.channel.step) {
        case 1: return filter_with_step<1>(job);
        case 2: return filter_with_step<2>(job);
        case 4: return filter_with_step<4>(job);
        default: return box_filter_plain(job);
    }
}

#endif

}  // namespace mirobridge::vision::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mirobridge::vision {

HWY_EXPORT(box_filter_lanes);

void box_filter(const BoxFilterJob& job) {
    HWY_DYNAMIC_DISPATCH(box_filter_lanes)(job);
}

void box_filter_plain(const BoxFilterJob& job) {
    const Block block(job);
    for (int y = job.box.top; y < job.box.bottom; ++y) filter_row_plain(job, block, y, job.box.left);
}

}  // namespace mirobridge::vision
#endif
