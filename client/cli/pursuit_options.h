// The arguments and flags that the `keiro pursuit` commands share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "client/cli/options.h"
#include "keiro/pursuit_client.h"

namespace keiro::cli {

// CELL[:from=CELL][:frightened=TICKS][:away=TICKS]
std::optional<Chaser> ParseChaser(absl::string_view text);

// Adds a whole number from `least` to `most`, for a field of `message`.
template <typename Message>
Option AddField(const Command& command, const std::string& name, const std::string& help,
                double least, double most, Message& message, void (Message::*set)(uint32_t)) {
  return AddBounded<uint32_t>(command, name, help, least, most,
                              [&message, set](uint32_t value) { (message.*set)(value); });
}

// --chasers, --seed, --rollouts and the switches of the search. Returns --rollouts.
Option AddTactics(const Command& command, v1::Tactics& tactics);

// The subcommands, by file.
void AddArenaCommands(const Command& pursuit);  // play, replay

}  // namespace keiro::cli
