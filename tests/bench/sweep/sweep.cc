#include "tests/bench/sweep/sweep.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <optional>
#include <stdexcept>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "tests/bench/benchmark_map.h"
#include "tests/bench/race.h"
#include "tests/bench/sweep/callers.h"
#include "tests/bench/sweep/rows.h"
#include "tests/bench/table.h"

namespace keiro::bench::sweep {
namespace {

using Field = google::protobuf::FieldDescriptor;

// The transports follow the engine, and their empty calls follow them in the same order.
enum Way { kBaseline, kEngine, kGrpc, kBinary, kJson, kCommand, kEmpty };
constexpr int kTransports = kEmpty - kGrpc;
constexpr std::array kTransportNames = {"gRPC", "HTTP, binary", "HTTP, JSON", "Command"};

// Microseconds a call, by Way. 0 for a way that the feature does not have.
using Timing = std::vector<double>;

double OverFloor(const Timing& times, int way) {
  return times[way] / (times[way + kTransports] + times[kEngine]);
}

double SumOf(const std::string& name, const rpc::Message& message) {
  const google::protobuf::Reflection& read = *message.GetReflection();
  std::vector<const Field*> fields;
  read.ListFields(message, &fields);
  double sum = 0;
  for (const Field* field : fields) {
    if (field->cpp_type() != Field::CPPTYPE_MESSAGE && field->name() != name) continue;
    if (!field->is_repeated()) {
      sum += field->name() == name ? read.GetDouble(message, field)
                                   : SumOf(name, read.GetMessage(message, field));
    }
    for (int i = 0; field->is_repeated() && i < read.FieldSize(message, field); ++i) {
      const Field::CppType type = field->cpp_type();
      sum += type == Field::CPPTYPE_DOUBLE  ? read.GetRepeatedDouble(message, field, i)
             : type == Field::CPPTYPE_INT32 ? read.GetRepeatedInt32(message, field, i)
             : type == Field::CPPTYPE_BOOL
                 ? (read.GetRepeatedBool(message, field, i) ? 1 : 0)
                 : SumOf(name, read.GetRepeatedMessage(message, field, i));
    }
  }
  return sum;
}

// A call, and what puts the map back afterwards.
struct Turn {
  Caller call;
  Caller undo = nullptr;
};

// The mean time of a turn, in the median of as many passes over them as fill a few milliseconds.
double TimeTurns(const std::vector<Turn>& turns) {
  if (turns.front().call == nullptr) return 0;
  std::vector<double> passes;
  for (double spent = 0; spent < 5e3 && passes.size() < 25; spent += passes.back()) {
    passes.push_back(0);
    for (const Turn& turn : turns) {
      passes.back() += Microseconds(turn.call);
      if (turn.undo != nullptr) turn.undo();
    }
  }
  return Quantile(passes, 0.4) / static_cast<double>(turns.size());
}

// One size of map, on a server of its own.
class Stand {
 public:
  Stand(int side, const std::filesystem::path& folder) : country_(side, folder) {}

  Timing Time(const Entry& entry, const SweepOptions& options) {
    Run({"MapService/ForkMap", absl::StrCat("name: '", Load(entry.ground), "' new_name: 'm'")});
    std::array<std::vector<Turn>, kEmpty + kTransports> turns;
    for (int question = 0; question < entry.questions; ++question) Pose(entry, question, turns);
    AddTurns({"MazeService/CloseExplorer", ""}, {"health"}, nullptr, &turns[kEmpty]);
    if (options.in_process) std::fill(&turns[kGrpc], turns.end(), std::vector<Turn>(1));
    std::vector<Contender> contenders;
    contenders.reserve(turns.size());
    for (std::vector<Turn>& own : turns) contenders.emplace_back([&] { return TimeTurns(own); });
    Timing times = Race(contenders, options.rounds);
    Run({"MapService/DeleteMap", "name: 'm'"});
    return times;
  }

 private:
  void Run(const Prepared& call) { service_.InProcess(call)(); }

  // Returns the name of a map whose indexes are built.
  const std::string& Load(Kind kind) {
    std::string& name = names_[kind];
    if (name.empty())
      name = LoadAndSettle(service_.world(), country_.GroundOf(kind).level.ToMap())->name();
    return name;
  }

  void AddTurns(const Prepared& call, const std::vector<std::string>& words, const Caller& undo,
                std::vector<Turn>* by_transport) {
    for (const Caller& caller :
         {service_.OverGrpc(call), service_.OverHttp(call, rpc::Codec::kProto),
          service_.OverHttp(call, rpc::Codec::kJson), service_.AsCommand(words)})
      by_transport++->push_back({caller, undo});
  }

  // Sets one question up, checks its answer, and adds it to each way's turns.
  void Pose(const Entry& entry, int question, std::span<std::vector<Turn>> turns) {
    const Places places = country_.PlacesOf(entry.ground, question);
    std::string id;
    const auto prepare = [&](const Request& request) {
      return Prepared(request.method,
                      country_.Fill(request.text, Country::Form::kMessage, places, id));
    };
    google::protobuf::Arena arena;
    for (const Request& request : entry.setup) {
      const rpc::Message& opened = service_.Answer(prepare(request), arena);
      if (id.empty())
        id = opened.GetReflection()->GetString(opened, opened.GetDescriptor()->field(0));
    }
    const Prepared call = prepare(entry.request);
    std::vector<Caller> undoings;
    for (const Request& request : entry.undo)
      undoings.push_back(service_.InProcess(prepare(request)));
    const Caller undo = [undoings] {
      for (const Caller& undoing : undoings) undoing();
    };
    const rpc::Message& reply = service_.Answer(call, arena);
    undo();

    // Weights play no part in a baseline whose answer is not compared.
    const auto& [run, answer] = entry.baseline;
    Ground& ground = country_.GroundOf(
        answer.empty() && entry.ground == Kind::kPainted ? Kind::kPlain : entry.ground);
    if (!answer.empty()) {
      const double right = std::max(run(ground, places), 0.0);
      const double given = SumOf(answer, reply);
      Require(std::abs(given - right) <= 1e-9 * right,
              absl::StrFormat("the answer is %.6f, but the baseline's is %.6f", given, right));
    }
    const Caller baseline = [&own = entry.baseline, &ground, places] { own.run(ground, places); };
    turns[kBaseline].push_back({run == nullptr ? nullptr : baseline});
    turns[kEngine].push_back({service_.InProcess(call), undo});
    const std::string command = country_.Fill(entry.command, Country::Form::kWords, places, id);
    AddTurns(call, absl::StrSplit(command, ' ', absl::SkipEmpty()), undo, &turns[kGrpc]);
  }

  Country country_;
  Service service_;
  std::map<Kind, std::string> names_;
};

// Two significant digits, or every digit before the point.
std::string Rough(double value) {
  return absl::StrFormat("%.*f", value < 0.995 ? 2 : value < 9.95 ? 1 : 0, value);
}

// A figure for each size.
template <typename Of>
std::string BySize(const std::vector<Timing>& sizes, int way, Of of) {
  if (sizes.front()[way] == 0) return "";
  return absl::StrJoin(sizes, " / ",
                       [&](std::string* text, const Timing& times) { *text += Rough(of(times)); });
}

// How many times faster than its job the engine's time grows, between the last two sizes.
std::string Growth(Job job, const std::vector<Timing>& sizes, const std::vector<int>& sides) {
  if (sizes.size() < 2) return "";
  const double job_growth = std::pow(1.0 * sides.back() / sides.rbegin()[1], static_cast<int>(job));
  return Rough(sizes.back()[kEngine] / sizes.rbegin()[1][kEngine] / job_growth);
}

Row RatioRow(const Entry& entry, const std::vector<Timing>& sizes, const std::vector<int>& sides) {
  Row row = {
      entry.name, BySize(sizes, kEngine, [](const Timing& own) { return own[kEngine]; }),
      BySize(sizes, kBaseline, [](const Timing& own) { return own[kBaseline] / own[kEngine]; }),
      Growth(entry.job, sizes, sides)};
  for (int way = kGrpc; way < kEmpty; ++way)
    row.push_back(BySize(sizes, way, [&](const Timing& own) { return OverFloor(own, way); }));
  return row;
}

Row EmptyCallRow(const std::vector<std::vector<Timing>>& all) {
  Row row = {"An empty call, in microseconds", "", "", ""};
  for (int way = kEmpty; way < kEmpty + kTransports; ++way) {
    std::vector<double> times;
    for (const std::vector<Timing>& sizes : all) {
      for (const Timing& own : sizes) times.push_back(own[way]);
    }
    row.push_back(Rough(Quantile(times, 0.5)));
  }
  return row;
}

Row WithTransports(Row columns) {
  columns.insert(columns.end(), kTransportNames.begin(), kTransportNames.end());
  return columns;
}

}  // namespace

void Sweep(const SweepOptions& options) {
  std::vector<Entry> entries = Entries();
  std::erase_if(entries, [&](const Entry& entry) {
    return !options.rows.empty() &&
           std::ranges::none_of(options.rows, [&](const std::string& part) {
             return absl::StrContains(absl::AsciiStrToLower(entry.name),
                                      absl::AsciiStrToLower(part));
           });
  });
  Require(!entries.empty(), "no row has such a name");
  const auto folder =
      std::filesystem::temp_directory_path() / absl::StrCat("keiro-sweep-", getpid());
  std::filesystem::create_directory(folder);
  const absl::Cleanup remove = [&] { std::filesystem::remove_all(folder); };

  if (options.raw)
    PrintHeader("Microseconds a call.", WithTransports({"Feature", "Side", "Baseline", "Engine"}));
  std::vector<std::vector<Timing>> all(entries.size());
  for (const int side : options.sides) {
    Stand stand(side, folder);
    for (size_t i = 0; i < entries.size(); ++i) {
      try {
        all[i].push_back(stand.Time(entries[i], options));
      } catch (const std::exception& error) {
        throw std::runtime_error(
            absl::StrCat(entries[i].name, ", with a side of ", side, ": ", error.what()));
      }
      if (!options.raw) continue;
      Row row = {entries[i].name, absl::StrCat(side)};
      for (int way = 0; way < kEmpty; ++way) row.push_back(Figure(all[i].back()[way]));
      PrintRow(row);
    }
  }
  PrintHeader(absl::StrCat("Maps with sides of ", absl::StrJoin(options.sides, " / "),
                           ". The last four columns are times over the floor."),
              WithTransports({"Feature", "Engine, microseconds", "Lead", "Growth"}));
  PrintRow(EmptyCallRow(all));
  for (size_t i = 0; i < entries.size(); ++i) PrintRow(RatioRow(entries[i], all[i], options.sides));
}

}  // namespace keiro::bench::sweep
