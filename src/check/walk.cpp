#include "check/walk.h"

#include <fnmatch.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "formats/parsers.h"
#include "text/unicode.h"

namespace teinei::checking {
namespace {
namespace fs = std::filesystem;

using Parts = std::vector<std::string>;

/// A line of a .gitignore.
struct Rule {
  /// How many parts of a path lie above the .gitignore's folder.
  std::size_t depth;
  Parts parts;
  bool negated;
  bool folders_only;
};

bool matches(std::span<const std::string> pattern, std::span<const std::string> path) {
  // reached[n]: whether the pattern so far can match the first n parts.
  std::vector<bool> reached(path.size() + 1);
  reached[0] = true;
  for (const std::string& part : pattern) {
    const bool any = part == "**";
    if (!any || &part == &pattern.back()) {
      for (std::size_t n = path.size(); n > 0; --n)
        reached[n] = reached[n - 1] && fnmatch(part.c_str(), path[n - 1].c_str(), 0) == 0;
      reached[0] = false;
    }
    for (std::size_t n = 1; any && n <= path.size(); ++n) reached[n] = reached[n] || reached[n - 1];
  }
  return reached.back();
}

class Walker {
 public:
  explicit Walker(const fs::path& start) {
    // The .gitignore files above count too, up to the repository's root.
    std::vector<fs::path> above;
    fs::path folder = fs::canonical(start);
    while (!fs::exists(folder / ".git") && folder != folder.root_path()) {
      above.push_back(folder);
      folder = folder.parent_path();
    }
    if (!fs::exists(folder / ".git")) return;
    for (auto below = above.rbegin(); below != above.rend(); ++below) {
      read_rules(below->parent_path());
      path_.push_back(below->filename());
    }
  }

  void visit(const fs::path& folder, std::vector<std::string>& files) {
    const std::size_t rules = rules_.size();
    read_rules(folder);
    const fs::directory_iterator listing(folder, fs::directory_options::skip_permission_denied);
    for (const fs::directory_entry& entry :
         std::set<fs::directory_entry>(begin(listing), end(listing))) {
      const std::string name = entry.path().filename();
      if (entry.is_symlink() || name.starts_with('.') || name == "node_modules") continue;
      path_.push_back(name);
      if (entry.is_directory() && !is_ignored(true)) {
        visit(entry.path(), files);
      } else if (entry.is_regular_file() && formats::format_of(name) != nullptr &&
                 !is_ignored(false)) {
        files.push_back(entry.path().lexically_normal());
      }
      path_.pop_back();
    }
    rules_.resize(rules);
  }

 private:
  void read_rules(const fs::path& folder) {
    if (!fs::is_regular_file(folder / ".gitignore")) return;
    const std::string content =
        text::replace_all(text::read_bytes(folder / ".gitignore"), "\xEF\xBB\xBF", "");
    for (const Span span : formats::line_spans(content, {0, content.size()})) {
      std::string_view line = span.of(content);
      line = line.substr(0, line.find_last_not_of(' ') + 1);
      if (line.empty() || line.starts_with('#')) continue;
      Rule rule{path_.size(), {}, line.starts_with('!'), line.ends_with('/')};
      line.remove_prefix(rule.negated ? 1 : 0);
      line.remove_suffix(rule.folders_only ? 1 : 0);
      if (line.find('/') == std::string_view::npos) rule.parts.emplace_back("**");
      for (const std::string_view part : text::split(line, '/')) {
        if (!part.empty()) rule.parts.emplace_back(part);
      }
      rules_.push_back(std::move(rule));
    }
  }

  [[nodiscard]] bool is_ignored(bool folder) const {
    const auto last = std::find_if(rules_.rbegin(), rules_.rend(), [&](const Rule& rule) {
      return (folder || !rule.folders_only) &&
             matches(rule.parts, std::span(path_).subspan(rule.depth));
    });
    return last != rules_.rend() && !last->negated;
  }

  std::vector<Rule> rules_;
  Parts path_;
};

}  // namespace

std::vector<std::string> walk(const std::string& folder) {
  std::vector<std::string> files;
  Walker(folder).visit(folder, files);
  return files;
}

}  // namespace teinei::checking
