#include <fmt/format.h>

#include <map>
#include <set>

#include "config/built_in_strategies.hpp"
#include "config/presets.hpp"
#include "usage.hpp"

namespace mirobridge::cli {
namespace {

/// What a shell offers for a value.
struct Offer {
    std::vector<std::string> words;
    bool files = false;
};

/// It follows from what the help calls the value.
Offer offer_for(const Parameter& parameter) {
    static const std::map<std::string, std::string> preset_folders{
        {"F", "fields"}, {"FORMAT", "radios"}, {"R", "rules"}, {"SCENE", "scenes"}, {"T", "teams"}, {"TOPS", "tops"}};
    static const std::set<std::string> paths{"ARGUMENTS", "DIR", "FILE", "INPUT", "PROGRAM", "TEXT"};
    const std::string& value = parameter.value;
    if (!parameter.choices.empty()) return {parameter.choices};
    if (value == "S") return {built_in_strategy_names(), true};
    if (value == "PRESET") return {config::preset_names("radios")};
    if (preset_folders.contains(value)) return {config::preset_names(preset_folders.at(value)), true};
    return {{}, paths.contains(value) || value.find('.') != std::string::npos};
}

std::string quoted(const std::string& text) {
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
    return word + "'";
}

std::string bash_case(const std::string& pattern, const Offer& offer) {
    return fmt::format("        {}) words='{}'{} ;;\n", pattern, fmt::join(offer.words, " "),
                       offer.files ? " files=yes" : "");
}

/// For the text "COMMAND/WORD BEFORE/WORD BEGUN". The first case that matches counts.
std::string bash_cases(const Usage& command) {
    std::string cases;
    Offer flags{{"--help"}};
    Offer operands;
    for (const Parameter& parameter : command.parameters) {
        const Offer offer = offer_for(parameter);
        if (parameter.flag.empty()) {
            operands.words.insert(operands.words.end(), offer.words.begin(), offer.words.end());
            operands.files = operands.files || offer.files;
            continue;
        }
        flags.words.push_back(parameter.flag);
        if (!parameter.value.empty())
            cases += bash_case(quoted(command.name + "/" + parameter.flag + "/") + "*", offer);
    }
    for (const Usage& subcommand : command.subcommands) {
        operands.words.push_back(subcommand.last_word());
        cases += bash_cases(subcommand);
    }
    return cases + bash_case(quoted(command.name + "/") + "*/-*", flags) +
           bash_case(quoted(command.name + "/") + "*", operands);
}

void list_names(const Usage& command, std::vector<std::string>& names) {
    for (const Usage& subcommand : command.subcommands) {
        names.push_back(quoted(subcommand.name));
        list_names(subcommand, names);
    }
}

constexpr auto bash_script = R"(# Written by `mirobridge completion bash`.
_mirobridge() {{
    local command=mirobridge word words='' files=''
    for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
        case "$command $word" in
            {names}) command+=" $word" ;;
        esac
    done
    case "$command/$3/$2" in
{cases}    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2"; [[ -z $files ]] || compgen -f -- "$2")
    [[ -z $files ]] || compopt -o filenames 2>/dev/null
}}
complete -F _mirobridge mirobridge
)";

/// Colons and brackets part the fields of what `_arguments` takes.
std::string zsh_field(const std::string& text) {
    std::string field;
    for (const char letter : text) {
        if (std::string_view(":[]\\").find(letter) != std::string_view::npos) field += '\\';
        field += letter;
    }
    return field;
}

std::string zsh_action(const Offer& offer) {
    const std::string words = fmt::format("({})", fmt::join(offer.words, " "));
    if (offer.words.empty()) return offer.files ? "_files" : " ";
    return offer.files ? fmt::format(R"(_alternative "presets\:preset\:{}" "files\:file\:_files")", words) : words;
}

std::string zsh_specification(const Parameter& parameter) {
    const std::string again = parameter.repeats ? "*" : "";
    const std::string value = ":" + zsh_field(parameter.value) + ":" + zsh_action(offer_for(parameter));
    if (parameter.flag.empty()) return again + value;
    return again + parameter.flag + "[" + zsh_field(parameter.help) + "]" + (parameter.value.empty() ? "" : value);
}

std::string zsh_cases(const Usage& command) {
    std::string text = "        " + quoted(command.name) + ")\n            ";
    if (command.subcommands.empty()) {
        text += "_arguments '--help[Describe this command]'";
        for (const Parameter& parameter : command.parameters) {
            text += " \\\n                " + quoted(zsh_specification(parameter));
        }
        return text + " ;;\n";
    }
    std::string below;
    text += "subcommands=(";
    for (const Usage& subcommand : command.subcommands) {
        text += "\n                " + quoted(subcommand.last_word() + ":" + subcommand.help);
        below += zsh_cases(subcommand);
    }
    return text + ") ;;\n" + below;
}

constexpr auto zsh_script = R"(#compdef mirobridge
# Written by `mirobridge completion zsh`.
_mirobridge() {{
    local command=mirobridge
    local -a subcommands
    while ((CURRENT > 2)); do
        case "$command $words[2]" in
            {names}) command+=" $words[2]"; shift words; ((CURRENT--)) ;;
            *) break ;;
        esac
    done
    case $command in
{cases}    esac
    (($#subcommands)) || return
    _describe command subcommands
}}
if [[ $funcstack[1] == _mirobridge ]]; then _mirobridge "$@"; else compdef _mirobridge mirobridge; fi
)";

std::string script(const char* frame, const Usage& program, const std::string& cases) {
    std::vector<std::string> names;
    list_names(program, names);
    return fmt::format(fmt::runtime(frame), fmt::arg("names", fmt::join(names, " | ")), fmt::arg("cases", cases));
}

}  // namespace

std::string bash_completion(const Usage& program) {
    return script(bash_script, program, bash_cases(program));
}

std::string zsh_completion(const Usage& program) {
    return script(zsh_script, program, zsh_cases(program));
}

}  // namespace mirobridge::cli
