// Host declarations for the memory objects of code migrated from CUDA.

#define MEMORY(NAME) \
  template <class T, size_t Dimensions> class NAME { \
  public: \
    NAME(...); \
    T* get_ptr(...); \
  };

namespace dpct {
MEMORY(constant_memory)
MEMORY(global_memory)
MEMORY(shared_memory)
}
