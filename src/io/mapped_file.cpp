#include "io/mapped_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>

#include "teinei/error.h"

namespace teinei::io {

MappedFile::MappedFile(const std::filesystem::path& path, std::string_view remedy) {
  std::error_code error;
  size_ = std::filesystem::file_size(path, error);
  if (!error && size_ > 0) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) data_ = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (descriptor < 0 || data_ == MAP_FAILED) error.assign(errno, std::generic_category());
    if (descriptor >= 0) close(descriptor);
  }
  if (error) {
    throw Error(path.string(), fmt::format("cannot read it ({}); {}", error.message(), remedy));
  }
}

MappedFile::~MappedFile() {
  if (data_ != nullptr) munmap(data_, size_);
}

void MappedFile::release() const { madvise(data_, size_, MADV_DONTNEED); }

}  // namespace teinei::io
