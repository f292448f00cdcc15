#include "client/cli/command_line.h"

#include "CLI/CLI.hpp"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/formats/text_file.h"

namespace keiro::cli {
namespace {

std::string FailureMessage(const CLI::App* app, const CLI::Error& error) {
  // Of a mistyped word, CLI11 would only say that what it should have been is missing.
  const std::vector<std::string> unknown = app->remaining(/*recurse=*/true);
  const bool mistyped = error.get_name() == "RequiredError" && !unknown.empty();
  return absl::StrCat(
      "keiro: ",
      mistyped ? "unknown command or option " + formats::Quote(unknown.front()) : error.what(),
      "; see --help\n");
}

void AddConnectionOptions(CLI::App& app, ConnectionOptions& options) {
  const auto add = [&](const char* name, auto& target, const char* form, const char* variable,
                       const char* help) {
    return app.add_option(name, target, help)
        ->type_name(form)
        ->check([](const std::string& text) { return text.empty() ? "it is empty" : ""; })
        ->envname(variable)
        ->group("Connection");
  };
  add("--server", options.server, "HOST:PORT|unix:PATH", "KEIRO_SERVER", "The server's address")
      ->capture_default_str();
  add("--token-file", options.token_file, "FILE", "KEIRO_TOKEN_FILE",
      "Use its first token, in place of the one in KEIRO_TOKEN");
  app.add_flag("--tls", options.tls, "Use TLS, as any of the next four implies")
      ->envname("KEIRO_CLIENT_TLS")
      ->group("Connection");
  add("--tls-ca", options.tls_ca, "FILE", "KEIRO_CLIENT_TLS_CA",
      "The authorities to trust, in place of the system's");
  add("--tls-cert", options.tls_cert, "FILE", "KEIRO_CLIENT_TLS_CERT",
      "A certificate, for a server that asks for one");
  add("--tls-key", options.tls_key, "FILE", "KEIRO_CLIENT_TLS_KEY", "That certificate's key");
  add("--tls-name", options.tls_name, "NAME", "KEIRO_CLIENT_TLS_NAME",
      "The name on the server's certificate, if not the address's host");
  add("--retry-seconds", options.retry_seconds, "0..300", "KEIRO_RETRY_SECONDS",
      "How long to retry a call that finds the server away or overloaded")
      ->check(CLI::Range(0.0, 300.0).description(""))
      ->capture_default_str();
  // Hidden. Were it unknown, the complaint would repeat its value.
  app.add_option("--token")->group("")->check([](const std::string& /*token*/) {
    return "other users could read a token here, so set KEIRO_TOKEN or use --token-file";
  });
}

}  // namespace

Option& Option::Required() {
  option_->required();
  return *this;
}

Option& Option::Repeatable() {
  option_->trigger_on_parse();
  return *this;
}

Option& Option::List() {
  option_->expected(1, -1)->allow_extra_args();
  return *this;
}

Option& Option::Excludes(Option other) {
  option_->excludes(other.option_);
  return *this;
}

Option& Option::Needs(Option other) {
  option_->needs(other.option_);
  return *this;
}

Option& Option::Default(const std::string& text) {
  option_->default_str(text);
  return *this;
}

Command Command::AddGroup(const std::string& name, const std::string& help,
                          const std::vector<std::string>& examples) const {
  Command group = AddCommand(name, help, examples);
  group.app_->require_subcommand(1);
  return group;
}

Command Command::AddCommand(const std::string& name, const std::string& help,
                            const std::vector<std::string>& examples) const {
  CLI::App* command = app_->add_subcommand(name, help);
  command->footer("Examples:\n  " + absl::StrJoin(examples, "\n  "));
  return {command, invocation_};
}

Command Command::Section(std::string title) const {
  Command command = *this;
  command.section_ = std::move(title);
  return command;
}

Command Command::Excluding(Option other) const {
  Command command = *this;
  command.excluded_ = other;
  return command;
}

Option Command::Adopt(CLI::Option* option) const {
  Option adopted(option->group(section_));
  return excluded_ ? adopted.Excludes(*excluded_) : adopted;
}

void Command::NoteJson(bool& json) const {
  app_->final_callback([&json, invocation = invocation_] { json = invocation->json; });
}

Option Command::AddFlag(const std::string& name, const std::string& help,
                        std::function<void()> use) const {
  return Adopt(app_->add_flag_callback(name, std::move(use), help));
}

Option Command::AddFlag(const std::string& name, const std::string& help, bool& target) const {
  return AddFlag(name, help, [&target] { target = true; });
}

Option Command::AddText(const std::string& name, const std::string& form, const std::string& help,
                        std::function<void(const std::string&)> use) const {
  return AddOption(name, form, help, [use = std::move(use)](const std::string& text) {
    use(text);
    return true;
  });
}

void Command::SetRun(std::function<absl::StatusOr<Report>(const Client&)> run) const {
  app_->preparse_callback([run = std::move(run), invocation = invocation_](size_t /*words_left*/) {
    invocation->run = run;
  });
}

Option Command::AddOption(const std::string& name, const std::string& form, const std::string& help,
                          std::function<bool(const std::string&)> take) const {
  const auto check = [form, take = std::move(take)](const std::string& text) {
    if (!take(text))
      throw CLI::ValidationError("expected " + form + ", not " + formats::Quote(text));
  };
  return Adopt(app_->add_option(name, CLI::callback_t(), help)->each(check)->type_name(form));
}

std::variant<Invocation, ExitCode> ParseCommandLine(int argc, const char* const* argv,
                                                    void (*declare)(const Command& keiro)) {
  Invocation invocation;
  CLI::App app("Exact shortest paths on grids that keep changing.", "keiro");
  app.footer(
      "Examples:\n"
      "  keiro map load town town.map\n"
      "  keiro path town 1,1 7,3\n"
      "  keiro map edit town --block 4,2\n\n"
      "A cell is X,Y or X,Y,Z. An area is a cell, or CELL+WxH, or CELL+WxHxD through D floors.\n"
      "Exit status: 0 for success, 1 for an answer of \"no\", 2 for an error.");
  app.get_formatter()->column_width(36);
  app.failure_message(FailureMessage);
  app.set_version_flag("--version", "keiro " KEIRO_VERSION);
  AddConnectionOptions(app, invocation.connection);
  app.add_flag("--json", invocation.json, "Print one JSON object");
  app.fallthrough();  // Those may also follow a subcommand.
  app.require_subcommand(1);
  declare(Command(&app, &invocation));
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? ExitCode::kSuccess : ExitCode::kError;
  }
  return invocation;
}

absl::Status ParseLine(const std::string& line,
                       const std::function<void(const Command&)>& declare) {
  Invocation unused;
  CLI::App app;
  app.set_help_flag();
  declare(Command(&app, &unused));
  try {
    app.parse(line);
  } catch (const CLI::ParseError& error) {
    return absl::InvalidArgumentError(error.what());
  }
  return absl::OkStatus();
}

}  // namespace keiro::cli
