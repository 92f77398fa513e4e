// clang-tidy reads this before each file that uses libtorch. libtorch 1.13 uses a std::vector of
// IValue before it defines that type, which Clang accepts only while the vector's members are not
// constexpr.
#include <memory>
#include <string>

#pragma push_macro("_GLIBCXX20_CONSTEXPR")
#undef _GLIBCXX20_CONSTEXPR
#define _GLIBCXX20_CONSTEXPR
// It is declared elsewhere as constexpr, so this definition needs another name.
#define __fill_a1 __fill_bits
#include <vector>
#undef __fill_a1
#pragma pop_macro("_GLIBCXX20_CONSTEXPR")
