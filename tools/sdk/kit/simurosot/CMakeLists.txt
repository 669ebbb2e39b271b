mirobridge_library(simurosot
    SOURCES screen.cpp
    PUBLIC mirobridge::core)

# Each has a `main`, and is linked with a team's own sources.
foreach(size eleven five)
    mirobridge_library(simurosot_${size}
        SOURCES ${size}.cpp old_strategy.cpp
        PRIVATE mirobridge::kit mirobridge::simurosot)
endforeach()
