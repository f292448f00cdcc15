// The viewer's files, as the build bundled them, carried in the program.

#pragma once

#include <string_view>

namespace keiro::web {

// Lets the page load and call nothing but its own server, run no script but its own, turn no text
// into markup, and lie in no other page's frame.
inline constexpr const char* kContentSecurityPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'";

struct File {
  const char* path;
  const char* content_type;
  const char* text;
};

// By the path of its URL, such as "/". Null if there is none.
const File* FindFile(std::string_view path);

}  // namespace keiro::web
