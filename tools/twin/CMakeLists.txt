pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg)

mirobridge_library(twin
    SOURCES
        body.cpp
        figures.cpp
        lens.cpp
        optics.cpp
        renderer.cpp
        scenery.cpp
        sensor.cpp
        stand_in_lab.cpp
    PUBLIC mirobridge::sim mirobridge::vision
    PRIVATE mirobridge::config opencv::imgproc PkgConfig::turbojpeg fmt::fmt)
