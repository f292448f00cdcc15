// The arguments and flags that several subcommands share. Each fills in its last parameter.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/cli/arguments.h"
#include "client/cli/command_line.h"
#include "client/cli/enum_names.h"

namespace keiro::cli {

inline constexpr const char* kCellForm = "X,Y[,Z]";
inline constexpr const char* kAreaForm = "X,Y[,Z][+WxH[xD]]";
inline constexpr const char* kGoalsHelp = "Cells or rectangles; the cheapest wins";

// What assigns a value to `target`.
template <typename Target>
auto Into(Target& target) {
  return [&target](const auto& value) { target = value; };
}

// What appends a value to `list`.
template <typename List>
auto Onto(List& list) {
  return [&list](const auto& value) { list.push_back(value); };
}

template <typename Enum, typename Use>
void AddChoice(const Command& command, const std::string& name, const std::string& help, Use use) {
  const auto parse = [](const std::string& text) -> std::optional<Enum> {
    for (const Enum value : Choices<Enum>()) {
      if (absl::EqualsIgnoreCase(text, Keyword(value))) return value;
    }
    return std::nullopt;
  };
  const auto append = [](std::string* form, Enum value) { *form += Keyword(value); };
  command.AddParsed(name, absl::StrJoin(Choices<Enum>(), "|", append), help, parse, use);
}

template <typename Number, typename Target>
void AddWhole(const Command& command, const std::string& name, const std::string& help,
              Target& target) {
  command.AddParsed(name, "NUMBER", help, ParseWhole<Number>, Into(target));
}

// Adds a number from `least` to `most`.
template <typename Number, typename Use>
Option AddBounded(const Command& command, const std::string& name, const std::string& help,
                  double least, double most, Use use) {
  const auto parse = [=](const std::string& text) -> std::optional<Number> {
    const std::optional<double> value = ParseReal(text);
    if (!value || *value < least || *value > most) return std::nullopt;
    const auto number = static_cast<Number>(*value);
    if (static_cast<double>(number) != *value) return std::nullopt;
    return number;
  };
  return command.AddParsed(name, absl::StrFormat("%.10g..%.10g", least, most), help, parse, use);
}

void AddName(const Command& command, std::string& name);
void AddCell(const Command& command, const std::string& name, const std::string& help, Cell& cell);
void AddGoals(const Command& command, Goals& goals);
void AddWait(const Command& command, bool& wait);
void AddEphemeral(const Command& command, bool& ephemeral);
void AddRequestId(const Command& command, std::string& id);

// Where the help lists the flags of a profile.
Command RulesSection(const Command& command);
// --corners and --terrain.
void AddGroundRules(const Command& command, v1::Profile& profile);
void AddMoves(const Command& command, v1::Profile& profile);
// Those, and --size and --walking.
void AddRules(const Command& command, v1::Profile& profile);
// Those, and --profile.
void AddProfile(const Command& command, v1::Profile& profile);

void AddAvoid(const Command& command, std::function<void(Rectangle)> use);
// The terms that a flow field takes.
void AddFieldTerms(const Command& command, v1::Terms& terms);
// Those, and the rest.
void AddTerms(const Command& command, v1::Terms& terms);

void AddVersion(const Command& command, std::function<void(uint64_t)> use);
void AddAlgorithm(const Command& command, v1::PathOptions& options);
void AddDetail(const Command& command, std::function<void(v1::Detail)> use);

}  // namespace keiro::cli
