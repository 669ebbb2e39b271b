#include "tools/sdk/gym/serve.hpp"

#include <cstring>
#include <future>

#include "core/error.hpp"
#include "gym.pb.h"
#include "tools/sdk/kit/channel.hpp"
#include "tools/sdk/kit/wire.hpp"

namespace mirobridge::gym {
namespace {

template <typename Value>
std::string bytes_of(const std::vector<Value>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)};
}

class Fields {
public:
    Fields(EpisodeSettings task, int count)
        : task_(std::move(task)),
          environments_(static_cast<std::size_t>(count)),
          actions_(environments_.size() * task_.action_size()),
          observations_(environments_.size() * task_.observation_size()),
          outcomes_(environments_.size()) {
        for_each([&](std::size_t field) { environments_[field].emplace(task_, field); });
    }

    gym_wire::Reply answer(const gym_wire::Request& request) {
        if (request.has_describe()) return describe(request.describe());
        if (request.has_reset()) {
            for_each([&](std::size_t field) {
                if (request.reset().has_seed()) {
                    environments_[field].emplace(task_, request.reset().seed() + field);
                } else {
                    environments_[field]->reset();
                }
            });
        } else {
            if (request.actions().size() != actions_.size() * sizeof(float))
                throw Error("the actions have the wrong size");
            std::memcpy(actions_.data(), request.actions().data(), request.actions().size());
            for_each([&](std::size_t field) { outcomes_[field] = environments_[field]->step(part(actions_, field)); });
        }
        gym_wire::Reply reply;
        reply.set_observations(bytes_of(observations_));
        reply.set_outcomes(bytes_of(outcomes_));
        return reply;
    }

    gym_wire::Reply describe(std::size_t field) const {
        wire::Question question;
        kit::write(environments_.at(field)->situation(), *question.mutable_field());
        kit::write(environments_.at(field)->situation(), *question.mutable_situation());
        gym_wire::Reply reply;
        reply.set_question(question.SerializeAsString());
        return reply;
    }

private:
    std::span<float> part(std::vector<float>& all, std::size_t field) const {
        const std::size_t size = all.size() / environments_.size();
        return std::span(all).subspan(field * size, size);
    }

    /// Does `job` on every field, on as many cores as are worth starting, and observes the result.
    void for_each(const std::function<void(std::size_t)>& job) {
        constexpr std::size_t fewest_for_a_thread = 16;
        const std::size_t count = environments_.size();
        const std::size_t threads = std::clamp<std::size_t>(count / fewest_for_a_thread, 1, cores_);
        const auto do_share = [&](std::size_t share) {
            for (std::size_t field = count * share / threads; field < count * (share + 1) / threads; ++field) {
                job(field);
                environments_[field]->observe(part(observations_, field));
            }
        };
        std::vector<std::future<void>> others;
        for (std::size_t share = 1; share < threads; ++share)
            others.push_back(std::async(std::launch::async, do_share, share));
        do_share(0);
        for (std::future<void>& other : others) other.get();
    }

    EpisodeSettings task_;
    std::size_t cores_ = std::max(1U, std::thread::hardware_concurrency());
    std::vector<std::optional<Environment>> environments_;
    std::vector<float> actions_;
    std::vector<float> observations_;
    std::vector<Environment::Outcome> outcomes_;
};

}  // namespace

void serve(int socket, int fields, const std::function<EpisodeSettings()>& make_task) {
    kit::MessageSocket channel{os::FileDescriptor(socket)};
    try {
        Fields all(make_task(), fields);
        channel.send(all.describe(0));
        for (gym_wire::Request request; channel.receive(request) == kit::MessageSocket::Outcome::done;)
            channel.send(all.answer(request));
    } catch (const std::exception& error) {
        gym_wire::Reply reply;
        reply.set_failure(error.what());
        channel.send(reply);
    }
}

}  // namespace mirobridge::gym
