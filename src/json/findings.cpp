#include "json/findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

#include "text/unicode.h"

namespace teinei::json {
namespace {

using Json = nlohmann::ordered_json;
constexpr const char* kRule = "mixed-register";

/// A file's name need not be UTF-8.
std::string spell(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace);
}

std::string uri_of(const std::string& path) {
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const unsigned char c : path) {
    const bool plain = std::isalnum(c) != 0 || std::string_view("/._-~").find(
                                                   static_cast<char>(c)) != std::string_view::npos;
    uri += plain ? std::string(1, static_cast<char>(c)) : fmt::format("%{:02X}", c);
  }
  return uri;
}

Json locations_of(const std::string& file, const Json& region) {
  Json place{{"artifactLocation", {{"uri", uri_of(file)}}}};
  if (!region.is_null()) place["region"] = region;
  return Json::array({{{"physicalLocation", place}}});
}

}  // namespace

std::string message_of(const Finding& finding) {
  std::string message = fmt::format("\"{}\" is {}, expected {}", fmt::join(finding.words, "\", \""),
                                    to_string(finding.found), to_string(finding.expected));
  if (finding.suggestion) message += "; write: " + *finding.suggestion;
  if (!finding.key.empty()) message += " [" + finding.key + "]";
  // A line break or a terminal's escape in the file stays out of the report.
  std::ranges::replace_if(
      message, [](unsigned char c) { return c < ' '; }, ' ');
  return message;
}

std::string dump(const CheckReport& report) {
  Json json{{"findings", Json::array()},
            {"errors", Json::array()},
            {"notices", report.notices},
            {"files", report.files},
            {"strings", report.strings}};
  for (const Finding& finding : report.findings) {
    json["findings"].push_back(
        {{"file", finding.file},
         {"line", finding.line},
         {"column", finding.column},
         {"key", finding.key},
         {"locale", finding.locale},
         {"text", finding.text},
         {"words", finding.words},
         {"expected", to_string(finding.expected)},
         {"found", to_string(finding.found)},
         {"suggestion", finding.suggestion ? Json(*finding.suggestion) : Json()}});
  }
  for (const Error& error : report.errors)
    json["errors"].push_back(
        {{"file", error.file()}, {"line", error.line()}, {"message", error.what()}});
  return spell(json);
}

std::string dump_sarif(const CheckReport& report, std::string_view version) {
  const Json rule{{"id", kRule},
                  {"shortDescription", {{"text", "The text is not in its locale's register."}}}};
  Json run{
      {"tool",
       {{"driver", {{"name", "teinei"}, {"version", version}, {"rules", Json::array({rule})}}}}},
      {"columnKind", "unicodeCodePoints"},
      {"results", Json::array()}};
  // In SARIF, brackets make a link and braces a placeholder.
  const auto message = [](std::string text) {
    for (const auto& [mark, escaped] :
         {std::pair{"[", "\\["}, {"]", "\\]"}, {"{", "{{"}, {"}", "}}"}})
      text = text::replace_all(text, mark, escaped);
    return Json{{"text", text}};
  };
  for (const Finding& finding : report.findings) {
    run["results"].push_back(
        {{"ruleId", kRule},
         {"level", "warning"},
         {"message", message(message_of(finding))},
         {"locations", locations_of(finding.file, {{"startLine", finding.line},
                                                   {"startColumn", finding.column}})}});
  }
  Json notifications = Json::array();
  for (const Error& error : report.errors) {
    notifications.push_back(
        {{"level", "error"},
         {"message", message(error.what())},
         {"locations",
          locations_of(error.file(),
                       error.line() > 0 ? Json{{"startLine", error.line()}} : Json())}});
  }
  run["invocations"] = Json::array({{{"executionSuccessful", report.errors.empty()},
                                     {"toolExecutionNotifications", notifications}}});
  return spell({{"version", "2.1.0"}, {"runs", Json::array({run})}});
}

}  // namespace teinei::json
