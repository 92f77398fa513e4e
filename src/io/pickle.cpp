#include "io/pickle.h"

#include <cstring>
#include <map>

namespace teinei::io {
namespace {

constexpr std::size_t kMostValues = 1 << 20;

}  // namespace

std::string_view PickleReader::take(std::size_t size) {
  const std::string_view taken = rest_.substr(0, size);
  rest_ = rest_.substr(size);
  return taken;
}

std::int64_t PickleReader::take_number(std::size_t size) {
  std::int64_t number = 0;
  std::memcpy(&number, take(size).data(), std::min(size, sizeof number));
  return number;
}

Pickled& PickleReader::push() {
  if (values_.size() + stack_.size() > kMostValues) throw std::out_of_range("too many values");
  return *stack_.emplace_back(values_.emplace_back(std::make_unique<Pickled>()).get());
}

Pickled* PickleReader::pop() {
  Pickled* value = &top();
  stack_.pop_back();
  return value;
}

std::vector<const Pickled*> PickleReader::pop_from(std::size_t first) {
  if (first > stack_.size()) throw std::out_of_range("too few values");
  std::vector<const Pickled*> values(stack_.begin() + static_cast<std::ptrdiff_t>(first),
                                     stack_.end());
  stack_.resize(first);
  return values;
}

std::size_t PickleReader::pop_mark() {
  const std::size_t mark = marks_.at(marks_.size() - 1);
  marks_.pop_back();
  return mark;
}

const Pickled& PickleReader::read() {
  std::map<std::int64_t, Pickled*> memo;
  const auto gather = [&](std::size_t first, bool fresh) {
    const auto values = pop_from(first);
    auto& items = (fresh ? push() : top()).items;
    items.insert(items.end(), values.begin(), values.end());
  };
  // The letters are those of Python's pickletools.
  for (char code = 0; (code = take(1).at(0)) != '.';) {
    switch (code) {
      case '\x80':
        take(1);
        break;
      case '(':
        marks_.push_back(stack_.size());
        break;
      case 'N':
      case ')':
      case ']':
      case '}':
      case '\x88':
      case '\x89':
        push();
        break;
      case 'K':
        push().number = take_number(1);
        break;
      case 'M':
        push().number = take_number(2);
        break;
      case 'J':
        push().number = take_number(4);
        break;
      case 'G':
        push().text = take(8);
        break;
      case '\x8a':
        push().number = take_number(take_number(1));
        break;
      case 'U':
        push().text = take(take_number(1));
        break;
      case 'X':
      case 'T':
        push().text = take(take_number(4));
        break;
      case 'c':
        push().text = take(rest_.find('\n', rest_.find('\n') + 1) + 1);
        break;
      case 'q':
      case 'r':
        memo[take_number(code == 'q' ? 1 : 4)] = &top();
        break;
      case 'h':
      case 'j':
        stack_.push_back(memo.at(take_number(code == 'h' ? 1 : 4)));
        break;
      case 't':
        gather(pop_mark(), true);
        break;
      case '\x85':
      case '\x86':
      case '\x87':
        gather(stack_.size() - (code - '\x84'), true);
        break;
      case 'e':
      case 'u':
        gather(pop_mark(), false);
        break;
      case 'a':
        gather(stack_.size() - 1, false);
        break;
      case 's':
        gather(stack_.size() - 2, false);
        break;
      case 'b':
        pop();
        break;
      // A persistent id stays the tuple that it is.
      case 'Q':
        break;
      case 'R': {
        const Pickled* arguments = pop();
        const std::string_view function = pop()->text;
        push() = {.text = function, .arguments = arguments};
        break;
      }
      default:
        throw std::out_of_range("unknown instruction");
    }
  }
  return *pop();
}

}  // namespace teinei::io
