// JavaScript has no function pointers, so C is given these, which all call one import.

#include <cstdint>

#include "ninecell.h"

enum class Role : std::int32_t { kFilter, kVisitor };

extern "C" [[clang::import_module("env"), clang::import_name("call_back")]] double call_back(
    Role role, double first, double second);

namespace {

bool filter_item(void* /*context*/, ninecell_id id) { return call_back(Role::kFilter, id, 0) > 0; }

bool filter_pair(void* /*context*/, ninecell_id a, ninecell_id b) {
  return call_back(Role::kFilter, a, b) > 0;
}

double visit_hit(void* /*context*/, ninecell_hit hit) {
  return call_back(Role::kVisitor, hit.id, hit.distance);
}

bool visit_pair(void* /*context*/, ninecell_pair pair) {
  return call_back(Role::kVisitor, pair.a, pair.b) > 0;
}

}  // namespace

extern "C" {

decltype(&filter_item) ninecell_js_item_filter() { return &filter_item; }
decltype(&filter_pair) ninecell_js_pair_filter() { return &filter_pair; }
ninecell_hit_visitor ninecell_js_hit_visitor() { return &visit_hit; }
ninecell_pair_visitor ninecell_js_pair_visitor() { return &visit_pair; }
}
