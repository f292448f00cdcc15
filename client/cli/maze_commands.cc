#include "client/cli/commands.h"

namespace keiro::cli {

void AddMazeCommands(const Command& /*keiro*/) {}

}  // namespace keiro::cli
