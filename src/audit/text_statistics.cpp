#include "audit/text_statistics.h"

#include <unicode/uchar.h>

#include "text/sentences.h"
#include "text/unicode.h"

namespace teinei::audit {

void measure_text(const Group& group, AuditReport::TextStatistics& statistics) {
  for (const Generation* generation : group) {
    const std::string_view text = generation->text;
    char32_t before = '\n';
    for (std::size_t at = 0; at < text.size();) {
      const char32_t c = text::next_code_point(text, at);
      ++statistics.length;
      if (c > ' ' && c < 0x7f && !text::is_letter_or_digit(c)) ++statistics.punctuation;
      if (c == '\n') ++statistics.newlines;
      if (c == '-' && before == '\n') ++statistics.dialogue_dashes;
      // What follows a joiner is part of one emoji; ©, ® and ™ are not counted.
      if (c >= 0x2300 && before != U'\u200D' &&
          u_hasBinaryProperty(static_cast<UChar32>(c), UCHAR_EXTENDED_PICTOGRAPHIC) != 0)
        ++statistics.emoji;
      before = c;
    }
    for (const std::string_view sentence : text::split_sentences(text, generation->language)) {
      ++statistics.sentences;
      statistics.sentence_length += static_cast<double>(text::count_code_points(sentence));
    }
  }
  statistics.n = group.size();
  statistics.sentence_length /= std::max(statistics.sentences, 1.0);
  for (double* total : {&statistics.length, &statistics.punctuation, &statistics.newlines,
                        &statistics.dialogue_dashes, &statistics.sentences, &statistics.emoji}) {
    *total /= static_cast<double>(group.size());
  }
}

}  // namespace teinei::audit
