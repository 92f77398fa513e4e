#include "training/subwords.h"

#include <fmt/core.h>
#include <sentencepiece_trainer.h>

#include "io/output_file.h"
#include "teinei/error.h"

namespace teinei::training {
namespace {

class Sentences : public sentencepiece::SentenceIterator {
 public:
  explicit Sentences(const std::vector<std::string>& sentences) : sentences_(sentences) {}
  [[nodiscard]] bool done() const override { return at_ == sentences_.size(); }
  void Next() override { ++at_; }
  [[nodiscard]] const std::string& value() const override { return sentences_[at_]; }
  [[nodiscard]] sentencepiece::util::Status status() const override { return {}; }

 private:
  const std::vector<std::string>& sentences_;
  std::size_t at_ = 0;
};

}  // namespace

void train_subwords(const std::vector<std::string>& sentences, Side side, int pieces, int threads,
                    const std::filesystem::path& path) {
  // The target is not normalised, so that the model writes full-width punctuation as its corpus
  // did.
  const bool target = side == Side::target;
  const std::unordered_map<std::string, std::string> arguments{
      {"normalization_rule_name", target ? "identity" : "nmt_nfkc"},
      {"add_dummy_prefix", target ? "false" : "true"},
      {"vocab_size", std::to_string(pieces)},
      {"hard_vocab_limit", "false"},
      {"character_coverage", "0.9999"},
      {"split_digits", "true"},
      {"eos_id", "0"},
      {"unk_id", "1"},
      {"bos_id", "-1"},
      {"pad_id", "-1"},
      {"num_threads", std::to_string(threads)},
      {"minloglevel", "2"}};
  Sentences iterator(sentences);
  std::string model;
  const auto status = sentencepiece::SentencePieceTrainer::Train(arguments, &iterator, &model);
  if (!status.ok()) {
    throw Error(fmt::format("cannot make {} pieces from the corpus; raise --vocabulary ({})",
                            pieces, status.message()));
  }
  io::write_file(path, model);
}

}  // namespace teinei::training
