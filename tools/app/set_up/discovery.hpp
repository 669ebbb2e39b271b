#pragma once

#include <filesystem>
#include <string>
#include <vector>

// What there is to choose from. A browser gets no further into the machine's files than these lists.
namespace mirobridge::set_up {

struct Choice {
    std::string value;  ///< as the lab file or the command line would have it
    std::string description;
};

using Choices = std::vector<Choice>;
using Folders = std::vector<std::filesystem::path>;

/// Files in the first folder, which is the lab file's, are named from there, and all others in full.
struct Equipment {
    Choices cameras;  ///< video devices, and FIFOs, videos and images in the folders
    Choices ports;    ///< serial ports, and links to terminals in the folders
    Choices formats;
    Choices fields;
};

Equipment discover_equipment(const Folders& folders);

/// The built-in ones, and team files and sources that name mirobridge, in the folders or in their `strategies`.
Choices discover_strategies(const Folders& folders);

/// The presets, and rules files in the folders.
Choices discover_rules(const Folders& folders);

/// The MCAP files in the folders.
Choices discover_recordings(const Folders& folders);

bool offers(const Choices& choices, const std::string& value);

/// The folder of a lab file, which is the working directory if `lab_path` is empty.
std::filesystem::path folder_of(const std::string& lab_path);

}  // namespace mirobridge::set_up
