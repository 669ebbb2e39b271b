mirobridge_library(runtime
    SOURCES
        arenas.cpp
        health_meter.cpp
        journal.cpp
        keyboard.cpp
        live_rig.cpp
        real_arena.cpp
        requests.cpp
        robot_sensors.cpp roster.cpp
        session.cpp
        session_reports.cpp
        session_requests.cpp
        sight.cpp
        staging.cpp
        strategies.cpp
        teams.cpp test_settings.cpp
    PUBLIC mirobridge::config mirobridge::league mirobridge::programs mirobridge::radio mirobridge::sim mirobridge::vision
    PRIVATE Boost::headers fmt::fmt Threads::Threads)
