mirobridge_library(doctor
    SOURCES
        calibration_checks.cpp
        camera_checks.cpp
        computer_checks.cpp
        radio_checks.cpp
    PUBLIC mirobridge::runtime
    PRIVATE fmt::fmt)
target_compile_options(mirobridge_doctor PRIVATE $<$<CONFIG:Release>:-Og>)
mirobridge_optimise_lightly(mirobridge_doctor)
