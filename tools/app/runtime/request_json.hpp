#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>

#include "tools/app/runtime/request.hpp"

// Requests to and from JSON, as request.hpp describes them. Each reader throws an `Error`, or nlohmann's own exception.
namespace mirobridge::runtime {

/// Nothing if no request has that verb. A member that is left out keeps its default, but a robot has to be named.
std::optional<Request> request_in(const nlohmann::json& message,
                                  const std::function<Rules(const std::string&)>& rules_named);

/// Its verb, and its members as JSON if it has any.
std::pair<std::string, std::string> text_of(const Request& request);

double number_within(const nlohmann::json& value, double least, double most);
Vec2 point_in(const nlohmann::json& pair);
Angle angle_in(const nlohmann::json& radians);
RobotId robot_in(const nlohmann::json& message);

}  // namespace mirobridge::runtime
