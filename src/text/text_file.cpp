#include "text/text_file.h"

#include <fmt/core.h>

#include "io/byte_source.h"
#include "teinei/error.h"
#include "text/decoder.h"

namespace teinei::text {

std::string read_bytes(const std::string& path) {
  io::ByteSource source(path);
  std::string bytes;
  for (auto chunk = source.read(); !chunk.empty(); chunk = source.read()) {
    if (bytes.append(chunk).size() > kMaxFileBytes) {
      throw Error(source.name(),
                  fmt::format("it is larger than {} MiB; split it", kMaxFileBytes >> 20));
    }
  }
  return bytes;
}

TextFile::TextFile(std::string name, std::string bytes, const std::string& encoding)
    : name_(std::move(name)), bytes_(std::move(bytes)) {
  Decoder decoder(encoding);
  const bool valid = (bytes_.empty() || decoder.decode(bytes_, text_)) && decoder.decode({}, text_);
  if (const std::size_t nul = text_.find('\0'); nul != std::string::npos)
    throw Error(name_, line_at(nul), kNulProblem);
  if (!valid) throw Error(name_, line_at(text_.size()), decoder.problem());
  encoding_ = decoder.encoding();
}

std::size_t TextFile::line_at(std::size_t offset) const {
  return Positions(text_).at(offset).first;
}

std::optional<std::string> TextFile::encode(std::string_view edited) const {
  const auto unedited = encode_as(text_, encoding_);
  const auto result = encode_as(edited, encoding_);
  if (!unedited || !result || !bytes_.ends_with(*unedited)) return std::nullopt;
  return bytes_.substr(0, bytes_.size() - unedited->size()) + *result;
}

std::pair<std::size_t, std::size_t> Positions::at(std::size_t offset) {
  if (offset < offset_) *this = Positions(text_);
  for (; offset_ < std::min(offset, text_.size()); ++offset_) {
    const char byte = text_[offset_];
    if (byte == '\n' || (byte == '\r' && !text_.substr(offset_).starts_with("\r\n"))) {
      ++line_;
      column_ = 1;
    } else if ((static_cast<unsigned char>(byte) & 0xC0U) != 0x80) {
      ++column_;
    }
  }
  return {line_, column_};
}

}  // namespace teinei::text
