keiro_library(keiro_presearch
  SOURCES corner_graph.cc corner_lists.cc forest.cc hub_labels.cc hub_labels_build.cc hub_order.cc
          labels.cc landmark_sources.cc landmarks.cc published_method.cc widest_gap.cc
  DEPS keiro_search)
