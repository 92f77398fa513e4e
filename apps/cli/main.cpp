// The command line's grammar. Each command's work is in a file of its own.

#include <fmt/core.h>

#include "commands.h"
#include "formats/document.h"
#include "grammar.h"
#include "hub/model_store.h"

namespace teinei::cli {
namespace {

constexpr int kErrorStatus = 2;

CLI::Option* add_input(CLI::App& app, Input& input, const std::string& name,
                       const std::string& help) {
  add_encoding(app, input.encoding);
  add_threads(app, input.threads);
  return name.empty() ? nullptr : app.add_option(name, input.files, help);
}

constexpr const char* kLinesHelp =
    "One segment a line, plain or compressed. Default: standard input";
constexpr const char* kCorpusHelp =
    "TSV files (English, translation), or the two sides as two files; plain or compressed";

void add_detector(CLI::App& app, DetectOptions& options) {
  add_choice<Method>(
      app, "--method", options.method,
      {{"grammar", Method::grammar}, {"model", Method::model}, {"feely2019", Method::feely2019}},
      "Rules (the default), a faster classifier, or the paper's Table 3");
  app.add_option_function<std::string>(
      "--model",
      [&options](const std::string& path) {
        options.model = path;
        options.method = Method::model;
      },
      "A classifier from `teinei train classifier`; implies --method model");
}

void add_detect(CLI::App& parent, int& status) {
  Declaration<DetectCommand> declared(parent, status, "detect", "Label how formal each line is",
                                      "echo '資料を拝見しました。' | teinei detect --explain");
  CLI::App& app = declared.app();
  DetectCommand& command = declared.command();
  add_input(app, command.input, "FILE", kLinesHelp);
  add_detector(app, command.options);
  app.add_option("--lang", command.language, "Default: identified from the start of each file");
  add_choice(app, "--scale", command.scale, {"address", "style"},
             "Default: address where the language has it");
  app.add_option("--source", command.source,
                 "The English lines, whose \"you\" settles ambiguous forms");
  app.add_flag_callback(
      "--no-guess", [&command] { command.options.guess = false; },
      "Answer neutral where only weak markers are found");
  add_choice(app, "--format", command.format, {"text", "jsonl"}, "Of the output");
  app.add_flag("--explain", command.explain, "Show the deciding words after each label");
  app.add_flag("--summary", command.summary, "Print only how many lines have each label");
}

void add_tag(CLI::App& parent, int& status) {
  Declaration<TagCommand> declared(
      parent, status, "tag", "Put the translation's level before each English line of a corpus",
      "teinei tag corpus.en corpus.ja > tagged.tsv");
  CLI::App& app = declared.app();
  TagCommand& command = declared.command();
  add_input(app, command.input, "CORPUS", kCorpusHelp);
  add_detector(app, command.options);
  app.add_flag("--augment", command.augment,
               "Add copies of Japanese pairs, rewritten at the other levels");
  app.add_option("--lang", command.options.language, "Of the target side")->capture_default_str();
  app.add_option("-o,--output", command.output,
                 "One file for TSV, or two for the two sides. Default: TSV on standard output")
      ->expected(1, 2);
}

void add_recipe(CLI::App& app, training::Recipe& recipe) {
  // Options take effect in the order of their declaration, so the others override the preset.
  recipe = training::Recipe::preset("small");
  app.add_option_function<std::string>(
         "--preset",
         [&recipe](const std::string& name) { recipe = training::Recipe::preset(name); },
         "small (the default) suits two cores; paper is Feely et al.'s")
      ->check(CLI::IsMember({"small", "paper"}));
  app.add_option_function<std::string>(
         "--from",
         [&recipe](const std::string& model) {
           recipe = training::Recipe::preset("fine-tuning");
           recipe.from = model;
         },
         "Fine-tune this Marian model (a folder or a Hugging Face id), adding the tags")
      ->excludes("--preset");
  const auto add = [&](const char* name, auto& value, auto least, auto most, const char* help) {
    app.add_option(name, value, help)
        ->check(CLI::Range(least, most))
        ->group("Overrides of the preset");
  };
  add("--width", recipe.width, 2, 8192, "Of the model");
  add("--heads", recipe.heads, 1, 128, "Attention heads");
  add("--feed-forward", recipe.feed_forward, 1, 32768, "Width of the feed-forward layers");
  add("--encoder-layers", recipe.encoder_layers, 1, 64, "");
  add("--decoder-layers", recipe.decoder_layers, 1, 64, "");
  add("--vocabulary", recipe.vocabulary, 16, 250000, "Pieces a side, at most");
  add("--max-length", recipe.max_length, 4, 2048, "Pairs with more pieces are left out");
  add("--batch-tokens", recipe.batch_tokens, 16, 1 << 20, "Tokens in one update");
  add("--steps", recipe.steps, 1, 1 << 30, "Updates in all");
  add("--warmup", recipe.warmup, 1, 1 << 30, "Updates until the peak learning rate");
  add("--learning-rate", recipe.learning_rate, 1e-8, 1.0, "At its peak");
  add("--dropout", recipe.dropout, 0.0, 0.9, "");
  add("--label-smoothing", recipe.label_smoothing, 0.0, 0.9, "");
  add("--tag-dropout", recipe.tag_dropout, 0.0, 0.9, "Share of pairs shown without their tag");
  add("--formal-repeats", recipe.formal_repeats, 1, 100, "Times an epoch shows each formal pair");
  add_choice(app, "--optimizer", recipe.optimizer, {"adam", "muon"},
             "Muon learns more from each step of a short run")
      ->group("Overrides of the preset");
  app.add_option("--seed", recipe.seed, "Of everything random");
  app.add_flag_callback(
      "--no-tags", [&recipe] { recipe.tags = false; }, "Train the baseline, which ignores tags");
}

void add_train_translator(CLI::App& parent, int& status) {
  Declaration<TrainTranslatorCommand> declared(
      parent, status, "translator",
      "Train a Transformer on a tagged corpus; the same command resumes a killed run",
      "teinei train translator tagged.tsv --output my-model");
  CLI::App& app = declared.app();
  TrainTranslatorCommand& command = declared.command();
  add_input(app, command.input, "CORPUS", kCorpusHelp)->required();
  app.add_option("-o,--output", command.output, "The model's folder")->required();
  app.add_option("--valid", command.validation, "A tagged corpus. Default: hold out a few pairs");
  add_recipe(app, command.recipe);
  add_choice(app, "--device", command.runtime.device, {"auto", "cpu", "cuda"}, "");
  add_choice(app, "--precision", command.runtime.precision, {"auto", "fp32", "bf16"},
             "Of matrix products; auto is bf16 on a CPU that has it");
  app.add_option("--checkpoint-every", command.runtime.checkpoint_every,
                 "Steps between validations and checkpoints")
      ->check(CLI::PositiveNumber)
      ->capture_default_str();
}

void add_train_classifier(CLI::App& parent, int& status) {
  Declaration<TrainClassifierCommand> declared(
      parent, status, "classifier", "Train a linear n-gram classifier for `detect --model`",
      "teinei train classifier corpus.ja --label-with grammar --output my-classifier.bin");
  CLI::App& app = declared.app();
  TrainClassifierCommand& command = declared.command();
  add_input(app, command.input, "FILE", "Lines of label, tab, text; with --label-with, plain text");
  app.add_option("-o,--output", command.output, "The classifier's file")->required();
  add_choice<std::optional<Method>>(
      app, "--label-with", command.label_with,
      {{"grammar", Method::grammar}, {"feely2019", Method::feely2019}},
      "Label the text by these rules");
  add_choice(app, "--scale", command.scale, {"address", "style"}, "");
  app.add_option("--lang", command.options.language, "")->capture_default_str();
  app.add_option("--measure-rate", command.options.measure_rate,
                 "The learning rate of the style scale's measures")
      ->check(CLI::Range(0.0, 10.0))
      ->capture_default_str();
  app.add_option("--incohesive-bias", command.options.incohesive_bias,
                 "Added to that label's log-odds for long texts")
      ->check(CLI::Range(-10.0, 10.0));
  app.add_flag("--drop-neutral", command.drop_neutral,
               "Leave out neutral lines, as the paper does");
  add_choice<classifier::FeatureSet>(
      app, "--features", command.options.features,
      {{"characters", classifier::FeatureSet::characters},
       {"word-trigrams", classifier::FeatureSet::word_trigrams}},
      "Characters (the default) need no tokeniser; word trigrams are the paper's");
  app.add_option("--test", command.test, "Labelled lines to score on. Default: hold out 5%");
  app.add_option("--bits", command.options.bits, "The file takes 4 x 2^bits bytes")
      ->check(CLI::Range(classifier::kMinBits, classifier::kMaxBits))
      ->capture_default_str();
  app.add_option("--epochs", command.options.epochs)
      ->check(CLI::Range(1, 1000))
      ->capture_default_str();
  app.add_option("--learning-rate", command.options.learning_rate)
      ->check(CLI::Range(1e-6, 10.0))
      ->capture_default_str();
  app.add_option("--seed", command.options.seed, "Of the order of the lines");
}

CLI::Option* add_level(CLI::App& app, const std::string& name, Label& level,
                       const std::string& help) {
  return add_choice<Label>(
      app, name, level,
      {{"informal", Label::informal}, {"polite", Label::polite}, {"formal", Label::formal}}, help);
}

void add_input_format(CLI::App& app, std::string& chosen) {
  std::vector<std::string> names;
  for (const formats::Format& format : formats::all_formats()) names.emplace_back(format.name);
  add_choice(app, "--input-format", chosen, names, "Default: by the file's extension, else text");
}

void add_rewrite(CLI::App& parent, int& status) {
  Declaration<RewriteCommand> declared(parent, status, "rewrite",
                                       "Rewrite Japanese at another level",
                                       "echo '社長はそう言った。' | teinei rewrite --to formal");
  CLI::App& app = declared.app();
  RewriteCommand& command = declared.command();
  add_input(app, command.input, "FILE", kLinesHelp);
  add_level(app, "--to", command.level, "Sets both the ending and the honorifics");
  add_choice<std::optional<EndingChange>>(app, "--ending", command.ending,
                                          {{"plain", EndingChange::plain},
                                           {"polite", EndingChange::polite},
                                           {"keep", EndingChange::keep}},
                                          "Overrides --to");
  add_choice<std::optional<HonorificChange>>(app, "--honorifics", command.honorifics,
                                             {{"add", HonorificChange::add},
                                              {"remove", HonorificChange::remove},
                                              {"keep", HonorificChange::keep}},
                                             "Overrides --to");
  app.add_option(
         "--honor", command.options.honor,
         "Honour this person and no one who is not named; repeat it from the lowest rank up")
      ->allow_extra_args(false);
  add_choice<Actor>(app, "--actor", command.options.actor,
                    {{"speaker", Actor::speaker}, {"addressee", Actor::addressee}},
                    "Who acts in sentences that do not say");
  app.add_flag("--reword", command.options.reword,
               "Let formal change more than honorifics, so that it stops at polite less often");
  add_choice<PlainStyle>(app, "--plain", command.options.plain,
                         {{"written", PlainStyle::written}, {"spoken", PlainStyle::spoken}},
                         "である prose or conversational だ. Default: what fits each sentence");
  add_choice(app, "--format", command.format, {"text", "jsonl"}, "Of the output");
  add_input_format(app, command.input_format);
  app.add_flag("-i,--in-place", command.in_place, "Replace each file and print nothing")
      ->excludes("--format");
  app.add_flag("--diff", command.diff, "Print a unified diff of the changed lines")
      ->excludes("--format", "--in-place");
}

void add_check(CLI::App& parent, int& status) {
  Declaration<CheckCommand> declared(
      parent, status, "check", "Find strings in the wrong register in translation files and docs",
      "teinei check . --fix");
  CLI::App& app = declared.app();
  CheckCommand& command = declared.command();
  add_input(app, command.input, "PATH", "Files and folders")->required();
  app.add_option("--lang", command.options.language,
                 "Default: from each file's header, path or text");
  add_level(app, "--expect", command.options.expect,
            "Default: from .teinei.toml, else each locale's majority");
  app.add_option("--config", command.options.config, "Default: the nearest .teinei.toml");
  app.add_option("--baseline", command.options.baseline,
                 "Leave out the findings that this file accepts");
  app.add_option("--write-baseline", command.new_baseline, "Accept today's findings in this file")
      ->excludes("--baseline");
  add_choice(app, "--format", command.format, {"text", "json", "sarif", "github"},
             "Of the findings");
  app.add_flag("--fix", command.options.fix, "Mend the endings of Japanese findings in place");
  app.add_flag("--diff", command.diff, "Print what --fix would change, and write nothing")
      ->excludes("--format");
}

void add_model(CLI::App& app, ModelOptions& model) {
  app.add_option(
      "--model", model.model,
      "A Marian or M2M100 model's folder or Hugging Face id, or the endpoint's model. Default: "
      "see `teinei models`");
  app.add_option("--endpoint", model.endpoint, "Translate through this OpenAI-compatible server");
  app.add_option("--lang", model.language,
                 "The target language. Default: the model's, or with --endpoint Japanese");
  add_choice<Precision>(app, "--precision", model.precision,
                        {{"int8", Precision::int8}, {"float32", Precision::float32}},
                        "Default: int8");
}

void add_translate(CLI::App& parent, int& status) {
  Declaration<TranslateCommand> declared(
      parent, status, "translate",
      "Translate English lines, or a catalogue's empty entries, at a chosen level",
      "echo 'Please wait here.' | teinei translate --formality formal");
  CLI::App& app = declared.app();
  TranslateCommand& command = declared.command();
  add_input(app, command.input, "FILE", kLinesHelp);
  add_choice(app, "--formality", command.formality, {"informal", "polite", "formal", "all"},
             "Default: the model's own choice, or a catalogue's own level");
  add_model(app, command.model);
  app.add_option("--beam", command.options.beam, "Hypotheses searched at once")
      ->capture_default_str();
  add_choice<Control>(
      app, "--control", command.options.control, {{"full", Control::full}, {"tag", Control::tag}},
      "Check and repair the level (the default), or trust the tag as the paper does");
  app.add_flag("--strict", command.strict,
               "Exit with 1 if a translation misses the level or is doubtful");
  add_choice(app, "--format", command.format, {"text", "jsonl"}, "Of the output");
  add_input_format(app, command.input_format);
  app.add_flag("-i,--in-place", command.in_place, "Replace each catalogue and print nothing");
}

void add_serve(CLI::App& parent, int& status) {
  Declaration<ServeCommand> declared(parent, status, "serve",
                                     "Serve the web page, the JSON API and DeepL's API",
                                     "teinei serve --port 8377");
  add_listening(declared.app(), declared.command().listening);
  add_model(declared.app(), declared.command().model);
  add_threads(declared.app(), declared.command().model.threads);
}

void add_models(CLI::App& parent, int& status) {
  Declaration<ModelsCommand> models(parent, status, "models", "List the models at hand",
                                    "teinei models");
  Declaration<GetModelCommand> get(models.app(), status, "get",
                                   "Download a translation model and make it the default",
                                   "teinei models get");
  get.command().model = hub::kRecommendedModel;
  get.app()
      .add_option("MODEL", get.command().model, "A Hugging Face id, or en-ja for the bundled model")
      ->capture_default_str();
}

void add_score(CLI::App& parent, int& status) {
  Declaration<ScoreCommand> declared(
      parent, status, "score", "Score translations: BLEU, chrF and how well they keep the level",
      "teinei score --lang ja --ref test.ja --hyp output.ja");
  CLI::App& app = declared.app();
  ScoreCommand& command = declared.command();
  add_input(app, command.input, "", "");
  app.add_option("--lang", command.options.language, "Of the translations")->required();
  app.add_option("--ref", command.reference, "The references, one a line")->required();
  app.add_option("--hyp", command.hypothesis, "The translations. Default: standard input");
  app.add_option("--contrary-ref", command.contrary_reference,
                 "The [F]-marked references in the other register, for matched accuracy");
  app.add_option("--baseline", command.baseline, "Another system's output, for a paired bootstrap");
  app.add_option("--source", command.source, "The English lines, which help to tell the levels");
  app.add_option("--resamples", command.options.resamples, "Of the bootstrap")
      ->check(CLI::Range(1, 1000000))
      ->capture_default_str();
  add_choice(app, "--format", command.format, {"text", "json"}, "Of the output");
}

int parse_and_run(int argc, char** argv) {
  int status = 0;
  CLI::App app("Teinei measures and controls the formality of text, offline.", "teinei");
  app.set_version_flag("--version", "teinei " TEINEI_VERSION);
  app.require_subcommand(1);
  add_detect(app, status);
  add_rewrite(app, status);
  add_check(app, status);
  add_translate(app, status);
  add_tag(app, status);
  CLI::App& train = *app.add_subcommand("train", "Train a classifier or a translator");
  train.require_subcommand(1);
  add_train_classifier(train, status);
  add_train_translator(train, status);
  add_score(app, status);
  add_audit(app, status);
  add_serve(app, status);
  const Declaration<LanguagesCommand> languages(app, status, "languages",
                                                "List the supported languages", "teinei languages");
  add_models(app, status);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kErrorStatus;
  }
  return status;
}

}  // namespace
}  // namespace teinei::cli

int main(int argc, char** argv) {
  try {
    return teinei::cli::parse_and_run(argc, argv);
  } catch (const std::exception& error) {
    fmt::print(stderr, "teinei: {}\n", error.what());
    return teinei::cli::kErrorStatus;
  }
}
