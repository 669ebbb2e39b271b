#pragma once

#include <unistd.h>

namespace mirobridge::recording {

class FileDescriptor {
public:
    /// Takes what `open` returned.
    explicit FileDescriptor(int number) : number_(number) {}
    FileDescriptor(const FileDescriptor&) = delete;
    FileDescriptor& operator=(const FileDescriptor&) = delete;
    ~FileDescriptor() {
        if (number_ >= 0) ::close(number_);
    }

    int number() const { return number_; }

private:
    int number_;
};

}  // namespace mirobridge::recording
