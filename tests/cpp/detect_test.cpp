#include "teinei/detect.h"

#include "support.h"

namespace teinei {
namespace {

const Detector& detector() {
  static const Detector instance;
  return instance;
}

TEST(Detect, GetsEveryJapaneseCaseRight) {
  for (const auto& row : testing::read_cases(TEINEI_TESTS_DIR "/cases/japanese-detect.tsv")) {
    EXPECT_EQ(to_string(detector().detect(row[0]).label), row[1]) << row[0];
  }
}

TEST(Detect, GetsEveryAddressCaseRight) {
  for (const auto& row : testing::read_cases(TEINEI_TESTS_DIR "/cases/address.tsv")) {
    const Detection found = Detector({.language = row[0]}).detect(row[1]);
    EXPECT_EQ(found.mixed ? "mixed" : to_string(found.label), row[2]) << row[1];
  }
}

TEST(Detect, TheSourceSettlesTheThirdPerson) {
  const Detector german({.language = "de_DE"});
  EXPECT_EQ(german.detect("Sie haben Post.").label, Label::neutral);
  EXPECT_EQ(german.detect("Sie haben Post.", "You have mail.").label, Label::formal);
  EXPECT_EQ(german.detect("Sie haben Post.", "They have mail.").label, Label::neutral);
  const Detector spanish({.language = "es"});
  EXPECT_EQ(spanish.detect("¿Tiene hijos?", "Does he have children?").label, Label::neutral);
  EXPECT_EQ(spanish.detect("¿Tiene hijos?", "Do you have children?").label, Label::formal);
  EXPECT_EQ(Detector({.language = "es", .guess = false})
                .detect("¿Tiene hijos?", "Do you have children?")
                .label,
            Label::neutral);
}

TEST(Detect, DecomposedAccentsReadAsComposedOnes) {
  const std::string text = "Hoy esta\u0301s bien.";
  const Detection found = Detector({.language = "es"}).detect(text);
  EXPECT_EQ(found.label, Label::informal);
  EXPECT_EQ(found.evidence.at(0).span.of(text), "esta\u0301s");
}

TEST(Detect, GivesBothAxesForEachSentence) {
  const Detection found = detector().detect("先生はいらっしゃる。私が伺います。目次");
  ASSERT_EQ(found.sentences.size(), 3);
  EXPECT_EQ(found.sentences[0].ending, Ending::plain);
  EXPECT_EQ(found.sentences[0].honorific, Honorific::respectful);
  EXPECT_EQ(found.sentences[1].ending, Ending::polite);
  EXPECT_EQ(found.sentences[1].honorific, Honorific::humble);
  EXPECT_EQ(found.sentences[2].label, Label::neutral);
  EXPECT_TRUE(found.mixed);
}

TEST(Detect, SpansPointIntoTheUsersOwnBytes) {
  const std::string decomposed = "ﾃﾞｰﾀは安全て\u3099す。";
  const Detection found = detector().detect(decomposed);
  ASSERT_EQ(found.evidence.size(), 1);
  EXPECT_EQ(found.evidence[0].span.of(decomposed), "て\u3099す");
}

TEST(Detect, APlainModifierOrQuotationIsNoClash) {
  EXPECT_FALSE(detector().detect("昨日買った本に「急げ」と書いてあります。").mixed);
  EXPECT_EQ(detector().detect("## 設定を保存する").label, Label::neutral);
}

TEST(Detect, MeetsFollowsTheTableOfLevels) {
  const auto at = [](std::string_view text, Label level) {
    return meets(detector().detect(text), level);
  };
  EXPECT_TRUE(at("行く。", Label::informal));
  EXPECT_FALSE(at("先生がいらっしゃる。", Label::informal));
  EXPECT_TRUE(at("伺います。", Label::polite));
  EXPECT_FALSE(at("行きます。帰る。", Label::polite));
  EXPECT_TRUE(at("伺います。晴れです。", Label::formal));
  EXPECT_FALSE(at("行きます。", Label::formal));
  EXPECT_FALSE(at("先生がいらっしゃる。", Label::formal));
}

TEST(Detect, Table3IsAppliedAsPrinted) {
  const Detector paper({.method = Method::feely2019});
  EXPECT_EQ(paper.detect("原因は電池切れである。").label, Label::polite);
  EXPECT_EQ(paper.detect("拝見します。").label, Label::formal);
  EXPECT_EQ(paper.detect("雨だ。").label, Label::informal);
  EXPECT_EQ(paper.detect("走る。").label, Label::neutral);
}

TEST(Detect, TheBundledClassifierKnowsEachLevel) {
  const Detector model({.method = Method::model});
  EXPECT_EQ(model.detect("傘を電車に忘れた。").label, Label::informal);
  EXPECT_EQ(model.detect("傘を電車に忘れました。").label, Label::polite);
  EXPECT_EQ(model.detect("傘はこちらにございます。").label, Label::formal);
  EXPECT_EQ(model.detect("傘の種類").label, Label::neutral);
}

TEST(Detect, RefusesBadInput) {
  EXPECT_THROW(Detector({.language = "tlh"}), Error);
  EXPECT_THROW(static_cast<void>(detector().detect("\xE3\x81")), Error);
}

}  // namespace
}  // namespace teinei
