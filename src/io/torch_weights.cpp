#include "io/torch_weights.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <filesystem>

#include "io/pickle.h"

namespace teinei::io {
namespace {

using Blobs = std::map<std::string, std::string_view, std::less<>>;

/// By their file names. PyTorch stores them unpacked, so each is a view into the archive.
Blobs zip_entries(std::string_view file) {
  const std::unique_ptr<archive, int (*)(archive*)> zip(archive_read_new(), archive_read_free);
  archive_read_support_format_zip_seekable(zip.get());
  archive_read_set_format_option(zip.get(), "zip", "ignorecrc32", "1");
  Blobs entries;
  if (archive_read_open_memory(zip.get(), file.data(), file.size()) != ARCHIVE_OK) return entries;
  for (archive_entry* entry = nullptr; archive_read_next_header(zip.get(), &entry) == ARCHIVE_OK;) {
    const void* data = nullptr;
    std::size_t size = 0;
    la_int64_t offset = 0;
    archive_read_data_block(zip.get(), &data, &size, &offset);
    const std::string_view bytes(static_cast<const char*>(data), size);
    const bool inside =
        bytes.data() >= file.data() && bytes.data() + size <= file.data() + file.size();
    if (const char* name = archive_entry_pathname(entry); inside && name != nullptr)
      entries[std::filesystem::path(name).filename()] = bytes;
  }
  return entries;
}

struct Storage {
  std::string type;
  std::size_t element_size;
};

/// From its persistent id: ("storage", type, key, device, size).
Storage storage_of(const Pickled& id) {
  const std::string_view name = id.items.at(1)->text;
  if (name == "torch\nFloatStorage\n") return {"F32", 4};
  if (name == "torch\nHalfStorage\n") return {"F16", 2};
  if (name == "torch\nBFloat16Storage\n") return {"BF16", 2};
  throw std::out_of_range("unknown storage");
}

/// Each tensor's arguments: (storage, offset, shape, strides, …).
std::map<std::string, const Pickled*> tensors_in(const Pickled& dictionary) {
  std::map<std::string, const Pickled*> tensors;
  for (std::size_t i = 0; i + 1 < dictionary.items.size(); i += 2) {
    const Pickled* value = dictionary.items[i + 1];
    if (value->text == "torch._utils\n_rebuild_parameter\n" && value->arguments != nullptr)
      value = value->arguments->items.at(0);
    if (value->text != "torch._utils\n_rebuild_tensor_v2\n" || value->arguments == nullptr)
      throw std::out_of_range("no tensor");
    tensors[std::string(dictionary.items[i]->text)] = value->arguments;
  }
  return tensors;
}

TensorBytes view_of(const Pickled& arguments, const Blobs& blobs) {
  const Pickled& id = *arguments.items.at(0);
  const Storage storage = storage_of(id);
  TensorBytes tensor{storage.type};
  for (const Pickled* size : arguments.items.at(2)->items) tensor.shape.push_back(size->number);
  std::uint64_t stride = 1;
  for (std::size_t axis = tensor.shape.size(); axis-- > 0; stride *= tensor.shape[axis]) {
    const bool in_order =
        static_cast<std::uint64_t>(arguments.items.at(3)->items.at(axis)->number) == stride;
    if (!in_order && tensor.shape[axis] > 1) throw std::out_of_range("not contiguous");
  }
  const std::string_view blob = blobs.at(std::string(id.items.at(2)->text));
  tensor.bytes = blob.substr(arguments.items.at(1)->number * storage.element_size,
                             tensor.count() * storage.element_size);
  return tensor;
}

}  // namespace

std::map<std::string, TensorBytes> read_torch_weights(std::string_view file) {
  const bool zipped = file.starts_with("PK");
  Blobs blobs = zipped ? zip_entries(file) : Blobs();
  PickleReader reader(zipped ? blobs.at("data.pkl") : file);
  // The older format starts with a magic number, a version and a description of the machine.
  for (int i = 0; i < 3 && !zipped; ++i) reader.read();
  const auto described = tensors_in(reader.read());
  if (!zipped) {
    std::map<std::string_view, std::size_t> element_sizes;
    for (const auto& [name, arguments] : described) {
      const Pickled& id = *arguments->items.at(0);
      element_sizes[id.items.at(2)->text] = storage_of(id).element_size;
    }
    for (const Pickled* key : reader.read().items)
      blobs[std::string(key->text)] =
          reader.take(reader.take_number(8) * element_sizes.at(key->text));
  }
  std::map<std::string, TensorBytes> tensors;
  for (const auto& [name, arguments] : described) tensors[name] = view_of(*arguments, blobs);
  return tensors;
}

}  // namespace teinei::io
