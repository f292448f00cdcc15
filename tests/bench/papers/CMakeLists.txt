keiro_library(keiro_bench_papers
  SOURCES paper_maps.cc pathset_paper.cc presearch_paper.cc referee.cc samples.cc stage.cc
  DEPS keiro_baselines keiro_bench_support keiro_check keiro_pathset benchmark::benchmark)
