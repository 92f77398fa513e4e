#include "api/jobs.h"

#include <map>
#include <mutex>

#include "detect/languages.h"
#include "json/results.h"
#include "parallel/workers.h"
#include "text/unicode.h"

namespace teinei::api {
namespace {

/// Detectors load a file, so each is made once.
template <class Made, class Key, class Make>
const Made& shared(const Key& key, Make make) {
  static std::mutex mutex;
  static std::map<Key, Made> made;
  const std::scoped_lock lock(mutex);
  const auto found = made.find(key);
  return found != made.end() ? found->second : made.emplace(key, make()).first->second;
}

const Detector& detector_for(const Language& language, Method method) {
  return shared<Detector>(std::pair(language.tag, method), [&] {
    return Detector({std::string(language.tag), method});
  });
}

const Language& language_of(Texts texts, bool style) {
  constexpr std::size_t kEnough = 1 << 14;
  std::string sample;
  for (std::size_t i = 0; i < texts.size() && sample.size() < kEnough; ++i)
    sample.append(texts[i]) += '\n';
  text::require_utf8(sample);
  if (const Language* language = identify_language(sample)) return *language;
  if (has_words(sample)) throw Error("cannot tell the language; give 'lang'");
  return require_language(style ? "en" : "ja");
}

template <class Append>
Results for_each_text(Texts texts, int threads, Append append) {
  // Waking another core costs more than a few sentences do.
  constexpr std::size_t kFewTexts = 16;
  Results results(texts.size());
  parallel::for_each_index(texts.size(), texts.size() < kFewTexts ? 1 : threads,
                           [&](std::size_t i) {
                             thread_local std::string out;
                             out.clear();
                             append(i, out);
                             results[i] = out;
                           });
  return results;
}

}  // namespace

Detections detect(Texts texts, Options& options, int threads) {
  enum class Scale : std::uint8_t { address, style, unsaid };
  const Scale scale = options.choice("scale", {"address", "style"}, Scale::unsaid);
  const Method method =
      options.choice("method", {"grammar", "model", "feely2019"}, Method::grammar);
  const std::string tag = options.text("lang", method == Method::grammar ? "" : "ja");
  const std::vector<std::string> sources = options.texts("source");
  options.finish();
  if (!sources.empty() && sources.size() != texts.size())
    throw Error("'source' must have one line for each text");
  const Language& language =
      tag.empty() ? language_of(texts, scale == Scale::style) : require_language(tag);
  if (scale == Scale::style || (scale == Scale::unsaid && language.levels.empty())) {
    const auto& detector = shared<StyleDetector>(
        language.tag, [&] { return StyleDetector({std::string(language.tag)}); });
    return {&language, true, for_each_text(texts, threads, [&](std::size_t i, std::string& out) {
              json::append(out, detector.detect(texts[i]));
            })};
  }
  const Detector& detector = detector_for(language, method);
  return {&language, false, for_each_text(texts, threads, [&](std::size_t i, std::string& out) {
            json::append(
                out, detector.detect(texts[i], sources.empty() ? "" : std::string_view(sources[i])),
                texts[i]);
          })};
}

Results rewrite(Texts texts, Options& options, int threads) {
  const RewriteOptions chosen = rewrite_options(options);
  options.finish();
  const Detector& detector = detector_for(require_language("ja"), Method::grammar);
  return for_each_text(texts, threads, [&](std::size_t i, std::string& out) {
    const Rewrite result = teinei::rewrite(texts[i], chosen);
    json::append(out, result, texts[i], detector.detect(result.text).label);
  });
}

Results results_of(const std::vector<Translation>& translations) {
  Results results;
  for (const Translation& translation : translations)
    json::append(results.emplace_back(), translation);
  return results;
}

}  // namespace teinei::api
