// A request as dispatch takes it, and what it becomes for each plugin that is asked.
#pragma once

#include "registry/registry.hpp"

namespace wayside::host {

class OpenSession;
struct Source;

enum class Operation {
  probe,
  describe,
  load,
  generate,
  open_session,
  query_session,
  encode,
  list_archive,
  read_archive
};

inline PluginRole role_of(Operation operation) {
  using enum PluginRole;
  constexpr std::array roles{loader, loader, loader, generator, session, session, exporter, archive, archive};
  return roles[static_cast<std::size_t>(operation)];
}

inline std::string_view to_string(Operation operation) {
  constexpr std::array names{"probe", "describe", "load", "generate", "open", "query", "export", "list", "unpack"};
  return names[static_cast<std::size_t>(operation)];
}

/// A caller's Request, with what is to be done about it.
struct DispatchRequest {
  Operation operation;
  const Request& request;
  std::string_view default_kind;  ///< For a request that names none.
  bool next = false;              ///< Only the candidates below the caller's plugin.
  bool optional = false;          ///< No taker is Status::declined, as it is for `next` and for probes.
  std::size_t entry = 0;          ///< For read_archive, whose request has the listing as its input.
  std::shared_ptr<OpenSession>* session = nullptr;  ///< Set by open_session.
  Bytes unpacked;            ///< For read_archive: the archive itself, if it has been unpacked from another.
  Content reference;         ///< The one that is being resolved, if any.
  bool for_content = false;  ///< See WAYSIDE_REQUEST_FOR_CONTENT. Such a request is `optional` too.

  /// A loader's kind or a generator's name. Empty if all compete, and for exporters and archives.
  [[nodiscard]] std::string_view kind() const {
    if (role_of(operation) > PluginRole::session) return {};
    return request.kind.empty() ? default_kind : request.kind;
  }
  [[nodiscard]] bool has_source() const {
    return role_of(operation) == PluginRole::loader || role_of(operation) == PluginRole::archive;
  }
};

/// What one plugin is doing for a request. Through `outer`, the links lead up the chain of calls to the embedder.
struct ChainLink {
  Operation operation;
  const Candidate& candidate;
  std::string_view kind;
  bool guessing = false;
  Source* source = nullptr;           ///< For a loader or an archive.
  std::string_view name;              ///< The source's path, or an exporter's output.
  Content input;                      ///< Bytes in memory, or the content to export.
  const Parameters* given = nullptr;  ///< As the caller gave them.
  Content parameters;                 ///< As the plugin gets them.
  const ChainLink* outer = nullptr;
  bool unprobed = false;  ///< A load whose probe is still to be made, by the Isolator in the same call.

  [[nodiscard]] ChainLink doing(Operation other) const {
    ChainLink link = *this;
    link.operation = other;
    return link;
  }
};

}  // namespace wayside::host
