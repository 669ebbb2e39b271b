mirobridge_messages(league_messages fira.proto ssl_vision.proto vss_referee.proto)
mirobridge_library(league
    SOURCES
        assistant_service.cpp
        association.cpp
        client_numbers.cpp
        client_team.cpp
        client_view.cpp
        drops.cpp
        fira_arena.cpp
        fira_service.cpp
        lockstep.cpp
        referee_service.cpp
        server.cpp
        simurosot_service.cpp
        ssl_vision.cpp
        ssl_vision_service.cpp
        udp.cpp
    PUBLIC mirobridge::config mirobridge::kit mirobridge::simurosot
    PRIVATE mirobridge::league_messages fmt::fmt)
