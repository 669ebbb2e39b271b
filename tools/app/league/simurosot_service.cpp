#include <fmt/core.h>

#include <sstream>

#include "tools/app/league/service.hpp"
#include "tools/sdk/kit/simurosot/screen.hpp"

namespace mirobridge::league {
namespace {

using simurosot::robots_a_side;

/// Clients mirror the picture themselves, so each needs only its side. In the client frame blue has the left.
std::string side_of(Team team) {
    return team == Team::blue ? "left" : "right";
}

/// Short and plain, since 22 of them go in a message that a client reads into 1500 bytes.
std::string team_name(const std::string& word) {
    constexpr std::size_t longest = 20;
    std::string name = word.substr(0, longest);
    std::ranges::replace_if(
        name, [](char letter) { return letter <= ' ' || letter > '~'; }, '_');
    return name;
}

/// The message's words, with its brackets and its closing NUL as spaces.
std::istringstream words_of(std::string_view bytes) {
    std::string text(bytes);
    std::ranges::replace_if(
        text, [](char letter) { return letter == '(' || letter == ')' || letter == 0; }, ' ');
    return std::istringstream(text);
}

class SimurosotService final : public Service {
public:
    explicit SimurosotService(const ServiceContext& context)
        : field_(context.lab.field),
          silence_(context.lab.network.silence),
          cadence_(context.lab.simurosot.rate),
          open_(context.clients),
          listener_(context.lab.network.simurosot, context.lab.network.reach, "SimuroSot clients", "network.simurosot",
                    context.drops) {}

    bool publish(const Outgoing& outgoing) override {
        now_ = outgoing.world.time;
        if (!cadence_.is_due(now_)) return false;
        std::string text = fmt::format("(see {}", ++cycles_);
        for (const Team team : both_teams) {
            for (int index = 0; index < robots_a_side; ++index) {
                const RobotState* robot = outgoing.world.find({team, simurosot::number_at(index)});
                const Pose absent = absent_pose(field_, team);
                const auto [x, y, angle] = simurosot::on_screen(field_, robot != nullptr ? robot->pose : absent);
                text += fmt::format(" ((player {} {}) {} {} {})", clients_[team] ? clients_[team]->name : side_of(team),
                                    index + 1 + (team == Team::blue ? 0 : robots_a_side), x, y, angle);
            }
        }
        const simurosot::ScreenPose ball = simurosot::on_screen(field_, {outgoing.world.ball->position});
        text += fmt::format(" ((ball) {} {}))", ball.x, ball.y);
        for (const Team team : both_teams) tell(team, text);
        return true;
    }

    void receive(ClientFrame /*frame*/, Incoming& incoming) override {
        listener_.drain([&](std::string_view bytes, const Endpoint& from) {
            std::istringstream words = words_of(bytes);
            return bytes.starts_with("(init ") ? admit(words, from) : read_commands(words, from, incoming);
        });
    }

    const Listener* listener() const override { return &listener_; }

private:
    struct Client {
        Endpoint address;
        std::string name;
        Seconds heard{};
    };

    void tell(Team team, const std::string& text) const {
        if (clients_[team]) listener_.socket().send(clients_[team]->address, {text.c_str(), text.size() + 1});
    }

    /// A client gets its own team again, or else a free one, or else one whose client has fallen silent.
    std::optional<Team> team_for(const std::string& name, const Endpoint& from) const {
        const auto first = [&](const auto& suits) -> std::optional<Team> {
            for (const Team team : both_teams) {
                if (open_[team] && suits(clients_[team])) return team;
            }
            return std::nullopt;
        };
        const auto is_silent = [&](const std::optional<Client>& client) { return now_ - client->heard > silence_; };
        const auto is_its_own = [&](const std::optional<Client>& client) {
            return client && (client->address == from || (client->name == name && is_silent(client)));
        };
        if (const std::optional<Team> team = first(is_its_own)) return team;
        if (const std::optional<Team> team = first(std::logical_not())) return team;
        return first(is_silent);
    }

    bool admit(std::istream& words, const Endpoint& from) {
        std::string word;
        if (!(words >> word >> word)) return false;
        if (const std::optional<Team> team = team_for(team_name(word), from)) {
            clients_[*team] = {from, team_name(word), now_};
            tell(*team, fmt::format("(init {} 1 before_kick_off)", side_of(*team).front()));
        } else {
            listener_.drop(Fault::not_theirs);
        }
        return true;
    }

    bool read_commands(std::istream& words, const Endpoint& from, Incoming& incoming) {
        std::vector<Incoming::Wheels> commands;
        for (std::string player; words >> player;) {
            std::string side;
            int count = 0;
            double left = 0;
            double right = 0;
            if (player != "player" || !(words >> side >> count >> left >> right)) return false;
            const Team team = side == side_of(Team::blue) ? Team::blue : Team::yellow;
            if (side != side_of(team)) return false;
            if (count < 1 || count > robots_a_side) {
                listener_.drop(Fault::unknown_robot);
            } else if (!clients_[team] || clients_[team]->address != from) {
                listener_.drop(Fault::not_theirs);
                return true;
            } else {
                clients_[team]->heard = now_;
                commands.push_back({{team, simurosot::number_at(count - 1)}, {left, right}, true, from});
            }
        }
        incoming.wheels.insert(incoming.wheels.end(), commands.begin(), commands.end());
        return !commands.empty();
    }

    Field field_;
    Seconds silence_;
    simurosot::Cadence cadence_;
    PerTeam<bool> open_;
    Listener listener_;
    PerTeam<std::optional<Client>> clients_;
    Seconds now_{};
    std::int64_t cycles_ = 0;
};

}  // namespace

std::unique_ptr<Service> make_simurosot_service(const ServiceContext& context) {
    return std::make_unique<SimurosotService>(context);
}

}  // namespace mirobridge::league
