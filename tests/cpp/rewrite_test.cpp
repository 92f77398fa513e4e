#include "teinei/rewrite.h"

#include <algorithm>

#include "support.h"
#include "teinei/detect.h"

namespace teinei {
namespace {

std::string to(Label level, std::string_view text) {
  return rewrite(text, RewriteOptions::to(level)).text;
}

TEST(Rewrite, GetsEveryCaseRightAndStaysThere) {
  for (const auto& row : testing::read_cases(TEINEI_TESTS_DIR "/cases/japanese-rewrite.tsv")) {
    const Label level = parse_label(row[1]).value_or(Label::neutral);
    const std::string result = to(level, row[0]);
    EXPECT_EQ(std::ranges::count(text::split(row[2], '|'), result), 1) << row[0] << " → " << result;
    EXPECT_EQ(to(level, result), result);
  }
}

TEST(Rewrite, RewordsWhereNoHonorificFits) {
  for (const auto& row : testing::read_cases(TEINEI_TESTS_DIR "/cases/japanese-reword.tsv")) {
    RewriteOptions options = RewriteOptions::to(Label::formal);
    options.reword = true;
    if (row[1] != "unknown")
      options.actor = row[1] == "speaker" ? Actor::speaker : Actor::addressee;
    EXPECT_EQ(rewrite(row[0], options).text, row[2]);
    EXPECT_EQ(rewrite(row[2], options).text, row[2]);
    EXPECT_EQ(Detector().detect(row[2]).label == Label::formal, row[0] != row[2]) << row[2];
  }
}

TEST(Rewrite, ChangesOneAxisAtATime) {
  EXPECT_EQ(rewrite("先生がおっしゃいました。", {.ending = EndingChange::plain}).text,
            "先生がおっしゃった。");
  EXPECT_EQ(rewrite("先生がおっしゃった。", {.honorifics = HonorificChange::remove}).text,
            "先生が言った。");
  EXPECT_EQ(rewrite("先生が言った。", {.honorifics = HonorificChange::add}).text,
            "先生がおっしゃった。");
}

TEST(Rewrite, WritesThePlainStyleAskedFor) {
  EXPECT_EQ(rewrite("雨です。", {.ending = EndingChange::plain, .plain = PlainStyle::written}).text,
            "雨である。");
  EXPECT_EQ(rewrite("雨です。", {.ending = EndingChange::plain, .plain = PlainStyle::spoken}).text,
            "雨だ。");
}

TEST(Rewrite, HonoursOnlyThoseNamedAndTheHighestOfThem) {
  const auto honouring = [](std::vector<std::string> names, std::string_view text) {
    return rewrite(text, {.honorifics = HonorificChange::add, .honor = std::move(names)}).text;
  };
  EXPECT_EQ(honouring({"森"}, "森が岡田先生を待つ。"), "森が岡田先生をお待ちになる。");
  EXPECT_EQ(honouring({"森", "岡田"}, "森が岡田先生を待つ。"), "森が岡田先生をお待ちする。");
  EXPECT_EQ(honouring({"中島"}, "岡田先生が帰る。"), "岡田先生が帰る。");
  EXPECT_EQ(honouring({"岡田"}, "岡田先生が資料を拝見する。"), "岡田先生が資料をご覧になる。");
}

TEST(Rewrite, SaysWhyItStoppedAtPolite) {
  const auto reason = [](std::string_view text) {
    return rewrite(text, RewriteOptions::to(Label::formal)).notes.at(0).reason;
  };
  EXPECT_EQ(reason("雨が降る。"), "no honorific fits");
  EXPECT_EQ(reason("駅まで歩いた。"), "the actor is unknown");
}

TEST(Rewrite, DeclinesWhatItCannotInflect) {
  const Rewrite result = rewrite("急いだが、是を都と謂ふ。", RewriteOptions::to(Label::polite));
  EXPECT_TRUE(result.edits.empty());
  EXPECT_EQ(result.notes.size(), 1);
}

}  // namespace
}  // namespace teinei
