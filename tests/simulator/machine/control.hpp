// Branches, calls, and the two functions that the driver supplies.
#pragma once
#include "memory.hpp"

namespace control {

inline void bra(Step &s) { s.thread.next = s.launch.code + s.operand(0).offset; }

inline void brx(Step &s) {
  u64 index = s.defined(s.operand(0), "a branch");
  if (index + 1 >= s.in.operands.size()) fault("the index is past the branch targets");
  s.thread.next = s.launch.code + s.operand(index + 1).offset;
}

inline void enter(Thread &thread, const Instruction *start, u64 registers, u64 bytes,
                  const Instruction *call) {
  if (thread.frames.size() > 1000) fault("the stack overflows");
  Frame frame{thread.registers.size(),
              (thread.stack.data.size() + FRAME_ALIGNMENT - 1) & -FRAME_ALIGNMENT, call};
  thread.frames.push_back(frame);
  thread.registers.resize(frame.first_register + registers, POISON);
  thread.stack.resize(frame.first_byte + bytes);
  thread.next = start;
}

// A call's operands are the callee's start, registers and frame size, and then three for each
// result and argument: its offset in the caller's frame, that in the callee's, and its size.
inline void copy_parameters(Thread &thread, const Instruction &call, bool returns) {
  size_t arguments = 3 + 3 * call.outputs;
  Bytes &stack = thread.stack;
  for (size_t at = returns ? 3 : arguments; at < (returns ? arguments : call.operands.size());
       at += 3) {
    u64 from = thread.frames.end()[-2].first_byte + call.operands[at].offset;
    u64 to = thread.frames.back().first_byte + call.operands[at + 1].offset;
    if (returns) std::swap(from, to);
    for (auto *bytes : {&stack.data, &stack.poison})
      std::memcpy(&(*bytes)[to], &(*bytes)[from], call.operands[at + 2].offset);
  }
}

inline void call(Step &s) {
  enter(s.thread, s.launch.code + s.operand(0).offset, s.operand(1).offset, s.operand(2).offset,
        &s.in);
  copy_parameters(s.thread, s.in, false);
}

inline void exit(Step &s) {
  s.thread.state = Thread::exited;
  s.thread.block->living--;
}

inline void ret(Step &s) {
  Frame frame = s.thread.frames.back();
  if (!frame.call) return exit(s);
  copy_parameters(s.thread, *frame.call, true);
  s.thread.frames.pop_back();
  s.thread.registers.resize(frame.first_register);
  s.thread.stack.resize(frame.first_byte);
  s.thread.next = frame.call + 1;
}

inline void trap(Step &) { fault("trap"); }
inline void end_of_function(Step &) { fault("control runs past the end of a function"); }

inline u64 defined_at(Step &s, u64 generic, int size) {
  Value value = memory::locate_generic(s, generic, size).load(0, size);
  if (value.poison) fault("an undefined value is printed");
  return value.bits;
}

inline u64 argument(Step &s, int index, int size = 8) {
  return defined_at(s, memory::window(memory::local) + s.raw(index, 64).bits, size);
}

inline std::string string_at(Step &s, u64 address, size_t most = -1) {
  std::string text;
  while (text.size() < most)
    if (char next = defined_at(s, address++, 1)) text += next;
    else break;
  return text;
}

inline std::string formatted(const std::string &conversion, auto value) {
  std::string text(std::snprintf(nullptr, 0, conversion.c_str(), value), 0);
  std::snprintf(text.data(), text.size() + 1, conversion.c_str(), value);
  return text;
}

inline void vprintf(Step &s) {
  std::string format = string_at(s, argument(s, 1));
  u64 next = argument(s, 2), taken = 0;
  auto take = [&](int size) {
    next = ((next + size - 1) & -size) + size, taken++;
    return defined_at(s, next - size, size);
  };
  for (size_t at = 0; at < format.size(); at++) {
    if (format[at] != '%' || format[++at] == '%') {
      s.launch.output += format[at];
      continue;
    }
    std::string conversion = "%";
    for (; format[at] && std::strchr("-+ #.0123456789hl", format[at]); at++)
      conversion += format[at];
    char kind = format[at];
    size_t point = conversion.find('.');
    conversion += kind;
    if (!kind || !std::strchr("cdiouxXpeEfgGaAs", kind) || conversion.find("hh") + 1)
      unsupported("the conversion " + conversion);  // which CUDA's manual does not list
    if (taken == 32) unsupported("a printf of over 32 values");
    if (kind == 's')
      s.launch.output += formatted(
          conversion,
          string_at(s, take(8), point + 1 ? std::atoi(&conversion[point + 1]) : -1).c_str());
    else if (std::strchr("eEfgGaA", kind))
      s.launch.output += formatted(conversion, std::bit_cast<double>(take(8)));
    else if (kind == 'p' || conversion.find('l') + 1)
      s.launch.output += formatted(conversion, take(8));
    else s.launch.output += formatted(conversion, u32(take(4)));
  }
  memory::locate(s, memory::local, s.raw(0, 64).bits, 4).store(0, 4, {taken});
}

inline void assertfail(Step &s) {
  fault(string_at(s, argument(s, 1)) + ":" + std::to_string(argument(s, 2, 4)) + ": assertion `" +
        string_at(s, argument(s, 0)) + "` failed");
}

}  // namespace control
