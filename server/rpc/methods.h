// The unary methods of each service: the one list from which both transports are made.
//
// A method `Name` is answered by its service's `Handle(Call, const NameRequest&, NameResponse&)`.
// A test calls every method of the protos over both transports, so one left out here fails it.

#pragma once

#define KEIRO_MAP_METHODS(X) \
  X(CreateMap)               \
  X(UploadCells)             \
  X(ListMaps)                \
  X(GetMap)                  \
  X(ReadCells)               \
  X(ListObstacles)           \
  X(ListLinks)               \
  X(EditMap)                 \
  X(TryEdit)                 \
  X(ForkMap)                 \
  X(RenewLease)              \
  X(DeleteMap)               \
  X(WaitForIndexes)

#define KEIRO_PATH_METHODS(X) \
  X(FindPath)                 \
  X(FindPaths)

#define KEIRO_SURVEY_METHODS(X) \
  X(CheckReachable)             \
  X(CheckSight)                 \
  X(FindNearest)                \
  X(FindCosts)                  \
  X(FindRange)                  \
  X(FindFlowField)

#define KEIRO_SESSION_METHODS(X) \
  X(OpenGroup)                   \
  X(Tick)                        \
  X(ReadSession)                 \
  X(CloseGroup)
