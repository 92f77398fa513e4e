#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace teinei::io {

/// What a pickle describes, as inert data: nothing is imported or called.
struct Pickled {
  /// A string, or the module and name of a global.
  std::string_view text;
  std::int64_t number = 0;
  /// A tuple's or a list's items; a dictionary's keys and values in turn.
  std::vector<const Pickled*> items;
  /// For the result of a call, its arguments.
  const Pickled* arguments = nullptr;
};

/// Reads the part of protocol 2 that `torch.save` writes. It throws std::out_of_range for the rest.
class PickleReader {
 public:
  explicit PickleReader(std::string_view bytes) : rest_(bytes) {}

  /// The next pickle. It lives as long as the reader.
  const Pickled& read();
  /// The next bytes, between pickles.
  std::string_view take(std::size_t size);
  std::int64_t take_number(std::size_t size);

 private:
  Pickled& push();
  Pickled& top() { return *stack_.at(stack_.size() - 1); }
  Pickled* pop();
  /// Takes the values from `first` on off the stack.
  std::vector<const Pickled*> pop_from(std::size_t first);
  std::size_t pop_mark();

  std::string_view rest_;
  std::vector<std::unique_ptr<Pickled>> values_;
  std::vector<Pickled*> stack_;
  std::vector<std::size_t> marks_;
};

}  // namespace teinei::io
