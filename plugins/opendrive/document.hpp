// The XML of OpenDRIVE 1.6.
#pragma once

#include "network.hpp"

namespace wayside::opendrive {

/// To 12 digits, whatever the locale. Throws Failure if it is not finite.
std::string number(double value);

/// `projection` is a PROJ string, or empty.
Bytes write_document(v1::IHost& host, const Network& network, std::string_view title, const std::string& projection);

}  // namespace wayside::opendrive
