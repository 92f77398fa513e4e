#include "io/tensor_file.h"

#include <fmt/format.h>

#include <bit>
#include <cstring>
#include <nlohmann/json.hpp>

#include "io/output_file.h"
#include "io/torch_weights.h"
#include "teinei/error.h"

namespace teinei::io {
namespace {

static_assert(std::endian::native == std::endian::little);
constexpr std::string_view kRemedy = "copy or download the model again";

}  // namespace

TensorFile::TensorFile(const std::filesystem::path& path)
    : name_(path.string()), file_(path, kRemedy) {
  const auto damaged = [&] {
    return Error(name_,
                 fmt::format("the file is cut off or holds more than plain tensors; {}", kRemedy));
  };
  std::string_view bytes = file_.bytes();
  if (path.extension() == ".bin") {
    try {
      tensors_ = read_torch_weights(bytes);
      return;
    } catch (const std::out_of_range&) {
      throw damaged();
    }
  }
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

const TensorBytes& TensorFile::tensor(const std::string& name, const Shape& shape) const {
  const auto found = tensors_.find(name);
  if (found == tensors_.end() || found->second.shape != shape) {
    throw Error(name_,
                fmt::format("it has no tensor {} of shape [{}], which config.json calls for; {}",
                            name, fmt::join(shape, ", "), kRemedy));
  }
  if (!found->second.is_whole()) {
    throw Error(name_, fmt::format("tensor {} is not whole F32, F16 or BF16; {}", name, kRemedy));
  }
  return found->second;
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
