#pragma once

#include <string>

#include "engine/explain/open_engine.hpp"

namespace pzl {

// The items and options of an exact-cover engine, and the 0/1 matrix if it is small. Unless
// `in_full`, long lists are cut short.
std::string matrix_text(const OpenEngine& engine, bool in_full);

}  // namespace pzl
