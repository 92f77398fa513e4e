#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct archive;

namespace teinei::io {

/// The bytes of a file or, for "-", of standard input.
/// Files compressed with gzip, bzip2, xz or zstd are unpacked. Pipes are read as they come, so that
/// a program that writes one line gets one answer.
class ByteSource {
 public:
  explicit ByteSource(const std::string& path);
  ~ByteSource();
  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;

  /// The next bytes, valid until the next call. Empty at the end.
  std::string_view read();
  /// The name to use in messages.
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  std::string name_;
  int descriptor_ = -1;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
  bool empty_ = false;
  std::vector<char> buffer_;
};

}  // namespace teinei::io
