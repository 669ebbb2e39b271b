#pragma once

#include <map>
#include <string>

namespace mirobridge::fuzz {

/// All that `config/files.hpp` sees and writes in a fuzzer, by path. So no input can lead to a real file.
inline std::map<std::string, std::string> disk;

}  // namespace mirobridge::fuzz
