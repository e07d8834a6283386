// Signal heads as animated objects. Each shows the highest of its aspects that the variable `section` has reached.
#pragma once

#include "declarations.hpp"

namespace bve_route {

/// A built-in head for ascending aspects from 0 to 5.
Content lamp_head(Store& store, std::span<const std::uint32_t> aspects);
/// A built-in head that repeats the next signal.
Content repeating_head(Store& store);
/// An object whose texture for aspect n is the picture that has its name with n added, and likewise its glow. If it
/// cannot be loaded or has no pictures, the object as it is.
Model textured_head(v1::IHost& host, Problems& problems, Catalog& catalog, const SignalFiles& files);

/// The texture that `request.source` gives as a glow: black where the picture is black or white, and otherwise its
/// colour with the lightness inverted, darkened and softened.
Result<Content> load_glow(v1::IHost& host, const Request& request);

}  // namespace bve_route
