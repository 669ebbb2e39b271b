#pragma once

#include "command.hpp"

// Each command has a file of its own, with one function that adds it to its parent.
namespace mirobridge::cli {

// Playing
void add_run_command(Command program);
void add_demo_command(Command program);
void add_replay_command(Command program);
void add_match_command(Command program);
void add_merge_command(Command program);
void add_tune_command(Command program);
void add_flock_command(Command program);
void add_twin_command(Command program);
void add_soak_command(Command program);
void add_doctor_command(Command program);
void add_strategy_commands(Command program);
void add_gym_command(Command program);

// Vision
void add_calibrate_camera(Command calibrate);
void add_bench(Command program);
void add_calibrate_lens(Command calibrate);
void add_detect(Command program);
void add_tops(Command program);

// Radio
void add_calibrate_motors(Command calibrate);
void add_calibrate_ball(Command calibrate);
void add_calibrate_history(Command calibrate);
void add_radio_command(Command program);
void add_ports_command(Command program);

// The man page and shell completion
void add_usage_commands(Command program);

}  // namespace mirobridge::cli
