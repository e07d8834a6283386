// The session: reads each query, and gives it to the site.
#pragma once

#include "site.hpp"

namespace wayside::tube {

class Session final : public v1::ISession {
 public:
  Session(v1::IHost& host, const Parameters& parameters);
  Result<Content> query(v1::IHost& host, const Parameters& query) override;

 private:
  [[nodiscard]] Order order_of(const Parameters& query) const;
  [[nodiscard]] End end_of(const Parameters& query, std::string_view name, std::string_view facing) const;
  Result<Content> edit(v1::IHost& host, const Parameters& query);

  Site site_;
  Order defaults_;
};

}  // namespace wayside::tube
