#include "training/prepare.h"

#include <fmt/core.h>

#include <random>

#include "corpus/parallel_reader.h"
#include "corpus/tags.h"
#include "engine/model_config.h"
#include "engine/weights.h"
#include "hub/model_store.h"
#include "io/output_file.h"
#include "io/progress.h"
#include "teinei/languages.h"
#include "text/hash.h"
#include "text/unicode.h"
#include "training/examples.h"
#include "training/fine_tuning.h"
#include "training/subwords.h"
#include "translate/vocabulary.h"

namespace teinei::training {
namespace {
namespace fs = std::filesystem;

constexpr std::size_t kSubwordSample = 1000000;
constexpr std::size_t kMaxHeldOut = 1000;

template <class Visit>
void for_each_pair(const std::vector<std::string>& paths, const std::string& encoding,
                   Visit visit) {
  corpus::ParallelReader reader(paths, encoding);
  io::Progress progress("pairs");
  for (auto batch = reader.next_batch(); !batch.empty(); batch = reader.next_batch()) {
    for (const corpus::Pair& pair : batch) {
      const auto [level, source] = corpus::split_tag(pair.source);
      if (!text::trim(source).empty() && !text::trim(pair.target).empty()) {
        visit(level, source, std::string_view(pair.target));
      }
    }
    progress.advance(batch.size());
  }
}

/// What one pass over the corpus learns.
struct Survey {
  std::size_t pairs = 0;
  std::size_t tagged = 0;
  std::uint64_t hash = 0;
  std::vector<std::string> sources;
  std::vector<std::string> targets;
};

Survey survey_corpus(const Corpora& corpora, std::uint64_t seed) {
  Survey survey;
  std::mt19937_64 random(seed);
  for_each_pair(corpora.training, corpora.encoding, [&](Label level, auto source, auto target) {
    survey.hash = text::hash_bytes(target, text::hash_bytes(source, survey.hash + index_of(level)));
    survey.tagged += level != Label::neutral ? 1 : 0;
    if (++survey.pairs <= kSubwordSample) {
      survey.sources.emplace_back(source);
      survey.targets.emplace_back(target);
    } else if (const std::size_t slot = random() % survey.pairs; slot < kSubwordSample) {
      survey.sources[slot] = source;
      survey.targets[slot] = target;
    }
  });
  return survey;
}

/// How many of the first ids the model can write.
int target_size_of(const Recipe& recipe, const translate::Vocabulary& vocabulary,
                   const fs::path& model) {
  if (recipe.from.empty()) return vocabulary.target_size();
  std::vector<float> bias = io::TensorFile(first_weights_path(model))
                                .tensor("final_logits_bias", {1, vocabulary.size()})
                                .floats();
  engine::Weights::drop_source_only_ids(bias);
  return static_cast<int>(bias.size());
}

/// Returns the length of source that the model will have seen enough of.
int write_examples(const Corpora& corpora, const Recipe& recipe, std::size_t pairs,
                   const translate::Vocabulary& vocabulary, const fs::path& model) {
  const int target_size = target_size_of(recipe, vocabulary, model);
  struct Part {
    io::OutputFile file;
    std::size_t size = 0;
  };
  Part training{io::OutputFile(training_examples_path(model))};
  Part validation{io::OutputFile(validation_examples_path(model))};
  std::size_t too_long = 0;
  std::vector<std::size_t> sources_by_length(recipe.max_length + 1);
  const auto add = [&](Part& part, Label level, std::string_view source, std::string_view target) {
    const auto source_ids = vocabulary.encode_source(source);
    auto target_ids = vocabulary.encode_target(target);
    if (source_ids.empty() || target_ids.empty()) return;
    if (std::max(source_ids.size(), target_ids.size()) >
        static_cast<std::size_t>(recipe.max_length)) {
      ++too_long;
      return;
    }
    // A character that only the source's pieces hold has no place in the softmax.
    for (int& id : target_ids) {
      if (id >= target_size) id = vocabulary.unknown_id();
    }
    write_example(part.file, {recipe.tags ? level : Label::neutral, source_ids, target_ids});
    ++part.size;
    ++sources_by_length[source_ids.size()];
  };

  const std::size_t hold_out_every = std::max<std::size_t>(50, pairs / kMaxHeldOut);
  std::size_t seen = 0;
  for_each_pair(corpora.training, corpora.encoding, [&](Label level, auto source, auto target) {
    const bool held_out = corpora.validation.empty() && seen++ % hold_out_every == 0;
    add(held_out ? validation : training, level, source, target);
  });
  if (!corpora.validation.empty()) {
    for_each_pair(corpora.validation, corpora.encoding, [&](Label level, auto source, auto target) {
      add(validation, level, source, target);
    });
  }
  if (training.size == 0 || validation.size == 0) {
    throw Error("no pairs are left to train or validate on; give more, or raise --max-length");
  }
  training.file.commit();
  validation.file.commit();
  fmt::print(stderr,
             "{} training pairs, {} validation pairs, {} left out as longer than {} pieces\n",
             training.size, validation.size, too_long, recipe.max_length);
  int longest = recipe.max_length;
  for (std::size_t longer = 0; (longer += sources_by_length[longest]) * 100 <= training.size;)
    --longest;
  return longest;
}

void start_run(const Corpora& corpora, const Plan& plan, const Survey& survey,
               const fs::path& model) {
  const Recipe& recipe = plan.recipe;
  fs::create_directories(work_folder(model));
  if (!recipe.from.empty()) {
    copy_for_fine_tuning(hub::model_folder(recipe.from), recipe.tags, model);
    if (2 * recipe.max_length > engine::ModelConfig::read(model).max_positions)
      throw Error("--max-length is too long for that model; lower it");
    write_examples(corpora, recipe, survey.pairs, translate::Vocabulary(model), model);
    return;
  }
  fmt::print(stderr, "learning subwords from {} pairs\n", survey.sources.size());
  const int threads = plan.runtime.threads;
  train_subwords(survey.sources, Side::source, recipe.vocabulary, threads, model / "source.spm");
  train_subwords(survey.targets, Side::target, recipe.vocabulary, threads, model / "target.spm");
  std::string sample;
  for (std::size_t i = 0; i < survey.targets.size(); i += 1 + survey.targets.size() / 100)
    sample += survey.targets[i] + '\n';
  const Language* language = identify_language(sample);
  translate::Vocabulary::write(model, recipe.tags,
                               std::string(language != nullptr ? language->tag : ""));
  const translate::Vocabulary vocabulary(model);
  engine::ModelConfig{
      .width = recipe.width,
      .heads = recipe.heads,
      .feed_forward = recipe.feed_forward,
      .encoder_layers = recipe.encoder_layers,
      .decoder_layers = recipe.decoder_layers,
      .vocabulary_size = vocabulary.size(),
      .max_positions = std::max(512, 4 * recipe.max_length),
      .start_id = vocabulary.size() - 1,
      .max_source_pieces = write_examples(corpora, recipe, survey.pairs, vocabulary, model)}
      .write(model);
}

}  // namespace

void prepare(const Corpora& corpora, const Recipe& recipe, const Runtime& runtime,
             const fs::path& model) {
  recipe.validate();
  for (const std::string& path : corpora.training) {
    if (path == "-" || (fs::exists(path) && !fs::is_regular_file(path))) {
      throw Error(path, "training reads the corpus twice; save it to a file first");
    }
  }
  if (fs::exists(model) && !fs::is_empty(model) && !fs::exists(work_folder(model))) {
    throw Error(model.string(), "it exists and holds no training run; give --output a new folder");
  }
  const Survey survey = survey_corpus(corpora, recipe.seed);
  if (survey.pairs == 0) throw Error(corpora.training.at(0), "it holds no pairs; check the file");
  if (recipe.tags && survey.tagged == 0) {
    throw Error(
        corpora.training.at(0),
        "no line has a tag; run `teinei tag` on it first, or pass --no-tags for a baseline");
  }
  Plan plan{recipe, runtime, survey.hash};
  if (fs::exists(checkpoint_path(model))) {
    const Plan earlier = Plan::read(model);
    if (earlier.recipe != recipe || earlier.corpus != plan.corpus) {
      throw Error(model.string(),
                  fmt::format("it holds a run with {}; repeat the first command to resume it, or "
                              "give --output a new folder",
                              earlier.corpus != plan.corpus ? "another corpus" : "other settings"));
    }
  } else {
    start_run(corpora, plan, survey, model);
  }
  const translate::Vocabulary vocabulary(model);
  plan.target_size = target_size_of(recipe, vocabulary, model);
  for (const Label level : kLevels) {
    if (const auto id = vocabulary.tag_id(level)) plan.tag_ids.push_back(*id);
  }
  plan.write(model);
}

}  // namespace teinei::training
