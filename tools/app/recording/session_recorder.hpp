#pragma once

#include <optional>

#include "tools/app/recording/recorder.hpp"
#include "tools/app/runtime/session.hpp"

namespace mirobridge::recording {

/// Records a session for as long as this object lives: to `path`, or, if that is empty and the session can reach real
/// robots, among the lab's kept runs. Make it last, just before `Session::run`, since it joins the observers as that
/// then is. It tells the observers where the recording is, and in the end whether any of it is missing.
class SessionRecorder {
public:
    /// All three have to outlive it. Throws an `Error` if `path` cannot be written.
    SessionRecorder(const runtime::Session& session, const std::string& path, const runtime::Requests& requests,
                    runtime::Observers& observers);
    SessionRecorder(const SessionRecorder&) = delete;
    SessionRecorder& operator=(const SessionRecorder&) = delete;
    ~SessionRecorder();

    /// Ends the recording. Throws an `Error` if one that was asked for by `path` is not whole.
    void finish();

private:
    void tell(Notice::Level level, std::string text) const;

    bool is_asked_for_;
    std::string whereabouts_;  ///< until it has been told
    runtime::Observers* observers_;
    runtime::Observers before_;
    std::optional<Recorder> recorder_;
};

}  // namespace mirobridge::recording
