#include <fmt/format.h>

#include "api/jobs.h"
#include "json/findings.h"
#include "server/routes.h"
#include "text/data_table.h"

namespace teinei::server {
namespace {

constexpr std::size_t kMaxTexts = 100000;

std::vector<std::string> texts_of(api::Options& options) {
  if (!options.has("text")) throw Error("'text' is missing; give a string or a list of strings");
  std::vector<std::string> texts = options.texts("text");
  if (texts.size() > kMaxTexts)
    throw HttpError(413, "there are over 100,000 texts; send fewer at once");
  return texts;
}

Response listed(const api::Results& results, std::string_view more = "") {
  return {fmt::format(R"({{{}"results":[{}]}})", more, fmt::join(results, ","))};
}

/// The file is a JSON field or, to keep its encoding, the body itself.
std::pair<CheckReport, std::string> check_upload(const Request& request, bool fix) {
  const bool raw = request.query.contains("name");
  api::Options options(raw ? request.query_fields() : request.fields());
  const std::string name = options.text("name");
  if (name.empty() || (!raw && !options.has("content")))
    throw Error("give 'name', whose extension tells the format, and 'content'");
  std::string content = raw ? request.body : options.text("content");
  CheckOptions chosen = api::check_options(options);
  chosen.fix = fix;
  options.finish();
  CheckReport report = check_bytes(name, content, chosen);
  if (!report.errors.empty()) throw Error(report.errors.front());
  if (!report.fixes.empty()) content = report.fixes.front().bytes;
  return {std::move(report), std::move(content)};
}

Response list_languages(const std::string& target) {
  nlohmann::json list = nlohmann::json::array();
  for (const Language& language : languages()) {
    std::vector<std::string_view> levels;
    for (const Label level : language.levels) levels.push_back(to_string(level));
    list.push_back({{"tag", language.tag},
                    {"name", language.name},
                    {"levels", levels},
                    {"style", language.has_style},
                    {"translates", &language == find_language(target)}});
  }
  return {nlohmann::json{{"languages", list}}.dump()};
}

}  // namespace

void add_api(Routes& routes, Batcher& batcher, int threads) {
  routes["POST /v1/detect"].answer = [threads](const Request& request) {
    api::Options options(request.fields());
    const auto texts = texts_of(options);
    const api::Detections found =
        api::detect(std::vector<std::string_view>(texts.begin(), texts.end()), options, threads);
    return listed(found.results,
                  fmt::format(R"("language":"{}","scale":"{}",)", found.language->tag,
                              found.style ? "style" : "address"));
  };
  routes["POST /v1/rewrite"].answer = [threads](const Request& request) {
    api::Options options(request.fields());
    const auto texts = texts_of(options);
    return listed(
        api::rewrite(std::vector<std::string_view>(texts.begin(), texts.end()), options, threads));
  };
  routes["POST /v1/translate"].answer = [&batcher](const Request& request) {
    constexpr int kWidestBeam = 8;
    api::Options options(request.fields());
    auto texts = texts_of(options);
    const TranslateOptions chosen = api::translate_options(options);
    options.finish();
    if (chosen.beam > kWidestBeam) throw Error("the server's beam is at most 8");
    return listed(api::results_of(batcher.translate(std::move(texts), chosen)));
  };
  routes["POST /v1/check"].answer = [](const Request& request) {
    return Response{json::dump(check_upload(request, false).first)};
  };
  routes["POST /v1/fix"].answer = [](const Request& request) {
    return Response{check_upload(request, true).second, "application/octet-stream"};
  };
  routes["GET /v1/languages"].answer = [&batcher](const Request& /*request*/) {
    return list_languages(batcher.language());
  };
  routes["GET /openapi.json"] = {
      [](const Request& /*request*/) {
        return Response{std::string(text::embedded_file("openapi.json"))};
      },
      true};
}

void serve(const Listening& listening, const ModelOptions& model) {
  hold_stop_signals();
  Batcher batcher(model);
  Routes routes;
  add_page(routes, "index");
  add_api(routes, batcher, model.threads);
  add_deepl(routes, batcher);
  add_promptfoo(routes);
  listen(listening, routes,
         [](const std::string& url) { fmt::print(stderr, "listening on {}\n", url); });
}

}  // namespace teinei::server
