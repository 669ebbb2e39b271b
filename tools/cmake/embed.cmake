# Script mode: writes OUTPUT, a C++ file whose FUNCTION returns the files under FOLDER.
file(GLOB_RECURSE names RELATIVE "${FOLDER}" "${FOLDER}/*")
set(entries "")
foreach(name IN LISTS names)
    file(READ "${FOLDER}/${name}" hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    string(APPEND entries "        {\"${name}\", \"${escaped}\"sv},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"config/embedded_file.hpp\"
#include <span>
namespace mirobridge {
std::span<const EmbeddedFile> ${FUNCTION}() {
    using namespace std::string_view_literals;
    static constexpr EmbeddedFile files[] = {
${entries}    };
    return files;
}
}
")
