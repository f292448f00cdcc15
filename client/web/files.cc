#include "client/web/files.h"

#include <algorithm>
#include <array>

// Has the assembler read a file, and end it with a zero. `symbol` is its first byte.
#define KEIRO_EMBED(symbol, file)                                                       \
  asm(".pushsection .rodata\n" #symbol ": .incbin \"" file "\"\n.byte 0\n.popsection"); \
  extern "C" const char symbol

KEIRO_EMBED(kViewerPage, KEIRO_WEB_SOURCE "/index.html");
KEIRO_EMBED(kViewerIcon, KEIRO_WEB_SOURCE "/icon.svg");
KEIRO_EMBED(kViewerScript, KEIRO_WEB_BUNDLE "/viewer.js");
KEIRO_EMBED(kViewerStyle, KEIRO_WEB_BUNDLE "/viewer.css");

namespace keiro::web {
namespace {

constexpr std::array<File, 4> kFiles = {{
    {"/", "text/html; charset=utf-8", &kViewerPage},
    {"/viewer.js", "text/javascript; charset=utf-8", &kViewerScript},
    {"/viewer.css", "text/css; charset=utf-8", &kViewerStyle},
    {"/icon.svg", "image/svg+xml", &kViewerIcon},
}};

}  // namespace

const File* FindFile(std::string_view path) {
  const auto* file = std::ranges::find(kFiles, path, &File::path);
  return file == kFiles.end() ? nullptr : file;
}

}  // namespace keiro::web
