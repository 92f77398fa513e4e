#include "hub/download.h"

#include <fmt/core.h>
#include <sys/file.h>

#include <algorithm>
#include <cstdio>
#include <memory>
#include <utility>

#include "engine/model_config.h"
#include "io/environment.h"
#include "io/http.h"
#include "io/output_file.h"
#include "io/progress.h"
#include "teinei/error.h"
#include "text/unicode.h"

namespace teinei::hub {
namespace {
namespace fs = std::filesystem;
using io::variable;

constexpr int kRetries = 4;

fs::path hub_home() {
  return variable("HF_HOME",
                  variable("XDG_CACHE_HOME", variable("HOME") + "/.cache") + "/huggingface");
}

fs::path repository_folder(const std::string& id) {
  return cache_folder() / ("models--" + text::replace_all(id, "/", "--"));
}

/// It becomes part of a path, so it must not be able to leave its folder.
bool is_plain_name(std::string_view name) {
  return !name.empty() && !name.starts_with('.') && std::ranges::all_of(name, [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '-' || c == '_' || c == '.';
  });
}

class Download {
 public:
  explicit Download(std::string id)
      : id_(std::move(id)),
        folder_(repository_folder(id_)),
        endpoint_(variable("HF_ENDPOINT", "https://huggingface.co")) {
    if (endpoint_.ends_with('/')) endpoint_.pop_back();
    const std::string token =
        variable("HF_TOKEN", io::first_line_of(variable("HF_TOKEN_PATH", hub_home() / "token")));
    if (!token.empty()) headers_.push_back("Authorization: Bearer " + token);
  }

  fs::path run() {
    const auto need = [&](const std::string& name) {
      if (!get(name)) throw Error(id_, "it has no " + name + "; choose a Marian or M2M100 model");
    };
    need("config.json");
    // Before the weights, so that a model of another kind costs nothing.
    for (const char* name : engine::subword_files(engine::ModelConfig::read(snapshot()).family))
      need(name);
    need("vocab.json");
    get("tokenizer_config.json");
    if (!get("model.safetensors") && !get("pytorch_model.bin"))
      throw Error(id_, "it has no weights that Teinei reads; choose another model");
    fs::create_directories(folder_ / "refs");
    io::write_file(folder_ / "refs/main", revision_);
    return snapshot();
  }

 private:
  [[nodiscard]] fs::path snapshot() const { return folder_ / "snapshots" / revision_; }

  [[noreturn]] void fail(const io::HttpReply& reply) const {
    if (reply.status == 0)
      throw Error(id_,
                  "cannot reach the hub (" + reply.body + "); run the command again to resume");
    throw Error(id_, fmt::format("it is no folder, and the hub answers HTTP {}; check the name, "
                                 "and HF_TOKEN for a private model",
                                 reply.status));
  }

  /// False if the model has no such file.
  bool get(const std::string& name) {
    const std::string url = fmt::format("{}/{}/resolve/{}/{}", endpoint_, id_, revision_, name);
    io::HttpRequest head{
        .url = url, .headers = headers_, .head_only = true, .patience_seconds = 60};
    io::HttpReply reply = io::fetch_with_retries(head, kRetries);
    // The hub describes a file before it sends one to another host, but not before its own
    // redirects.
    for (int hops = 0; hops < 5 && reply.header("location").starts_with('/'); ++hops) {
      head.url = io::parse_url(url).origin + reply.header("location");
      reply = io::fetch_with_retries(head, kRetries);
    }
    if (reply.status == 404 && revision_ != "main") return false;
    if (reply.status == 0 || reply.status >= 400) fail(reply);
    const auto linked = [&](const char* first, const char* second) {
      return reply.header(reply.header(first).empty() ? second : first);
    };
    const std::string etag =
        text::replace_all(text::replace_all(linked("x-linked-etag", "etag"), "\"", ""), "W/", "");
    if (revision_ == "main") revision_ = reply.header("x-repo-commit");
    if (!is_plain_name(etag) || !is_plain_name(revision_))
      throw Error(id_, "the server does not answer like the hub; check HF_ENDPOINT");
    const fs::path blob = folder_ / "blobs" / etag;
    if (!fs::exists(blob))
      fetch_blob(url, blob,
                 std::strtoull(linked("x-linked-size", "content-length").c_str(), nullptr, 10));
    fs::create_directories(snapshot());
    std::error_code there_already;
    fs::create_symlink(fs::path("../../blobs") / etag, snapshot() / name, there_already);
    return true;
  }

  void fetch_blob(const std::string& url, const fs::path& blob, std::uintmax_t size) const {
    fs::create_directories(blob.parent_path());
    const fs::path partial = blob.string() + ".incomplete";
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(partial.c_str(), "ab"),
                                                               std::fclose);
    if (!file || flock(fileno(file.get()), LOCK_EX) != 0)
      throw Error(partial.string(), "cannot write it; check HF_HOME");
    if (fs::exists(blob)) return;
    std::setbuf(file.get(), nullptr);
    io::Progress progress("bytes", size);
    if (fs::file_size(partial) > size) fs::resize_file(partial, 0);
    for (int tries = 0; size == 0 || fs::file_size(partial) < size; ++tries) {
      io::HttpRequest request{
          .url = url, .headers = headers_, .follow_redirects = true, .patience_seconds = 60};
      bool resumes = fs::file_size(partial) > 0;
      if (resumes)
        request.headers.push_back(fmt::format("Range: bytes={}-", fs::file_size(partial)));
      request.sink = [&](long status, std::string_view bytes) {
        if (std::exchange(resumes, false) && status != 206) fs::resize_file(partial, 0);
        if (std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size())
          throw Error(partial.string(), "cannot write it; free some space");
        progress.advance(bytes.size());
      };
      const io::HttpReply reply = io::fetch(request);
      if (reply.ok() && (size == 0 || fs::file_size(partial) == size)) break;
      if (tries == kRetries || (reply.status >= 400 && reply.status < 500)) fail(reply);
    }
    fs::rename(partial, blob);
  }

  std::string id_;
  fs::path folder_;
  std::string endpoint_;
  std::vector<std::string> headers_;
  std::string revision_ = "main";
};

}  // namespace

fs::path cache_folder() {
  return variable("HF_HUB_CACHE", variable("HUGGINGFACE_HUB_CACHE", hub_home() / "hub"));
}

bool is_hub_id(const std::string& text) {
  const auto parts = text::split(text, '/');
  return parts.size() == 2 && std::ranges::all_of(parts, is_plain_name);
}

std::optional<fs::path> cached_model(const std::string& id) {
  const fs::path folder =
      repository_folder(id) / "snapshots" / io::first_line_of(repository_folder(id) / "refs/main");
  const auto has = [&](const char* name) { return fs::exists(folder / name); };
  const bool subwords = std::ranges::all_of(engine::subword_files(engine::Family::marian), has) ||
                        std::ranges::all_of(engine::subword_files(engine::Family::m2m100), has);
  return subwords && has("config.json") && has("vocab.json") &&
                 (has("model.safetensors") || has("pytorch_model.bin"))
             ? std::optional(folder)
             : std::nullopt;
}

fs::path download_model(const std::string& id) {
  if (!is_hub_id(id)) throw Error(id, "it is no hub id; write OWNER/NAME");
  if (std::ranges::count(std::array{"1", "on", "yes", "true"},
                         text::ascii_lower(variable("HF_HUB_OFFLINE"))) > 0) {
    throw Error(id, "it is not in the cache and HF_HUB_OFFLINE is set; unset that to download it");
  }
  return Download(id).run();
}

}  // namespace teinei::hub
