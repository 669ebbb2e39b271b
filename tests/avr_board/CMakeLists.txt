find_path(SIMAVR_INCLUDE_DIR sim_avr.h PATH_SUFFIXES simavr REQUIRED)
find_library(SIMAVR_LIBRARY simavr REQUIRED)

mirobridge_library(avr_board SOURCES avr_board.cpp PUBLIC mirobridge::core PRIVATE "${SIMAVR_LIBRARY}")
target_include_directories(mirobridge_avr_board SYSTEM PRIVATE "${SIMAVR_INCLUDE_DIR}")
target_compile_definitions(mirobridge_avr_board PRIVATE MIROBRIDGE_FIRMWARE_DIR="${PROJECT_BINARY_DIR}/radio/firmware")
add_dependencies(mirobridge_avr_board firmware)
