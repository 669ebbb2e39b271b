#pragma once

// Between a SimuroSot team's sources, which are compiled as the C++ of their day, and our side of their program.

/// Pixels and degrees, with each team's keeper last.
struct MirobridgeScreen {
    struct Thing {
        int x, y, angle;
    } ball, home[11], opponents[11];
};

/// One robot's three entries in `command`.
struct MirobridgeCommand {
    int left, right, kind;
};

// Defined by eleven_glue.h, which is compiled with the team's CStrategySystem.
void mirobridge_create_eleven(int id);
void mirobridge_act_eleven(const MirobridgeScreen& screen, MirobridgeCommand* commands);
void mirobridge_destroy_eleven();

/// The game's time, which stands in for Windows's clocks so that matches repeat.
extern double mirobridge_game_seconds;
