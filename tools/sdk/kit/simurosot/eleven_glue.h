#pragma once

// Compiled at the end of a team's StrategySystem.cpp. Teams have renamed Robot1, Robot2 and Robot3, and some take
// their robots as an array, so the types are read off ReceiveData itself.
namespace mirobridge_glue {

CStrategySystem* planner;

template <class Point>
void set_point(Point& point, const MirobridgeScreen::Thing& thing) {
    point.x = thing.x;
    point.y = thing.y;
}

template <class Argument>
using Plain = typename std::decay<Argument>::type;

/// ReceiveData's arguments. They last from cycle to cycle, as the client's globals did.
template <class BallType, class HomeType, class OpponentsType>
struct Arguments {
    BallType the_ball;
    HomeType ours[11];
    OpponentsType theirs;

    static Arguments& from(const MirobridgeScreen& screen) {
        static Arguments all;
        set_point(all.the_ball.position, screen.ball);
        for (int index = 0; index < 11; ++index) {
            set_point(all.ours[index].position, screen.home[index]);
            all.ours[index].angle = screen.home[index].angle;
        }
        OpponentsType& t = all.theirs;
        decltype(&t.position1) points[] = {&t.position1, &t.position2,  &t.position3, &t.position4,
                                           &t.position5, &t.position6,  &t.position7, &t.position8,
                                           &t.position9, &t.position10, &t.position11};
        for (int index = 0; index < 11; ++index) set_point(*points[index], screen.opponents[index]);
        return all;
    }
};

template <class R, class C, class B, class H, class O>
void receive(R (C::*)(B, H, H, H, H, H, H, H, H, H, H, H, O), const MirobridgeScreen& screen) {
    auto& all = Arguments<Plain<B>, Plain<H>, Plain<O>>::from(screen);
    auto& h = all.ours;
    planner->ReceiveData(all.the_ball, h[0], h[1], h[2], h[3], h[4], h[5], h[6], h[7], h[8], h[9], h[10], all.theirs);
}

template <class R, class C, class B, class H, class O>
void receive(R (C::*)(B, H*, O), const MirobridgeScreen& screen) {
    auto& all = Arguments<Plain<B>, Plain<H>, Plain<O>>::from(screen);
    planner->ReceiveData(all.the_ball, all.ours, all.theirs);
}

/// Where `command` holds bytes, a speed is a signed one.
inline int speed_at(int index) {
    const int value = planner->command[index];
    return sizeof(planner->command[0]) == 1 ? static_cast<signed char>(value) : value;
}

}  // namespace mirobridge_glue

void mirobridge_create_eleven(int id) {
    mirobridge_glue::planner = new CStrategySystem(id);
}

void mirobridge_act_eleven(const MirobridgeScreen& screen, MirobridgeCommand* commands) {
    mirobridge_glue::receive(&CStrategySystem::ReceiveData, screen);
    mirobridge_glue::planner->Action();
    for (int n = 1; n <= 11; ++n) {
        commands[n - 1].left = mirobridge_glue::speed_at(3 * n - 1);
        commands[n - 1].right = mirobridge_glue::speed_at(3 * n);
        commands[n - 1].kind = mirobridge_glue::planner->command[3 * n + 1];
    }
}

void mirobridge_destroy_eleven() {
    delete mirobridge_glue::planner;
}
