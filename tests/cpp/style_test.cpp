#include "teinei/style.h"

#include "support.h"

namespace teinei {
namespace {

StyleLabel style_of(const std::string& language, std::string_view text) {
  return StyleDetector({.language = language}).detect(text).label;
}

TEST(Style, TellsFormalFromInformalInEachLanguage) {
  for (const auto& [language, formal, informal] :
       {std::tuple{"en",
                   "The committee approved the revised budget following a lengthy consultation.",
                   "lol yeah i'm gonna be so late"},
        {"fr", "Le conseil a adopté le budget révisé à l'issue d'une longue consultation.",
         "t'es où mec, j'suis trop en retard mdr"},
        {"es", "El comité aprobó el presupuesto revisado tras una larga consulta.",
         "jaja qué guay tío, te veo luego"},
        {"ar", "وافقت اللجنة على الميزانية المعدلة بعد مشاورات طويلة.",
         "انت فين يا عم انا مستنيك من بدري"},
        {"bn", "দীর্ঘ আলোচনার পর কমিটি সংশোধিত বাজেট অনুমোদন করেছে বলে তিনি জানান।",
         "তুই কোথায় রে? আমি তো বসে আছি!"}}) {
    EXPECT_EQ(style_of(language, formal), StyleLabel::formal) << formal;
    EXPECT_EQ(style_of(language, informal), StyleLabel::informal) << informal;
  }
}

TEST(Style, RepetitionCodeAndAnotherLanguageAreIncohesive) {
  for (const char* text : {"go on go on go on go on go on go on go on go on go on",
                           "if (x == y) { return f(x); } else { y = x[0]; }",
                           "Die Regierung hat den neuen Haushalt nach langer Beratung beschlossen.",
                           "```\nint main() {}\n```"}) {
    EXPECT_EQ(style_of("en", text), StyleLabel::incohesive) << text;
  }
}

TEST(Style, AShortSentenceIsNotIncohesive) {
  for (const auto& [language, text] : {std::pair{"en", "Thanks."},
                                       {"fr", "Il pleut."},
                                       {"es", "Gracias."},
                                       {"ar", "شكرا"},
                                       {"bn", "ধন্যবাদ।"}}) {
    EXPECT_NE(style_of(language, text), StyleLabel::incohesive) << text;
  }
}

TEST(Style, MarkdownAndTokenisingChangeNothing) {
  const StyleDetector english;
  const float prose = english.detect("Results The plan reduces costs. It doesn't add risk.").score;
  EXPECT_FLOAT_EQ(english
                      .detect("## Results\n\n- The plan **reduces** costs .\n1. It does n't add "
                              "risk.\n```c\nf(x);\n```")
                      .score,
                  prose);
}

}  // namespace
}  // namespace teinei
