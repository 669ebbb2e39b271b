// Tells whoever serves the field, a person's display or a machine, what the referee wants put where.
#include <fmt/core.h>

#include "core/error.hpp"
#include "tools/app/league/service.hpp"

namespace mirobridge::league {
namespace {

Endpoint any_port_toward(const Endpoint& assistant) {
    if (assistant.is_multicast()) throw Error("network.assistant is a multicast group; give one computer's address");
    return assistant.address[0] == 127 ? Endpoint{{127, 0, 0, 1}} : Endpoint{};
}

class AssistantService final : public Service {
public:
    explicit AssistantService(const ServiceContext& context)
        : assistant_(*context.lab.network.assistant),
          clients_(context.clients),
          answers_(any_port_toward(assistant_), Reach::machine, "the assistant's answers", "network.assistant",
                   context.drops) {}

    bool publish(const Outgoing& outgoing) override {
        constexpr Seconds between_repeats{0.5};
        const RefereeState& referee = outgoing.referee;
        if (!outgoing.ball_is_real) return false;
        const bool in_charge = referee.period != Period::free_play || referee.phase != Phase::playing;
        std::string message = message_for(outgoing);
        const Seconds since = outgoing.world.time - last_sent_;
        is_due_ = message != message_ || (in_charge && (since >= between_repeats || since < Seconds(0)));
        if (is_due_) last_sent_ = outgoing.world.time;
        message_ = std::move(message);
        return false;
    }

    void receive(ClientFrame /*frame*/, Incoming& incoming) override {
        answers_.drain([&](std::string_view bytes, const Endpoint& from) {
            if (from != assistant_ || (bytes != "play on" && bytes != "play on\n")) return false;
            incoming.field_is_clear = true;
            return true;
        });
        // Before the radio's bytes for this picture, so that in lockstep it always comes with the same picture.
        if (std::exchange(is_due_, false)) answers_.socket().send(assistant_, message_);
    }

private:
    std::string message_for(const Outgoing& outgoing) const {
        const RefereeState& referee = outgoing.referee;
        std::string lines =
            fmt::format("{}\n", referee.half_time_is_over() ? "half time is over" : name(referee.phase));
        if (referee.phase != Phase::placing) return lines;
        const auto add = [&](const std::string& what, const Pose& pose) {
            lines += fmt::format("{},{:.3f},{:.3f},{:.3f}\n", what, pose.position.x, pose.position.y,
                                 pose.heading.radians());
        };
        add("ball", {referee.call->ball});
        for (const SeenRobot& robot : referee.line_up.robots) {
            const bool is_driven = outgoing.ours[robot.id.team] || clients_[robot.id.team];
            if (!is_driven && referee.period != Period::free_play) add(name(robot.id), robot.pose);
        }
        return lines;
    }

    Endpoint assistant_;
    PerTeam<bool> clients_;
    Listener answers_;
    std::string message_;
    Seconds last_sent_ = long_ago;
    bool is_due_ = false;
};

}  // namespace

std::unique_ptr<Service> make_assistant_service(const ServiceContext& context) {
    return std::make_unique<AssistantService>(context);
}

}  // namespace mirobridge::league
