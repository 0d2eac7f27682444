// An instruction as the machine holds it, and the words of which its name may consist.
#pragma once
#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

using u8 = uint8_t;
using u32 = uint32_t;
using u64 = uint64_t;
using i64 = int64_t;
using u128 = unsigned __int128;
using i128 = __int128;

// module.py has an exception for each kind.
struct Stop {
  enum Kind { fault = 1, unsupported, too_long } kind;
  std::string message;
};

[[noreturn]] inline void fault(const std::string &message) { throw Stop{Stop::fault, message}; }
[[noreturn]] inline void unsupported(const std::string &what) {
  throw Stop{Stop::unsupported, "the simulator lacks " + what};
}

constexpr u64 ones(int count) { return count >= 64 ? ~0ull : (1ull << count) - 1; }
constexpr i64 sign_extended(u64 bits, int width) {
  return i64(bits << (64 - width)) >> (64 - width);
}

// A bit that is set in `poison` has no defined value: it was never written, or PTX leaves it open.
struct Value {
  u64 bits = 0, poison = 0;
};
constexpr Value POISON{0xA5A5A5A5A5A5A5A5, ~0ull};

struct Type {
  std::string_view name;
  char kind;
  int bits, lanes = 1, precision = 0;
  bool is_signed() const { return kind == 's'; }
  bool is_float() const { return kind == 'f'; }
};
constexpr Type TYPES[] = {
    {"pred", 'b', 1},
    {"b8", 'b', 8}, {"b16", 'b', 16}, {"b32", 'b', 32}, {"b64", 'b', 64},
    {"u8", 'u', 8}, {"u16", 'u', 16}, {"u32", 'u', 32}, {"u64", 'u', 64}, {"u16x2", 'u', 16, 2},
    {"s8", 's', 8}, {"s16", 's', 16}, {"s32", 's', 32}, {"s64", 's', 64}, {"s16x2", 's', 16, 2},
    {"f16", 'f', 16, 1, 11}, {"f16x2", 'f', 16, 2, 11},
    {"bf16", 'f', 16, 1, 8}, {"bf16x2", 'f', 16, 2, 8},
    {"f32", 'f', 32, 1, 24}, {"f32x2", 'f', 32, 2, 24}, {"f64", 'f', 64, 1, 53},
};

constexpr std::string_view MODIFIERS[] = {
    "rn", "rz", "rm", "rp", "rni", "rzi", "rmi", "rpi", "ftz", "sat", "approx", "full", "NaN",
    "lo", "hi", "wide", "cc", "l", "r", "wrap", "clamp",
    "eq", "ne", "lt", "le", "gt", "ge", "ls", "hs",
    "equ", "neu", "ltu", "leu", "gtu", "geu", "num", "nan",
    "global", "shared", "shared::cluster", "local", "param", "to", "nc", "v2", "v4", "v8",
    "volatile", "relaxed", "acquire", "release", "acq_rel", "sc",
    "cta", "cluster", "gpu", "gl", "sys",
    "and", "or", "xor", "add", "min", "max", "inc", "dec", "exch", "cas", "noftz", "popc",
    "uni", "sync", "aligned", "warp", "red", "arrive", "wait",
    "up", "down", "bfly", "idx", "all", "any", "ballot",
};

constexpr u128 modifier_bit(std::string_view word) {
  for (size_t index = 0; index < std::size(MODIFIERS); index++)
    if (MODIFIERS[index] == word) return u128(1) << index;
  return 0;
}

// Words with spaces between them. A misspelt one does not compile.
struct Modifiers {
  u128 bits = 0;
  consteval Modifiers(const char *text) {
    for (std::string_view rest = text; !rest.empty();) {
      std::string_view word = rest.substr(0, rest.find(' '));
      bits |= modifier_bit(word) ? modifier_bit(word) : throw "not a modifier";
      rest.remove_prefix(std::min(word.size() + 1, rest.size()));
    }
  }
};

// As `Operand` of linking.py. An address is its base plus `offset`; a constant is `offset` alone.
struct Operand {
  enum Kind : i64 { constant, reg, frame, special, sink } kind;
  i64 index, width, is_negated, offset;
};

struct Step;
struct Instruction {
  void (*run)(Step &);
  Type type, source;  // the first and the last type in its name
  u128 modifiers;
  Operand guard;
  std::vector<Operand> operands;  // with vectors flattened
  int outputs;                    // how many of them the first one as written has become
  int line;
  std::string name; // of a `wmma`, in which the order of the words matters
  bool has(Modifiers any) const { return modifiers & any.bits; }
};
