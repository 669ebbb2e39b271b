# The portable core for this computer, and the sketch for an ATmega328P as the Arduino IDE would build it.
set(sketch "${CMAKE_CURRENT_SOURCE_DIR}/mirobridge_robot")
set(core_sources "${sketch}/frames.c" "${sketch}/robot.c" "${sketch}/speed_control.c")

mirobridge_library(firmware SOURCES ${core_sources})
set_target_properties(mirobridge_firmware PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)

# The program does not need the AVR tools; the tests do.
if(NOT MIROBRIDGE_TESTS)
    return()
endif()

find_program(AVR_GCC avr-gcc REQUIRED)
find_program(AVR_OBJCOPY avr-objcopy REQUIRED)
find_path(ARDUINO_AVR cores/arduino/Arduino.h PATHS /usr/share/arduino/hardware/arduino/avr REQUIRED)
set(arduino "${ARDUINO_AVR}/cores/arduino")
set(avr_flags -mmcu=atmega328p -DF_CPU=16000000L -DARDUINO=10819 -Os -ffunction-sections -fdata-sections
    "-I${arduino}" "-I${ARDUINO_AVR}/variants/standard")
set(avr_warnings -Wall -Wextra $<$<BOOL:${MIROBRIDGE_WERROR}>:-Werror>)
file(GLOB sketch_headers "${sketch}/*.h")

# Compiles SOURCES with FLAGS, and sets the variable NAME to the object files.
function(avr_objects name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;FLAGS")
    foreach(source IN LISTS arg_SOURCES)
        get_filename_component(file "${source}" NAME)
        set(language -x c++ -std=gnu++11 -fno-exceptions -fno-threadsafe-statics)
        if(file MATCHES "\\.c$")
            set(language -std=gnu11)
        endif()
        add_custom_command(OUTPUT "${name}.${file}.o"
            COMMAND "${AVR_GCC}" ${avr_flags} ${arg_FLAGS} ${language} -c "${source}" -o "${name}.${file}.o"
            DEPENDS "${source}" ${sketch_headers}
            COMMAND_EXPAND_LISTS VERBATIM)
        list(APPEND objects "${name}.${file}.o")
    endforeach()
    set(${name} ${objects} PARENT_SCOPE)
endfunction()

set(arduino_sources abi.cpp HardwareSerial.cpp HardwareSerial0.cpp hooks.c main.cpp Print.cpp WInterrupts.c wiring.c
    wiring_analog.c wiring_digital.c)
list(TRANSFORM arduino_sources PREPEND "${arduino}/")
avr_objects(arduino_objects SOURCES ${arduino_sources} FLAGS -w)
avr_objects(core_objects SOURCES ${core_sources} FLAGS ${avr_warnings})

# Makes NAME.elf and NAME.hex, with the settings that follow.
function(avr_sketch name)
    avr_objects(${name} SOURCES "${sketch}/mirobridge_robot.ino" FLAGS ${avr_warnings} ${ARGN})
    set(objects ${${name}} ${core_objects} ${arduino_objects})
    add_custom_command(OUTPUT ${name}.elf ${name}.hex
        COMMAND "${AVR_GCC}" -mmcu=atmega328p -Wl,--gc-sections ${objects} -o ${name}.elf
        COMMAND "${AVR_OBJCOPY}" -O ihex -R .eeprom ${name}.elf ${name}.hex
        DEPENDS ${objects}
        VERBATIM)
endfunction()

avr_sketch(robot)
avr_sketch(robot_with_encoders -DSEND_TELEMETRY=1 -DFULL_SPEED_COUNTS=6000)
add_custom_target(firmware ALL DEPENDS robot.hex robot_with_encoders.hex)
