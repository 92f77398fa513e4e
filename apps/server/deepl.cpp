// DeepL's API, version 2, as far as its clients need it to translate text.

#include <algorithm>
#include <atomic>

#include "api/options.h"
#include "server/routes.h"
#include "teinei/languages.h"
#include "text/language_tag.h"
#include "text/unicode.h"

namespace teinei::server {
namespace {
using nlohmann::json;

bool has_levels(const Batcher& batcher) {
  const Language* language = find_language(batcher.language());
  return language != nullptr && !language->levels.empty();
}

std::string target_code(const Batcher& batcher) {
  std::string code = batcher.language();
  std::ranges::transform(code, code.begin(), [](unsigned char c) { return std::toupper(c); });
  return code;
}

Label level_of(api::Options& options, bool possible) {
  enum class Formality : std::uint8_t { unset, more, less, prefer_more, prefer_less };
  const Formality asked = options.choice(
      "formality", {"default", "more", "less", "prefer_more", "prefer_less"}, Formality::unset);
  if (!possible && (asked == Formality::more || asked == Formality::less))
    throw Error("'formality' is not supported for given 'target_lang'.");
  if (!possible || asked == Formality::unset) return Label::neutral;
  return asked == Formality::more || asked == Formality::prefer_more ? Label::polite
                                                                     : Label::informal;
}

Response translate(const Request& request, Batcher& batcher, std::atomic<std::size_t>& characters) {
  // DeepL's other options tune its own models, and are ignored.
  api::Options options(request.fields());
  std::vector<std::string> texts = options.texts("text");
  if (texts.empty()) throw Error("Parameter 'text' not specified.");
  if (text::primary_language(options.text("target_lang")) !=
      text::primary_language(batcher.language())) {
    throw Error("Value for 'target_lang' not supported; this server writes " +
                target_code(batcher) + ".");
  }
  if (text::primary_language(options.text("source_lang", "en")) != "en" &&
      !options.text("source_lang").empty()) {
    throw Error("Value for 'source_lang' not supported; this server reads EN.");
  }
  if (!options.text("glossary_id").empty()) throw Error("Glossaries are not supported.");
  TranslateOptions chosen{.formality = level_of(options, has_levels(batcher))};
  for (const std::string& list : options.texts("ignore_tags")) {
    for (const std::string_view tag : text::split(list, ','))
      chosen.ignore_tags.emplace_back(text::trim(tag));
  }
  std::vector<std::size_t> lengths;
  for (std::string& source : texts) {
    constexpr std::size_t kEnoughToTell = 40;
    const Language* written = options.has("source_lang") || source.size() < kEnoughToTell
                                  ? nullptr
                                  : identify_language(source);
    if (written != nullptr && written->tag != "en")
      throw Error("The text is " + std::string(written->name) + "; this server reads EN.");
    characters += lengths.emplace_back(text::count_code_points(source));
  }
  json list = json::array();
  for (const Translation& result : batcher.translate(std::move(texts), chosen)) {
    json doubts = json::array();
    for (const Doubt doubt : result.doubts) doubts.push_back(to_string(doubt));
    list.push_back({{"detected_source_language", "EN"},
                    {"text", result.text},
                    {"billed_characters", lengths[list.size()]},
                    {"met", result.met},
                    {"doubts", doubts}});
  }
  return {json{{"translations", list}}.dump()};
}

}  // namespace

void add_deepl(Routes& routes, Batcher& batcher) {
  const auto add = [&](const std::string& path,
                       const std::function<Response(const Request&)>& answer) {
    routes["GET " + path].answer = routes["POST " + path].answer = answer;
  };
  const auto characters = std::make_shared<std::atomic<std::size_t>>();
  add("/v2/translate", [&batcher, characters](const Request& request) {
    return translate(request, batcher, *characters);
  });
  add("/v2/usage", [characters](const Request& /*request*/) {
    // What DeepL gives an account with no limit.
    return Response{
        json{{"character_count", characters->load()}, {"character_limit", 1000000000000}}.dump()};
  });
  add("/v2/languages", [&batcher](const Request& request) {
    const Language* known = find_language(batcher.language());
    const json target{{"language", target_code(batcher)},
                      {"name", known != nullptr ? known->name : batcher.language()},
                      {"supports_formality", has_levels(batcher)}};
    const bool targets = api::Options(request.fields()).text("type") == "target";
    return Response{
        json::array({targets ? target : json{{"language", "EN"}, {"name", "English"}}}).dump()};
  });
  routes["GET /v2/glossary-language-pairs"].answer = [](const Request& /*request*/) {
    return Response{R"({"supported_languages":[]})"};
  };
  for (const char* route : {"GET /v2/glossaries", "GET /v3/glossaries"}) {
    routes[route].answer = [](const Request& /*request*/) {
      return Response{R"({"glossaries":[]})"};
    };
  }
}

}  // namespace teinei::server
