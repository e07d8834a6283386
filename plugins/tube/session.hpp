// The session: reads each query, and gives it to the site or its works.
#pragma once

#include "works.hpp"

namespace wayside::tube {

class Session final : public v1::ISession {
 public:
  Session(v1::IHost& host, const Parameters& parameters);
  Result<Content> query(v1::IHost& host, const Parameters& query) override;

 private:
  [[nodiscard]] Order order_of(const Parameters& query) const;
  [[nodiscard]] End end_of(const Parameters& query, std::string_view name, std::string_view facing,
                           std::string_view height) const;
  Result<Content> edit(v1::IHost& host, const Parameters& query);

  Site site_;
  Works works_;
  Order defaults_;
};

}  // namespace wayside::tube
