#pragma once

#include "tools/app/runtime/cycle.hpp"
#include "tools/app/runtime/witness.hpp"

namespace mirobridge::runtime {

/// The only way in which a session changes its loop, so that the cycle's account leaves nothing out.
class Journal {
public:
    /// Makes the loop, with no strategies. The arena has to outlive it.
    Journal(const Setup& setup, Mode mode, Arena& arena);
    Journal(const Journal&) = delete;
    Journal& operator=(const Journal&) = delete;

    const Loop& loop() const { return loop_; }

    /// Whether the report brought a picture.
    bool sense(const Report& report);
    void act();

    void switch_to(Mode mode, Arena& arena);
    void arm();
    void stop();
    void fault(const std::string& cause);
    void rule(const Ruling& ruling);
    void set_rules(const Rules& rules);
    void place(const World& world);
    void set_hand(const std::optional<Hand>& hand);
    /// `strategy` is null for nobody, and otherwise has to live until the team is cast again.
    void cast(const input::Cast& cast, Strategy* strategy);
    /// Lets a league server work on the loop, and notes what it says that it did.
    template <typename Server>
    void deliver(Server& server) {
        const auto delivery = server.deliver(server.collect(loop_.referee()), loop_);
        for (const Ruling& ruling : delivery.rulings) note(ruling);
        if (delivery.placed) note(input::Place{*delivery.placed});
    }
    std::vector<Notice> take_notices() { return loop_.take_notices(); }

    /// The account so far. What the loop has no part in is for the session to add.
    Cycle& cycle() { return cycle_; }
    void begin_next_cycle();

private:
    void note(Input input);

    Loop loop_;
    Cycle cycle_;
    bool sensed_ = false;  ///< and has yet to act
    std::vector<Input> after_acting_;
    PerTeam<std::optional<Witness>> witnesses_;
};

}  // namespace mirobridge::runtime
