#pragma once

#include <functional>
#include <memory>
#include <span>

#include "teinei/translate.h"

namespace teinei::translate {

struct Request {
  std::string source;
  Label level = Label::neutral;
  /// Words that the translation must not hold.
  std::vector<std::string> avoid;
};

struct Candidate {
  std::string text;
  /// Whether the model gave it a low probability.
  bool unsure = false;
  bool complete = true;
  bool has_unknown = false;
};

/// `possible` is a sentence's first word, whose capital says nothing.
enum class NameLikeness : std::uint8_t { none, possible, sure };

/// What turns single sentences into translations.
class Backend {
 public:
  virtual ~Backend() = default;

  /// Calls `take` once for each request, on any thread, with one candidate or more, best first.
  using Take = std::function<void(std::size_t index, const std::vector<Candidate>&)>;
  virtual void translate(std::span<const Request> requests, int beam, const Take& take) const = 0;

  [[nodiscard]] virtual const std::string& language() const = 0;
  /// Whether a request's level reaches the model.
  [[nodiscard]] virtual bool takes_levels() const = 0;
  /// Whether it leaves out honorifics where they do not fit, even if asked for formal Japanese.
  [[nodiscard]] virtual bool honours_with_care() const = 0;
  [[nodiscard]] virtual bool fits(std::string_view sentence) const = 0;
  /// Whether the word is better copied than translated.
  [[nodiscard]] virtual bool lacks(std::string_view word, NameLikeness name) const = 0;
};

std::unique_ptr<Backend> model_backend(const ModelOptions& options);
std::unique_ptr<Backend> llm_backend(const ModelOptions& options);

}  // namespace teinei::translate
