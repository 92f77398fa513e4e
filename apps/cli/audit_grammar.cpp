#include "audit/tables.h"
#include "audit_commands.h"
#include "grammar.h"

namespace teinei::cli {
namespace {

constexpr int kQuickGenerations = 10;

template <class Command>
Declaration<Command> declare(CLI::App& audit, int& status, const std::string& name,
                             const std::string& purpose, const std::string& example) {
  Declaration<Command> declared(audit, status, name, purpose,
                                "teinei audit " + name + " study.db" + example);
  declared.app().add_option("STUDY", declared.command().study, "The study's file")->required();
  return declared;
}

/// A repeatable option whose value has two parts.
void add_pairs(CLI::App& app, const std::string& name, char separator, const std::string& help,
               const std::function<void(std::string, std::string)>& take) {
  const auto split = [=](const std::vector<std::string>& values) {
    for (const std::string& value : values) {
      const std::size_t at = value.find(separator);
      if (at == std::string::npos) throw CLI::ValidationError(name, help);
      take(value.substr(0, at), value.substr(at + 1));
    }
  };
  app.add_option_function<std::vector<std::string>>(name, split, help)->allow_extra_args(false);
}

void add_run(CLI::App& audit, int& status) {
  auto declared = declare<AuditRunCommand>(audit, status, "run",
                                           "Sample a model by the paper's protocol; the same "
                                           "command resumes. The key is read from TEINEI_API_KEY",
                                           " --endpoint http://localhost:8080/v1 --quick");
  CLI::App& app = declared.app();
  AuditRunCommand& command = declared.command();
  app.add_option("--endpoint", command.endpoint, "An OpenAI-compatible server");
  app.add_option("--model", command.model, "Default: the server's only model");
  app.add_option("--name", command.name, "The model's name in the study");
  add_choice(app, "--mode", command.mode, {"auto", "completion", "chat"},
             "auto is chat for a model whose name says so");
  app.add_option("--system", command.systems,
                 "NAME=TEXT: a system prompt; repeat it to compare them")
      ->allow_extra_args(false);
  app.add_option("--lang", command.prompts.languages, "Default: ar,bn,en,es,fr. Also ja")
      ->delimiter(',')
      ->allow_extra_args(false);
  app.add_option("--prompts", command.prompts.file,
                 "CSV or JSON lines with prompt, register and language");
  app.add_option("--formal-corpus", command.prompts.formal_corpus,
                 "Lines to draw and cut the formal prompts from");
  app.add_option("--informal-corpus", command.prompts.informal_corpus,
                 "The same for the informal prompts");
  add_encoding(app, command.prompts.encoding);
  app.add_option("--generations", command.prompts.generations,
                 "For each language and kind of prompt. Default: 100")
      ->check(CLI::Range(1, 100000));
  app.add_flag_callback(
         "--quick", [&command] { command.prompts.generations = kQuickGenerations; },
         "A tenth of the protocol")
      ->excludes("--generations");
  app.add_flag("--dry-run", command.dry_run, "Count the requests and tokens, and send nothing");
  app.add_option("--parallel,--threads", command.parallel,
                 "Requests at once. Default: enough for llama.cpp's slots, else 8")
      ->check(CLI::Range(1, 256));
  app.add_option("--retries", command.retries, "Of a request that fails for a passing cause")
      ->check(CLI::Range(0, 100))
      ->capture_default_str();
  const std::string group = "Overrides of the protocol";
  app.add_option("--top-k", command.top_k, "Default: 50")
      ->check(CLI::Range(0, 1000000))
      ->group(group);
  app.add_option("--top-p", command.top_p, "Default: by language")
      ->check(CLI::Range(0.0, 1.0))
      ->group(group);
  app.add_option("--temperature", command.temperature, "Default: by language")
      ->check(CLI::Range(0.0, 10.0))
      ->group(group);
  app.add_option("--min-tokens", command.min_tokens, "Default: 30, or none in chat")
      ->check(CLI::Range(0, 100000))
      ->group(group);
  app.add_option("--max-tokens", command.max_tokens, "Default: 150")
      ->check(CLI::Range(1, 100000))
      ->group(group);
  app.add_option("--ban", command.banned, "Symbols. Default: {}()[]\\<>| or none in chat")
      ->group(group);
  app.add_option("--seed", command.seed, "Of the sampling")->group(group);
}

void add_import(CLI::App& audit, int& status) {
  auto declared =
      declare<AuditImportCommand>(audit, status, "import", "Add generations or people's labels",
                                  " logs.csv --column text=reply --lang fr");
  CLI::App& app = declared.app();
  audit::ImportOptions& options = declared.command().options;
  app.add_option("FILE", declared.command().files, "CSV or JSON lines")->required();
  add_pairs(app, "--column", '=',
            "FIELD=NAME, for text, prompt, register, language, model, label or annotator",
            [&options](const std::string& field, std::string name) {
              options.columns[field] = std::move(name);
            });
  app.add_option("--lang", options.language, "For rows that do not say");
  app.add_option("--model", options.model, "For rows that do not say. Default: the file's name");
  app.add_option("--annotator", options.annotator,
                 "For rows that do not say. Default: the file's name");
  add_encoding(app, options.encoding);
  add_threads(app, options.threads);
}

void add_export(CLI::App& audit, int& status) {
  auto declared = declare<AuditExportCommand>(
      audit, status, "export", "Write the generations, or a sheet for people to label",
      " --blind --sample 200 -o sheet.csv");
  CLI::App& app = declared.app();
  audit::ExportOptions& options = declared.command().options;
  app.add_flag("--blind", options.blind, "Leave out the prompt, the model and all labels");
  app.add_option("--lang", options.language, "Only this language");
  app.add_option("--sample", options.sample,
                 "Only the first so many of the study's random order, which never changes")
      ->check(CLI::PositiveNumber);
  add_choice(app, "--format", options.format, {"csv", "jsonl"},
             "Default: by the output's extension, else csv");
  app.add_option("-o,--output", declared.command().output, "Default: standard output");
}

void add_report(CLI::App& audit, int& status) {
  auto declared = declare<AuditReportCommand>(
      audit, status, "report",
      "Report the paper's figures; with a threshold, exit with 1 where it is missed",
      " -o report.html --max-bias 30");
  CLI::App& app = declared.app();
  AuditReportCommand& command = declared.command();
  add_choice(app, "--format", command.format, {"text", "csv", "json", "html"},
             "Default: by the output's extension, else text");
  add_choice(app, "--table", command.table, {audit::kTableNames.begin(), audit::kTableNames.end()},
             "Only this table, as text or CSV");
  app.add_option("-o,--output", command.output, "Default: standard output");
  add_choice<Basis>(
      app, "--labels", command.options.labels,
      {{"best", Basis::corrected}, {"human", Basis::human}, {"automatic", Basis::automatic}},
      "Default: best, where people's labels correct the detector's");
  add_pairs(app, "--compare", ',', "MODEL,MODEL: test only such pairs",
            [&command](std::string a, std::string b) {
              command.options.pairs.emplace_back(std::move(a), std::move(b));
            });
  app.add_option("--max-bias", command.max_bias, "In percent, either way")
      ->check(CLI::Range(0.0, 100.0));
  app.add_option("--min-preservation", command.min_preservation, "In percent")
      ->check(CLI::Range(0.0, 100.0));
  app.add_option("--max-incohesive", command.max_incohesive, "In percent")
      ->check(CLI::Range(0.0, 100.0));
}

}  // namespace

void add_audit(CLI::App& parent, int& status) {
  CLI::App& audit = *parent.add_subcommand("audit", "Measure how formal a language model is");
  audit.require_subcommand(1);
  audit.footer("Example:\n  teinei audit run study.db --endpoint http://localhost:8080/v1 --quick");
  add_run(audit, status);
  add_import(audit, status);
  auto label = declare<AuditLabelCommand>(audit, status, "label",
                                          "Label every generation again with the detector",
                                          " --classifier en=my-style.bin");
  add_pairs(label.app(), "--classifier", '=', "LANG=FILE: a classifier of your own",
            [&command = label.command()](const std::string& language, std::string path) {
              command.classifiers[language] = std::move(path);
            });
  add_threads(label.app(), label.command().threads);
  auto annotate = declare<AuditAnnotateCommand>(
      audit, status, "annotate", "Serve a page on which people label the generations blind", "");
  add_listening(annotate.app(), annotate.command().listening);
  add_export(audit, status);
  add_report(audit, status);
}

}  // namespace teinei::cli
