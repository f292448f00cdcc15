keiro_library(keiro_maze
  SOURCES chart.cc decoy.cc design.cc draft.cc expedition.cc explorer.cc gauge.cc generator.cc kruskal.cc
          labyrinth.cc order.cc patterns.cc rooms.cc scout.cc tremaux.cc walks.cc
  DEPS keiro_search)
# Fused arithmetic rounds differently, and an order must give one maze on every processor.
target_compile_options(keiro_maze PRIVATE -ffp-contract=off)
