// Cases as in cases/, of the extensions that clang has and g++ lacks.
#include "cases.hpp"

namespace extended_vectors {
using Floats = __attribute__((__ext_vector_type__(4))) float;
typedef int Three __attribute__((ext_vector_type(3)));
template <class T, int N> using Vector = T __attribute__((ext_vector_type(N)));
template <class T, int N> int lanes(Vector<T, N>) { return N; }
Floats given(Floats v) { return v; }
TEST {
  Floats v = 2.f, cast = (Floats)3, direct(1), listed{1};
  v.y = 5, v.s3 += 1;
  CHECK(v.x == 2 && v[1] == 5 && v.w == 3 && cast.z == 3 && direct.w == 1 && listed.y == 0);
  CHECK(v.yx.x == 5 && v.hi.y == 3 && sizeof(Three) == 16 && lanes(Three{}) == 3);
  v = 0;
  Three signs = {1, -1, 0}, chosen = signs ? Three{1, 1, 1} : Three{2, 2, 2};
  CHECK(v.y == 0 && given(7).y == 7 && chosen.x == 2 && chosen.y == 1);
}
}

namespace array_designators {
TEST {
  int flat[6] = {[4] = 1, 2, [1] = 7}, rows[][2] = {[1] = {1, 2}, [2] = 3, [3] = 4, 5};
  CHECK(flat[5] == 2 && flat[1] == 7 && !flat[0] && sizeof rows == 32);
  CHECK(rows[2][1] == 0 && rows[3][1] == 5);
}
}
