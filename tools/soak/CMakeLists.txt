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
# Beast takes long to optimise, and these two have little to do.
set_source_files_properties(browser.cpp verdict.cpp PROPERTIES COMPILE_OPTIONS -O0)
