#pragma once

#include <memory>

#include "config/lab.hpp"
#include "tools/app/league/client_numbers.hpp"
#include "tools/app/league/incoming.hpp"
#include "tools/app/league/udp.hpp"

namespace mirobridge::league {

/// The field as clients and an outside referee know it. They take blue to defend the left for the whole match, so
/// they are shown it turned by 180° while blue defends the right.
class ClientFrame {
public:
    explicit ClientFrame(Side blue_side) : turned_(blue_side == Side::right) {}

    /// Each goes either way.
    Vec2 operator()(Vec2 vector) const { return turned_ ? -vector : vector; }
    Pose operator()(const Pose& pose) const { return turned_ ? turned_about_centre(pose) : pose; }

private:
    bool turned_;
};

/// What there is to tell after one cycle.
struct Outgoing {
    /// As `ClientView` has it. The ball is always in it, and so is every robot that is not turned off.
    const World& world;
    const Observation& seen;  ///< on our field
    const RefereeState& referee;
    const ClientNumbers& numbers;
    PerTeam<bool> ours;           ///< the teams that our own strategies drive
    bool held = false;            ///< the clients' robots are stopped or disarmed
    bool client_is_idle = false;  ///< one has not moved a wheel, and may have missed the last call
    bool ball_is_real = false;
};

/// One protocol's side of the network.
class Service {
public:
    virtual ~Service() = default;

    /// Returns whether clients are to answer it with wheel speeds.
    virtual bool publish(const Outgoing& outgoing) = 0;
    /// Adds what has come to `incoming`, without waiting.
    virtual void receive(ClientFrame /*frame*/, Incoming& /*incoming*/) {}
    /// Where it comes, if anything does.
    virtual const Listener* listener() const { return nullptr; }
};

/// What a service is made from. All of it has to outlive the service.
struct ServiceContext {
    const config::Lab& lab;
    PerTeam<bool> clients;  ///< the teams that are theirs to drive
    Drops& drops;
};

/// Stands where FIRASim would.
std::unique_ptr<Service> make_fira_service(const ServiceContext& context);
/// Stands where VSSReferee would, with our referee's calls.
std::unique_ptr<Service> make_referee_service(const ServiceContext& context);
/// Stands where a team would before VSSReferee, and brings its calls in as rulings.
std::unique_ptr<Service> make_outside_referee_service(const ServiceContext& context);
/// Tells `network.assistant` what a person at the field is to do.
std::unique_ptr<Service> make_assistant_service(const ServiceContext& context);
/// SimuroSot 11 a side's server.
std::unique_ptr<Service> make_simurosot_service(const ServiceContext& context);
/// Publishes what each picture showed, as ssl-vision does.
std::unique_ptr<Service> make_ssl_vision_service(const ServiceContext& context);

/// In the client frame, where a robot that was never seen is said to be: behind its own goal.
inline Pose absent_pose(const Field& field, Team team) {
    const Pose blue{{-field.half_length() - 2 * field.goal.depth, 0}};
    return team == Team::blue ? blue : turned_about_centre(blue);
}

/// Whether `point` is a number, and near enough to `field` to be meant.
inline bool is_near(const Field& field, Vec2 point) {
    return std::abs(point.x) < field.length && std::abs(point.y) < field.width;
}

}  // namespace mirobridge::league
