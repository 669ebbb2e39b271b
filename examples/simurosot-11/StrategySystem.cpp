// A SimuroSot 11-a-side team in the league's own style: pixels with y down, degrees, speeds within 127, and an attack
// to the left. Play it with: mirobridge match --field simurosot-11 --home examples/simurosot-11 --away still
#include "StdAfx.h"

#include "StrategySystem.h"

IMPLEMENT_DYNAMIC(CStrategySystem, CObject)

const double DEGREES = 57.29578;  // in a radian

static int Distance(CPoint a, CPoint b) {
    return (int)hypot(a.x - b.x, a.y - b.y);
}

static int Direction(CPoint from, CPoint to) {
    return (int)(DEGREES * atan2((double)(to.y - from.y), (double)(to.x - from.x)));
}

static int Wrapped(int angle) {
    return (angle % 360 + 540) % 360 - 180;
}

static CPoint Step(CPoint from, int direction, int length) {
    return CPoint(from.x + (int)(length * cos(direction / DEGREES)), from.y + (int)(length * sin(direction / DEGREES)));
}

CStrategySystem::CStrategySystem(int id) {
    mirrors = id != 0;
    boundRect.SetRect(65, 95, 965, 723);
    for (int which = HOME1; which <= HGOALIE; which++) Stop(which);
}

CPoint CStrategySystem::Mirrored(CPoint point) {
    return mirrors ? CPoint(1030 - point.x, 818 - point.y) : point;
}

void CStrategySystem::ReceiveData(Robot1 bal, Robot2 ho1, Robot2 ho2, Robot2 ho3, Robot2 ho4, Robot2 ho5, Robot2 ho6,
                                  Robot2 ho7, Robot2 ho8, Robot2 ho9, Robot2 ho10, Robot2 hgo, Robot3 opp) {
    Robot2 ours[] = {ho1, ho2, ho3, ho4, ho5, ho6, ho7, ho8, ho9, ho10, hgo};
    CPoint theirs[] = {opp.position1, opp.position2, opp.position3, opp.position4,  opp.position5, opp.position6,
                       opp.position7, opp.position8, opp.position9, opp.position10, opp.position11};
    ball.position = Mirrored(bal.position);
    for (int i = 0; i < 11; i++) {
        home[HOME1 + i].position = Mirrored(ours[i].position);
        home[HOME1 + i].angle = Wrapped(ours[i].angle + (mirrors ? 180 : 0));
        opponent[i] = Mirrored(theirs[i]);
    }
}

void CStrategySystem::Action() {
    int nearest = HOME1;
    for (int which = HOME2; which <= HOME10; which++) {
        if (Balldist(which) < Balldist(nearest)) nearest = which;
    }
    for (int which = HOME1; which <= HOME10; which++) which == nearest ? Attack(which) : Support(which);
    Goalie();
}

void CStrategySystem::Goalie() {
    CPoint post(boundRect.right - 15, max(330, min(ball.position.y, 488)));
    if (Distance(home[HGOALIE].position, post) > 8) {
        Position(HGOALIE, post);
    } else {
        Angle(HGOALIE, 90);
    }
}

void CStrategySystem::Attack(int which) {
    if (Judgekick(which)) return Position(which, ball.position, 70);
    // It works its way round the ball, to the side away from its aim.
    int behind = Direction(Aim(which), ball.position);
    int now = Direction(ball.position, home[which].position);
    Position(which, Step(ball.position, now + max(-60, min(Wrapped(behind - now), 60)), 40), 30);
}

// Three lines that follow the ball up and down the field, and keep out of the goal areas.
void CStrategySystem::Support(int which) {
    int line = (which - HOME1) / 4;
    int x = max(boundRect.left + 130, min(ball.position.x + 220 - 150 * line, boundRect.right - 130 - 50 * line));
    CPoint place(x, boundRect.top + 90 + 150 * ((which - HOME1) % 4));
    if (Distance(home[which].position, place) > 15) {
        Position(which, place);
    } else {
        Stop(which);
    }
}

// The corner of the goal that is open, or else a teammate who is, or else a way past whoever is in between.
CPoint CStrategySystem::Aim(int kicker) {
    CPoint high(boundRect.left, 355), low(boundRect.left, 463);
    if (Open(ball.position, high)) return high;
    if (Open(ball.position, low)) return low;
    for (int receiver = HOME1; receiver <= HOME10; receiver++) {
        if (Judgepass(kicker, receiver)) return home[receiver].position;
    }
    for (int turn = 0; turn <= 75; turn = turn > 0 ? -turn : 25 - turn) {
        CPoint past = Step(ball.position, Direction(ball.position, high) + turn, 150);
        if (Open(ball.position, past)) return past;
    }
    return high;
}

int CStrategySystem::Balldist(int which) {
    return Distance(home[which].position, ball.position);
}

// Whether driving through the ball would send it where it should go.
BOOL CStrategySystem::Judgekick(int which) {
    int miss = Wrapped(Direction(home[which].position, ball.position) - Direction(ball.position, Aim(which)));
    return Balldist(which) < 80 && abs(miss) < 25;
}

BOOL CStrategySystem::Judgepass(int kicker, int receiver) {
    return receiver != kicker && home[receiver].position.x < ball.position.x - 40 && Noplayer(receiver) &&
           Open(ball.position, home[receiver].position);
}

// Whether no opponent is near it.
BOOL CStrategySystem::Noplayer(int which) {
    for (int i = 0; i < 11; i++) {
        if (Distance(opponent[i], home[which].position) < 50) return FALSE;
    }
    return TRUE;
}

BOOL CStrategySystem::Open(CPoint from, CPoint to) {
    for (int i = 0; i < 11; i++) {
        int along = Distance(from, opponent[i]);
        if (along < Distance(from, to) && Distance(Step(from, Direction(from, to), along), opponent[i]) < 20)
            return FALSE;
    }
    return TRUE;
}

// Drives and turns at once, with whichever end is nearer: vL, vR = a * distance +- b * angle.
void CStrategySystem::Position(int which, CPoint point, int least_speed) {
    int turn = Wrapped(Direction(home[which].position, point) - home[which].angle);
    int end = abs(turn) > 90 ? -1 : 1;
    if (end < 0) turn = Wrapped(turn + 180);
    int speed = (int)(end * min(least_speed + Distance(home[which].position, point), 100) * cos(turn / DEGREES));
    Velocity(which, speed + 2 * turn, speed - 2 * turn);
}

// Turns on the spot, until either end points that way.
void CStrategySystem::Angle(int which, int desired_angle) {
    int turn = Wrapped(2 * (desired_angle - home[which].angle)) / 2;
    Velocity(which, 2 * turn, -2 * turn);
}

void CStrategySystem::Stop(int which) {
    Velocity(which, 0, 0);
    command[3 * which + 1] = C_STOP;
}

void CStrategySystem::Velocity(int which, int vL, int vR) {
    command[3 * which - 1] = max(-127, min(vL, 127));
    command[3 * which] = max(-127, min(vR, 127));
    command[3 * which + 1] = C_GO;
}
