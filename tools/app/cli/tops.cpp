#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "commands.hpp"
#include "config/top_designs.hpp"
#include "core/error.hpp"

namespace mirobridge::cli {
namespace {

struct TopsArguments {
    std::string tops = "standard";
    std::string team;
    std::vector<std::string> numbers;
};

void print_tops(const TopsArguments& arguments) {
    const std::vector<vision::TopDesign> designs = config::load_top_designs(arguments.tops);
    const std::vector<std::string> first_three{"0", "1", "2"};
    std::vector<vision::TopDesign> chosen;
    for (const std::string& number : arguments.numbers.empty() ? first_three : arguments.numbers) {
        const std::size_t before = chosen.size();
        std::ranges::copy_if(designs, std::back_inserter(chosen), [&](const vision::TopDesign& design) {
            return std::to_string(design.id.number) == number &&
                   (arguments.team.empty() || arguments.team == name(design.id.team));
        });
        if (chosen.size() == before && !arguments.numbers.empty()) {
            throw UsageError(
                fmt::format("there is no top {}; give ids from 0 to {}", number, designs.back().id.number));
        }
    }
    fmt::print("{}", vision::to_svg(chosen));
}

}  // namespace

void add_tops(Subcommand program) {
    auto arguments = std::make_shared<TopsArguments>();
    Subcommand command = program.subcommand("tops", "Print the standard tops at true size, as SVG");
    command.option("ID", arguments->numbers, "Which robots; 0, 1 and 2 fill one A4 page, and are the default");
    command.option("--team", arguments->team, "Only this team's").one_of({"blue", "yellow"});
    command.option("--tops", arguments->tops, "A file of other designs").shown_as("TOPS");
    command.runs([arguments] { print_tops(*arguments); });
}

}  // namespace mirobridge::cli
