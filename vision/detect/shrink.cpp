#include "vision/detect/shrink.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vision/detect/shrink.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mirobridge::vision::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void split_planes_lanes(const PackedYuv* pixels, int count, std::uint8_t* y, std::uint8_t* u, std::uint8_t* v) {
    const hn::CappedTag<std::uint8_t, 32> d;
    for (std::size_t i = 0; i < static_cast<std::size_t>(count); i += hn::Lanes(d)) {
        hn::Vec<decltype(d)> luma, unused, blue, red;
        hn::LoadInterleaved4(d, reinterpret_cast<const std::uint8_t*>(pixels + i), luma, unused, blue, red);
        hn::StoreU(luma, d, y + i);
        hn::StoreU(blue, d, u + i);
        hn::StoreU(red, d, v + i);
    }
}

#if HWY_TARGET == HWY_SCALAR

void shrink_lanes(const Frame& frame, const ShrinkJob& job) {
    shrink_plain(frame, job);
}

#else

using Halves = hn::CappedTag<std::uint16_t, 16>;
using Words = hn::Repartition<std::uint32_t, Halves>;
using HalfVec = hn::Vec<Halves>;
using WordVec = hn::Vec<Words>;

/// Where one row of the frame starts in each channel.
struct Row {
    const std::uint8_t* y;
    const std::uint8_t* u;
    const std::uint8_t* v;
};

HWY_INLINE Row row_of(const Frame& frame, std::ptrdiff_t y) {
    const std::ptrdiff_t chroma_row = y >> frame.u.shift_y;
    return {frame.y.data + y * frame.y.stride, frame.u.data + chroma_row * frame.u.stride,
            frame.v.data + chroma_row * frame.v.stride};
}

template <class Tag>
HWY_INLINE hn::Vec<Tag> widened(Tag d, const std::uint8_t* from) {
    return hn::PromoteTo(d, hn::LoadU(hn::Rebind<std::uint8_t, Tag>{}, from));
}

HWY_INLINE WordVec sum_of_halves(HalfVec halves) {
    const WordVec words = hn::BitCast(Words{}, halves);
    return hn::Add(hn::And(words, hn::Set(Words{}, 0xFFFF)), hn::ShiftRight<16>(words));
}

/// A word for each pair of pixels: their two Ys, and their U and V, each summed over both.
struct Pairs {
    HalfVec luma;
    HalfVec chroma;
};

template <PixelFormat Format>
HWY_INLINE Pairs load_pairs(const Row& row, std::ptrdiff_t x) {
    const Halves d;
    const auto twice = [](HalfVec shared) HWY_ATTR { return hn::Add(shared, shared); };
    const auto side_by_side = [d](WordVec u, WordVec v)
                                  HWY_ATTR { return hn::BitCast(d, hn::Or(u, hn::ShiftLeft<16>(v))); };
    if constexpr (Format == PixelFormat::yuyv || Format == PixelFormat::uyvy) {
        constexpr bool luma_first = Format == PixelFormat::yuyv;
        const hn::Repartition<std::uint8_t, Halves> bytes;
        const HalfVec both = hn::BitCast(d, hn::LoadU(bytes, (luma_first ? row.y : row.u) + 2 * x));
        const HalfVec first = hn::And(both, hn::Set(d, 0xFF));
        const HalfVec second = hn::ShiftRight<8>(both);
        return luma_first ? Pairs{first, twice(second)} : Pairs{second, twice(first)};
    } else if constexpr (Format == PixelFormat::nv12) {
        return {widened(d, row.y + x), twice(widened(d, row.u + x))};
    } else if constexpr (Format == PixelFormat::yuv444) {
        return {widened(d, row.y + x),
                side_by_side(sum_of_halves(widened(d, row.u + x)), sum_of_halves(widened(d, row.v + x)))};
    } else {
        return {widened(d, row.y + x),
                twice(side_by_side(widened(Words{}, row.u + x / 2), widened(Words{}, row.v + x / 2)))};
    }
}

template <PixelFormat Format>
HWY_INLINE void copy_pixels(const Row& row, std::ptrdiff_t x, PackedYuv* out) {
    const Halves d;
    const Pairs pairs = load_pairs<Format>(row, x);
    HalfVec chroma;
    if constexpr (Format == PixelFormat::yuv444) {
        chroma = hn::Or(widened(d, row.u + x), hn::ShiftLeft<8>(widened(d, row.v + x)));
    } else {
        const WordVec apart = hn::BitCast(Words{}, hn::ShiftRight<1>(pairs.chroma));
        const WordVec together = hn::And(hn::Or(apart, hn::ShiftRight<8>(apart)), hn::Set(Words{}, 0xFFFF));
        chroma = hn::BitCast(d, hn::Or(together, hn::ShiftLeft<16>(together)));
    }
    hn::StoreInterleaved2(pairs.luma, chroma, d, reinterpret_cast<std::uint16_t*>(out));
}

/// A word for each block of `Width` pixels by `count` rows.
template <PixelFormat Format, int Width>
HWY_INLINE Pairs sum_blocks(const Row* rows, int count, std::ptrdiff_t x) {
    if constexpr (Width == 2) {
        Pairs sum = load_pairs<Format>(rows[0], x);
        for (int i = 1; i < count; ++i) {
            const Pairs more = load_pairs<Format>(rows[i], x);
            sum = {hn::Add(sum.luma, more.luma), hn::Add(sum.chroma, more.chroma)};
        }
        return sum;
    } else {
        const Words d;
        const auto add_neighbours = [d](HalfVec left, HalfVec right) HWY_ATTR {
            const WordVec low = hn::BitCast(d, left);
            const WordVec high = hn::BitCast(d, right);
            return hn::BitCast(Halves{}, hn::Add(hn::ConcatEven(d, high, low), hn::ConcatOdd(d, high, low)));
        };
        const Pairs left = sum_blocks<Format, Width / 2>(rows, count, x);
        const Pairs right = sum_blocks<Format, Width / 2>(rows, count, x + hn::Lanes(d) * Width / 2);
        return {add_neighbours(left.luma, right.luma), add_neighbours(left.chroma, right.chroma)};
    }
}

HWY_INLINE WordVec packed_means(const Pairs& sums, int shift) {
    const Words d;
    const auto mean = [shift](HalfVec sum) HWY_ATTR {
        const HalfVec half = hn::Set(Halves{}, static_cast<std::uint16_t>(1 << (shift - 1)));
        return hn::BitCast(Words{}, hn::ShiftRightSame(hn::Add(sum, half), shift));
    };
    const WordVec luma = mean(hn::BitCast(Halves{}, sum_of_halves(sums.luma)));
    const WordVec chroma = mean(sums.chroma);
    return hn::Or(luma, hn::And(hn::Or(hn::ShiftLeft<16>(chroma), hn::ShiftLeft<8>(chroma)), hn::Set(d, 0xFFFF0000)));
}

template <PixelFormat Format, int Factor>
void shrink_by(const Frame& frame, const ShrinkJob job) {
    const int lanes = static_cast<int>(Factor == 1 ? hn::Lanes(Halves{}) : hn::Lanes(Words{}));
    const PixelBox box = job.box;
    const int last = box.right - lanes;
    if (last < box.left || (Factor == 1 && last % 2 != 0)) return shrink_plain(frame, job);
    const int row_step = Factor / job.rows;
    const auto row_number = [row_step](int y, int i) { return y * Factor + i * row_step + row_step / 2; };
    const int shift = std::countr_zero(static_cast<unsigned>(Factor * job.rows));
    PackedYuv* out = job.out;
    for (int y = box.top; y < box.bottom; ++y, out += job.out_stride) {
        Row rows[4]{};
        for (int i = 0; i < (Factor == 1 ? 1 : job.rows); ++i) {
            rows[i] = row_of(frame, row_number(y, i));
        }
        // The processor does not foresee rows that are skipped, or that start a new page.
        for (int i = 0; Factor > 1 && i < job.rows; ++i) {
            const Row coming = row_of(frame, std::min(row_number(y + 2, i), frame.height - 1));
            const std::ptrdiff_t step = std::ptrdiff_t{Factor} * frame.y.step;
            for (std::ptrdiff_t at = box.left * step; at < box.right * step; at += 64) hwy::Prefetch(coming.y + at);
        }
        for (int next = box.left; next < box.right; next += lanes) {
            const std::ptrdiff_t x = std::min(next, last);  // a ragged end overlaps the vector before it
            if constexpr (Factor == 1) {
                copy_pixels<Format>(rows[0], x, out + (x - box.left));
            } else {
                const Pairs sums = sum_blocks<Format, Factor>(rows, job.rows, x * Factor);
                hn::StoreU(packed_means(sums, shift), Words{}, out + (x - box.left));
            }
        }
    }
}

template <PixelFormat Format>
void shrink_format(const Frame& frame, const ShrinkJob& job) {
    switch (job.factor) {
        case 1: return shrink_by<Format, 1>(frame, job);
        case 2: return shrink_by<Format, 2>(frame, job);
        case 4: return shrink_by<Format, 4>(frame, job);
        case 8: return shrink_by<Format, 8>(frame, job);
        case 16: return shrink_by<Format, 16>(frame, job);
        default: return shrink_plain(frame, job);
    }
}

void shrink_lanes(const Frame& frame, const ShrinkJob& job) {
    switch (frame.format) {
        case PixelFormat::yuyv: return shrink_format<PixelFormat::yuyv>(frame, job);
        case PixelFormat::uyvy: return shrink_format<PixelFormat::uyvy>(frame, job);
        case PixelFormat::nv12: return shrink_format<PixelFormat::nv12>(frame, job);
        case PixelFormat::yuv420:
        case PixelFormat::yuv422: return shrink_format<PixelFormat::yuv422>(frame, job);
        case PixelFormat::yuv444: return shrink_format<PixelFormat::yuv444>(frame, job);
    }
}

#endif

}  // namespace mirobridge::vision::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mirobridge::vision {
namespace {

PackedYuv block_mean(const ColourChannel& channel, const ShrinkJob& job, int x, int y) {
    const int row_step = job.factor / job.rows;
    const int count = job.factor * job.rows;
    int sum = count / 2;
    for (int row = row_step / 2; row < job.factor; row += row_step) {
        for (int column = 0; column < job.factor; ++column) {
            sum += channel.at(x * job.factor + column, y * job.factor + row);
        }
    }
    return sum / count;
}

}  // namespace

HWY_EXPORT(shrink_lanes);
HWY_EXPORT(split_planes_lanes);

void shrink(const Frame& frame, const ShrinkJob& job) {
    HWY_DYNAMIC_DISPATCH(shrink_lanes)(frame, job);
}

void shrink_plain(const Frame& frame, const ShrinkJob& job) {
    for (int y = job.box.top; y < job.box.bottom; ++y) {
        for (int x = job.box.left; x < job.box.right; ++x) {
            job.out[(y - job.box.top) * job.out_stride + x - job.box.left] = block_mean(frame.y, job, x, y) |
                                                                             block_mean(frame.u, job, x, y) << 16U |
                                                                             block_mean(frame.v, job, x, y) << 24U;
        }
    }
}

void split_planes(const PackedYuv* pixels, int count, std::uint8_t* y, std::uint8_t* u, std::uint8_t* v) {
    HWY_DYNAMIC_DISPATCH(split_planes_lanes)(pixels, count, y, u, v);
}

}  // namespace mirobridge::vision
#endif
