#include "tools/testbed/twin/rigid_world.hpp"

#include <ode/ode.h>

#include <algorithm>
#include <span>

namespace mirobridge::twin {
namespace {

static_assert(std::is_same_v<dReal, double>, "ODE has to be built with double precision");

constexpr Vec3 upward{0, 0, 1};
constexpr double surface_layer = 1e-4;      ///< m that bodies overlap before they are pushed apart
constexpr double ball_look_ahead = 0.02;    ///< m, more than the ball closes on anything in a step
constexpr double deepest_crash = 0.002;     ///< m that a robot may move into something in a step
constexpr double shortest_step = 1e-4;      ///< s
constexpr double ground_clearance = 0.004;  ///< m under a chassis
constexpr double tyre_squash = 1.5e-4;      ///< m, under the robot's weight
constexpr double obstacle_height = 0.15;    ///< m
constexpr double obstacle_skin = 0.002;     ///< m
constexpr double ray_height = 0.03;         ///< m
constexpr double pivot_radius = 0.001;      ///< m, the lever of the floor's friction on a ball that spins like a top
constexpr double resting_speed = 5e-4;      ///< m/s
constexpr Seconds time_to_sleep{0.1};

Vec3 vec3(const dReal* values) {
    return {values[0], values[1], values[2]};
}

void assign(dReal* values, Vec3 v) {
    values[0] = v.x;
    values[1] = v.y;
    values[2] = v.z;
}

/// A body's position, orientation and velocity. It follows the body.
struct BodyFrame {
    explicit BodyFrame(dBodyID body)
        : position(dBodyGetPosition(body)),
          rotation(dBodyGetRotation(body)),
          linear(dBodyGetLinearVel(body)),
          angular(dBodyGetAngularVel(body)) {}

    Vec3 centre() const { return vec3(position); }
    Vec3 axis(int i) const { return {rotation[i], rotation[4 + i], rotation[8 + i]}; }
    Vec3 to_world(Vec3 local) const { return centre() + axis(0) * local.x + axis(1) * local.y + axis(2) * local.z; }
    Vec3 velocity_at(Vec3 point) const { return vec3(linear) + cross(vec3(angular), point - centre()); }

    const dReal* position;
    const dReal* rotation;
    const dReal* linear;
    const dReal* angular;
};

/// A robot or the ball.
struct Solid {
    Solid(dWorldID world, dGeomID shape, double radius)
        : body(dBodyCreate(world)), geom(shape), frame(body), reach(radius) {
        dGeomSetBody(geom, body);
        dBodySetFiniteRotationMode(body, 1);
        // A ball and a cube have the same inertia about every axis.
        dBodySetGyroscopicMode(body, 0);
    }

    bool is_restless() const { return still_for < time_to_sleep; }
    /// m/s that no part of it exceeds.
    double speed() const { return length(vec3(frame.linear)) + length(vec3(frame.angular)) * reach; }

    dBodyID body;
    dGeomID geom;
    BodyFrame frame;
    double reach;  ///< m from its centre of mass, seen from above, within which it may touch something
    Seconds still_for{};
    bool awake = true;  ///< it is restless, or something restless touches it
};

struct Tyre {
    Vec3 hub;         ///< from the centre of mass
    double load = 0;  ///< N, in the last step
    Vec3 ahead;       ///< in this step
    dJointFeedback force{};
};

struct Chassis : Solid {
    using Solid::Solid;

    Body* drive = nullptr;
    Vec3 origin;  ///< the point of the floor under its centre, from the centre of mass
    PerWheel<Tyre> tyres{};
};

/// A piece of a wall or of an obstacle.
struct Fixture {
    dGeomID geom;
    Vec2 least;
    Vec2 most;

    bool is_near(const Solid& solid) const {
        const Vec3 at = solid.frame.centre();
        return at.x + solid.reach > least.x && at.x - solid.reach < most.x && at.y + solid.reach > least.y &&
               at.y - solid.reach < most.y;
    }
};

struct Material {
    double friction = 0;
    double bounce = 0;
    double least_bounce = 0.03;  ///< m/s, below which it does not
    double softness = 1e-7;      ///< m/s for each newton, which keeps contacts that repeat each other solvable
};

struct Touch {
    Solid* solid;
    Solid* other;  ///< null for what is fixed
    Vec3 point;
    Vec3 normal;  ///< toward `solid`
    double depth;
    Material material;

    Vec3 relative_velocity() const {
        return solid->frame.velocity_at(point) - (other != nullptr ? other->frame.velocity_at(point) : Vec3{});
    }
};

dContact contact_at(Vec3 point, Vec3 normal, double depth) {
    dContact contact{};
    assign(contact.geom.pos, point);
    assign(contact.geom.normal, normal);
    contact.geom.depth = depth;
    return contact;
}

/// ODE limits friction along two axes separately. With one of them along the slip, it opposes the slip as it should.
void set_friction(dContact& contact, double friction, Vec3 velocity) {
    const Vec3 normal = vec3(contact.geom.normal);
    const Vec3 slip = velocity - normal * dot(velocity, normal);
    contact.surface.mode |= dContactApprox1;
    contact.surface.mu = friction;
    if (length(slip) < 1e-6) return;
    contact.surface.mode |= dContactFDir1;
    assign(contact.fdir1, slip * (1 / length(slip)));
    // The second axis would hold a sliding contact to its direction, like a rail. Only one that may stick needs it.
    if (constexpr double sliding = 0.03; length(slip) < sliding) return;
    contact.surface.mode |= dContactMu2;
    contact.surface.mu2 = 0;
}

/// A spring and a damper, in ODE's terms.
void set_spring(dContact& contact, double stiffness, double mass, double dt) {
    const double damping = std::sqrt(stiffness * mass);
    contact.geom.depth += surface_layer;
    contact.surface.mode |= dContactSoftERP | dContactSoftCFM;
    contact.surface.soft_cfm = 1 / (dt * stiffness + damping);
    contact.surface.soft_erp = dt * stiffness * contact.surface.soft_cfm;
}

int start_ode() {
    // Its solver says so when two frictions tie exactly, and leaves them out for that step.
    dSetMessageHandler([](int /*number*/, const char* /*format*/, va_list /*arguments*/) {});
    return dInitODE2(0);
}

double tyre_stiffness(const BodyDesign& design) {
    return design.mass * standard_gravity / 2 / tyre_squash;
}

}  // namespace

class RigidWorld::Engine {
public:
    Engine(const Field& field, const Scene* scene, const Secrets& secrets) : field_(field), secrets_(secrets) {
        [[maybe_unused]] static const int started = start_ode();
        world_ = dWorldCreate();
        contacts_ = dJointGroupCreate(0);
        // Worlds share one scheduler by default, and then cannot step in different threads.
        scheduler_ = dThreadingAllocateSelfThreadedImplementation();
        dWorldSetStepThreadingImplementation(world_, dThreadingImplementationGetFunctions(scheduler_), scheduler_);
        dWorldSetGravity(world_, 0, 0, -standard_gravity);
        dWorldSetCFM(world_, 1e-7);
        dWorldSetContactSurfaceLayer(world_, surface_layer);
        dWorldSetContactMaxCorrectingVel(world_, 0.1);
        floor_ = owned(dCreatePlane(nullptr, 0, 0, 1, 0));
        ray_ = owned(dCreateRay(nullptr, 1));

        std::vector<Vec2> walls = wall_outline(field);
        std::ranges::reverse(walls);
        add_outline(walls, std::max(field.wall_thickness, obstacle_skin),
                    std::max(field.wall_height, 2 * field.ball_radius));
        if (scene == nullptr) return;
        for (const Shape& obstacle : scene->obstacles) add_obstacle(obstacle);
    }

    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    ~Engine() {
        for (dGeomID geom : geoms_) dGeomDestroy(geom);
        dJointGroupDestroy(contacts_);
        dWorldDestroy(world_);
        dThreadingFreeImplementation(scheduler_);
    }

    void add_robot(Body& body, const Pose& centre) {
        const BodyDesign& design = body.design();
        const double height = std::max(field_.robot_height, 2 * field_.ball_radius) - ground_clearance;
        const Vec3 origin{-design.axle - design.balance, 0, -design.mass_height};
        Chassis& robot = robots_.emplace_back(world_, owned(dCreateBox(nullptr, design.size.x, design.size.y, height)),
                                              length(design.size) / 2 + std::abs(origin.x) + 0.01);
        robot.drive = &body;
        robot.origin = origin;
        dGeomSetOffsetPosition(robot.geom, origin.x, 0, origin.z + ground_clearance + height / 2);
        dMass mass;
        dMassSetParameters(&mass, design.mass, 0, 0, 0, design.inertia, design.inertia, design.inertia, 0, 0, 0);
        dBodySetMass(robot.body, &mass);
        robot.tyres[0].hub = origin + Vec3{design.axle, design.track / 2, design.wheel_radius - tyre_squash};
        robot.tyres[1].hub = robot.tyres[0].hub - Vec3{0, design.track, 0};
        place_robot(robots_.size() - 1, centre);
    }

    void place_robot(std::size_t index, const Pose& centre) {
        Chassis& robot = robots_[index];
        const BodyDesign& design = robot.drive->design();
        // It leans on the skid at its heavier end.
        const double lean = design.skid_clearance / (std::copysign(design.skid_reach(), design.balance) - design.axle);
        dQuaternion heading;
        dQuaternion pitch;
        dQuaternion both;
        dQFromAxisAndAngle(heading, 0, 0, 1, centre.heading.radians());
        dQFromAxisAndAngle(pitch, 0, 1, 0, lean);
        dQMultiply0(both, heading, pitch);
        dBodySetQuaternion(robot.body, both);
        const Vec3 axle = raised(centre.to_field({design.axle, 0}), design.wheel_radius - tyre_squash);
        move(robot, robot.frame.centre() + axle - robot.frame.to_world(axle_of(robot)), {}, {});
        for (Tyre& tyre : robot.tyres) tyre.load = design.mass * standard_gravity / 2;
    }

    void place_ball(Vec2 position, Vec2 velocity) {
        const double radius = field_.ball_radius;
        if (!ball_) {
            // Its shape is larger than it is, to find what it is about to hit.
            ball_.emplace(world_, owned(dCreateSphere(nullptr, radius + ball_look_ahead)), radius + ball_look_ahead);
            dMass mass;
            dMassSetSphereTotal(&mass, secrets_.ball.mass, radius);
            dBodySetMass(ball_->body, &mass);
        }
        move(*ball_, raised(position, radius - surface_layer / 2), raised(velocity, 0),
             raised(left_of(velocity) / radius, 0));
    }

    Seconds step(Seconds most) {
        dt_ = most.count();
        if (!find_touches()) return most;
        for (const Touch& touch : touches_) join(touch);
        for (Chassis& robot : robots_) {
            if (robot.awake) stand(robot);
        }
        if (ball_on_floor_) resist_rolling();
        // Unlike dWorldQuickStep, this solver is exact and draws no random numbers.
        dWorldStep(world_, dt_);
        dJointGroupEmpty(contacts_);
        for (Chassis& robot : robots_) {
            if (robot.awake) take_traction(robot);
        }
        for_each_solid([&](Solid& solid) {
            solid.still_for = solid.speed() < resting_speed ? solid.still_for + Seconds(dt_) : Seconds(0);
            if (!solid.awake || solid.is_restless()) return;
            dBodySetLinearVel(solid.body, 0, 0, 0);
            dBodySetAngularVel(solid.body, 0, 0, 0);
        });
        return Seconds(dt_);
    }

    Stance stance(std::size_t index) const {
        const Chassis& robot = robots_[index];
        const BodyFrame& frame = robot.frame;
        const Angle heading = Angle::from_radians(std::atan2(frame.axis(0).y, frame.axis(0).x));
        const auto motion_at = [&](Vec3 point) {
            return Motion{{point.flat(), heading}, frame.velocity_at(point).flat(), frame.angular[2]};
        };
        const Vec3 axle = frame.to_world(axle_of(robot));
        return {motion_at(axle), motion_at(frame.to_world(robot.origin + upward * field_.robot_height)),
                frame.axis(2).z > 0.95 && axle.z < robot.drive->design().wheel_radius + 0.002};
    }

    std::optional<BallState> ball() const {
        if (!ball_) return std::nullopt;
        const BodyFrame& frame = ball_->frame;
        const double radius = field_.ball_radius;
        const auto unless_tiny = [](double value) { return std::abs(value) < 1e-4 ? 0 : value; };
        const Vec3 slip = frame.velocity_at(frame.centre() - upward * radius);
        BallState ball{frame.centre().flat(), vec3(frame.linear).flat()};
        ball.height = unless_tiny(std::max(0.0, frame.centre().z - radius));
        ball.climb = unless_tiny(frame.linear[2]);
        ball.slip = {unless_tiny(slip.x), unless_tiny(slip.y)};
        ball.twist = unless_tiny(frame.angular[2] * radius);
        return ball;
    }

    double range(std::size_t from, const Pose& ray, double furthest) const {
        const Vec2 along = ray.heading.direction();
        dGeomRaySet(ray_, ray.position.x, ray.position.y, ray_height, along.x, along.y, 0);
        dGeomRaySetLength(ray_, furthest);
        const auto cast_at = [&](dGeomID geom) {
            dContactGeom hit;
            if (dCollide(ray_, geom, 1, &hit, sizeof hit) > 0) furthest = std::min(furthest, hit.depth);
        };
        for (const Fixture& fixture : fixtures_) cast_at(fixture.geom);
        for (std::size_t i = 0; i < robots_.size(); ++i) {
            if (i != from) cast_at(robots_[i].geom);
        }
        return furthest;
    }

private:
    static Vec3 axle_of(const Chassis& robot) { return (robot.tyres[0].hub + robot.tyres[1].hub) * 0.5; }

    static void move(Solid& solid, Vec3 position, Vec3 velocity, Vec3 spin) {
        dBodySetPosition(solid.body, position.x, position.y, position.z);
        dBodySetLinearVel(solid.body, velocity.x, velocity.y, velocity.z);
        dBodySetAngularVel(solid.body, spin.x, spin.y, spin.z);
        solid.still_for = {};
    }

    template <typename Visit>
    void for_each_solid(Visit visit) {
        for (Chassis& robot : robots_) visit(robot);
        if (ball_) visit(*ball_);
    }

    dGeomID owned(dGeomID geom) { return geoms_.emplace_back(geom); }

    void add_fixture(dGeomID geom, Vec3 centre) {
        dGeomSetPosition(owned(geom), centre.x, centre.y, centre.z);
        std::array<dReal, 6> bounds{};
        dGeomGetAABB(geom, bounds.data());
        fixtures_.push_back({geom, {bounds[0], bounds[2]}, {bounds[1], bounds[3]}});
    }

    /// A board on the left of each side. The boards go down through the floor, so that nothing is pushed under one.
    void add_outline(std::span<const Vec2> corners, double thickness, double height) {
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Vec2 side = corners[(i + 1) % corners.size()] - corners[i];
            if (length(side) < 1e-6) continue;
            dGeomID board = dCreateBox(nullptr, length(side), thickness, 2 * height);
            dMatrix3 rotation;
            dRFromAxisAndAngle(rotation, 0, 0, 1, std::atan2(side.y, side.x));
            dGeomSetRotation(board, rotation);
            add_fixture(board, raised(corners[i] + side / 2 + left_of(unit(side)) * (thickness / 2), 0));
        }
    }

    void add_obstacle(const Shape& obstacle) {
        if (!obstacle.is_disc()) return add_outline(obstacle.corners, obstacle_skin, obstacle_height);
        add_fixture(dCreateCapsule(nullptr, obstacle.radius, 2 * obstacle_height), raised(obstacle.corners[0], 0));
    }

    /// Wakes what has to move, lists its contacts, and shortens the step to the next impact. False if all is asleep.
    bool find_touches() {
        touches_.clear();
        for (Chassis& robot : robots_) {
            if (!robot.drive->is_idle()) robot.still_for = {};
        }
        bool any = false;
        for_each_solid([&](Solid& solid) { any |= solid.awake = solid.is_restless(); });
        if (!any) return false;

        const BallDesign& ball = secrets_.ball;
        const auto may_touch = [](const Solid& a, const Solid& b) {
            const Vec2 gap = (a.frame.centre() - b.frame.centre()).flat();
            return (a.awake || b.awake) && dot(gap, gap) < (a.reach + b.reach) * (a.reach + b.reach);
        };
        for (auto robot = robots_.begin(); robot != robots_.end(); ++robot) {
            for (auto earlier = robots_.begin(); earlier != robot; ++earlier) {
                if (may_touch(*robot, *earlier)) touch_chassis(*robot, earlier->geom, &*earlier);
            }
            if (ball_ && may_touch(*ball_, *robot))
                touch_ball(robot->geom, &*robot, {ball.robot_friction, ball.robot_bounce});
        }
        for (Chassis& robot : robots_) {
            if (robot.awake) touch_surroundings(robot);
        }
        ball_on_floor_ = ball_ && ball_->awake && ball_touches_surroundings();
        for_each_solid([](Solid& solid) { solid.awake ? dBodyEnable(solid.body) : dBodyDisable(solid.body); });
        return true;
    }

    void touch_surroundings(Chassis& robot) {
        for (const Fixture& fixture : fixtures_) {
            if (fixture.is_near(robot)) touch_chassis(robot, fixture.geom, nullptr);
        }
        if (robot.frame.axis(2).z < 0.998) touch_chassis(robot, floor_, nullptr);
    }

    /// Returns whether it touches the floor.
    bool ball_touches_surroundings() {
        const BallDesign& ball = secrets_.ball;
        for (const Fixture& fixture : fixtures_) {
            if (fixture.is_near(*ball_)) touch_ball(fixture.geom, nullptr, {ball.wall_friction, ball.wall_bounce});
        }
        return touch_ball(floor_, nullptr, {ball.floor_friction, ball.floor_bounce, 0.1});
    }

    void shorten_step(double seconds) { dt_ = std::min(dt_, std::max(seconds, shortest_step)); }

    void add_touch(const Touch& touch) {
        // Where two boards meet, each gives the same contact, and ODE's solver gives up at such a tie.
        const auto repeats = [&](const Touch& earlier) {
            return earlier.solid == touch.solid && length(earlier.point - touch.point) < 0.001;
        };
        if (std::ranges::any_of(touches_, repeats)) return;
        touches_.push_back(touch);
        touch.solid->awake = true;
        if (touch.other != nullptr) touch.other->awake = true;
    }

    void touch_chassis(Chassis& robot, dGeomID geom, Solid* other) {
        const Vec3 closing = vec3(robot.frame.linear) - (other != nullptr ? vec3(other->frame.linear) : Vec3{});
        shorten_step(deepest_crash / (length(closing) + 1e-9));
        std::array<dContactGeom, 4> points;
        const int count = dCollide(robot.geom, geom, points.size(), points.data(), sizeof(dContactGeom));
        for (const dContactGeom& point : std::span(points).first(count)) {
            add_touch({&robot,
                       other,
                       vec3(point.pos),
                       vec3(point.normal),
                       point.depth,
                       {secrets_.chassis_friction, secrets_.chassis_bounce, 0.1, 1e-4}});
        }
    }

    bool touch_ball(dGeomID geom, Solid* other, const Material& material) {
        dContactGeom near;
        if (dCollide(ball_->geom, geom, 1, &near, sizeof near) == 0) return false;
        const Vec3 normal = vec3(near.normal);
        const Vec3 point = ball_->frame.centre() - normal * field_.ball_radius;
        const Touch touch{&*ball_, other, point, normal, near.depth - ball_look_ahead, material};
        if (touch.depth >= 0) {
            add_touch(touch);
        } else if (const double closing = -dot(touch.relative_velocity(), normal); closing > 0) {
            shorten_step((surface_layer / 2 - touch.depth) / closing);
        }
        return touch.depth >= 0;
    }

    dJointID attach(const dContact& contact, const Solid& solid, const Solid* other = nullptr) {
        dJointID joint = dJointCreateContact(world_, contacts_, &contact);
        dJointAttach(joint, solid.body, other != nullptr ? other->body : nullptr);
        return joint;
    }

    void join(const Touch& touch) {
        dContact contact = contact_at(touch.point, touch.normal, touch.depth);
        // Contacts at rest would tie as well. Each may close at a speed of its own, far too small to matter.
        contact.surface.motionN = -1e-7 * static_cast<double>(10 + (&touch - touches_.data()));
        contact.surface.mode = dContactBounce | dContactSoftCFM | dContactMotionN;
        contact.surface.bounce = touch.material.bounce;
        contact.surface.bounce_vel = touch.material.least_bounce;
        contact.surface.soft_cfm = touch.material.softness;
        set_friction(contact, touch.material.friction, touch.relative_velocity());
        attach(contact, *touch.solid, touch.other);
    }

    /// Joins a robot's wheels and skids to the floor.
    void stand(Chassis& robot) {
        const BodyDesign& design = robot.drive->design();
        const Vec3 ahead = raised(unit(-left_of(robot.frame.axis(1).flat())), 0);
        PerWheel<Vec3> treads;
        PerWheel<double> ground{};
        for (std::size_t i = 0; i < treads.size(); ++i) {
            robot.tyres[i].ahead = ahead;
            robot.tyres[i].force = {};
            treads[i] = robot.frame.to_world(robot.tyres[i].hub) - upward * design.wheel_radius;
            ground[i] = dot(robot.frame.velocity_at(treads[i]), ahead);
        }
        const PerWheel<RimResponse> rims = robot.drive->begin_step(ground, Seconds(dt_));
        if (robot.frame.axis(2).z < 0.7) return;
        for (std::size_t i = 0; i < treads.size(); ++i) {
            if (treads[i].z < 0) roll(robot, i, treads[i], rims[i]);
        }
        for (const double end : {-design.skid_reach(), design.skid_reach()}) {
            const Vec3 skid = robot.frame.to_world(robot.origin + Vec3{end, 0, design.skid_clearance});
            if (skid.z >= 0) continue;
            dContact contact = contact_at(skid, upward, -skid.z);
            set_spring(contact, 3 * tyre_stiffness(design), design.mass / 2, dt_);
            set_friction(contact, design.skid_friction, robot.frame.velocity_at(skid));
            attach(contact, robot);
        }
    }

    /// A tyre's force opposes its slip, and grows with it up to the limit of friction. The solver gets the secant of
    /// that curve at the last step's slip and load, since its own estimate of the load leaves out the skid's share.
    void roll(Chassis& robot, std::size_t wheel, Vec3 tread, const RimResponse& rim) {
        constexpr double bearing_drag = 0.01;  // of the load
        const BodyDesign& design = robot.drive->design();
        Tyre& tyre = robot.tyres[wheel];
        const Vec2 ground = robot.frame.velocity_at(tread).flat();
        const Vec2 ahead = tyre.ahead.flat();
        const double rim_speed = rim.engaged ? robot.drive->rim_speed(wheel) : dot(ground, ahead);
        const double slip = distance(ground, ahead * rim_speed) + 1e-9;
        const double creep = 0.002 + 0.04 * length(ground);  // m/s of slip that give three quarters of the limit
        const double limit = design.tyre_friction * std::max(tyre.load, 1e-3);
        const double compliance = slip / (limit * std::tanh(slip / creep));

        dContact contact = contact_at(tread, upward, -tread.z);
        set_spring(contact, tyre_stiffness(design), design.mass / 2, dt_);
        assign(contact.fdir1, tyre.ahead);
        dSurfaceParameters& surface = contact.surface;
        surface.mode |= dContactFDir1 | dContactMu2 | dContactMotion1 | dContactSlip1 | dContactSlip2;
        surface.mu = rim.engaged ? limit : bearing_drag * limit;
        surface.mu2 = limit;
        surface.motion1 = rim.speed;
        surface.slip1 = compliance + rim.compliance;
        surface.slip2 = compliance;
        dJointSetFeedback(attach(contact, robot), &tyre.force);
    }

    void take_traction(Chassis& robot) const {
        PerWheel<double> traction{};
        for (std::size_t i = 0; i < traction.size(); ++i) {
            Tyre& tyre = robot.tyres[i];
            tyre.load = tyre.force.f1[2];
            traction[i] = dot(vec3(tyre.force.f1), tyre.ahead);
        }
        robot.drive->end_step(traction, Seconds(dt_));
    }

    /// Constant torques against the ball's spin. ODE's own rolling friction depends on the direction of travel.
    void resist_rolling() {
        const BallDesign& ball = secrets_.ball;
        const double radius = field_.ball_radius;
        const auto against = [&](Vec3 spin, double torque) {
            const double to_stop = 0.4 * ball.mass * radius * radius / dt_;
            return spin * -std::min(to_stop, torque / (length(spin) + 1e-12));
        };
        const Vec3 spin = vec3(ball_->frame.angular);
        const Vec3 torque = against(raised(spin.flat(), 0), 1.4 * ball.mass * ball.deceleration * radius) +
                            against(upward * spin.z, ball.floor_friction * ball.mass * standard_gravity * pivot_radius);
        dBodyAddTorque(ball_->body, torque.x, torque.y, torque.z);
    }

    Field field_;
    Secrets secrets_;
    dWorldID world_;
    dJointGroupID contacts_;
    dThreadingImplementationID scheduler_;
    std::vector<dGeomID> geoms_;
    dGeomID floor_;
    dGeomID ray_;
    std::vector<Fixture> fixtures_;
    std::vector<Chassis> robots_;
    std::optional<Solid> ball_;

    // Of the step that is being taken.
    double dt_ = 0;
    std::vector<Touch> touches_;
    bool ball_on_floor_ = false;
};

RigidWorld::RigidWorld(const Field& field, const Scene* scene, const Secrets& secrets)
    : engine_(std::make_unique<Engine>(field, scene, secrets)) {}

RigidWorld::~RigidWorld() = default;

void RigidWorld::add_robot(Body& body, const Pose& centre) {
    engine_->add_robot(body, centre);
}

void RigidWorld::place_robot(std::size_t robot, const Pose& centre) {
    engine_->place_robot(robot, centre);
}

void RigidWorld::place_ball(Vec2 position, Vec2 velocity) {
    engine_->place_ball(position, velocity);
}

Seconds RigidWorld::step(Seconds most) {
    return engine_->step(most);
}

Stance RigidWorld::stance(std::size_t robot) const {
    return engine_->stance(robot);
}

std::optional<BallState> RigidWorld::ball() const {
    return engine_->ball();
}

double RigidWorld::range(std::size_t robot, const Pose& ray, double furthest) const {
    return engine_->range(robot, ray, furthest);
}

}  // namespace mirobridge::twin
