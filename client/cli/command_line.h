// How subcommands declare their syntax, and how a command line is read by it.
//
// This is a thin face of CLI11, whose header is so slow to compile that only one file includes it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "client/cli/connection_options.h"
#include "client/cli/report.h"
#include "keiro/client.h"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace keiro::cli {

// A command that is ready to run.
struct Invocation {
  ConnectionOptions connection;
  bool json = false;
  std::function<absl::StatusOr<Report>(const Client&)> run;
};

// A handle on a flag, or on an argument if its name has no dashes.
class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}

  Option& Required();
  // It may be given again. Each use is taken as it is read, which keeps their order.
  Option& Repeatable();
  // It takes one or more values.
  Option& List();
  Option& Excludes(Option other);
  Option& Needs(Option other);
  // For the help alone.
  Option& Default(const std::string& text);

 private:
  CLI::Option* option_;
};

// A handle on the command, or on one of its subcommands.
class Command {
 public:
  Command(CLI::App* app, Invocation* invocation) : app_(app), invocation_(invocation) {}

  // Adds a subcommand that only has subcommands of its own.
  Command AddGroup(const std::string& name, const std::string& help,
                   const std::vector<std::string>& examples) const;
  Command AddCommand(const std::string& name, const std::string& help,
                     const std::vector<std::string>& examples) const;

  // The same command, whose help lists the flags added through this handle under `title`.
  Command Section(std::string title) const;
  // The same command, where none of the flags added through this handle may be given with `other`.
  Command Excluding(Option other) const;

  // Makes the command call `run` with the returned arguments, which its options fill in.
  template <typename Arguments>
  Arguments& Bind(absl::StatusOr<Report> (*run)(const Client&, const Arguments&)) const {
    const auto arguments = std::make_shared<Arguments>();
    SetRun([run, arguments](const Client& client) { return run(client, *arguments); });
    return *arguments;
  }

  // Sets `json` to whether --json was given.
  void NoteJson(bool& json) const;

  Option AddFlag(const std::string& name, const std::string& help, std::function<void()> use) const;
  Option AddFlag(const std::string& name, const std::string& help, bool& target) const;

  // Adds an option whose text `parse` turns into an optional value for `use`. `form` describes that
  // text, in the help and in the complaint when there is no value.
  template <typename Parse, typename Use>
  Option AddParsed(const std::string& name, const std::string& form, const std::string& help,
                   Parse parse, Use use) const {
    return AddOption(name, form, help, [=](const std::string& text) {
      const auto value = parse(text);
      if (value) use(*value);
      return value.has_value();
    });
  }

  // Adds an option that takes any text.
  Option AddText(const std::string& name, const std::string& form, const std::string& help,
                 std::function<void(const std::string&)> use) const;

 private:
  void SetRun(std::function<absl::StatusOr<Report>(const Client&)> run) const;
  Option AddOption(const std::string& name, const std::string& form, const std::string& help,
                   std::function<bool(const std::string&)> take) const;
  Option Adopt(CLI::Option* option) const;

  CLI::App* app_;
  Invocation* invocation_;
  std::string section_ = "Options";
  std::optional<Option> excluded_;
};

// Reads the command line by the subcommands that `declare` adds. Returns an exit code if there is
// nothing to run, having printed the help, the version or an error.
std::variant<Invocation, ExitCode> ParseCommandLine(int argc, const char* const* argv,
                                                    void (*declare)(const Command& keiro));

// Reads one line of arguments, with a shell's quotes, by the options that `declare` adds.
absl::Status ParseLine(const std::string& line, const std::function<void(const Command&)>& declare);

}  // namespace keiro::cli
