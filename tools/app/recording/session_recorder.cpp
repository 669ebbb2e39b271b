#include "tools/app/recording/session_recorder.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/error.hpp"

namespace mirobridge::recording {

SessionRecorder::SessionRecorder(const runtime::Session& session, const std::string& path,
                                 const runtime::Requests& requests, runtime::Observers& observers)
    : is_asked_for_(!path.empty()), observers_(&observers), before_(observers) {
    if (path.empty() && !session.may_be_real()) return;
    const auto warn = [&requests](const std::string& text) { requests.post(runtime::request::Warn{text}); };
    recorder_.emplace(session.lab(), RecorderSettings{path, session.is_in_lockstep(), warn});
    const config::RecordingSettings& kept = session.lab().recording;
    whereabouts_ = path.empty() ? fmt::format("Recording to {}, which keeps the last {:g} MB", kept.folder, kept.keep)
                                : "Recording to " + path;
    observers.record = [this](const runtime::Cycle& cycle, const stored::Status& status) {
        recorder_->record(cycle, status);
        if (cycle.saw_picture && !whereabouts_.empty()) tell(Notice::Level::news, std::exchange(whereabouts_, {}));
        if (before_.record) before_.record(cycle, status);
    };
    observers.show_picture = [this](const vision::View& view) {
        recorder_->record(view);
        if (before_.show_picture) before_.show_picture(view);
    };
}

SessionRecorder::~SessionRecorder() {
    *observers_ = before_;
    const std::optional<std::string> loss = recorder_ ? recorder_->finish() : std::nullopt;
    if (loss) tell(Notice::Level::warning, "Some of this run is not recorded: " + *loss);
}

void SessionRecorder::finish() {
    if (!is_asked_for_ || !recorder_) return;
    const std::optional<std::string> loss = recorder_->finish();
    recorder_.reset();
    if (loss) throw Error("Some of this run is not recorded: " + *loss);
}

void SessionRecorder::tell(Notice::Level level, std::string text) const {
    if (before_.tell) before_.tell({level, std::move(text)});
}

}  // namespace mirobridge::recording
