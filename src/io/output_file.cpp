#include "io/output_file.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "teinei/error.h"

namespace teinei::io {
namespace fs = std::filesystem;

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  if (path_ == "-") {
    path_ = "<stdout>";
    file_ = stdout;
    return;
  }
  if (!fs::exists(path_) || fs::is_regular_file(path_)) {
    if (fs::is_symlink(path_)) path_ = fs::weakly_canonical(path_);
    temporary_ = fmt::format("{}.{}.partial", path_.string(), getpid());
  }
  file_ = std::fopen((temporary_.empty() ? path_ : temporary_).c_str(), "wbe");
  if (file_ == nullptr) fail();
  // Before any text is in it, so that a private file is never readable.
  if (!temporary_.empty() && fs::exists(path_))
    fs::permissions(temporary_, fs::status(path_).permissions());
}

OutputFile::~OutputFile() {
  if (file_ != stdout) static_cast<void>(std::fclose(file_));
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void OutputFile::fail() const {
  throw Error(path_.string(),
              fmt::format("cannot write it ({}); check the folder and its free space",
                          std::strerror(errno)));
}

void OutputFile::write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) fail();
}

void OutputFile::flush() {
  if (std::fflush(file_) != 0) fail();
}

void OutputFile::commit() {
  flush();
  if (temporary_.empty()) return;
  if (fsync(fileno(file_)) != 0 || std::rename(temporary_.c_str(), path_.c_str()) != 0) fail();
  temporary_.clear();
}

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace teinei::io
