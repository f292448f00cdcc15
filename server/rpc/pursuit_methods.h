#pragma once

#define KEIRO_PURSUIT_METHODS(UNARY, STREAM) \
  UNARY(OpenPursuit, kQuery)                 \
  UNARY(TickPursuit, kSession)               \
  UNARY(ClosePursuit, kQuery)                \
  UNARY(OpenGame, kQuery)                    \
  UNARY(StepGame, kSession)                  \
  UNARY(CloseGame, kQuery)                   \
  STREAM(PlayGames, kJob)
