#include "core/fit/least_squares.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

namespace mirobridge {
namespace {

struct Point {
    std::vector<double> values;
    std::vector<double> residuals;
    double cost = 0;
};

Point evaluate(std::vector<double> values, const Residuals& residuals) {
    Point point{std::move(values)};
    residuals(point.values, point.residuals);
    point.cost = robust_cost(point.residuals);
    return point;
}

Eigen::Map<const Eigen::VectorXd> as_vector(const std::vector<double>& values) {
    return {values.data(), static_cast<Eigen::Index>(values.size())};
}

Eigen::MatrixXd jacobian_at(const Point& point, std::span<const Unknown> unknowns, const Residuals& residuals) {
    Eigen::MatrixXd jacobian(point.residuals.size(), unknowns.size());
    std::vector<double> nudged;
    for (std::size_t i = 0; i < unknowns.size(); ++i) {
        const auto slope_over = [&](double nudge) -> Eigen::VectorXd {
            std::vector<double> values = point.values;
            values[i] += nudge;
            nudged.clear();
            residuals(values, nudged);
            return (as_vector(nudged) - as_vector(point.residuals)) / nudge;
        };
        const Unknown& unknown = unknowns[i];
        const bool can_rise = point.values[i] + unknown.nudge <= unknown.most;
        auto column = jacobian.col(static_cast<Eigen::Index>(i));
        column = slope_over(can_rise ? unknown.nudge : -unknown.nudge);
        if (!unknown.jumps || !can_rise || point.values[i] - unknown.nudge < unknown.least) continue;
        // A jump shows on one side only, so the gentler slope is the true one.
        column = column.binaryExpr(slope_over(-unknown.nudge), [](double up, double down) {
            return up * down <= 0 ? 0 : std::abs(up) < std::abs(down) ? up : down;
        });
    }
    return jacobian;
}

}  // namespace

double robust_cost(std::span<const double> residuals) {
    double cost = 0;
    for (const double residual : residuals) cost += std::sqrt(1 + residual * residual) - 1;
    return cost;
}

double fit_least_squares(std::span<Unknown> unknowns, const Residuals& residuals, int most_iterations) {
    std::vector<double> start;
    for (const Unknown& unknown : unknowns) start.push_back(std::clamp(unknown.value, unknown.least, unknown.most));
    Point best = evaluate(std::move(start), residuals);
    double damping = 1e-3;
    for (int iteration = 0; iteration < most_iterations; ++iteration) {
        const Eigen::VectorXd weights = (1 + as_vector(best.residuals).array().square()).pow(-0.25);
        Eigen::MatrixXd jacobian = weights.asDiagonal() * jacobian_at(best, unknowns, residuals);
        Eigen::VectorXd slope = jacobian.transpose() * weights.cwiseProduct(as_vector(best.residuals));
        // An unknown that presses on its bound cannot move, and the others must not count on it.
        for (Eigen::Index i = 0; i < slope.size(); ++i) {
            const auto k = static_cast<std::size_t>(i);
            if (best.values[k] != (slope[i] > 0 ? unknowns[k].least : unknowns[k].most)) continue;
            jacobian.col(i).setZero();
            slope[i] = 0;
        }
        const Eigen::MatrixXd curvature = jacobian.transpose() * jacobian;

        const double cost_before = best.cost;
        while (best.cost >= cost_before && damping < 1e6) {
            Eigen::MatrixXd damped = curvature;
            damped.diagonal().array() += damping * curvature.diagonal().array() + 1e-6;
            const Eigen::VectorXd step = damped.llt().solve(slope);
            std::vector<double> values = best.values;
            for (std::size_t i = 0; i < values.size(); ++i) {
                values[i] =
                    std::clamp(values[i] - step[static_cast<Eigen::Index>(i)], unknowns[i].least, unknowns[i].most);
            }
            Point next = evaluate(std::move(values), residuals);
            damping *= next.cost < best.cost ? 0.2 : 6;
            if (next.cost < best.cost) best = std::move(next);
        }
        if (best.cost > cost_before * (1 - 5e-4)) break;
    }
    for (std::size_t i = 0; i < unknowns.size(); ++i) unknowns[i].value = best.values[i];
    return best.cost;
}

}  // namespace mirobridge
