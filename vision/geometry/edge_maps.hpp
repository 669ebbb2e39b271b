#pragma once

#include <cstdint>
#include <vector>

#include "vision/geometry/brightness.hpp"
#include "vision/geometry/camera_model.hpp"

namespace mirobridge::vision {

/// Where a picture has bright lines and rising edges, by direction, on a coarse grid with the lens undone.
/// A cell is positive near one, and negative in clutter, where anything would find a match.
class EdgeMaps {
public:
    /// The picture's grain sets the grid: a cell is two grains wide.
    EdgeMaps(const Brightness& picture, const CameraModel& lens);

    int columns() const { return columns_; }
    int rows() const { return rows_; }
    /// Pixels of a picture without distortion, for each cell.
    double cell_size() const { return cell_size_; }
    /// The pixel of the real picture that a cell shows.
    Pixel pixel_of(Pixel cell) const;

    /// The cells, row by row, for lines or for rises whose normal is `across`.
    const std::int16_t* lines(Pixel across) const;
    const std::int16_t* rises(Pixel across) const;
    /// The commonest directions of edges, in radians within an eighth of a turn of the picture's axes.
    std::vector<double> main_directions() const;

private:
    void note_edges(const std::vector<float>& levels);

    CameraModel lens_;
    double cell_size_;
    int columns_;
    int rows_;
    std::vector<std::vector<std::int16_t>> maps_;
    std::vector<double> votes_;  ///< for each degree of a quarter turn
};

}  // namespace mirobridge::vision
