#include "json/results.h"

#include <fmt/compile.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "text/code_point_index.h"

namespace teinei::json {
namespace {

/// Appends a list of objects that each start with their span.
template <class Items, class AppendRest>
void append_spans(std::string& out, std::string_view key, const Items& items, std::string_view text,
                  AppendRest append_rest) {
  text::CodePointIndex points(text);
  out.append(",\"").append(key).append("\":[");
  for (const auto& item : items) {
    const std::size_t start = points(item.span.begin);
    out += fmt::format(FMT_COMPILE("{}{{\"start\":{},\"end\":{}"), out.back() == '[' ? "" : ",",
                       start, points(item.span.end));
    append_rest(item);
    out += '}';
  }
  out += ']';
}

void append_field(std::string& out, std::string_view key, std::string_view value) {
  out.append(out.back() == '{' ? "\"" : ",\"").append(key).append("\":");
  append_string(out, value);
}

}  // namespace

void append_string(std::string& out, std::string_view text) {
  // Building a JSON value costs more than labelling the line, and most text needs no escape.
  if (std::ranges::any_of(text, [](unsigned char c) { return c < ' ' || c == '"' || c == '\\'; })) {
    out += nlohmann::json(text).dump();
  } else {
    out.append("\"").append(text).append("\"");
  }
}

void append(std::string& out, const Detection& detection, std::string_view text) {
  out += '{';
  append_field(out, "label", to_string(detection.label));
  out += detection.mixed ? ",\"mixed\":true" : ",\"mixed\":false";
  append_spans(out, "evidence", detection.evidence, text, [&](const Evidence& evidence) {
    append_field(out, "text", evidence.span.of(text));
    append_field(out, "label", to_string(evidence.label));
    append_field(out, "reason", evidence.reason);
  });
  append_spans(out, "sentences", detection.sentences, text, [&](const SentenceDetection& sentence) {
    append_field(out, "label", to_string(sentence.label));
    append_field(out, "ending", to_string(sentence.ending));
    append_field(out, "honorific", to_string(sentence.honorific));
  });
  out += '}';
}

void append(std::string& out, const Style& style) {
  out += fmt::format(FMT_COMPILE("{{\"label\":\"{}\",\"score\":{:.6f}}}"), to_string(style.label),
                     style.score);
}

void append(std::string& out, const Translation& translation) {
  nlohmann::ordered_json json{{"text", translation.text},
                              {"label", to_string(translation.label)},
                              {"met", translation.met},
                              {"how", to_string(translation.how)},
                              {"doubts", nlohmann::ordered_json::array()}};
  for (const Doubt doubt : translation.doubts) json["doubts"].push_back(to_string(doubt));
  out += json.dump();
}

void append(std::string& out, const Rewrite& rewrite, std::string_view original, Label label) {
  out += '{';
  append_field(out, "text", rewrite.text);
  append_field(out, "label", to_string(label));
  append_spans(out, "edits", rewrite.edits, original, [&](const Edit& edit) {
    append_field(out, "text", edit.span.of(original));
    append_field(out, "replacement", edit.replacement);
  });
  append_spans(out, "notes", rewrite.notes, original,
               [&](const Note& note) { append_field(out, "reason", note.reason); });
  out += '}';
}

std::string dump(const Score& score) {
  nlohmann::ordered_json json{{"lines", score.lines},
                              {"bleu", score.bleu},
                              {"chrf", score.chrf},
                              {"levels", nlohmann::ordered_json::object()}};
  for (const Score::Level& level : score.levels) {
    json["levels"][std::string(to_string(level.label))] = {
        {"lines", level.lines},         {"bleu", level.bleu},     {"chrf", level.chrf},
        {"precision", level.precision}, {"recall", level.recall}, {"f1", level.f1}};
  }
  if (score.matched) {
    json["matched"] = {{"accuracy", score.matched->accuracy},
                       {"coverage", score.matched->coverage}};
  }
  if (const auto& test = score.against_baseline) {
    json["against_baseline"] = {
        {"difference", test->difference}, {"low", test->low}, {"high", test->high}, {"p", test->p}};
  }
  return json.dump();
}

}  // namespace teinei::json
