mirobridge_library(flocks
    SOURCES
        pictures.cpp
        report.cpp
    PUBLIC mirobridge::sim
    PRIVATE mirobridge::plots fmt::fmt)
mirobridge_optimise_lightly(mirobridge_flocks)
