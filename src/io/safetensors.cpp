#include "io/safetensors.h"

#include <fmt/format.h>

#include <bit>
#include <cstring>
#include <nlohmann/json.hpp>

#include "io/output_file.h"
#include "teinei/error.h"

namespace teinei::io {
namespace {

static_assert(std::endian::native == std::endian::little);
constexpr std::string_view kRemedy = "copy or download the model again";

float from_half(std::uint16_t half) {
  // Scaling by 2^112 moves the exponent's bias, and handles subnormals too.
  const float magnitude = std::bit_cast<float>((half & 0x7fffU) << 13U) * 0x1p112F;
  return std::bit_cast<float>(std::bit_cast<std::uint32_t>(magnitude) | (half & 0x8000U) << 16U);
}

float from_brain_float(std::uint16_t bits) {
  return std::bit_cast<float>(static_cast<std::uint32_t>(bits) << 16U);
}

template <float (*Widen)(std::uint16_t)>
std::vector<float> widen(std::string_view bytes) {
  std::vector<float> values(bytes.size() / 2);
  for (std::size_t i = 0; i < values.size(); ++i) {
    std::uint16_t bits = 0;
    std::memcpy(&bits, bytes.data() + 2 * i, 2);
    values[i] = Widen(bits);
  }
  return values;
}

}  // namespace

SafetensorsFile::SafetensorsFile(const std::filesystem::path& path)
    : name_(path.string()), file_(path, kRemedy) {
  const auto damaged = [&] {
    return Error(name_, fmt::format("the file is cut off or is no safetensors file; {}", kRemedy));
  };
  std::string_view bytes = file_.bytes();
  std::uint64_t header_size = 0;
  if (bytes.size() < sizeof header_size) throw damaged();
  std::memcpy(&header_size, bytes.data(), sizeof header_size);
  bytes.remove_prefix(sizeof header_size);
  if (header_size > bytes.size()) throw damaged();
  const std::string_view data = bytes.substr(header_size);
  try {
    const auto header = nlohmann::json::parse(bytes.substr(0, header_size));
    for (const auto& [name, entry] : header.items()) {
      if (name == "__metadata__") {
        metadata_ = entry.get<Metadata>();
        continue;
      }
      const auto [begin, end] = entry.at("data_offsets").get<std::pair<std::size_t, std::size_t>>();
      if (begin > end || end > data.size()) throw damaged();
      tensors_[name] = {entry.at("dtype"), entry.at("shape"), data.substr(begin, end - begin)};
    }
  } catch (const nlohmann::json::exception&) {
    throw damaged();
  }
}

std::vector<float> SafetensorsFile::floats(const std::string& name, const Shape& shape) const {
  const auto found = tensors_.find(name);
  if (found == tensors_.end() || found->second.shape != shape) {
    throw Error(name_,
                fmt::format("it has no tensor {} of shape [{}], which config.json calls for; {}",
                            name, fmt::join(shape, ", "), kRemedy));
  }
  const TensorBytes& tensor = found->second;
  std::size_t count = 1;
  for (const auto extent : shape) count *= extent;
  if (tensor.type == "F16" && tensor.bytes.size() == 2 * count)
    return widen<from_half>(tensor.bytes);
  if (tensor.type == "BF16" && tensor.bytes.size() == 2 * count) {
    return widen<from_brain_float>(tensor.bytes);
  }
  if (tensor.type != "F32" || tensor.bytes.size() != 4 * count) {
    throw Error(name_, fmt::format("tensor {} is not whole F32, F16 or BF16; {}", name, kRemedy));
  }
  std::vector<float> values(count);
  std::memcpy(values.data(), tensor.bytes.data(), tensor.bytes.size());
  return values;
}

void write_safetensors(const std::filesystem::path& path,
                       const std::map<std::string, TensorBytes>& tensors,
                       const Metadata& metadata) {
  nlohmann::json header{{"__metadata__", metadata}};
  std::size_t offset = 0;
  for (const auto& [name, tensor] : tensors) {
    header[name] = {{"dtype", tensor.type},
                    {"shape", tensor.shape},
                    {"data_offsets", {offset, offset + tensor.bytes.size()}}};
    offset += tensor.bytes.size();
  }
  std::string text = header.dump();
  text.resize((text.size() + 7) / 8 * 8, ' ');
  const std::uint64_t header_size = text.size();

  OutputFile file(path);
  file.write_raw(std::span(&header_size, 1));
  file.write(text);
  for (const auto& [name, tensor] : tensors) file.write(tensor.bytes);
  file.commit();
}

}  // namespace teinei::io
