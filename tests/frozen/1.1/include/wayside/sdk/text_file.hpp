// Reading a text file that does not say how it is encoded.
#pragma once

#include <wayside/ihost.hpp>
#include <wayside/sdk/text.hpp>

namespace wayside::sdk {

/// A file's text, without a byte order mark. Views into it are valid while it, or a copy of it, lives.
struct TextFile {
  std::string_view text{};
  std::string encoding{};  ///< What it was read as, such as "UTF-8" or "CP932".
  Bytes storage{};
};

/// What read_text may use to choose an encoding.
struct TextOptions {
  /// For a file that has no byte order mark and is not UTF-8: a name that iconv knows, or a Windows code page's
  /// number. Empty to guess.
  std::string_view encoding{};
  /// Where the files that the text names would be, for guessing. If empty, the text's own folder.
  std::vector<std::string> folders{};
};

/// Gives valid UTF-8. It goes by the byte order mark, else takes UTF-8, else `options.encoding`, else guesses a code
/// page, preferring the one under which the files that the text names exist. ASCII and UTF-8 are not copied. Bytes
/// that mean nothing in the encoding become U+FFFD, with a warning. An unknown encoding fails.
Result<TextFile> read_text(v1::IHost& host, std::string_view path, const TextOptions& options = {});

/// For a probe, which looks only for ASCII keywords: decodes UTF-16 and UTF-32, and leaves all else as it is, so the
/// text may not be valid UTF-8.
Result<TextFile> peek_text(v1::IHost& host, std::string_view path);

}  // namespace wayside::sdk
