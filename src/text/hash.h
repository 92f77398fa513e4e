#pragma once

#include <cstdint>
#include <string_view>

namespace teinei::text {

// Stored classifiers and training runs rest on these values, so they must never change.

/// Extends a hash by one symbol. The high bits are the well-mixed ones.
constexpr std::uint64_t extend_hash(std::uint64_t hash, std::uint64_t symbol) {
  return ((hash ^ (hash >> 29U)) + symbol + 1) * 0x9E3779B97F4A7C15ULL;
}

constexpr std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed = 0) {
  for (const char byte : bytes) seed = extend_hash(seed, static_cast<unsigned char>(byte));
  return extend_hash(seed, bytes.size());
}

}  // namespace teinei::text
