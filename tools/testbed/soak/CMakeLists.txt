mirobridge_library(soak
    SOURCES
        browser.cpp
        camera.cpp
        controller.cpp
        faults.cpp
        inspector.cpp
        radios.cpp
        site.cpp
        soak.cpp
        usage.cpp
        verdict.cpp
    PUBLIC mirobridge::twin
    PRIVATE mirobridge::config mirobridge::firmware mirobridge::programs Boost::headers fmt::fmt)
mirobridge_optimise_lightly(mirobridge_soak)
