// A type that holds any product of two `T`, and one more `T`.
template <class T> using __wide =
    __either<(T(-1) < 0), __either<sizeof(T) == 8, __int128, long>,
             __either<sizeof(T) == 8, unsigned __int128, unsigned long>>;
