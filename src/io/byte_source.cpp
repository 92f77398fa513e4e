#include "io/byte_source.h"

#include <archive.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "teinei/error.h"

namespace teinei::io {
namespace {

constexpr std::size_t kChunkBytes = std::size_t{1} << 17;

Error unpack_error(const std::string& name, archive* reader) {
  const char* cause = archive_error_string(reader);
  return {name,
          fmt::format("cannot unpack it ({}); the file is damaged or cut off, so get it again",
                      cause != nullptr ? cause : "unexpected end")};
}

}  // namespace

ByteSource::ByteSource(const std::string& path)
    : name_(path == "-" ? "<stdin>" : path),
      descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)),
      archive_(nullptr, archive_read_free),
      buffer_(kChunkBytes) {
  if (descriptor_ < 0) {
    throw Error(name_, fmt::format("cannot open it ({}); check the path", std::strerror(errno)));
  }
  struct stat status {};
  if (fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) return;

  archive_.reset(archive_read_new());
  archive_read_support_filter_gzip(archive_.get());
  archive_read_support_filter_bzip2(archive_.get());
  archive_read_support_filter_xz(archive_.get());
  archive_read_support_filter_zstd(archive_.get());
  archive_read_support_format_raw(archive_.get());
  archive_read_support_format_empty(archive_.get());
  archive_entry* entry = nullptr;
  int result = archive_read_open_fd(archive_.get(), descriptor_, kChunkBytes);
  if (result == ARCHIVE_OK) result = archive_read_next_header(archive_.get(), &entry);
  empty_ = result == ARCHIVE_EOF;
  if (result < ARCHIVE_OK) {
    close(descriptor_);
    throw unpack_error(name_, archive_.get());
  }
}

ByteSource::~ByteSource() { close(descriptor_); }

std::string_view ByteSource::read() {
  if (empty_) return {};
  ssize_t count = 0;
  if (archive_) {
    count = archive_read_data(archive_.get(), buffer_.data(), buffer_.size());
    if (count < 0) throw unpack_error(name_, archive_.get());
  } else {
    do {
      count = ::read(descriptor_, buffer_.data(), buffer_.size());
    } while (count < 0 && errno == EINTR);
    if (count < 0) {
      throw Error(name_,
                  fmt::format("cannot read it ({}); name a text file", std::strerror(errno)));
    }
  }
  empty_ = count == 0;
  return {buffer_.data(), static_cast<std::size_t>(count)};
}

}  // namespace teinei::io
