mirobridge_library(matches
    SOURCES
        confidence.cpp
        merge.cpp
        progress_bar.cpp
        record.cpp
        summary.cpp
        tournament.cpp
        tuner.cpp
    PUBLIC mirobridge::os mirobridge::sim
    PRIVATE Boost::headers fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
