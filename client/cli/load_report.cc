#include "client/cli/load_report.h"

#include <array>
#include <numeric>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace keiro::cli {
namespace {

struct Percentile {
  double percent;
  const char* field;
  const char* heading;
};

constexpr std::array<Percentile, 5> kPercentiles = {{{50, "p50_ms", "p50 ms"},
                                                     {90, "p90_ms", "p90 ms"},
                                                     {99, "p99_ms", "p99 ms"},
                                                     {99.9, "p999_ms", "p99.9 ms"},
                                                     {100, "max_ms", "max ms"}}};

std::string Headings() {
  std::string text = absl::StrFormat("%-7s %10s %9s %7s", "", "a second", "paths/s", "errors");
  for (const Percentile& column : kPercentiles)
    absl::StrAppendFormat(&text, " %8s", column.heading);
  return text + "\n";
}

// One line of the table, and the same as an object.
Report Row(const load::Activity& activity, const load::Figures& figures, uint64_t checked,
           double seconds) {
  const double rate = static_cast<double>(figures.done) / seconds;
  const double path_rate = static_cast<double>(figures.paths) / seconds;
  Report row{
      {{"requests", figures.answered},
       {"target_rate", activity.rate},
       {"achieved_rate", rate},
       {"paths", figures.paths},
       {"path_rate", path_rate},
       {"errors", figures.errors},
       {"unsent", figures.unsent},
       {"checked", checked}},
      absl::StrFormat("%-7s %10.1f %9.0f %7d", activity.name, rate, path_rate, figures.errors)};
  for (const Percentile& column : kPercentiles) {
    const double ms = figures.latencies.Percentile(column.percent).count();
    row.json[column.field] = ms;
    absl::StrAppendFormat(&row.text, " %8.*f", ms < 1000 ? 3 : 0, ms);
  }
  row.text += activity.apart ? "  apart\n" : "\n";
  return row;
}

}  // namespace

Report LoadReport(const load::Traffic& traffic, const load::Results& results, bool interrupted) {
  const auto& [seconds, overall, kinds, first_error, verdict] = results;
  const uint64_t checked = std::reduce(verdict.checked.begin(), verdict.checked.end());
  const Report all = Row({"all", traffic.rate}, overall, checked, seconds);

  Report report{{{"seconds", seconds}, {"interrupted", interrupted}},
                absl::StrFormat(
                    "%d requests answered in %.1f s, at %s%s\n\n%s", overall.answered, seconds,
                    traffic.rate == 0 ? "full speed"
                                      : absl::StrFormat("a target of %.10g a second", traffic.rate),
                    interrupted ? " (interrupted)" : "", Headings())};
  report.json.update(all.json);
  report.json.update({{"wrong", verdict.wrong}, {"faults", verdict.faults}});
  for (size_t i = 0; i < kinds.size(); ++i) {
    const Report row = Row(traffic.activities[i], kinds[i], verdict.checked[i], seconds);
    report.json["kinds"][traffic.activities[i].name] = row.json;
    report.text += row.text;
  }
  absl::StrAppendFormat(&report.text, "%s\n%d answers checked, %d wrong\n", all.text, checked,
                        verdict.wrong);
  for (const std::string& fault : verdict.faults) absl::StrAppend(&report.text, fault, "\n");
  if (!first_error.ok()) {
    report.json["first_error"] = std::string{first_error.message()};
    absl::StrAppendFormat(&report.text, "%d errors, %d of them never sent; the first: %s\n",
                          overall.errors, overall.unsent, first_error.message());
  }
  if (overall.errors > 0 || verdict.wrong > 0) report.exit_code = ExitCode::kNo;
  return report;
}

}  // namespace keiro::cli
