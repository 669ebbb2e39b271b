pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg)

mirobridge_library(twin
    SOURCES
        body.cpp
        figures.cpp
        lab_files.cpp
        lens.cpp
        mbot_board.cpp
        optics.cpp
        port_end.cpp
        radio_in.cpp
        renderer.cpp
        scenery.cpp
        sensor.cpp
        emulated_lab.cpp
        starts.cpp
        temporary_folder.cpp
        twin.cpp
        video_out.cpp
    PUBLIC mirobridge::radio mirobridge::sim mirobridge::vision
    PRIVATE mirobridge::config mirobridge::kit opencv::imgproc PkgConfig::turbojpeg fmt::fmt)
