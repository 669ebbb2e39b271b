mirobridge_library(plots
    SOURCES
        chart.cpp
        motor_plots.cpp
    PUBLIC mirobridge::radio
    PRIVATE fmt::fmt)
mirobridge_optimise_lightly(mirobridge_plots)
