#include "vision/geometry/chessboard.hpp"

#include <fmt/core.h>

#include <opencv2/calib3d.hpp>
#include <opencv2/imgproc.hpp>

#include "core/error.hpp"

namespace mirobridge::vision {
namespace {

constexpr double least_novelty = 0.04;    ///< of the picture's width
constexpr double worst_residual = 0.002;  ///< likewise
constexpr double least_tilt = 0.25;       ///< rad between two views

std::vector<Pixel> find_corners(const Frame& frame, cv::Size pattern) {
    cv::Mat_<std::uint8_t> grey(frame.height, frame.width);
    for (int y = 0; y < frame.height; ++y) {
        for (int x = 0; x < frame.width; ++x) grey(y, x) = frame.y.at(x, y);
    }
    std::vector<cv::Point2f> found;
    constexpr int flags = cv::CALIB_CB_ADAPTIVE_THRESH | cv::CALIB_CB_NORMALIZE_IMAGE | cv::CALIB_CB_FAST_CHECK;
    if (!cv::findChessboardCorners(grey, pattern, found, flags)) return {};
    const double square = std::min(cv::norm(found[1] - found[0]), cv::norm(found[pattern.width] - found[0]));
    const int window = std::clamp(static_cast<int>(square / 3), 2, 11);
    cv::cornerSubPix(grey, found, {window, window}, {-1, -1}, {cv::TermCriteria::COUNT, 20, 0});
    std::vector<Pixel> corners;
    for (const cv::Point2f& corner : found) corners.push_back({corner.x, corner.y});
    return corners;
}

/// The widest angle between the planes of two views.
double widest_tilt(const std::vector<cv::Mat>& rotations) {
    std::vector<cv::Vec3d> normals;
    double widest = 0;
    for (const cv::Mat& rotation : rotations) {
        cv::Matx33d matrix;
        cv::Rodrigues(rotation, matrix);
        normals.push_back(matrix * cv::Vec3d(0, 0, 1));
        for (const cv::Vec3d& other : normals) {
            widest = std::max(widest, std::acos(std::min(std::abs(other.dot(normals.back())), 1.0)));
        }
    }
    return widest;
}

}  // namespace

bool ChessboardViews::add(const Frame& frame) {
    if (width_ != 0 && (frame.width != width_ || frame.height != height_)) {
        throw Error(fmt::format("this picture is {} x {}, and the first was {} x {}; give pictures of one size",
                                frame.width, frame.height, width_, height_));
    }
    width_ = frame.width;
    height_ = frame.height;
    std::vector<Pixel> corners = find_corners(frame, {columns_, rows_});
    const auto is_alike = [&](const std::vector<Pixel>& view) {
        return std::ranges::equal(view, corners,
                                  [&](Pixel a, Pixel b) { return (a - b).length() < least_novelty * width_; });
    };
    if (corners.empty() || std::ranges::any_of(views_, is_alike)) return false;
    views_.push_back(std::move(corners));
    return true;
}

LensFit ChessboardViews::fit() const {
    if (views_.size() < least_views) {
        throw Error(
            fmt::format("a board with {} x {} inner corners shows in {} different places, and {} are needed; "
                        "check --board, and show all of it, with a white margin",
                        columns_, rows_, views_.size(), least_views));
    }
    std::vector<cv::Point3f> board;
    for (int row = 0; row < rows_; ++row) {
        for (int column = 0; column < columns_; ++column) board.emplace_back(column, row, 0);
    }
    LensFit fit{{.width = width_, .height = height_}};
    const Pixel middle{width_ / 2.0, height_ / 2.0};
    std::vector<std::vector<cv::Point2f>> seen;
    for (const std::vector<Pixel>& view : views_) {
        seen.emplace_back();
        for (const Pixel corner : view) {
            seen.back().emplace_back(corner.x, corner.y);
            fit.reach = std::max(fit.reach, (corner - middle).length() / middle.length());
        }
    }
    cv::Mat_<double> matrix;
    cv::Mat_<double> k;
    std::vector<cv::Mat> rotations;
    // A k3 that no view holds down runs wild in the picture's corners.
    fit.residual = cv::calibrateCamera(std::vector(seen.size(), board), seen, {width_, height_}, matrix, k, rotations,
                                       cv::noArray(), fit.reach < 0.9 ? cv::CALIB_FIX_K3 : 0);
    if (!(fit.residual < worst_residual * width_)) {
        throw Error(
            fmt::format("no lens fits these views: {:.1f} pixels are left; glue the board flat, and move it "
                        "slowly",
                        fit.residual));
    }
    if (widest_tilt(rotations) < least_tilt) {
        throw Error("the board faces the same way in every view, which hides the focal length; tilt it by 30° too");
    }
    CameraModel& lens = fit.lens;
    lens.focal_x = matrix(0, 0);
    lens.focal_y = matrix(1, 1);
    lens.principal_point = {matrix(0, 2), matrix(1, 2)};
    std::tie(lens.k1, lens.k2, lens.p1, lens.p2, lens.k3) = std::tie(k(0), k(1), k(2), k(3), k(4));
    return fit;
}

}  // namespace mirobridge::vision
