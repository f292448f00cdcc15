#include "client/cli/commands.h"

namespace keiro::cli {

void AddPursuitCommands(const Command& /*keiro*/) {}

}  // namespace keiro::cli
