// Every instruction that the machine knows, with the modifiers that it heeds. Any other is refused.
#pragma once
#include "collectives.hpp"
#include "control.hpp"
#include "integers.hpp"

struct Opcode {
  std::string_view name;
  void (*run)(Step &);
  Modifiers allowed = "";
};

#define ROUNDING "rn rz rm rp ftz "
#define SPACES "global shared shared::cluster local param "
#define ORDERS "relaxed acquire release acq_rel cta cluster gpu sys "
#define UPDATES "and or xor add min max inc dec noftz "

constexpr Opcode FOR_FLOATS[] = {
    {"add", floats::add, ROUNDING "sat"},
    {"sub", floats::sub, ROUNDING "sat"},
    {"mul", floats::mul, ROUNDING "sat"},
    {"fma", floats::fma, ROUNDING "sat"},
    {"div", floats::div, ROUNDING "approx full"},
    {"rcp", floats::rcp, ROUNDING "approx"},
    {"sqrt", floats::sqrt, ROUNDING "approx"},
    {"rsqrt", floats::rsqrt, "approx ftz"},
    {"sin", floats::sin, "approx ftz"},
    {"cos", floats::cos, "approx ftz"},
    {"tanh", floats::tanh, "approx"},
    {"ex2", floats::ex2, "approx ftz"},
    {"lg2", floats::lg2, "approx ftz"},
    {"abs", floats::abs, "ftz"},
    {"neg", floats::neg, "ftz"},
    {"min", floats::extreme<true>, "ftz NaN"},
    {"max", floats::extreme<false>, "ftz NaN"},
    {"copysign", floats::copysign},
};

constexpr Opcode FOR_INTEGERS[] = {
    {"add", integers::carrying_upwards<integers::add>, "cc"},
    {"addc", integers::addc, "cc"},
    {"sub", integers::carrying_upwards<integers::sub>, "cc"},
    {"subc", integers::subc, "cc"},
    {"mul", integers::carrying_upwards<integers::mul>, "lo hi wide"},
    {"mad", integers::carrying_upwards<integers::mad>, "lo hi wide cc"},
    {"madc", integers::madc, "lo hi cc"},
    {"mul24", integers::mul24, "lo hi"},
    {"div", integers::div},
    {"rem", integers::rem},
    {"abs", integers::abs},
    {"neg", integers::carrying_upwards<integers::neg>},
    {"min", integers::min},
    {"max", integers::max},
    {"popc", integers::popc},
    {"clz", integers::clz},
    {"brev", integers::brev},
    {"dp4a", integers::dp4a},
    {"and", integers::bit_and},
    {"or", integers::bit_or},
    {"xor", integers::bit_xor},
    {"not", integers::bit_not},
    {"shl", integers::shl},
    {"shr", integers::shr},
    {"shf", integers::shf, "l r wrap clamp"},
    {"bfe", integers::bfe},
    {"bfi", integers::bfi},
    {"prmt", integers::prmt},
    {"redux", collectives::redux, "sync add min max and or xor"},
};

constexpr Opcode FOR_ANY_TYPE[] = {
    {"mov", integers::mov},
    {"selp", integers::selp},
    {"setp", floats::setp, "eq ne lt le gt ge lo ls hi hs equ neu ltu leu gtu geu num nan ftz"},
    {"cvt", floats::cvt, ROUNDING "rni rzi rmi rpi sat"},
    {"ld", memory::ld, SPACES ORDERS "volatile nc v2 v4 v8"},
    {"st", memory::st, SPACES ORDERS "volatile v2 v4 v8"},
    {"atom", memory::atomic<1>, SPACES ORDERS UPDATES "exch cas"},
    {"red", memory::atomic<0>, SPACES ORDERS UPDATES},
    {"cvta", memory::cvta, SPACES "to"},
    {"isspacep", memory::isspacep, SPACES},
    {"mapa", memory::mapa, "shared::cluster"},
    {"fence", memory::fence, ORDERS "sc"},
    {"membar", memory::fence, "cta gl sys"},
    {"bra", control::bra, "uni"},
    {"brx", control::brx, "idx uni"},
    {"call", control::call, "uni"},
    {"ret", control::ret, "uni"},
    {"exit", control::exit},
    {"trap", control::trap},
    {"barrier", collectives::barrier,
     "cta warp cluster sync aligned red and or popc arrive wait release acquire"},
    {"activemask", collectives::activemask},
    {"shfl", collectives::shfl, "sync up down bfly idx"},
    {"vote", collectives::vote, "sync all any uni ballot"},
    // Not PTX: linking.py writes these.
    {"vprintf", control::vprintf},
    {"__assertfail", control::assertfail},
    {"end_of_function", control::end_of_function},
};

inline const Opcode *find(std::span<const Opcode> table, std::string_view name) {
  for (const Opcode &each : table)
    if (each.name == name) return &each;
  return nullptr;
}

inline Instruction decoded(const std::string &name) {
  Instruction in{};
  if (name.starts_with("wmma."))
    return {.run = matrices::wmma, .modifiers = matrices::Form(name).space, .name = name};
  if (name == "cvt.rna.tf32.f32") return {.run = matrices::round_to_tf32};
  bool is_known = true;
  for (size_t dot = name.find('.'); dot != name.npos; dot = name.find('.', dot + 1)) {
    std::string word = name.substr(dot + 1, name.find('.', dot + 1) - dot - 1);
    const Type *type =
        std::find_if(TYPES, std::end(TYPES), [&](const Type &each) { return each.name == word; });
    if (type != std::end(TYPES)) in.source = *type, in.type = in.type.bits ? in.type : *type;
    else in.modifiers |= modifier_bit(word), is_known &= modifier_bit(word) != 0;
  }
  std::string stem = name.substr(0, name.find('.'));
  const Opcode *opcode = in.type.is_float() ? find(FOR_FLOATS, stem) : find(FOR_INTEGERS, stem);
  if (!opcode) opcode = find(FOR_ANY_TYPE, stem);
  if (!is_known || !opcode || in.modifiers & ~opcode->allowed.bits)
    unsupported("the instruction " + name);
  in.run = opcode->run;
  return in;
}
