// The subcommands. Each file declares the syntax of its own, and runs them.
#pragma once

#include "client/cli/command_line.h"

namespace keiro::cli {

void AddMapLoadCommand(const Command& map);
void AddSyncCommand(const Command& map);
void AddExportCommand(const Command& map);
void AddEditCommands(const Command& map);  // edit, try-edit
void AddMapCommands(const Command& map);   // list, show, fork, renew, delete
void AddPathCommand(const Command& keiro);
void AddSurveyCommands(const Command& keiro);  // sight, reachable, nearest, matrix, range, flow
void AddScenCommand(const Command& keiro);
void AddSessionCommands(const Command& session);  // open, show, move, close
void AddWatchCommand(const Command& session);
void AddMazeCommands(const Command& keiro);
void AddExploreCommands(const Command& maze);  // explore, guide
void AddFeaturesPaper(const Command& paper);
void AddExplorationPaper(const Command& paper);
void AddPursuitCommands(const Command& keiro);
void AddLoadCommand(const Command& keiro);

}  // namespace keiro::cli
