pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg)

mirobridge_library(vision
    SOURCES
        bgr.cpp
        frame.cpp
        capture/capture.cpp
        capture/frame_reader.cpp
        capture/mjpeg.cpp
        capture/opencv_readers.cpp
        capture/v4l2_controls.cpp
        capture/v4l2_reader.cpp
        capture/video_device.cpp
        capture/y4m_reader.cpp
        geometry/camera_model.cpp
        geometry/fit_camera.cpp
        tops/design.cpp
        tops/look.cpp
    PUBLIC mirobridge::core opencv::core
    PRIVATE opencv::imgproc opencv::imgcodecs opencv::videoio PkgConfig::turbojpeg Eigen3::Eigen fmt::fmt Threads::Threads)
