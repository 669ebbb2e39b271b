pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg)
pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy)

mirobridge_library(vision
    SOURCES
        bgr.cpp
        calibrate_camera.cpp
        frame.cpp
        overlay.cpp
        capture/capture.cpp
        capture/frame_reader.cpp
        capture/mjpeg.cpp
        capture/opencv_readers.cpp
        capture/v4l2_controls.cpp
        capture/v4l2_reader.cpp
        capture/video_device.cpp
        capture/y4m_reader.cpp
        detect/assignment.cpp
        detect/ball.cpp
        detect/box_filter.cpp
        detect/comparison.cpp
        detect/detections.cpp
        detect/detector.cpp
        detect/harmonics.cpp
        detect/light.cpp
        detect/novelty.cpp
        detect/overview.cpp
        detect/patch.cpp
        detect/sampler.cpp
        detect/scene.cpp
        detect/strangers.cpp
        detect/top_matcher.cpp
        detect/top_model.cpp
        geometry/camera_model.cpp
        geometry/fit_camera.cpp
        teach/outline.cpp
        teach/teach.cpp
        tops/design.cpp
        tops/look.cpp
    PUBLIC mirobridge::core opencv::core
    PRIVATE opencv::imgproc opencv::imgcodecs opencv::videoio PkgConfig::turbojpeg PkgConfig::highway
            Eigen3::Eigen fmt::fmt Threads::Threads)
