// IHost over the host's C tables. Not part of the API.
#pragma once

#include <wayside/detail/abi.hpp>
#include <wayside/ihost.hpp>

namespace wayside::detail {

template <class Interface>
class HostClient : public Interface {
 public:
  HostClient(const wayside_call* call, const wayside_host_v1& table) : call_(call), table_(table) {}

  using Interface::place;
  using Interface::read;

  Result<Allocation> allocate(std::uint64_t size) override {
    void* data = nullptr;
    auto owner = take(table_.allocate(call_, size, &data));
    if (!owner) return owner.error();
    return Allocation{Bytes(*std::move(owner)), {static_cast<std::uint8_t*>(data), static_cast<std::size_t>(size)}};
  }
  Result<Content> seal(const wayside_draft& draft) override { return take(table_.seal(call_, &draft)); }

  Result<void> place(std::span<const Placement> placements) override {
    std::array<wayside_placement, 64> batch;
    while (!placements.empty()) {
      const std::size_t count = (std::min)(batch.size(), placements.size());
      std::transform(placements.begin(), placements.begin() + static_cast<std::ptrdiff_t>(count), batch.begin(),
                     placement_to_abi);
      if (auto placed = take(table_.place(call_, batch.data(), count)); !placed) return placed.error();
      placements = placements.subspan(count);
    }
    return {};
  }
  Result<Instances> traverse(const Content& content) override {
    return typed<Instances>(take(table_.traverse(call_, content.record())));
  }

  Result<Entry> find(std::string_view path) override { return typed<Entry>(take(table_.find(call_, to_abi(path)))); }
  Result<Bytes> read(std::string_view path, std::uint64_t offset, std::uint64_t size) override {
    return typed<Bytes>(take(table_.read(call_, to_abi(path), offset, size)));
  }
  Result<Listing> list(std::string_view path) override {
    return typed<Listing>(take(table_.list(call_, to_abi(path))));
  }

  void report(const Diagnostic& diagnostic) override {
    const auto plain = to_abi(diagnostic.severity, diagnostic.message, diagnostic.location, diagnostic.plugin);
    table_.report(call_, &plain);
  }
  Result<Provenance> provenance() override { return typed<Provenance>(take(table_.provenance(call_))); }
  Result<void> progress(double fraction, std::string_view stage) override {
    if (table_.progress(call_, fraction, to_abi(stage)) == WAYSIDE_OK) return {};
    return Error{Status::cancelled, "cancelled"};
  }
  [[nodiscard]] std::uint64_t limit(Limit which) const override {
    return table_.limit(call_, static_cast<std::uint32_t>(which));
  }
  [[nodiscard]] const wayside_call* call() const override { return call_; }

 protected:
  using Chain = typename Interface::Chain;

  template <class Callback>
  Result<Content> send(Callback callback, const Request& request, std::string_view kind, bool next) {
    auto parameters = seal_unless_empty(*this, request.parameters);
    if (!parameters) return parameters;
    const wayside_request plain = to_abi(request, *parameters, kind, next);
    return take(callback(call_, &plain));
  }

  Result<Content> chain(Chain what, const Request& request, std::string_view kind, bool next) override {
    const std::array callbacks{table_.probe, table_.load, table_.generate, table_.encode, table_.register_content};
    return send(callbacks[static_cast<std::size_t>(what)], request, kind, next);
  }

  Result<std::unique_ptr<v1::ISession>> chain_session(const Request& request, bool next) override {
    auto session = std::make_unique<Session>(table_);
    const auto open = [&](const wayside_call* call, const wayside_request* plain) {
      return table_.open_session(call, plain, &session->handle);
    };
    if (auto opened = send(open, request, {}, next); !opened) return opened.error();
    return session;
  }

  Result<Content> resolve_content(const Reference& reference) override {
    return take(table_.resolve(call_, reference.record()));
  }

 private:
  struct Session final : v1::ISession {
    explicit Session(const wayside_host_v1& host_table) : table(host_table) {}
    ~Session() override {
      if (handle != nullptr) table.close_session(handle);
    }
    Result<Content> query(v1::IHost& host, const Parameters& query) override {
      auto sealed = seal_unless_empty(host, query);
      if (!sealed) return sealed;
      return take(table.query_session(host.call(), handle, sealed->record()));
    }
    const wayside_host_v1& table;
    wayside_session_handle* handle = nullptr;
  };

  static wayside_placement placement_to_abi(const Placement& placement) {
    const auto& [x, y, z, origin] = placement.transform;
    return {placement.reference.record(),
            {x.x, x.y, x.z, y.x, y.y, y.z, z.x, z.y, z.z},
            {origin.x, origin.y, origin.z},
            placement.track.position,
            placement.track.start,
            placement.track.end,
            static_cast<std::uint32_t>(placement.role),
            placement.tag};
  }

  const wayside_call* call_;
  const wayside_host_v1& table_;
};

template <class Interface>
class Client;

template <>
class Client<v1::IHost> final : public HostClient<v1::IHost> {
 public:
  static constexpr std::string_view interface_name = WAYSIDE_HOST_V1;
  using Table = wayside_host_v1;
  using HostClient::HostClient;
};

template <>
class Client<v2::IHost> final : public HostClient<v2::IHost> {
 public:
  static constexpr std::string_view interface_name = WAYSIDE_HOST_V2;
  using Table = wayside_host_v2;
  Client(const wayside_call* call, const Table& table) : HostClient(call, table.v1), describe_(table.describe) {}

 private:
  Result<Parameters> chain_describe(const Request& request, bool next) override {
    auto facts = send(describe_, request, {}, next);
    if (!facts) return facts.error();
    return Parameters::from(*facts);
  }
  decltype(Table::describe) describe_;
};

}  // namespace wayside::detail
