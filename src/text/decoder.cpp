#include "text/decoder.h"

#include <fmt/core.h>

#include "teinei/error.h"

namespace teinei::text {
namespace {

UConverter* open_strict(const std::string& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  // ICU would look for a name with a slash on the disk.
  if (encoding.find('/') != std::string::npos) status = U_ILLEGAL_ARGUMENT_ERROR;
  UConverter* converter = ucnv_open(encoding.c_str(), &status);
  ucnv_setToUCallBack(converter, UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  if (U_FAILURE(status) != 0) {
    throw Error(fmt::format(
        "unknown encoding '{}'; give --encoding a name such as UTF-8, Shift_JIS or EUC-JP",
        encoding));
  }
  ucnv_setFromUCallBack(converter, UCNV_FROM_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  return converter;
}

}  // namespace

Decoder::Decoder(std::string encoding)
    : encoding_(std::move(encoding)), from_(open_strict(encoding_)), to_(open_strict("UTF-8")) {}

std::string Decoder::problem() const {
  return fmt::format(
      "not valid {}; pass the file's encoding with --encoding (such as Shift_JIS), or save it as "
      "UTF-8",
      encoding_);
}

std::optional<std::string> encode_as(std::string_view text, const std::string& encoding) {
  const icu::LocalUConverterPointer converter(open_strict(encoding));
  std::string bytes(4 * text.size() + 16, '\0');
  UErrorCode status = U_ZERO_ERROR;
  bytes.resize(ucnv_fromAlgorithmic(
      converter.getAlias(), UCNV_UTF8, bytes.data(), static_cast<int32_t>(bytes.size()),
      text.empty() ? "" : text.data(), static_cast<int32_t>(text.size()), &status));
  return U_SUCCESS(status) != 0 ? std::optional(std::move(bytes)) : std::nullopt;
}

bool Decoder::decode(std::string_view bytes, std::string& out) {
  const bool last = bytes.empty();
  UErrorCode status = U_ZERO_ERROR;
  if (last) bytes = "";  // ICU takes no null pointer.
  if (!started_) {
    started_ = true;
    int32_t mark = 0;
    const auto size = static_cast<int32_t>(bytes.size());
    if (const char* marked = ucnv_detectUnicodeSignature(bytes.data(), size, &mark, &status)) {
      encoding_ = marked;
      from_.adoptInstead(open_strict(encoding_));
      bytes.remove_prefix(mark);
    }
  }
  const char* source = bytes.data();
  const char* const source_end = source + bytes.size();
  do {
    status = U_ZERO_ERROR;
    const std::size_t used = out.size();
    out.resize(used + (source_end - source) + 16);
    char* target = out.data() + used;
    ucnv_convertEx(to_.getAlias(), from_.getAlias(), &target, out.data() + out.size(), &source,
                   source_end, pivot_.data(), &pivot_source_, &pivot_target_,
                   pivot_.data() + pivot_.size(), 0, static_cast<UBool>(last), &status);
    out.resize(target - out.data());
  } while (status == U_BUFFER_OVERFLOW_ERROR);
  return U_SUCCESS(status) != 0;
}

}  // namespace teinei::text
