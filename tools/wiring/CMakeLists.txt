mirobridge_library(wiring
    SOURCES
        cameras.cpp
        keyboard.cpp
        live_rig.cpp
        real_arena.cpp
        requests.cpp
        roster.cpp
        session.cpp
        strategies.cpp
    PUBLIC mirobridge::config mirobridge::radio mirobridge::sim mirobridge::vision
    PRIVATE fmt::fmt Threads::Threads)
