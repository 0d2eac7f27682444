// Host declarations for `auto p = v.data()` and `buffer b(v)`.
// A class with data members has libstdc++'s size. Of one without, the layout counts as unknown.

namespace std {

template <class T> class allocator {};

template <class Allocator> class __vector_data {};
template <class T> class __vector_data<allocator<T>> { T *__first, *__last, *__end; };

template <class T, class Allocator = allocator<T>> class vector : __vector_data<Allocator> {
public:
  using value_type = T;
  using size_type = size_t;
  using iterator = T*;
  using const_iterator = const T*;

  vector(...);
  ~vector();
  size_t size() const;
  bool empty() const;
  T* data();
  const T* data() const;
  T* begin();
  const T* begin() const;
  T* end();
  const T* end() const;
  T& operator[](size_t);
  const T& operator[](size_t) const;
  T& at(size_t);
  const T& at(size_t) const;
  T& front();
  const T& front() const;
  T& back();
  const T& back() const;
};
// Its elements are bits, which it hands out through proxies.
template <class Allocator> class vector<bool, Allocator> {
public:
  vector(...);
  ~vector();
  size_t size() const;
  bool empty() const;
};
template <class T> vector(initializer_list<T>) -> vector<T>;
template <class T> vector(size_t, T) -> vector<T>;

class string {
  size_t __words[4];

public:
  string(...);
  ~string();
  size_t size() const;
  size_t length() const;
  const char* c_str() const;
  const char* data() const;
  char operator[](size_t) const;
  operator string_view() const;
};

#define SMART_POINTER(NAME) \
  public: \
    using element_type = remove_extent_t<T>; \
    NAME(...); \
    ~NAME(); \
    element_type* get() const; \
    element_type* operator->() const; \
    element_type& operator*() const; \
    element_type& operator[](size_t) const;

template <class T> struct default_delete {};
template <class Deleter> class __unique_data {};
template <class T> class __unique_data<default_delete<T>> { void* __pointer; };

template <class T, class Deleter = default_delete<T>>
class unique_ptr : __unique_data<Deleter> { SMART_POINTER(unique_ptr) };
template <class T> class shared_ptr { void* __pointers[2]; SMART_POINTER(shared_ptr) };
template <class T> unique_ptr<T> make_unique(...);
template <class T> shared_ptr<T> make_shared(...);

int stoi(...);
long stol(...);
long long stoll(...);
unsigned long stoul(...);
unsigned long long stoull(...);
float stof(...);
double stod(...);

}
