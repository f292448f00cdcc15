#include "client/formats/tile_data.h"

#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <memory>
#include <string>

#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/formats/text_file.h"

namespace keiro::formats {
namespace {

using Tiles = std::vector<uint32_t>;

absl::Status TooManyTiles() {
  return absl::InvalidArgumentError("its data unpacks to more tiles than its size holds");
}

// These fill `room` and return the bytes used.
absl::StatusOr<size_t> Inflate(std::string& packed, absl::Span<char> room) {
  z_stream stream = {};
  stream.next_in = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = reinterpret_cast<Bytef*>(room.data());
  stream.avail_out = static_cast<uInt>(room.size());
  constexpr int kZlibOrGzip = MAX_WBITS + 32;
  int result = inflateInit2(&stream, kZlibOrGzip);
  if (result == Z_OK) result = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (result == Z_STREAM_END) return stream.total_out;
  if (result == Z_BUF_ERROR && stream.avail_out == 0 && stream.avail_in > 0) return TooManyTiles();
  return absl::InvalidArgumentError("its compressed data is damaged or cut short");
}

absl::StatusOr<size_t> UnpackZstd(const std::string& packed, absl::Span<char> room) {
  const size_t size = ZSTD_decompress(room.data(), room.size(), packed.data(), packed.size());
  if (ZSTD_isError(size) == 0) return size;
  if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return TooManyTiles();
  return absl::InvalidArgumentError("its compressed data is damaged or cut short");
}

absl::StatusOr<Tiles> FromLittleEndian(absl::string_view bytes) {
  if (bytes.size() % 4 != 0) return absl::InvalidArgumentError("its data ends within a tile");
  Tiles tiles(bytes.size() / 4);
  for (size_t i = 0; i < tiles.size(); ++i) {
    const auto byte = [&](size_t n) -> uint32_t { return static_cast<uint8_t>(bytes[4 * i + n]); };
    tiles[i] = byte(0) | byte(1) << 8 | byte(2) << 16 | byte(3) << 24;
  }
  return tiles;
}

absl::StatusOr<Tiles> DecodeBase64(const std::string& text, const Node& compression, size_t count) {
  std::string bytes;
  if (!absl::Base64Unescape(text, &bytes)) {
    return absl::InvalidArgumentError("its data is not base64");
  }
  if (compression.Is("")) return FromLittleEndian(bytes);
  const bool zstd = compression.Is("zstd");
  if (!zstd && !compression.Is("zlib") && !compression.Is("gzip")) {
    return absl::InvalidArgumentError("its compression is " + Quote(compression.Text()) +
                                      ", not zlib, gzip or zstd");
  }
  // Memory that is never written costs nothing, so neither does a size that is only claimed.
  const auto memory = std::make_unique_for_overwrite<char[]>(4 * count);  // NOLINT(*-c-arrays)
  const absl::Span<char> room(memory.get(), 4 * count);
  const absl::StatusOr<size_t> size = zstd ? UnpackZstd(bytes, room) : Inflate(bytes, room);
  if (!size.ok()) return size.status();
  return FromLittleEndian({room.data(), *size});
}

absl::StatusOr<Tiles> DecodeList(absl::string_view text) {
  Tiles tiles;
  for (const auto id : absl::StrSplit(text, absl::ByAnyChar(",; \t\r\n"), absl::SkipEmpty())) {
    if (!absl::SimpleAtoi(id, &tiles.emplace_back())) {
      return absl::InvalidArgumentError("its data has " + Quote(id) + ", which is not a tile's id");
    }
  }
  return tiles;
}

absl::StatusOr<Tiles> DecodeAny(const Node& layer, const Node& data, size_t count) {
  const Node encoding = layer["encoding"];
  if (data.is_list()) return data.Wholes();
  if (encoding.Is("base64")) return DecodeBase64(data.Text(), layer["compression"], count);
  if (encoding.Is("csv") || encoding.Is("")) return DecodeList(data.Text());
  return absl::InvalidArgumentError("its encoding is " + Quote(encoding.Text()) +
                                    ", not csv or base64");
}

}  // namespace

absl::StatusOr<Tiles> DecodeTiles(const Node& layer, const Node& data, size_t count) {
  absl::StatusOr<Tiles> tiles = DecodeAny(layer, data, count);
  if (!tiles.ok() || tiles->size() == count) return tiles;
  return absl::InvalidArgumentError(
      absl::StrCat("it has ", tiles->size(), " tiles, but its size needs ", count));
}

}  // namespace keiro::formats
