// VSSReferee's protocol, from either end.
#include "tools/app/league/protobuf_bytes.hpp"
#include "tools/app/league/service.hpp"
#include "vss_referee.pb.h"

namespace mirobridge::league {
namespace {

/// In the order of `RestartKind`.
constexpr std::array restarts{vss::Call::KICK_OFF, vss::Call::FREE_BALL, vss::Call::FREE_KICK, vss::Call::GOAL_KICK,
                              vss::Call::PENALTY};
/// The directions of quadrants 1 to 4.
constexpr std::array quadrants{Vec2{1, 1}, Vec2{-1, 1}, Vec2{-1, -1}, Vec2{1, -1}};
static_assert(static_cast<int>(Period::shoot_out) == vss::Call::SHOOT_OUT, "periods and halves count alike");

vss::Colour colour_of(Team team) {
    return team == Team::blue ? vss::BLUE : vss::YELLOW;
}

Team team_of(vss::Colour colour) {
    return colour == vss::YELLOW ? Team::yellow : Team::blue;
}

std::uint32_t quadrant_of(Vec2 point) {
    const Vec2 direction{point.x < 0 ? -1.0 : 1.0, point.y < 0 ? -1.0 : 1.0};
    return static_cast<std::uint32_t>(std::ranges::find(quadrants, direction) - quadrants.begin() + 1);
}

vss::Call call_for(const Outgoing& outgoing) {
    const RefereeState& referee = outgoing.referee;
    vss::Call call;
    call.set_colour(vss::NOBODY);
    call.set_half(static_cast<vss::Call::Half>(referee.period));
    call.set_timestamp(referee.clock.count());
    if (outgoing.held || referee.phase == Phase::halted || referee.phase == Phase::over) {
        call.set_kind(vss::Call::HALT);
    } else if (referee.phase == Phase::placing) {
        call.set_kind(restarts.at(static_cast<std::size_t>(referee.call->kind)));
        if (referee.call->team) call.set_colour(colour_of(*referee.call->team));
        if (referee.call->kind == RestartKind::free_ball) {
            call.set_quadrant(quadrant_of(ClientFrame(referee.blue_side)(referee.call->ball)));
        }
    } else {
        call.set_kind(referee.phase == Phase::playing ? vss::Call::GAME_ON : vss::Call::STOP);
    }
    return call;
}

void read_placements(Listener& listener, const Field& field, ClientFrame frame, Incoming& incoming) {
    listener.drain([&](std::string_view bytes, const Endpoint& /*from*/) {
        vss::Placement placement;
        if (!parse(bytes, placement) || !placement.has_frame()) return false;
        const vss::Colour colour = placement.frame().colour();
        if (colour != vss::BLUE && colour != vss::YELLOW) return false;
        for (const vss::Placement::Robot& robot : placement.frame().robots()) {
            if (robot.id() >= static_cast<std::uint32_t>(field.robots_per_team)) {
                listener.drop(Fault::unknown_robot);
            } else if (!is_near(field, {robot.x(), robot.y()}) || !(std::abs(robot.degrees()) < 1e9)) {
                listener.drop(Fault::not_a_number);
            } else {
                incoming.wishes.push_back({{team_of(colour), static_cast<int>(robot.id())},
                                           frame(Pose{{robot.x(), robot.y()}, Angle::from_degrees(robot.degrees())})});
            }
        }
        return true;
    });
}

bool has_unknown_fields(const vss::Call& call) {
    vss::Call known;
    known.set_kind(call.kind());
    known.set_colour(call.colour());
    known.set_quadrant(call.quadrant());
    known.set_timestamp(call.timestamp());
    known.set_half(call.half());
    return known.ByteSizeLong() != call.ByteSizeLong();
}

/// The league's manual referee cuts each call at its first zero byte. Protobuf leaves zeros out of the kind, colour and
/// quadrant, so that byte is in the timestamp, and those three are whole. Returns them, if `bytes` were cut like that.
std::optional<std::string_view> before_cut_timestamp(std::string_view bytes) {
    std::size_t size = 0;
    for (const char tag : {'\x08', '\x10', '\x18'}) {
        if (size + 1 < bytes.size() && bytes[size] == tag) size += 2;
    }
    const std::string_view rest = bytes.substr(size);
    if (!rest.starts_with('\x21') || rest.size() > sizeof(double) || bytes.find('\0') != std::string_view::npos)
        return std::nullopt;
    return bytes.substr(0, size);
}

/// Only a call that is certain may move a robot. One that begins as any call that stops play, and cannot be read, is a
/// halt. Nothing for the rest.
std::optional<vss::Call> read_call(std::string_view bytes) {
    const std::optional<std::string_view> head = before_cut_timestamp(bytes);
    const std::string_view whole = head.value_or(bytes);
    vss::Call call;
    // Any other protobuf message would pass for a free kick, which is what a call with no kind is.
    if (!whole.empty() && parse(whole, call) && vss::Call::Kind_IsValid(call.kind()) &&
        vss::Call::Half_IsValid(call.half()) && vss::Colour_IsValid(call.colour()) &&
        call.quadrant() <= quadrants.size() && (call.kind() != vss::Call::FREE_KICK || !has_unknown_fields(call))) {
        return call;
    }
    const bool has_kind = bytes.starts_with('\x08');
    const bool is_game_on = has_kind && bytes.size() > 1 && bytes[1] == vss::Call::GAME_ON;
    if (is_game_on || !(has_kind || head)) return std::nullopt;
    call.Clear();
    call.set_kind(vss::Call::HALT);
    return call;
}

class RefereeService final : public Service {
public:
    explicit RefereeService(const ServiceContext& context)
        : field_(context.lab.field),
          calls_(context.lab.network.calls, context.lab.network.reach),
          placements_(context.lab.network.placements, context.lab.network.reach, "VSSReferee placements",
                      "network.placements", context.drops) {}

    bool publish(const Outgoing& outgoing) override {
        // VSSReferee says each call once, and a client that starts late would wait for the next.
        constexpr Seconds between_repeats{0.5};
        const vss::Call call = call_for(outgoing);
        const std::pair identity{call.kind(), outgoing.referee.calls};
        const bool is_new = identity != std::exchange(last_call_, identity);
        if (is_new || (outgoing.client_is_idle && outgoing.world.time - last_sent_ >= between_repeats)) {
            calls_.send(call.SerializeAsString());
            last_sent_ = outgoing.world.time;
        }
        return false;
    }

    void receive(ClientFrame frame, Incoming& incoming) override {
        read_placements(placements_, field_, frame, incoming);
    }
    const Listener* listener() const override { return &placements_; }

private:
    Field field_;
    Sender calls_;
    Listener placements_;
    std::pair<vss::Call::Kind, int> last_call_{vss::Call::HALT, -1};
    Seconds last_sent_{};
};

class OutsideRefereeService final : public Service {
public:
    explicit OutsideRefereeService(const ServiceContext& context)
        : field_(context.lab.field),
          calls_(context.lab.network.calls, context.lab.network.reach, "VSSReferee calls", "network.calls",
                 context.drops),
          placements_(context.lab.network.placements, context.lab.network.reach) {
        // An ordinary address is the referee's alone.
        const config::NetworkSettings& network = context.lab.network;
        if (network.placements.is_multicast())
            overheard_.emplace(network.placements, network.reach, "VSSReferee placements", "network.placements",
                               context.drops);
    }

    /// Answers each restart for the teams that our own strategies drive. Clients answer for themselves.
    bool publish(const Outgoing& outgoing) override {
        const RefereeState& referee = outgoing.referee;
        if (referee.line_up.robots.empty() || std::exchange(answered_, referee.calls) == referee.calls) return false;
        for (const Team team : both_teams) {
            if (!outgoing.ours[team]) continue;
            vss::Placement placement;
            placement.mutable_frame()->set_colour(colour_of(team));
            for (const SeenRobot& placed : referee.line_up.robots) {
                const std::optional<RobotId> id = outgoing.numbers.name_for(placed.id);
                if (!id || id->team != team) continue;
                const Pose pose = ClientFrame(referee.blue_side)(placed.pose);
                vss::Placement::Robot& robot = *placement.mutable_frame()->add_robots();
                robot.set_id(static_cast<std::uint32_t>(id->number));
                robot.set_x(pose.position.x);
                robot.set_y(pose.position.y);
                robot.set_degrees(pose.heading.degrees());
            }
            placements_.send(placement.SerializeAsString());
        }
        return false;
    }

    void receive(ClientFrame frame, Incoming& incoming) override {
        calls_.drain([&](std::string_view bytes, const Endpoint& /*from*/) {
            const std::optional<vss::Call> read = read_call(bytes);
            if (!read) return false;
            const vss::Call& call = *read;
            // A restart that is said again is the same restart. A halt always counts: play may have gone on by hand.
            const std::tuple identity{call.kind(), call.colour(), call.quadrant()};
            if (call.half() != vss::Call::NO_HALF && std::exchange(half_, call.half()) != call.half()) {
                incoming.rulings.push_back(
                    {.kind = Ruling::Kind::set_period, .period = static_cast<Period>(call.half())});
            }
            const Ruling ruling = ruling_for(call, frame);
            if (std::exchange(last_call_, identity) == identity && ruling.kind != Ruling::Kind::halt) return true;
            if (ruling.kind == Ruling::Kind::restart)
                incoming.rulings.push_back({Ruling::Kind::settle_goals, ruling.team, ruling.restart});
            incoming.rulings.push_back(ruling);
            return true;
        });
        if (overheard_) read_placements(*overheard_, field_, frame, incoming);
    }

    const Listener* listener() const override { return &calls_; }

private:
    static Ruling ruling_for(const vss::Call& call, ClientFrame frame) {
        if (call.kind() == vss::Call::GAME_ON) return {Ruling::Kind::resume};
        const auto restart = std::ranges::find(restarts, call.kind());
        if (restart == restarts.end()) return {Ruling::Kind::halt};
        Ruling ruling{Ruling::Kind::restart, team_of(call.colour()),
                      static_cast<RestartKind>(restart - restarts.begin())};
        if (call.quadrant() > 0) ruling.place = frame(quadrants.at(call.quadrant() - 1) * 0.3);
        return ruling;
    }

    Field field_;
    Listener calls_;
    Sender placements_;
    std::optional<Listener> overheard_;  ///< the placements that clients send to the referee
    int answered_ = 0;
    vss::Call::Half half_ = vss::Call::NO_HALF;
    std::optional<std::tuple<vss::Call::Kind, vss::Colour, std::uint32_t>> last_call_;
};

}  // namespace

std::unique_ptr<Service> make_referee_service(const ServiceContext& context) {
    return std::make_unique<RefereeService>(context);
}

std::unique_ptr<Service> make_outside_referee_service(const ServiceContext& context) {
    return std::make_unique<OutsideRefereeService>(context);
}

}  // namespace mirobridge::league
