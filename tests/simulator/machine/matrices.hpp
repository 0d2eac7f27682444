// `wmma`: a warp loads, multiplies and stores matrices of which each thread holds a fragment.
// PTX leaves the order of the elements open. Here each kind of fragment has a scrambled one of its
// own, so that code which assumes an order, or takes one kind for another, gives wrong results.
#pragma once
#include <span>

#include "memory.hpp"

namespace matrices {

using Warp = std::span<Thread>;
using Matrix = std::vector<Value>; // row by row

inline void wmma(Step &s) { s.thread.state = Thread::at_warp; }

constexpr Type TF32{"tf32", 'f', 32, 1, 24};
constexpr u64 TF32_BITS = 0xFFFFE000;

// What the words of an instruction's name say.
struct Form {
  std::string operation;
  char use = 0;
  int m = 0, n = 0, k = 0;
  std::vector<bool> by_columns;
  std::vector<Type> types;
  u128 space = 0;

  explicit Form(const std::string &name) {
    for (size_t dot = name.find('.'); dot != name.npos; dot = name.find('.', dot + 1)) {
      std::string word = name.substr(dot + 1, name.find('.', dot + 1) - dot - 1);
      auto type = std::ranges::find(TYPES, word, &Type::name);
      if (word == "load" || word == "store" || word == "mma") operation = word;
      else if (word.size() == 1) use = word == "d" ? 'c' : word[0];
      else if (word == "row" || word == "col") by_columns.push_back(word == "col");
      else if (word == "global" || word == "shared") space = modifier_bit(word);
      else if (word == "tf32") types.push_back(TF32);
      else if (type != std::end(TYPES)) types.push_back(*type);
      else if (word != "sync" && word != "aligned" &&
               std::sscanf(word.c_str(), "m%dn%dk%d", &m, &n, &k) != 3)
        unsupported("the instruction " + name);
    }
    if (operation == "mma" && types.size() == 2) // factors of f16 are not named
      types.insert(types.begin() + 1, 2, *std::ranges::find(TYPES, "f16", &Type::name));
  }
};

struct Fragment {
  char use;
  Type type;
  bool by_columns; // that of an accumulator is only how it lies in memory
  int rows, columns, copies, slots, per_register;

  Fragment(const Form &form, char use, Type type, bool by_columns)
      : use(use), type(type), by_columns(by_columns), rows(use == 'b' ? form.k : form.m),
        columns(use == 'a' ? form.k : form.n),
        copies(type.name == "f16" && use != 'c' ? 512 / (rows * columns) : 1),
        slots(rows * columns * copies / 32), per_register(std::max(1, 32 / type.bits)) {}

  int registers() const { return slots / per_register; }

  int element(int lane, int slot) const {
    int kind = use + 3 * (by_columns && use != 'c') + 7 * type.name[0] + type.bits / 8;
    return ((slot / copies * 32 + lane) * (2 * kind + 1) + kind) % (rows * columns);
  }

  Matrix read(Launch &launch, Warp warp, int first) const {
    Matrix matrix(rows * columns);
    for (int lane = 0; lane < 32; lane++) {
      Step s{launch, warp[lane], warp[lane].next[-1]};
      for (int slot = 0; slot < slots; slot++) {
        auto [bits, poison] = s.raw(first + slot / per_register, 64);
        int shift = slot % per_register * type.bits;
        Value found{bits >> shift & ones(type.bits), poison >> shift & ones(type.bits)};
        Value &known = matrix[element(lane, slot)];
        bool copies_differ = slot % copies && (known.poison || known.bits != found.bits);
        known = copies_differ ? POISON : found;
      }
    }
    return matrix;
  }

  void write(Launch &launch, Warp warp, const Matrix &matrix) const {
    for (int lane = 0; lane < 32; lane++)
      for (int index = 0; index < registers(); index++) {
        Value packed;
        for (int part = 0; part < per_register; part++) {
          auto [bits, poison] = matrix[element(lane, index * per_register + part)];
          packed.bits |= (bits & ones(type.bits)) << part * type.bits;
          packed.poison |= (poison & ones(type.bits)) << part * type.bits;
        }
        Step{launch, warp[lane], warp[lane].next[-1]}.set(index, packed);
      }
  }
};

inline u64 uniform(Launch &launch, Warp warp, int index, const char *role) {
  auto of = [&](Thread &thread) {
    Step s{launch, thread, thread.next[-1]};
    return s.defined(s.operand(index), role) & ones(s.operand(index).width);
  };
  for (Thread &thread : warp)
    if (of(thread) != of(warp[0])) fault(std::string(role) + " differs among the warp's threads");
  return of(warp[0]);
}

inline void move(Launch &launch, Warp warp, const Form &form) {
  Step s{launch, warp[0], warp[0].next[-1]};
  Fragment fragment(form, form.use, form.types.at(0), form.by_columns.at(0));
  bool stores = form.operation == "store";
  int registers = fragment.registers(), size = fragment.type.bits / 8;
  if (s.in.operands.size() != registers + 2) unsupported("this number of operands");
  u64 address = uniform(launch, warp, stores ? 0 : registers, "an address");
  u64 stride = uniform(launch, warp, registers + 1, "a stride") * size;
  memory::Space space = form.space ? memory::named_space(s.in) : memory::space_of(address);
  if (!form.space) address -= memory::window(space);
  if (space != memory::global && space != memory::shared) fault("a matrix in private memory");
  // PTX asks for the fragment's size, but CUDA's manual allows strides of 16 bytes.
  if ((address | stride) % std::min(16, fragment.slots * size))
    memory::bad_access("a misaligned matrix", space, address, stride);

  Matrix matrix(fragment.rows * fragment.columns);
  if (stores) matrix = fragment.read(launch, warp, 1);
  for (int index = 0; index < matrix.size(); index++) {
    u64 line = index / fragment.columns, within = index % fragment.columns;
    if (fragment.by_columns) std::swap(line, within);
    auto place = memory::locate(s, space, address + line * stride + within * size, size, false);
    if (!stores) matrix[index] = place.load(0, size);
    else place.store(0, size, matrix[index].poison ? POISON : matrix[index]);
  }
  if (!stores) fragment.write(launch, warp, matrix);
}

// The order and the rounding of the sum are open too. This rounds each step, in f32 at least.
inline void multiply(Launch &launch, Warp warp, const Form &form) {
  Fragment d(form, 'c', form.types.at(0), false), c(form, 'c', form.types.at(3), false);
  Fragment a(form, 'a', form.types[1], form.by_columns.at(0));
  Fragment b(form, 'b', form.types[2], form.by_columns.at(1));
  int first_b = d.registers() + a.registers(), first_c = first_b + b.registers();
  if (warp[0].next[-1].operands.size() != first_c + c.registers())
    unsupported("this number of operands");
  Matrix left = a.read(launch, warp, d.registers()), right = b.read(launch, warp, first_b);
  Matrix sums = c.read(launch, warp, first_c);
  auto number = [](u64 bits, const Type &type) -> double {
    if (!type.is_float()) return type.is_signed() ? sign_extended(bits, type.bits) : i64(bits);
    return floats::decoded(type.name == "tf32" ? bits & TF32_BITS : bits, type);
  };
  for (int index = 0; index < sums.size(); index++) {
    double sum = number(sums[index].bits, c.type);
    u64 poison = sums[index].poison;
    for (int step = 0; step < form.k; step++) {
      Value x = left[index / form.n * form.k + step], y = right[step * form.n + index % form.n];
      double p = number(x.bits, a.type), q = number(y.bits, b.type);
      sum = a.type.is_float() && a.type.bits < 64 ? std::fmaf(p, q, sum) : std::fma(p, q, sum);
      poison |= x.poison | y.poison;
    }
    u64 bits = d.type.is_float() ? floats::encoded(sum, d.type) : u32(i64(sum));
    sums[index] = poison ? POISON : Value{bits};
  }
  d.write(launch, warp, sums);
}

// Runs the instruction that `leader` waits at, once all 32 threads are there.
inline bool complete(Launch &launch, Warp warp, Thread &leader) {
  const Instruction &in = leader.next[-1];
  try {
    if (warp.size() < 32 || std::ranges::count(warp, Thread::exited, &Thread::state))
      fault("wmma needs all 32 threads of the warp");
    for (Thread &thread : warp)
      if (thread.state != Thread::at_warp || thread.next != leader.next) return false;
    Form form(in.name);
    (form.operation == "mma" ? multiply : move)(launch, warp, form);
  } catch (Stop &stop) {
    stop.message = "line " + std::to_string(in.line) + ": " + stop.message;
    throw;
  }
  for (Thread &thread : warp) thread.state = Thread::running;
  return true;
}

// cvt.rna.tf32.f32
inline void round_to_tf32(Step &s) {
  u64 bits = s.bits(1, 32);
  s.set(0, {(std::isfinite(std::bit_cast<float>(u32(bits))) ? bits + 0x1000 : bits) & TF32_BITS});
}

}  // namespace matrices
