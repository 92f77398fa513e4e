#pragma once

#include <string>
#include <vector>

namespace teinei::formats {

/// Where a reader of JSON or YAML is in the tree. The items of a list share the list's key.
class KeyPath {
 public:
  void enter() { keys_.emplace_back(); }
  void leave() { keys_.pop_back(); }
  void set_key(std::string key) { keys_.back() = std::move(key); }

  [[nodiscard]] std::size_t depth() const { return keys_.size(); }
  /// Empty past the end, and for a list.
  [[nodiscard]] std::string_view at(std::size_t level) const {
    return level < keys_.size() ? keys_[level] : std::string_view();
  }

  [[nodiscard]] std::string_view innermost() const {
    for (auto key = keys_.rbegin(); key != keys_.rend(); ++key) {
      if (!key->empty()) return *key;
    }
    return {};
  }

  /// The keys from `first` on, with dots between them. A very long one is cut, since every entry
  /// below it would repeat it.
  [[nodiscard]] std::string joined(std::size_t first) const {
    constexpr std::size_t kLongestPrefix = 1024;
    std::string path;
    for (std::size_t level = first; level < keys_.size(); ++level) {
      const bool fits =
          level + 1 == keys_.size() || path.size() + keys_[level].size() <= kLongestPrefix;
      if (!keys_[level].empty())
        path.append(path.empty() ? "" : ".").append(fits ? std::string_view(keys_[level]) : "…");
    }
    return path;
  }

 private:
  std::vector<std::string> keys_;
};

}  // namespace teinei::formats
