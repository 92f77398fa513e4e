#include <fmt/core.h>

#include "api/jobs.h"
#include "server/routes.h"
#include "teinei/detect.h"

namespace teinei::server {
namespace {
using nlohmann::json;

Response verdict(bool pass, const std::string& reason) {
  return {json{{"pass", pass}, {"score", pass ? 1 : 0}, {"reason", reason}}.dump()};
}

/// The URL's query gives `expect`, `lang` and `scale`; a test's variables fill in what it leaves
/// out.
Response assert_register(const Request& request) {
  json fields = request.fields();
  const json::json_pointer variables("/context/vars");
  if (fields.contains(variables) && fields[variables].is_object()) {
    const json given = fields[variables];
    for (const char* name : {"expect", "lang", "scale"})
      fields.emplace(name, given.value(name, json()));
  }
  api::Options options(fields);
  const std::string output = options.text("output");
  Label expected = options.level("expect");
  if (expected == Label::neutral) throw Error("name the register, as in /promptfoo?expect=formal");
  if (options.text("lang").empty() && identify_language(output) == nullptr)
    return verdict(false, "The output's language cannot be told.");
  api::Options detecting({{"lang", fields["lang"]}, {"scale", fields["scale"]}});
  const api::Detections found = api::detect(std::array{std::string_view(output)}, detecting, 1);
  if (expected == Label::polite && (found.style || found.language->levels.size() == 2))
    expected = Label::formal;

  const json result = json::parse(found.results[0]);
  const std::string label = result["label"];
  const bool pass =
      found.style
          ? label == to_string(expected)
          : label != "neutral" &&
                meets(Detector({std::string(found.language->tag)}).detect(output), expected);
  std::string reason =
      fmt::format("The {} output is {}{}; expected {}.", found.language->name, label,
                  result.value("mixed", false) ? " and mixed" : "", to_string(expected));
  for (const json& marker : result.value("evidence", json::array())) {
    if (!pass && marker["label"] != to_string(expected))
      reason +=
          fmt::format(" {} is {}.", marker["text"].dump(), marker["label"].get<std::string>());
  }
  return verdict(pass, reason);
}

}  // namespace

void add_promptfoo(Routes& routes) { routes["POST /promptfoo"].answer = assert_register; }

}  // namespace teinei::server
