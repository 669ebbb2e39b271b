#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

// The other end of the league's protocols. It knows them by field number, and not from our own definitions.
namespace mirobridge::test {

/// The bytes of a protobuf message.
struct Message {
    std::string bytes;

    Message& whole(int field, std::uint64_t value);
    Message& real(int field, double value);
    Message& single(int field, float value);
    Message& part(int field, const Message& message);

    /// Zero where the field is absent.
    std::uint64_t whole(int field) const;
    double real(int field) const;
    float single(int field) const;
    std::vector<Message> parts(int field) const;
    Message part(int field) const { return parts(field).at(0); }
    bool has(int field) const { return !parts(field).empty(); }
};

/// FIRASim's packet for one robot's wheels, in rad/s.
Message fira_command(int id, bool yellow, double left, double right);
/// FIRASim's packet that puts one robot somewhere.
Message fira_replacement(int id, bool yellow, double x, double y, double degrees, bool turned_on = true);
/// FIRASim's packet that puts the ball somewhere.
Message fira_ball(double x, double y, double vx = 0);
/// VSSReferee's packet in which a team asks for one robot's place.
Message vss_placement(int id, bool yellow, double x, double y);

/// VSSReferee's kinds of call.
enum Foul { free_kick, penalty, goal_kick, free_ball, kick_off, stop, game_on, halt };

/// A UDP socket on a free port of loopback.
class Peer {
public:
    Peer();
    Peer(const Peer&) = delete;
    Peer& operator=(const Peer&) = delete;
    ~Peer();

    int port() const { return port_; }
    void send(int port, const std::string& bytes) const;
    std::optional<Message> receive() const;
    /// The newest of all that has come.
    const Message& latest();

private:
    int socket_;
    int port_ = 0;
    Message latest_;
};

/// "127.0.0.1:PORT"
std::string loopback(int port);

/// Runs `work` in a network of its own, which has only loopback and no routes. False if we may not make one.
bool in_own_network(const std::function<void()>& work, bool loopback_is_up = true);

}  // namespace mirobridge::test
