#include "classifier/examples.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "teinei/style.h"
#include "text/csv.h"
#include "text/hash.h"
#include "text/line_reader.h"
#include "text/unicode.h"

namespace teinei::classifier {
namespace {

template <class Visit>
void for_each_line(const std::vector<std::string>& paths, const std::string& encoding,
                   Visit visit) {
  text::FileSequence files(paths, encoding);
  while (const auto block = files.next_block()) {
    std::size_t number = block->first_line;
    for (const std::string_view line : block->lines()) {
      if (!text::trim(line).empty()) visit(line, block->file, number);
      ++number;
    }
  }
}

std::optional<Example> parse_labelled(std::string_view line) {
  constexpr std::string_view kFastText = "__label__";
  const auto labelled = [](std::string_view label, std::string_view text) {
    const auto quoted = text::unquoted(label);
    std::string name = text::ascii_lower(text::trim(quoted ? *quoted : label));
    const bool known = parse_label(name) || std::ranges::count(kStyleLabelNames, name) > 0;
    return known ? std::optional(Example{
                       name,
                       (quoted ? text::unquoted(text) : std::nullopt).value_or(std::string(text))})
                 : std::nullopt;
  };
  if (line.starts_with("{\"")) {
    const auto json = nlohmann::json::parse(line, nullptr, false);
    const auto field = [&](const char* key) {
      return json.contains(key) ? json[key] : nlohmann::json();
    };
    if (field("label").is_string() && field("text").is_string()) {
      auto example = labelled(field("label").get<std::string>(), field("text").get<std::string>());
      if (example && field("weight").is_number())
        example->weight = std::clamp(field("weight").get<float>(), 0.0F, 100.0F);
      if (example && field("score").is_number())
        example->score = std::clamp(field("score").get<float>(), 0.0F, 1.0F);
      return example;
    }
  }
  const bool fast_text = line.starts_with(kFastText);
  if (fast_text) line.remove_prefix(kFastText.size());
  const std::size_t first = line.find_first_of(fast_text ? " \t" : "\t");
  if (first == std::string_view::npos) return std::nullopt;
  if (auto example = labelled(line.substr(0, first), line.substr(first + 1))) return example;
  const std::size_t last = line.rfind('\t');
  return labelled(line.substr(last + 1), line.substr(0, last));
}

}  // namespace

std::vector<Example> read_labelled(const std::vector<std::string>& paths,
                                   const std::string& encoding) {
  std::vector<Example> examples;
  for_each_line(
      paths, encoding, [&](std::string_view line, const std::string& file, std::size_t number) {
        if (auto example = parse_labelled(line)) {
          examples.push_back(std::move(*example));
        } else if (number > 1) {
          throw Error(file, number,
                      "the line has no label; give one such as informal or formal, a tab and the "
                      "text, or let rules label plain text with --label-with grammar");
        }
      });
  return examples;
}

std::vector<Example> label_by_rules(const std::vector<std::string>& paths,
                                    const std::string& encoding, const Detector& detector) {
  std::vector<std::string> texts;
  for_each_line(paths, encoding, [&](std::string_view line, const auto& /*file*/, auto /*number*/) {
    const auto cells = text::split(line, '\t');
    const auto japanese = std::ranges::find_if(
        cells, [](std::string_view cell) { return text::any_code_point(cell, text::is_hiragana); });
    texts.emplace_back(japanese != cells.end() ? *japanese : cells.back());
  });
  const auto detections = detector.detect_batch(texts);
  std::vector<Example> examples;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    examples.push_back({std::string(to_string(detections[i].label)), std::move(texts[i])});
  }
  return examples;
}

std::vector<Example> hold_out(std::vector<Example>& examples) {
  const auto held = std::stable_partition(
      examples.begin(), examples.end(),
      [](const Example& example) { return (text::hash_bytes(example.text) >> 32U) % 20 != 0; });
  std::vector<Example> test(std::make_move_iterator(held), std::make_move_iterator(examples.end()));
  examples.erase(held, examples.end());
  return test;
}

}  // namespace teinei::classifier
