pkg_check_modules(serialport REQUIRED IMPORTED_TARGET libserialport)

mirobridge_library(radio
    SOURCES
        calibration/calibrate_body.cpp
        calibration/drive_check.cpp
        calibration/drive_fit.cpp
        calibration/lost_frames.cpp
        calibration/manoeuvres.cpp
        calibration/mount_fit.cpp
        calibration/odometry.cpp
        calibration/test_drive.cpp
        calibration/twitch.cpp
        calibration/wander.cpp
        format/checksum.cpp
        format/decoder.cpp
        format/encoder.cpp
        format/escaping.cpp
        format/field.cpp
        format/format.cpp
        format/frame_match.cpp
        format/layout.cpp
        format/makeblock.cpp
        format/spelling.cpp
        link/conversation.cpp
        link/guardian.cpp
        link/guardian_process.cpp
        link/link_settings.cpp
        link/outlet.cpp
        link/pacer.cpp
        link/port.cpp
        link/port_list.cpp
        link/port_name.cpp
        link/transmitter.cpp
    PUBLIC mirobridge::core
    PRIVATE Boost::headers PkgConfig::serialport fmt::fmt Threads::Threads)

add_subdirectory(firmware)
