mirobridge_messages(recording_messages recording.proto)
# The console needs the JSON mapping, which the lite runtime lacks.
target_link_libraries(mirobridge_recording_messages PUBLIC protobuf::libprotobuf)

mirobridge_library(runtime
    SOURCES
        arenas.cpp
        health_meter.cpp
        keyboard.cpp
        live_rig.cpp
        logged_loop.cpp
        manual_control.cpp
        message_parts.cpp
        pacer.cpp
        request_json.cpp
        simulator_control.cpp
        status_builder.cpp
        real_arena.cpp
        requests.cpp
        robot_sensors.cpp roster.cpp
        session.cpp
        session_requests.cpp
        vision_sources.cpp
        staging.cpp
        strategies.cpp
        teams.cpp test_settings.cpp
    PUBLIC mirobridge::config mirobridge::league mirobridge::programs mirobridge::radio mirobridge::sim mirobridge::vision
           mirobridge::recording_messages Boost::headers
    PRIVATE nlohmann_json::nlohmann_json fmt::fmt Threads::Threads)
