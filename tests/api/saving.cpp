#include <ninecell/key_map.h>
#include <ninecell/saving.h>

#include <filesystem>

#include "api.h"

namespace ninecell::api {
namespace {

template <int D, class T, class Target>
void use_saving_to(Target& target) {
  const auto level = make_layers<D, T>().value();
  expect(as<Status>(save(*level, target)));
  const auto [dimensions, is_double, has_layers] = as<SavedKind>(saved_kind(target).value());
  expect(as<int>(dimensions) == D && as<bool>(is_double) == (sizeof(T) == 8));
  expect(as<bool>(has_layers) && load<D, T>(target).ok() && load_layers<D, T>(target).ok());
  as<IndexPtr<D, T>>(load<D, T>(target, nullptr).value());
  as<std::unique_ptr<Layers<D, T>>>(load_layers<D, T>(target, nullptr).value());
}

template <int D, class T>
void use_saving_in() {
  Buffer<std::byte> bytes;
  use_saving_to<D, T>(bytes);
  const std::filesystem::path path = "api.ninecell";
  use_saving_to<D, T>(path);
  expect(std::filesystem::remove(path) && saved_kind(path).status().code() == Code::kFileError);
}

}  // namespace

void use_saving() {
  use_saving_in<2, float>();
  use_saving_in<3, float>();
  use_saving_in<2, double>();
  use_saving_in<3, double>();

  KeyMap keys;
  expect(keys.add(7).ok() && as<Id>(keys.retire(7).value()) == 0);
  keys.recycle();
  expect(as<Status>(KeyMap().copy_from(keys)));
}

}  // namespace ninecell::api
