#include <fmt/core.h>

#include <random>

#include "api/options.h"
#include "audit/annotation.h"
#include "audit/tables.h"
#include "detect/languages.h"
#include "server/guard.h"
#include "text/unicode.h"

namespace teinei::server {
namespace {
using nlohmann::json;

std::string annotator_of(api::Options& options) {
  std::string name(text::trim(options.text("annotator")));
  if (name.empty() || name.size() > 200) throw Error("give your name, in at most 200 bytes");
  return name;
}

}  // namespace

void serve_annotation(const Listening& listening, const std::string& study) {
  hold_stop_signals();
  audit::Annotation annotation(study);
  Routes routes;
  add_page(routes, "annotate");
  routes["GET /annotation/languages"].answer = [&](const Request& /*request*/) {
    json list = json::array();
    for (const std::string& tag : annotation.languages())
      list.push_back(
          {{"tag", tag}, {"name", require_language(tag).name}, {"labels", audit::labels_of(tag)}});
    return Response{json{{"languages", list}}.dump()};
  };
  routes["POST /annotation/next"].answer = [&](const Request& request) {
    api::Options options(request.fields());
    const auto task = annotation.next(annotator_of(options), options.text("lang"));
    return Response{json{
        {"key", task.key}, {"text", task.text}, {"labelled", task.labelled}, {"total", task.total}}
                        .dump()};
  };
  routes["POST /annotation/label"].answer = [&](const Request& request) {
    api::Options options(request.fields());
    annotation.vote(options.text("key"), {annotator_of(options), options.text("label")});
    return Response{"{}"};
  };
  // The report names models and prompts, so only whoever started the server gets its address.
  std::random_device random;
  const std::string secret =
      fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
  routes["GET /report"] = {
      [&](const Request& request) {
        if (!same_secret(api::Options(request.fields()).text("secret"), secret))
          throw HttpError(403, "the report's address is in the server's terminal");
        return Response{audit::report_html(audit_report(study)), "text/html; charset=utf-8"};
      },
      true};
  listen(listening, routes, [&](const std::string& url) {
    fmt::print(
        stderr,
        "listening on {0}\nthe report, which annotators should not see: {0}/report?secret={1}\n",
        url, secret);
  });
}

}  // namespace teinei::server
