// A parameter of a host function whose argument says nothing of the result's type.
struct __anything {
  __anything(...);
};
