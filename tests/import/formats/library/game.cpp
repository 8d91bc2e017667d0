// Tells an address inside a function that is inlined and not exported, and the lines that it stands for.
namespace game {

[[gnu::noinline]] static const void* caller() { return __builtin_return_address(0); }

[[gnu::always_inline]] static inline const void* collide(int* lines) {
  lines[0] = __LINE__ + 1;
  return caller();
}

[[gnu::noinline]] static const void* step(int* lines) {
  lines[1] = __LINE__ + 1;
  return collide(lines);
}

}  // namespace game

extern "C" const void* play(int* lines) { return game::step(lines); }
