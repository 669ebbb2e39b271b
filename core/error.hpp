#pragma once

#include <stdexcept>

namespace mirobridge {

/// A failure that the user can mend. The message says where, what, and what to do. The program exits with status 1.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Wrong use of the command line. The program exits with status 2.
class UsageError : public Error {
public:
    using Error::Error;
};

}  // namespace mirobridge
