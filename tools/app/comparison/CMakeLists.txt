mirobridge_library(comparison
    SOURCES
        html_report.cpp
        recorded_play.cpp
        report.cpp
        text_report.cpp
    PUBLIC mirobridge::plots mirobridge::recording
    PRIVATE nlohmann_json::nlohmann_json fmt::fmt)
mirobridge_optimise_lightly(mirobridge_comparison)
