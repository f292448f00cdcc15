// The methods of each service: the one list from which both transports are made.
//
// A method `Name` has a CallKind, and is answered by its service's
// `Handle(Call, const NameRequest&, NameResponse&)`, or if it streams, by
// `Handle(Call, const NameRequest&, Sender<NameResponse>)`. StreamPaths, the one two-way stream, is
// not listed. A test calls every method of the protos over both transports, so one left out here
// fails it.

#pragma once

#define KEIRO_MAP_METHODS(UNARY, STREAM) \
  UNARY(CreateMap, kChange)              \
  UNARY(UploadCells, kChange)            \
  UNARY(ListMaps, kQuery)                \
  UNARY(GetMap, kQuery)                  \
  UNARY(ReadCells, kQuery)               \
  UNARY(ListObstacles, kQuery)           \
  UNARY(ListLinks, kQuery)               \
  UNARY(EditMap, kChange)                \
  UNARY(TryEdit, kQuery)                 \
  UNARY(TryEdits, kQuery)                \
  UNARY(ForkMap, kChange)                \
  UNARY(RenewLease, kChange)             \
  UNARY(DeleteMap, kChange)              \
  UNARY(WaitForIndexes, kWait)

#define KEIRO_PATH_METHODS(UNARY, STREAM) \
  UNARY(FindPath, kQuery)                 \
  UNARY(FindPaths, kQuery)

#define KEIRO_SURVEY_METHODS(UNARY, STREAM) \
  UNARY(CheckReachable, kQuery)             \
  UNARY(CheckSight, kQuery)                 \
  UNARY(FindNearest, kQuery)                \
  UNARY(FindCosts, kQuery)                  \
  UNARY(FindRange, kQuery)                  \
  UNARY(FindFlowField, kQuery)

#define KEIRO_SESSION_METHODS(UNARY, STREAM) \
  UNARY(OpenGroup, kQuery)                   \
  UNARY(Tick, kSession)                      \
  UNARY(ReadSession, kSession)               \
  STREAM(WatchGroup, kWatch)                 \
  UNARY(CloseGroup, kQuery)

#define KEIRO_MAZE_METHODS(UNARY, STREAM) \
  UNARY(GenerateMaze, kChange)            \
  UNARY(OrderMaze, kChange)               \
  UNARY(MeasureMaze, kQuery)              \
  UNARY(SampleMazes, kQuery)              \
  STREAM(ExploreMaze, kJob)               \
  UNARY(OpenExplorer, kQuery)             \
  UNARY(StepExplorer, kSession)           \
  UNARY(CloseExplorer, kQuery)

#define KEIRO_PURSUIT_METHODS(UNARY, STREAM) \
  UNARY(OpenPursuit, kQuery)                 \
  UNARY(TickPursuit, kSession)               \
  UNARY(ClosePursuit, kQuery)                \
  UNARY(OpenGame, kQuery)                    \
  UNARY(StepGame, kSession)                  \
  UNARY(CloseGame, kQuery)                   \
  STREAM(PlayGames, kJob)

#define KEIRO_INSPECT_METHODS(UNARY, STREAM) \
  STREAM(WatchMap, kWatch)                   \
  UNARY(DrawGround, kQuery)                  \
  UNARY(DrawRegions, kQuery)                 \
  UNARY(DrawCostMap, kQuery)                 \
  UNARY(ExplainPath, kQuery)                 \
  UNARY(ListSessions, kAudit)

// Each service's name, less "Service", and its methods.
#define KEIRO_SERVICES(X)           \
  X(Map, KEIRO_MAP_METHODS)         \
  X(Path, KEIRO_PATH_METHODS)       \
  X(Survey, KEIRO_SURVEY_METHODS)   \
  X(Session, KEIRO_SESSION_METHODS) \
  X(Maze, KEIRO_MAZE_METHODS)       \
  X(Pursuit, KEIRO_PURSUIT_METHODS) \
  X(Inspect, KEIRO_INSPECT_METHODS)
