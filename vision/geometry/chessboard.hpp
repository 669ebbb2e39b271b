#pragma once

#include <vector>

#include "vision/frame.hpp"
#include "vision/geometry/camera_model.hpp"

namespace mirobridge::vision {

struct LensFit {
    CameraModel lens;     ///< its place over the field means nothing
    double residual = 0;  ///< pixels, RMS
    double reach = 0;     ///< how far toward the picture's corners the board went, from 0 to 1
};

/// Gathers views of a printed chessboard, and measures the lens from them. The size of its squares does not matter.
class ChessboardViews {
public:
    static constexpr std::size_t least_views = 6;

    /// The board has `columns` by `rows` inner corners.
    ChessboardViews(int columns, int rows) : columns_(columns), rows_(rows) {}

    /// Keeps the frame if it shows the whole board somewhere new. Throws an `Error` if its size is not the others'.
    bool add(const Frame& frame);
    std::size_t count() const { return views_.size(); }
    /// Throws an `Error` that says what to show if the views cannot settle the lens.
    LensFit fit() const;

private:
    int columns_;
    int rows_;
    int width_ = 0;
    int height_ = 0;
    std::vector<std::vector<Pixel>> views_;
};

}  // namespace mirobridge::vision
