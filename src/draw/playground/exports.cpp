// What page/library.js calls. A function that can fail returns the cause, or null.

#include "draw/playground/playground.h"

namespace {

using ninecell::draw::Playground;

Playground& instance() {
  static Playground playground;
  return playground;
}

const char* cause_of(ninecell::Status status) { return status.ok() ? nullptr : status.reason(); }

}  // namespace

extern "C" {

ninecell::Box2d* playground_items(std::size_t count) {
  instance().items.resize(count);
  return instance().items.data();
}

double* playground_numbers(std::size_t count) {
  instance().numbers.resize(count);
  return instance().numbers.data();
}

const char* playground_configure(ninecell::Structure structure, double cell_size,
                                 std::uint32_t leaf_capacity) {
  return cause_of(instance().configure(structure, cell_size, leaf_capacity));
}

const char* playground_place() { return cause_of(instance().place()); }
void playground_choose(Playground::Shape shape) { instance().choose(shape); }
const char* playground_trace() { return cause_of(instance().trace()); }
const double* playground_part(Playground::Part part) { return instance().part(part).data(); }
std::size_t playground_part_size(Playground::Part part) { return instance().part(part).size(); }
const char* playground_prepare_scan() { return cause_of(instance().prepare_scan()); }

std::size_t playground_ask(bool by_scan, std::uint32_t times) {
  std::size_t hits = 0;
  for (std::uint32_t i = 0; i < times; ++i) hits = instance().ask(by_scan);
  return hits;
}

ninecell::Id playground_pick(double x, double y, double reach) {
  return instance().pick({x, y}, reach);
}

/// JSON, which starts with a bracket, or else the cause of a failure.
const char* playground_story() {
  static ninecell::Result<std::string> story = std::string();
  story = instance().story();
  return story.ok() ? story.value().c_str() : story.status().reason();
}
}
