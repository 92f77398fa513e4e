#include <teinei/detect.h>
#include <teinei/rewrite.h>
#include <teinei/translate.h>

#include <iostream>

int main() {
  const auto plain = teinei::Translator().translate("I am busy.", {teinei::Label::informal});
  const auto polite = teinei::rewrite(plain.text, {.ending = teinei::EndingChange::polite});
  std::cout << polite.text << ' ' << to_string(teinei::Detector().detect(polite.text).label)
            << '\n';
}
